//! Numbers that plugins and mods add to the report, the series, sweeps and plots.

use nullwell_core::{Builder, Error, Report, Result, Snapshot, World};

/// Each metric's name, with its value if it has one.
pub type Readings = Vec<(String, Option<f64>)>;

/// Where a host's metrics come from. The host [provides](Builder::provide) it.
pub struct MetricSource {
    /// Reads them in a step. The host must handle any error itself.
    pub in_step: fn(&World) -> Readings,
    /// Reads them between steps, and changes nothing.
    pub at_rest: fn(&Snapshot) -> Result<Readings>,
}

struct Metric(&'static str, fn(&Snapshot) -> f64);

/// Lets a plugin add a metric.
pub trait DeclareMetric {
    /// The name has a dot in it, such as `comets.count`.
    fn metric(&mut self, name: &'static str, measure: fn(&Snapshot) -> f64) -> &mut Self;
}

impl DeclareMetric for Builder {
    fn metric(&mut self, name: &'static str, measure: fn(&Snapshot) -> f64) -> &mut Self {
        self.provide(Metric(name, measure))
    }
}

/// The key under which a report says why it lacks some metrics.
const METRIC_ERROR: &str = "metric_error";

/// Returns the report, or the error of a metric that failed while the report was made.
pub fn checked_report(report: Report) -> Result<Report> {
    match report.get(METRIC_ERROR).and_then(|message| message.as_str()) {
        Some(message) => Err(Error::new(message)),
        None => Ok(report),
    }
}

fn plugin_readings(snapshot: &Snapshot) -> impl Iterator<Item = (String, Option<f64>)> {
    let has_begun = snapshot.all_settings().layers().begun();
    let read = move |Metric(name, measure): &Metric| {
        (name.to_string(), has_begun.then(|| measure(snapshot)).filter(|value| value.is_finite()))
    };
    snapshot.registry().provided().map(read)
}

/// Every metric, from within a step.
pub fn read_metrics(world: &World) -> Readings {
    let host_readings = world.registry().provided().flat_map(|source: &MetricSource| (source.in_step)(world));
    plugin_readings(world).chain(host_readings).collect()
}

pub(crate) fn report(snapshot: &Snapshot, report: &mut Report) {
    let mut readings: Readings = plugin_readings(snapshot).collect();
    for source in snapshot.registry().provided::<MetricSource>() {
        match (source.at_rest)(snapshot) {
            Ok(more) => readings.extend(more),
            Err(error) => _ = report.insert(METRIC_ERROR.into(), error.0.into()),
        }
    }
    report.extend(readings.into_iter().map(|(name, value)| (name, value.into())));
}

//! The counts of a life over time.

use crate::{ChronicleSettings, Finds};
use nullwell_core::{Builder, Result, Snapshot, Stage, State, World, ensure};
use nullwell_model::queries::{AskMetrics, AskSeries, MetricSeries, Sample};
use nullwell_model::{Activity, Epoch, Ledger, Life, Parcels, Thresholds, WellKind, Wells, read_metrics};
use serde::{Deserialize, Serialize};

const MAX_SAMPLES: usize = 4096;
/// Beyond this many metrics, as after many reloads, the oldest is dropped.
const MAX_METRICS: usize = 1000;

/// Samples from the Physical Nova on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Series {
    /// The samples, in order.
    pub samples: Vec<Sample>,
    /// How many times the samples have been halved to keep their number bounded.
    thinnings: u32,
}

impl State for Series {
    const NAME: &'static str = "series";

    fn check(&self, _snapshot: &Snapshot) -> Result {
        ensure(self.thinnings < 32 && self.samples.len() <= MAX_SAMPLES, "it is impossibly long")
    }
}

/// The metrics at the steps of the [`Series`]. Measuring does not change a universe, so they are not hashed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Metrics(Vec<MetricSeries>);

impl State for Metrics {
    const NAME: &'static str = "metrics";
    const HASHED: bool = false;
}

pub(crate) fn register(builder: &mut Builder) {
    builder.state::<Series>().system(Stage::Observe, record);
    builder.answer(|AskSeries {}, snapshot| snapshot.read::<Series>().samples.clone());
    builder.state::<Metrics>().answer(|AskMetrics {}, snapshot| snapshot.read::<Metrics>().0.clone());
}

fn record(world: &World) {
    let every =
        u64::from(world.settings::<ChronicleSettings>().sample_every) << world.read::<Series>().thinnings;
    if world.read::<Life>().epoch < Epoch::Physical || !world.step().is_multiple_of(every) {
        return;
    }
    let readings = read_metrics(world);
    let now = sample(world);
    let series = &mut *world.write::<Series>();
    let Metrics(metrics) = &mut *world.write();
    if series.samples.len() == MAX_SAMPLES {
        series.samples = series.samples.iter().step_by(2).cloned().collect();
        series.thinnings += 1;
        let is_kept = |[step, _]: &[f64; 2]| {
            series.samples.binary_search_by_key(&(*step as u64), |sample| sample.step).is_ok()
        };
        metrics.iter_mut().for_each(|metric| metric.points.retain(is_kept));
    }
    for (name, value) in readings {
        let point = value.map(|value| [now.step as f64, value]);
        match metrics.iter_mut().find(|metric| metric.name == name) {
            Some(metric) => {
                // If two mods give a metric the same name, the later one wins.
                metric.points.pop_if(|[step, _]| *step == now.step as f64);
                metric.points.extend(point);
            }
            None => metrics.push(MetricSeries { name, points: Vec::from_iter(point) }),
        }
    }
    metrics.drain(..metrics.len().saturating_sub(MAX_METRICS));
    series.samples.push(now);
}

pub(crate) fn sample(snapshot: &Snapshot) -> Sample {
    let wells = snapshot.read::<Wells>();
    let parcels = snapshot.read::<Parcels>();
    let finds = snapshot.read::<Finds>();
    let thresholds = snapshot.settings::<Thresholds>();
    let whole = snapshot.read::<Ledger>().reference_mass().max(f64::MIN_POSITIVE);
    let full_wells = wells.iter().filter(|well| well.kind == WellKind::Well);
    snapshot.spend(wells.len() as u64);
    let share = |masses: &[f32]| masses.iter().fold(0.0, |sum, mass| sum + f64::from(*mass)) / whole;
    Sample {
        step: snapshot.step(),
        wells: full_wells.clone().count() as u64,
        quasars: full_wells.filter(|well| thresholds.activity(well) == Activity::Quasar).count() as u64,
        galaxies: wells.iter().filter(|well| well.heart).count() as u64,
        mergers: finds.mergers,
        strings: finds.strings,
        gas_share: share(&parcels.masses[parcels.gas()]),
        star_share: share(&parcels.masses[parcels.stars()]),
        well_share: wells.born().fold(0.0, |sum, well| sum + well.mass) / whole,
        top_share: wells.born().map(|well| thresholds.own_mass(well)).fold(0.0, f64::max) / whole,
    }
}

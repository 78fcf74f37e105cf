//! Tables of a run for other tools.

use super::claims::Outputs;
use super::table::{as_text_cell, write_table};
use anyhow::Result;
use nullwell_chronicle::{LifeLines, Series};
use nullwell_core::{Report, Snapshot, Value};
use nullwell_files::Claim;
use nullwell_model::events::Merger;
use nullwell_model::queries::{AskMetrics, MetricSeries, Sample};
use nullwell_model::{Life, Parcels, WellInfo, Wells};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Tables")]
pub(crate) struct Exports {
    /// Write the wells at the end, heaviest first, in a form that --wells reads
    #[arg(long, value_name = "FILE.csv")]
    wells_out: Option<PathBuf>,

    /// Write every parcel at the end, in a form that --parcels reads
    #[arg(long, value_name = "FILE.csv")]
    parcels_out: Option<PathBuf>,

    /// Write every merger with its signature
    #[arg(long, value_name = "FILE.csv")]
    mergers_out: Option<PathBuf>,

    /// Write the counts and shares of the life over time
    #[arg(long, value_name = "FILE.csv")]
    series_out: Option<PathBuf>,
}

#[derive(Default, Serialize)]
struct Catalogued {
    step: u64,
    #[serde(flatten)]
    merger: Merger,
}

#[derive(Serialize)]
struct Measured {
    #[serde(flatten)]
    sample: Sample,
    #[serde(flatten)]
    metrics: Report,
}

impl Exports {
    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        [&self.wells_out, &self.parcels_out, &self.mergers_out, &self.series_out].into_iter().flatten()
    }

    pub fn write(&self, snapshot: &Snapshot, outputs: &Outputs) -> Result<()> {
        if let Some(path) = &self.wells_out {
            write_records(
                outputs.get(path),
                snapshot.read::<Wells>().by_rank().into_iter().map(WellInfo::from),
            )?;
        }
        self.parcels_out.iter().try_for_each(|path| write_parcels(outputs.get(path), snapshot))?;
        let has_chronicle = snapshot.has::<LifeLines>();
        anyhow::ensure!(
            has_chronicle || self.mergers_out.is_none() && self.series_out.is_none(),
            "those tables need the chronicle plugin"
        );
        if let Some(path) = &self.mergers_out {
            let life_lines = snapshot.read::<LifeLines>();
            write_records(
                outputs.get(path),
                life_lines
                    .mergers
                    .iter()
                    .map(|(step, merger)| Catalogued { step: *step, merger: Merger::clone(merger) }),
            )?;
        }
        self.series_out.iter().try_for_each(|path| write_series(outputs.get(path), snapshot))
    }
}

/// The metrics follow the built-in columns. A metric with no value at a step leaves its cell empty.
fn write_series(claim: &Claim, snapshot: &Snapshot) -> Result<()> {
    let metrics = snapshot.query(AskMetrics {}).unwrap_or_default();
    let with_metrics = |sample: &Sample| {
        let value = |metric: &MetricSeries| {
            let place = metric.points.binary_search_by(|[step, _]| step.total_cmp(&(sample.step as f64)));
            (as_text_cell(&metric.name), place.ok().map(|place| metric.points[place][1]).into())
        };
        Measured { sample: sample.clone(), metrics: metrics.iter().map(value).collect() }
    };
    write_like(
        claim,
        with_metrics(&Sample::default()),
        snapshot.read::<Series>().samples.iter().map(with_metrics),
    )
}

fn write_parcels(claim: &Claim, snapshot: &Snapshot) -> Result<()> {
    let parcels = snapshot.read::<Parcels>();
    let torus = snapshot.read::<Life>().torus;
    let now = snapshot.step() as u32;
    let runs: Vec<_> = parcels.runs().map(|(species, run)| (as_text_cell(species), run)).collect();
    let rows = runs.iter().flat_map(|(species, run)| {
        // A parcel that a well has eaten entirely stays in the list, with no mass, until the next turnover.
        run.clone().map(|index| parcels.get(index)).filter(|parcel| parcel.mass > 0.0).map(move |parcel| {
            let at = torus.place(parcel.spot);
            (at.row, at.col, parcel.velocity, parcel.mass, species, now.wrapping_sub(parcel.since))
        })
    });
    Ok(claim
        .write(|to| write_table(to, &["row", "col", "v_row", "v_col", "mass", "species", "age"], rows))?)
}

/// Writes records as CSV, with a column for each field and for each part of a field.
fn write_records<T: Serialize + Default>(claim: &Claim, records: impl IntoIterator<Item = T>) -> Result<()> {
    write_like(claim, T::default(), records)
}

/// Like [`write_records`], with the columns taken from the record `like`.
fn write_like<T: Serialize>(claim: &Claim, like: T, records: impl IntoIterator<Item = T>) -> Result<()> {
    let columns = |record: T| flatten(String::new(), serde_json::to_value(record).unwrap_or_default());
    let header: Vec<_> = columns(like).into_iter().map(|(name, _)| name).collect();
    let rows = records
        .into_iter()
        .map(|record| columns(record).into_iter().map(|(_, value)| value).collect::<Vec<_>>());
    Ok(claim.write(|to| write_table(to, &header, rows))?)
}

fn flatten(name: String, value: Value) -> Vec<(String, Value)> {
    let part = |(part, value): (String, Value)| {
        flatten(if name.is_empty() { part } else { format!("{name}_{part}") }, value)
    };
    match value {
        Value::Object(fields) => fields.into_iter().flat_map(part).collect(),
        Value::Array(parts) => {
            ["x", "y", "z"].map(String::from).into_iter().zip(parts).flat_map(part).collect()
        }
        _ => vec![(name, value)],
    }
}

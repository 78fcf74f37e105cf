//! The sweep's table. Rows are appended as lives end, so a sweep that is stopped loses none.
//! Processes lock the file in turn, so shards can share it.

use crate::headless::Length;
use crate::output;
use anyhow::{Context, Result, ensure};
use nullwell_core::{Logged, REVISION, Report, Value};
use nullwell_files::{Claim, lock_in_place};
use std::collections::BTreeMap;

pub(super) struct Row {
    /// The varied settings' values, as typed.
    pub values: Vec<String>,
    pub report: Report,
}

pub(super) struct Results<'a> {
    claim: Option<&'a Claim>,
    header: Vec<String>,
    /// How many of the columns are varied settings.
    varied: usize,
    setups: &'a [String],
    /// By point and seed.
    rows: BTreeMap<(usize, u64), Row>,
}

/// A digest of everything but the seed that determines a life, so that rows of another sweep are never mixed in.
pub(super) fn fingerprint(log: &[Logged], start: &Report, length: Length) -> String {
    let mut setup = serde_json::json!([REVISION, log, start, format!("{length:?}")]);
    forget_paths(&mut setup);
    // The leading letter stops a spreadsheet from reading the digest as a number.
    format!("s{:016x}", nullwell_core::Random::keyed(&setup.to_string(), &[]).bits())
}

/// Removes the paths of mods and scenarios, which do not affect what they do.
fn forget_paths(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields
                .retain(|name, value| !(["folder", "source"].contains(&name.as_str()) && value.is_string()));
            fields.values_mut().for_each(forget_paths);
        }
        Value::Array(items) => items.iter_mut().for_each(forget_paths),
        _ => {}
    }
}

impl<'a> Results<'a> {
    /// Loads the rows that the file already has. `setups` are the points' fingerprints.
    pub fn open(
        claim: Option<&'a Claim>,
        varied: &[String],
        like: &Report,
        setups: &'a [String],
    ) -> Result<Self> {
        let header =
            varied.iter().chain(like.keys()).cloned().chain(["hash".into(), "setup".into()]).collect();
        let mut results = Self { claim, header, varied: varied.len(), setups, rows: BTreeMap::new() };
        if claim.is_some_and(|claim| claim.file().is_some()) {
            results.finish()?;
        }
        Ok(results)
    }

    fn load_rows(&mut self, text: &str) -> Result<()> {
        let varied = self.varied;
        // A last line with no line break was cut short while it was being written.
        let mut reader =
            csv::Reader::from_reader(text.rsplit_once('\n').map_or(text, |(whole, _)| whole).as_bytes());
        ensure!(text.is_empty() || *reader.headers()? == self.header, "it has other columns");
        for record in reader.records() {
            let record = record?;
            let line = record.position().map_or(0, csv::Position::line);
            let cells = record.iter().collect::<Vec<_>>();
            let point = self.setups.iter().position(|setup| cells.last() == Some(&setup.as_str()));
            let point = point.with_context(|| format!("line {line} is of other values, options or mods"))?;
            let value = |name: &str, cell: &str| {
                serde_json::from_str(cell).ok().filter(|_| name != "hash").unwrap_or_else(|| cell.into())
            };
            let fields = self.header.iter().zip(&cells).take(cells.len() - 1).skip(varied);
            let report: Report = fields.map(|(name, cell)| (name.clone(), value(name, cell))).collect();
            let seed = report["seed"].as_u64().with_context(|| format!("line {line} has no seed"))?;
            self.rows.insert(
                (point, seed),
                Row { values: cells[..varied].iter().map(ToString::to_string).collect(), report },
            );
        }
        Ok(())
    }

    pub fn get(&self, point: usize, seed: u64) -> Option<&Report> {
        self.rows.get(&(point, seed)).map(|row| &row.report)
    }

    pub fn add(&mut self, point: usize, row: Row) -> Result<()> {
        let cells = self.cells(point, &row);
        self.rows.insert((point, row.report["seed"].as_u64().unwrap_or_default()), row);
        let Some((claim, path)) = self.claim.and_then(|claim| Some((claim, claim.file()?))) else {
            return Ok(());
        };
        let append = || {
            let mut writer = csv::Writer::from_writer(lock_in_place(path)?);
            writer.serialize(cells)?;
            writer.flush()
        };
        Ok(append().map_err(|error| claim.named(error))?)
    }

    /// Loads any rows that other processes have added, and rewrites the table in order.
    pub fn finish(&mut self) -> Result<()> {
        let Some(claim) = self.claim else { return Ok(()) };
        let turn = claim.file().map(lock_in_place).transpose().map_err(|error| claim.named(error))?;
        if let Some(file) = &turn {
            let name = claim.name().display();
            let taken =
                crate::input::decode_text(file, u32::MAX.into()).and_then(|text| self.load_rows(&text));
            taken.with_context(|| {
                format!("{name} is not this sweep's table, so it is left as it is; give another --out")
            })?;
        }
        let rows = self.rows.iter().map(|((point, _), row)| self.cells(*point, row));
        Ok(claim.write(|to| output::write_table(to, &self.header, rows))?)
    }

    fn cells(&self, point: usize, row: &Row) -> Vec<Value> {
        let values = row.values.iter().map(|value| value.as_str().into());
        let columns = &self.header[self.varied..self.header.len() - 1];
        let outcomes = columns.iter().map(|name| row.report.get(name).cloned().unwrap_or_default());
        values.chain(outcomes).chain([self.setups[point].as_str().into()]).collect()
    }
}

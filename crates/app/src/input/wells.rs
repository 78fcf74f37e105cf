//! Tables of wells, for `--wells` and `probe`.

use super::table::{Row, Table};
use anyhow::{Context, Result, bail, ensure};
use nullwell_model::{WellId, WellKind, Wells};
use nullwell_wells::{ImportWells, ImportedWell, SpawnWell};
use std::collections::BTreeSet;
use std::path::Path;

const BODY: [&str; 8] = ["row", "col", "mass", "v_row", "v_col", "spin_x", "spin_y", "spin_z"];
const REQUIRED: &[&str] = BODY.split_at(3).0;
/// The columns of `BODY`, then the others that `--wells-out` writes. Ranks follow from the masses.
const WHOLE: [&str; 15] = [
    "row",
    "col",
    "mass",
    "v_row",
    "v_col",
    "spin_x",
    "spin_y",
    "spin_z",
    "id",
    "kind",
    "eddington",
    "suns",
    "heart",
    "ascendant",
    "born",
];
/// A table with all of these columns is assumed to come from `--wells-out`.
const SIGNATURE: [&str; 3] = ["id", "kind", "suns"];

/// Reads a table of at most `max` bodies.
pub(crate) fn read_bodies(path: &Path, max: usize) -> Result<Vec<SpawnWell>> {
    Table::open(path, REQUIRED)?.read(BODY, max, body)
}

/// Reads a table of wells, including any columns about their history.
pub(crate) fn read(path: &Path) -> Result<ImportWells> {
    let table = Table::open(path, REQUIRED)?;
    let mut ids = BTreeSet::new();
    let wells = match table.read(WHOLE, Wells::LIMIT, |row| whole(row, &mut ids)) {
        // In a table from another tool `id` or `kind` may mean anything, so such columns are ignored.
        Err(_) if !SIGNATURE.iter().all(|column| table.has(column)) => {
            table.read(BODY, Wells::LIMIT, |row| {
                Ok(ImportedWell { body: body(row)?, ..ImportedWell::default() })
            })
        }
        wells => wells,
    };
    Ok(ImportWells { wells: wells? })
}

fn body(row: &mut Row) -> Result<SpawnWell> {
    let [row, col, mass, v_row, v_col, spin_x, spin_y, spin_z] = row.numbers()?;
    let body = SpawnWell { row, col, mass, v_row, v_col, spin_x, spin_y, spin_z };
    body.well()?;
    Ok(body)
}

fn whole(row: &mut Row, ids: &mut BTreeSet<u64>) -> Result<ImportedWell> {
    let id = count(row, "id")?;
    if let Some(id) = id {
        ensure!(ids.insert(id), "the id {id} appears twice; leave it empty for a new well");
    }
    let well = ImportedWell {
        body: body(row)?,
        id: id.map(WellId),
        kind: match row.text("kind").to_lowercase().as_str() {
            "" | "well" => WellKind::Well,
            "stellar" => WellKind::Stellar,
            other => bail!("`kind` must be well or stellar, not {other:?}"),
        },
        eddington: row.number("eddington")?.unwrap_or_default(),
        suns: row.number("suns")?,
        heart: switch(row, "heart")?,
        ascendant: switch(row, "ascendant")?,
        born: count(row, "born")?,
    };
    well.check()?;
    Ok(well)
}

pub(super) fn count(row: &mut Row, column: &str) -> Result<Option<u64>> {
    let as_count = |number: f64| {
        let count = Some(number as u64).filter(|count| *count as f64 == number);
        count.with_context(|| format!("`{column}` must be a whole number from 0, not {number}"))
    };
    row.number(column)?.map(as_count).transpose()
}

/// Reads a boolean. Spreadsheets write `true` and `false` in the user's language.
fn switch(row: &Row, column: &str) -> Result<bool> {
    match row.text(column).to_lowercase().as_str() {
        "true" | "1" | "wahr" | "vrai" | "verdadero" | "vero" | "waar" => Ok(true),
        "" | "false" | "0" | "falsch" | "faux" | "falso" | "onwaar" => Ok(false),
        other => bail!("`{column}` must be true or false, not {other:?}"),
    }
}

//! Tables of parcels, for `--parcels`.

use super::table::Table;
use super::wells::count;
use anyhow::{Context, Result};
use nullwell_core::{Snapshot, unknown};
use nullwell_matter::ImportParcels;
use nullwell_model::{Life, Parcel, Parcels, Species, Vector, Well};
use std::collections::BTreeMap;
use std::path::Path;

const COLUMNS: [&str; 7] = ["row", "col", "mass", "v_row", "v_col", "species", "age"];

/// Reads a table of parcels for a universe's field. A parcel with no species is gas.
pub(crate) fn read(path: &Path, snapshot: &Snapshot) -> Result<ImportParcels> {
    let torus = snapshot.read::<Life>().torus;
    let declared = Species::declared(snapshot);
    let mut runs = vec![Vec::new(); declared.len()];
    Table::open(path, &COLUMNS[..3])?.read(COLUMNS, Parcels::LIMIT, |cells| {
        let [row, col, mass, v_row, v_col] = cells.numbers()?;
        let at = Vector::new(row, col);
        let velocity = Vector::new(v_row, v_col);
        Well { at, velocity, mass, ..Well::default() }.check()?;
        let name = Some(cells.text("species")).filter(|name| !name.is_empty()).unwrap_or(Species::GAS);
        let species = declared.iter().position(|species| species.name.eq_ignore_ascii_case(name));
        let species = species
            .ok_or_else(|| unknown("species", name, declared.iter().map(|known| known.name.as_str())))?;
        let age = count(cells, "age")?.unwrap_or(0).try_into().ok().context("`age` is too great")?;
        let spot = torus.spot(torus.wrap(at));
        let velocity = velocity.narrow().into();
        runs[species].push(Parcel { spot, velocity, mass: mass as f32, since: age });
        Ok(())
    })?;
    let named = declared.into_iter().map(|species| species.name).zip(runs);
    Ok(ImportParcels::new(named.filter(|(_, run)| !run.is_empty()).collect::<BTreeMap<_, _>>()))
}

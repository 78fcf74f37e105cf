//! Imports wells from a table, restoring the state that they were exported with.

use crate::commands::{new_well, place};
use nullwell_core::{Command, Error, Result, World, ensure, ensure_finite};
use nullwell_model::commands::SpawnWell;
use nullwell_model::{Well, WellId, WellKind, Wells};
use std::collections::BTreeSet;

nullwell_core::message! {
    /// A well with its history. Fields that are left out default as for a new well.
    pub struct ImportedWell {
        /// Its place, mass, velocity and spin.
        pub body: SpawnWell,
        /// Its permanent id.
        pub id: Option<WellId>,
        /// What it is.
        pub kind: WellKind,
        /// How fast it feeds, as a share of its Eddington rate.
        pub eddington: f64,
        /// Its mass in Suns.
        pub suns: Option<f64>,
        /// Whether it is a galaxy's heart.
        pub heart: bool,
        /// Whether it is an Ascendant Well.
        pub ascendant: bool,
        /// The step of its birth.
        pub born: Option<u64>,
    }

    /// Wells with their histories.
    pub struct ImportWells {
        /// The wells.
        pub wells: Vec<ImportedWell>,
    }
}

impl ImportedWell {
    /// Well below 2⁵³, so that the ids that follow it are exact in Lua too.
    const MAX_ID: u64 = 1_000_000_000_000_000;

    /// Rejects a well that no universe could have held.
    pub fn check(&self) -> Result {
        let amounts = [("eddington", self.eddington), ("suns", self.suns.unwrap_or_default())];
        ensure_finite(amounts)?;
        if let Some((name, amount)) = amounts.into_iter().find(|(_, amount)| *amount < 0.0) {
            return Err(Error(format!("{name} must not be below 0, as {amount} is")));
        }
        if let Some(id) = self.id.filter(|id| !(1..=Self::MAX_ID).contains(&id.0)) {
            return Err(Error(format!("an id must be from 1 to {:e}, not {}", Self::MAX_ID, id.0)));
        }
        ensure(self.kind != WellKind::Site, "a site is no well yet, so it cannot be placed")?;
        self.body.well().map(drop)
    }
}

impl Command for ImportWells {
    const NAME: &'static str = "import_wells";
    const HELP: &'static str = "Adds wells with the ids and the past that they had, all or none.";
    const SETUP: bool = true;
    type Output = ();

    fn apply(self, world: &World) -> Result {
        ensure(world.all_settings().layers().begun(), "there is no field for wells before the life begins")?;
        let mut ids = BTreeSet::new();
        let check = |imported: &ImportedWell| {
            imported.check()?;
            if let Some(id) =
                imported.id.filter(|id| !(world.read::<Wells>().is_unused(*id) && ids.insert(*id)))
            {
                return Err(Error(format!("the id {} is taken", id.0)));
            }
            let &ImportedWell { kind, eddington, heart, ascendant, .. } = imported;
            let well = new_well(&imported.body, world)?;
            let id = imported.id.unwrap_or_default();
            let suns = imported.suns.unwrap_or(well.suns);
            let born = imported.born.unwrap_or(well.born);
            Ok(Well { id, kind, eddington, suns, heart, ascendant, born, ..well })
        };
        place(world, self.wells.iter().map(check).collect::<Result<_>>()?).map(drop)
    }
}

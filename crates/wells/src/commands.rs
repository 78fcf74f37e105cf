//! The commands that add, change and remove wells. Each is validated first, and booked in the ledger.

use crate::{census, data};
use nullwell_core::{Command, Error, Result, World};
use nullwell_model::commands::SpawnWell;
use nullwell_model::events::{WellBorn, WellRemoved};
use nullwell_model::{Ledger, Life, Thresholds, Vector, Well, WellId, Wells};
use serde::{Deserialize, Deserializer};

nullwell_core::message! {
    /// Many new wells.
    pub struct PlaceWells {
        /// The wells.
        pub wells: Vec<SpawnWell>,
    }

    /// New values for a well. Fields that are left out keep their values.
    pub struct ChangeWell {
        /// Its id.
        pub id: WellId,
        /// Its row.
        #[serde(default, deserialize_with = "non_null_number", skip_serializing_if = "Option::is_none")]
        pub row: Option<f64>,
        /// Its column.
        #[serde(default, deserialize_with = "non_null_number", skip_serializing_if = "Option::is_none")]
        pub col: Option<f64>,
        /// Its mass.
        #[serde(default, deserialize_with = "non_null_number", skip_serializing_if = "Option::is_none")]
        pub mass: Option<f64>,
        /// Its speed along rows.
        #[serde(default, deserialize_with = "non_null_number", skip_serializing_if = "Option::is_none")]
        pub v_row: Option<f64>,
        /// Its speed along columns.
        #[serde(default, deserialize_with = "non_null_number", skip_serializing_if = "Option::is_none")]
        pub v_col: Option<f64>,
        /// Its spin along rows, columns and the normal.
        #[serde(default)]
        pub spin: Option<[f64; 3]>,
    }

    /// A change of a well's velocity.
    pub struct PushWell {
        /// Its id.
        pub id: WellId,
        /// What is added along rows, in cells a step.
        #[serde(default)]
        pub v_row: f64,
        /// What is added along columns, in cells a step.
        #[serde(default)]
        pub v_col: f64,
    }

    /// A loss of mass.
    pub struct DrainWell {
        /// The well's id.
        pub id: WellId,
        /// The mass that it loses.
        pub mass: f64,
    }

    /// The removal of a well.
    pub struct RemoveWell {
        /// Its id.
        pub id: WellId,
    }
}

/// A NaN is logged as a null, which must be refused and not read as "left out".
fn non_null_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    f64::deserialize(deserializer).map(Some)
}

pub(crate) fn spawn(well: SpawnWell, world: &World) -> Result<WellId> {
    Ok(PlaceWells { wells: vec![well] }.apply(world)?[0])
}

impl Command for PlaceWells {
    const NAME: &'static str = "place_wells";
    const HELP: &'static str = "Adds many wells, all or none, and gives their ids.";
    type Output = Vec<WellId>;

    fn apply(self, world: &World) -> Result<Vec<WellId>> {
        let checked = self.wells.iter().map(|well| new_well(well, world)).collect::<Result<_>>()?;
        place(world, checked)
    }
}

/// Builds the described well, born at this step and with no id yet.
pub(crate) fn new_well(described: &SpawnWell, world: &World) -> Result<Well> {
    let well = described.well()?;
    let at = world.read::<Life>().torus.wrap(well.at);
    Ok(Well {
        at,
        suns: well.mass * world.settings::<Thresholds>().suns_per_mass,
        born: world.step(),
        ..well
    })
}

/// Adds validated wells, all or none, and returns their ids. A well with no id gets a fresh one.
pub(crate) fn place(world: &World, wells: Vec<Well>) -> Result<Vec<WellId>> {
    if world.read::<Wells>().len() + wells.len() > Wells::LIMIT {
        return Err(Error(format!("a universe may hold at most {} wells", Wells::LIMIT)));
    }
    wells.iter().for_each(|well| world.write::<Wells>().reserve_id(well.id));
    let place = |mut well: Well| {
        if well.id == WellId::default() {
            well.id = world.write::<Wells>().fresh_id();
        }
        let id = well.id;
        world.write::<Ledger>().added += well.amount();
        data::announce(world, WellBorn::from(&well));
        world.write::<Wells>().insert(well);
        id
    };
    let ids = wells.into_iter().map(place).collect();
    census::rank(world);
    Ok(ids)
}

/// Edits a copy of a well, and stores the copy only if it is valid.
fn edit(world: &World, id: WellId, change: impl FnOnce(&mut Well)) -> Result {
    let before = world.read::<Wells>().require(id)?.clone();
    let mut well = before.clone();
    change(&mut well);
    let well = well.check()?;
    world.write::<Ledger>().added += well.amount() - before.amount();
    let at = world.read::<Life>().torus.wrap(well.at);
    let suns = well.suns * (well.mass / before.mass);
    world.local::<census::RanksStale>().0 |= well.mass != before.mass;
    world.write::<Wells>().insert(Well { at, suns, ..well });
    Ok(())
}

impl Command for ChangeWell {
    const NAME: &'static str = "change_well";
    const HELP: &'static str = "Gives a well a new place, mass, velocity or spin.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        edit(world, self.id, |well| {
            well.at = Vector::new(self.row.unwrap_or(well.at.row), self.col.unwrap_or(well.at.col));
            well.velocity =
                Vector::new(self.v_row.unwrap_or(well.velocity.row), self.v_col.unwrap_or(well.velocity.col));
            well.mass = self.mass.unwrap_or(well.mass);
            well.spin = self.spin.unwrap_or(well.spin);
        })
    }
}

impl Command for PushWell {
    const NAME: &'static str = "push_well";
    const HELP: &'static str = "Adds to a well's velocity.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        edit(world, self.id, |well| well.velocity += Vector::new(self.v_row, self.v_col))
    }
}

impl Command for DrainWell {
    const NAME: &'static str = "drain_well";
    const HELP: &'static str =
        "Takes mass from a well, and gives what is left. A well with none left is removed.";
    type Output = f64;

    fn apply(self, world: &World) -> Result<f64> {
        if self.mass < 0.0 {
            return Err(Error(format!("mass must not be below 0, as {} is", self.mass)));
        }
        let left = world.read::<Wells>().require(self.id)?.mass - self.mass;
        if left < *Well::MASSES.start() {
            return RemoveWell { id: self.id }.apply(world).map(|()| 0.0);
        }
        edit(world, self.id, |well| well.mass = left).map(|()| left)
    }
}

impl Command for RemoveWell {
    const NAME: &'static str = "remove_well";
    const HELP: &'static str = "Takes a well out of the universe.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let amount = world.read::<Wells>().require(self.id)?.amount();
        world.write::<Wells>().remove(self.id);
        world.write::<Ledger>().added -= amount;
        world.emit(WellRemoved { id: self.id });
        census::rank(world);
        Ok(())
    }
}

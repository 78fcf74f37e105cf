//! Parcels that come from a table.

use crate::hearts;
use base64::prelude::{BASE64_STANDARD, Engine};
use nullwell_core::{Command, Error, Result, World, ensure, unknown};
use nullwell_model::{Epoch, Ledger, Life, Parcel, Parcels, Species, Well};
use std::collections::BTreeMap;

nullwell_core::message! {
    /// Many parcels. They are packed, since the log keeps every command.
    pub struct ImportParcels {
        /// For each species, the words of its parcels, little-endian and in Base64.
        packed: BTreeMap<String, String>,
    }
}

/// A parcel's row, column, two velocity components, mass and age.
type Words = [[u8; 4]; 6];

impl ImportParcels {
    /// Packs each species' parcels. Their `since` holds an age: the steps before the import.
    pub fn new(species: BTreeMap<String, Vec<Parcel>>) -> Self {
        let words = |&Parcel { spot: [row, col], velocity: [v_row, v_col], mass, since }: &Parcel| -> Words {
            [row, col, v_row.to_bits(), v_col.to_bits(), mass.to_bits(), since].map(u32::to_le_bytes)
        };
        let pack = |parcels: Vec<Parcel>| {
            BASE64_STANDARD
                .encode(bytemuck::cast_slice::<Words, u8>(&parcels.iter().map(words).collect::<Vec<_>>()))
        };
        Self { packed: species.into_iter().map(|(name, parcels)| (name, pack(parcels))).collect() }
    }
}

fn unpack(packed: &str, step: u32) -> Result<Vec<Parcel>> {
    let bytes = BASE64_STANDARD.decode(packed).map_err(Error::new)?;
    let parcel = |words: &Words| {
        let [row, col, v_row, v_col, mass, age] = words.map(u32::from_le_bytes);
        let velocity = [v_row, v_col].map(f32::from_bits);
        let mass = f32::from_bits(mass);
        let is_in_range = (0.0..=*Well::MASSES.end() as f32).contains(&mass)
            && velocity.iter().all(|speed| speed.abs() <= Well::MAX_SPEED as f32);
        ensure(is_in_range, "a parcel's mass or speed is out of range")?;
        Ok(Parcel { spot: [row, col], velocity, mass, since: step.wrapping_sub(age) })
    };
    bytemuck::try_cast_slice(&bytes).map_err(Error::new)?.iter().map(parcel).collect()
}

impl Command for ImportParcels {
    const NAME: &'static str = "import_parcels";
    const HELP: &'static str = "Adds the parcels of a table, all or none.";
    const SETUP: bool = true;
    type Output = ();

    fn apply(self, world: &World) -> Result {
        ensure(
            world.read::<Life>().epoch >= Epoch::Physical,
            "there can be no parcels before the Physical Nova",
        )?;
        let declared = Species::declared(world);
        let mut runs = Vec::new();
        for (name, packed) in &self.packed {
            if declared.iter().all(|species| species.name != *name) {
                return Err(unknown("species", name, declared.iter().map(|species| species.name.as_str())));
            }
            runs.push((name, unpack(packed, world.step() as u32)?));
        }
        world.read::<Parcels>().has_room_for(runs.iter().map(|(_, run)| run.len()).sum())?;
        for (name, run) in runs {
            world.write::<Ledger>().added += world.write::<Parcels>().add(name, run);
        }
        hearts::find(world, &world.settings());
        Ok(())
    }
}

//! Commands that push, convert, tint and remove the parcels of a region. Each returns the mass affected.

use crate::region::{Region, regional};
use nullwell_core::{Builder, Color, Command, Result, World, ensure};
use nullwell_model::{Amount, Ledger, Parcel, Parcels, Species, Vector, Well, tint_of};

regional! {
    /// A change of the velocity of some parcels.
    pub struct PushMatter {
        /// The velocity added along rows, in cells a step.
        #[serde(default)]
        pub v_row: f64,
        /// The velocity added along columns.
        #[serde(default)]
        pub v_col: f64,
        /// The velocity added away from the region's middle.
        #[serde(default)]
        pub outward: f64,
        /// The velocity added round the middle, from rows towards columns.
        #[serde(default)]
        pub around: f64,
    }

    /// A change of the species of some parcels.
    pub struct ConvertMatter {
        /// The species that they become.
        pub to: String,
        /// Each parcel's chance of being converted, from 0 to 1; by default, 1.
        #[serde(default)]
        pub share: Option<f64>,
    }

    /// A tint for some parcels.
    pub struct TintMatter {
        /// The colour that they keep, whatever they become. With none they look like their species again.
        #[serde(default)]
        pub color: Option<Color>,
    }

    /// The removal of some parcels.
    pub struct RemoveMatter {
        /// Each parcel's chance of being removed, from 0 to 1; by default, 1.
        #[serde(default)]
        pub share: Option<f64>,
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder
        .command::<PushMatter>()
        .command::<ConvertMatter>()
        .command::<TintMatter>()
        .command::<RemoveMatter>();
}

/// The indices of a share of a region's parcels.
fn random_subset(world: &World, region: &Region, share: Option<f64>) -> Result<Vec<usize>> {
    ensure(share.is_none_or(|share| (0.0..=1.0).contains(&share)), "`share` must be from 0 to 1")?;
    let mut indices = region.indices(&world.read());
    if let Some(share) = share {
        let mut random = world.random();
        indices.retain(|_| random.chance(share));
    }
    Ok(indices)
}

fn amount_of(parcels: &Parcels, indices: &[usize]) -> Amount {
    indices.iter().map(|index| parcels.get(*index).amount()).sum()
}

impl Command for PushMatter {
    const NAME: &'static str = "push_matter";
    const HELP: &'static str = "Adds to the velocity of the parcels in a region, and gives their mass.";
    type Output = f64;

    fn apply(self, world: &World) -> Result<f64> {
        let is_in_range = [self.v_row, self.v_col, self.outward, self.around]
            .iter()
            .all(|push| push.abs() <= Well::MAX_SPEED);
        ensure(is_in_range, &format!("a push must be at most {:e} cells a step", Well::MAX_SPEED))?;
        ensure(
            self.row.is_some() || [self.outward, self.around] == [0.0; 2],
            "`outward` and `around` need a region's middle",
        )?;
        let region = self.region(world)?;
        let indices = region.indices(&world.read());
        let parcels = &mut *world.write::<Parcels>();
        let along = Vector::new(self.v_row, self.v_col).narrow();
        let before = amount_of(parcels, &indices);
        for &index in &indices {
            let out = region.offset(parcels.spots[index]).normalize_or_zero();
            let push = along + out * self.outward as f32 + out.perp() * self.around as f32;
            parcels.velocities[index] = (push + glam::Vec2::from(parcels.velocities[index])).into();
        }
        world.write::<Ledger>().added += amount_of(parcels, &indices) - before;
        Ok(before.mass)
    }
}

impl Command for ConvertMatter {
    const NAME: &'static str = "convert_matter";
    const HELP: &'static str = "Turns the parcels in a region into another species, and gives their mass.";
    type Output = f64;

    fn apply(self, world: &World) -> Result<f64> {
        Species::require(world, &self.to)?;
        world.read::<Parcels>().has_room_for_species(&self.to)?;
        let mut indices = random_subset(world, &self.region(world)?, self.share)?;
        let parcels = &mut *world.write::<Parcels>();
        let since = world.step() as u32;
        let own = parcels.of(&self.to);
        indices.retain(|index| !own.contains(index));
        let converted =
            parcels.take(&indices).into_iter().map(|(parcel, tint)| (Parcel { since, ..parcel }, tint));
        Ok(parcels.add_tinted(&self.to, converted).mass)
    }
}

impl Command for TintMatter {
    const NAME: &'static str = "tint_matter";
    const HELP: &'static str =
        "Dyes the parcels in a region, so that they can be followed, and gives their mass.";
    type Output = f64;

    fn apply(self, world: &World) -> Result<f64> {
        let indices = self.region(world)?.indices(&world.read());
        let parcels = &mut *world.write::<Parcels>();
        indices.iter().for_each(|index| parcels.set_tint(*index, tint_of(self.color)));
        Ok(amount_of(parcels, &indices).mass)
    }
}

impl Command for RemoveMatter {
    const NAME: &'static str = "remove_matter";
    const HELP: &'static str = "Takes the parcels in a region out of the universe, and gives their mass.";
    type Output = f64;

    fn apply(self, world: &World) -> Result<f64> {
        let indices = random_subset(world, &self.region(world)?, self.share)?;
        let removed = amount_of(&world.read(), &indices);
        world.write::<Parcels>().take(&indices);
        world.write::<Ledger>().added -= removed;
        Ok(removed.mass)
    }
}

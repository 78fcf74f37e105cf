//! What happens every few steps: stars form and die, and parcels are sorted by place.

use crate::flow::BLOCK;
use crate::{MatterSettings, expansion, galaxies};
use nullwell_core::{Random, World};
use nullwell_model::events::WellBorn;
use nullwell_model::{GasField, Life, Parcels, Thresholds, Vector, Well, WellKind, Wells};
use rayon::prelude::*;

/// Parcels are sorted into bands of rows, so that neighbours in memory touch the same mesh nodes.
const BAND_BITS: u32 = 6;
const BANDS: u8 = 1 << BAND_BITS;
/// The bins are the bands of gas, then the bands of stars, then the parcels that are used up.
const USED_UP: u8 = 2 * BANDS;

#[derive(Default)]
pub(crate) struct Turnover {
    bins: Vec<u8>,
    places: Vec<u32>,
    spare: Parcels,
}

impl Turnover {
    pub fn run(&mut self, world: &World) {
        let settings = world.settings::<MatterSettings>();
        if !world.step().is_multiple_of(settings.turnover.into()) || world.read::<Parcels>().is_empty() {
            return;
        }
        for index in self.choose_bins(world, &settings) {
            leave_stellar_well(world, &settings, index);
        }
        self.sort(&mut world.write::<Parcels>());
        galaxies::count(world, &settings);
        expansion::brake(world, &settings);
    }

    /// Decides what each parcel will be, and gives those whose dying stars leave a well.
    fn choose_bins(&mut self, world: &World, settings: &MatterSettings) -> Vec<usize> {
        let (gas, key, step) = (&*world.local::<GasField>(), world.random().bits(), world.step() as u32);
        let Parcels { spots, masses, since, gas_count, .. } = &mut *world.write::<Parcels>();
        let [forms, dies] =
            [settings.star_rate, settings.death_rate].map(|rate| settings.chance_a_turnover(rate));
        self.bins.resize(spots.len(), 0);
        let blocks = self.bins.par_chunks_mut(BLOCK).zip(since.par_chunks_mut(BLOCK)).enumerate();
        let collapsed = blocks.map(|(block, (bins, since))| {
            let (mut random, mut collapsed) = (Random::keyed("turnover", &[key, block as u64]), Vec::new());
            for ((index, bin), since) in (block * BLOCK..).zip(bins).zip(since) {
                let (spot, mass, was_star) = (spots[index], f64::from(masses[index]), index >= *gas_count);
                let changes = match was_star {
                    true => random.chance(dies),
                    false => random.chance(forms) && gas.density(gas.torus.place(spot)) > gas.dense_above,
                };
                if changes {
                    *since = step;
                    collapsed
                        .extend((was_star && random.chance(settings.stellar_wells * mass)).then_some(index));
                }
                let band = (spot[0] >> (32 - BAND_BITS)) as u8;
                *bin = if mass == 0.0 { USED_UP } else { band + BANDS * u8::from(was_star != changes) };
            }
            collapsed
        });
        collapsed.collect::<Vec<_>>().concat()
    }

    fn sort(&mut self, parcels: &mut Parcels) {
        let mut next = [0u32; 256];
        self.bins.iter().for_each(|bin| next[usize::from(*bin) + 1] += 1);
        (1..next.len()).for_each(|bin| next[bin] += next[bin - 1]);
        parcels.gas_count = next[usize::from(BANDS)] as usize;
        let kept = next[usize::from(USED_UP)] as usize;
        self.places.clear();
        self.places.extend(self.bins.iter().map(|bin| {
            next[usize::from(*bin)] += 1;
            next[usize::from(*bin)] - 1
        }));

        let (places, spare) = (&self.places, &mut self.spare);
        rayon::join(
            || {
                rearrange(&mut parcels.spots, &mut spare.spots, places, kept);
                rearrange(&mut parcels.masses, &mut spare.masses, places, kept);
            },
            || {
                rearrange(&mut parcels.velocities, &mut spare.velocities, places, kept);
                rearrange(&mut parcels.since, &mut spare.since, places, kept);
            },
        );
    }
}

fn rearrange<T: Copy + Default>(column: &mut Vec<T>, spare: &mut Vec<T>, places: &[u32], kept: usize) {
    spare.resize(column.len(), T::default());
    column.iter().zip(places).for_each(|(value, place)| spare[*place as usize] = *value);
    spare.truncate(kept);
    std::mem::swap(column, spare);
}

fn leave_stellar_well(world: &World, settings: &MatterSettings, index: usize) {
    let (mut parcels, mut wells, thresholds) =
        (world.write::<Parcels>(), world.write::<Wells>(), world.settings::<Thresholds>());
    let parcel = parcels.get(index);
    let left = parcel.mass * (1.0 - settings.stellar_share) as f32;
    let mass = f64::from(parcel.mass) - f64::from(left);
    if mass < *Well::MASSES.start() || wells.len() >= Wells::LIMIT {
        return;
    }
    parcels.masses[index] = left;
    let well = Well {
        id: wells.fresh_id(),
        kind: WellKind::Stellar,
        at: world.read::<Life>().torus.place(parcel.spot),
        velocity: Vector::new(parcel.velocity[0].into(), parcel.velocity[1].into()),
        mass,
        suns: mass / thresholds.star_mult * thresholds.suns_per_mass,
        born: world.step(),
        ..Well::default()
    };
    world.emit(WellBorn::from(&well));
    wells.insert(well);
}

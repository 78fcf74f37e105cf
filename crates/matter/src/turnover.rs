//! What happens every few steps: stars form and die, the fountain runs, and parcels are sorted by place.

use crate::fountain::{Fountain, Rain, rain_down};
use crate::sorting::{Bin, Sorter};
use crate::{MatterSettings, expansion, hearts};
use nullwell_core::{Random, World};
use nullwell_grid::PARALLEL_GRAIN;
use nullwell_model::events::WellBorn;
use nullwell_model::{GasField, Life, Parcels, Species, Spot, Thresholds, Vector, Well, WellKind, Wells};
use rayon::prelude::*;

#[derive(Default)]
pub(crate) struct Turnover(Sorter);

/// What befalls a parcel, besides a change of species.
enum Fate {
    /// The fountain lifts it, and it rains down here.
    Lifted(Spot),
    /// Its dying stars leave a well.
    Collapsed,
}

impl Turnover {
    pub fn run(&mut self, world: &World) {
        let settings = world.settings::<MatterSettings>();
        if !world.step().is_multiple_of(settings.turnover.into()) {
            return;
        }
        if !world.read::<Parcels>().is_empty() {
            let mut rained = Vec::new();
            for (index, fate) in self.decide(world, &settings) {
                match fate {
                    Fate::Lifted(spot) => rained.push(rain_down(world, index, spot)),
                    Fate::Collapsed => leave_stellar_well(world, &settings, index),
                }
            }
            world.write::<Rain>().note(&rained, &settings);
            self.0.sort(&mut world.write::<Parcels>());
            hearts::find(world, &settings);
        }
        expansion::brake(world, &settings);
    }

    /// Decides which bin each parcel goes to, and gives the indices of those that have a fate.
    fn decide(&mut self, world: &World, settings: &MatterSettings) -> Vec<(usize, Fate)> {
        let (field, fountain) = (&*world.local::<GasField>(), Fountain::measure(world, settings));
        let (key, step, parcels) =
            (world.random().bits(), world.step() as u32, &mut *world.write::<Parcels>());
        let [gas, stars] = [Species::GAS, Species::STARS].map(|name| parcels.place_of(name));
        let [forms, dies] =
            [settings.star_rate, settings.death_rate].map(|rate| settings.chance_a_turnover(rate));
        let dense = field.dense_above * field.node_area();
        let forms_stars = |spot: Spot, luck: f64| {
            let over = if field.mesh.nodes().is_empty() {
                0.0
            } else {
                f64::from(field.mesh.sample(spot).z) / dense
            };
            // The root is the default, and far quicker than a power.
            let faster = || {
                if settings.star_power == 0.5 { over.sqrt() } else { libm::pow(over, settings.star_power) }
            };
            over > 1.0 && luck < forms * faster()
        };

        self.0.bins.resize(parcels.len(), Bin::default());
        let mut fates = Vec::new();
        for (species, run) in parcels.runs().map(|(_, run)| run).enumerate().collect::<Vec<_>>() {
            let (spots, masses) = (&parcels.spots, &parcels.masses);
            let blocks = (self.0.bins[run.clone()].par_chunks_mut(PARALLEL_GRAIN))
                .zip(parcels.since[run.clone()].par_chunks_mut(PARALLEL_GRAIN));
            fates.par_extend(blocks.enumerate().flat_map_iter(|(block, (bins, since))| {
                let first = run.start + block * PARALLEL_GRAIN;
                let (mut random, mut fates) = (Random::keyed("turnover", &[key, first as u64]), Vec::new());
                for ((index, bin), since) in (first..).zip(bins).zip(since) {
                    let (mut spot, mass, mut becomes) = (spots[index], f64::from(masses[index]), species);
                    if species == gas {
                        if let Some(rained) =
                            fountain.as_ref().and_then(|fountain| fountain.lifts(spot, &mut random))
                        {
                            spot = rained;
                            fates.push((index, Fate::Lifted(rained)));
                        } else if forms_stars(spot, random.unit()) {
                            // At some step since the last turnover.
                            (becomes, *since) =
                                (stars, step.wrapping_sub(random.index(settings.turnover as usize) as u32));
                        }
                    } else if species == stars && random.chance(dies) {
                        (becomes, *since) = (gas, step);
                        fates.extend(
                            random.chance(settings.stellar_wells * mass).then_some((index, Fate::Collapsed)),
                        );
                    }
                    *bin = if mass == 0.0 { Bin::GONE } else { Bin::new(becomes, spot) };
                }
                fates
            }));
        }
        fates
    }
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

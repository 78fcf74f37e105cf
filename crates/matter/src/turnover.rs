//! What happens every few steps: stars form and die, the fountain runs, and parcels are sorted by place.

use crate::fountain::{Fountain, Throws, rain_down};
use crate::sorting::{Bin, Sorter};
use crate::{MatterSettings, conversions, expansion, hearts};
use nullwell_core::{Random, World};
use nullwell_grid::{BATCH, Mesh, PARALLEL_GRAIN, Places, widest};
use nullwell_model::events::WellBorn;
use nullwell_model::{GasField, Life, Parcels, Species, Spot, Thresholds, Well, WellKind, Wells};
use rayon::prelude::*;

/// How many parcels share one stream of random numbers.
const BLOCK: usize = PARALLEL_GRAIN / 4;
/// Dying stars leave no more wells once there are this many: a step would take many seconds.
const MAX_WELLS: usize = 100_000;

#[derive(Default)]
pub(crate) struct Turnover(Sorter);

/// What happens to a parcel, besides a change of species.
enum Fate {
    /// The fountain lifts the parcel. Holds its chance of being lifted, and where it lands.
    Lifted(f32, Spot),
    /// The parcel's dying stars leave a well.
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
                    Fate::Lifted(chance, spot) => rained.push(rain_down(world, index, spot, chance)),
                    Fate::Collapsed => leave_stellar_well(world, &settings, index),
                }
            }
            world.write::<Throws>().record(&rained, world.step() as u32, &settings);
            conversions::apply(world, &settings, &mut self.0.bins);
            self.0.sort(&mut world.write::<Parcels>());
            hearts::find(world, &settings);
        }
        expansion::brake(world, &settings);
    }

    /// Decides which bin each parcel goes to, and returns the indices of those that have a fate.
    fn decide(&mut self, world: &World, settings: &MatterSettings) -> Vec<(usize, Fate)> {
        let field = &*world.local::<GasField>();
        let fountain = Fountain::measure(world, settings);
        let key = world.random().bits();
        let step = world.step() as u32;
        let parcels = &mut *world.write::<Parcels>();
        let [gas, stars] = [Species::GAS, Species::STARS].map(|name| parcels.place_of(name));
        let inputs = ChanceInputs {
            fountain: fountain.as_ref(),
            gas: &field.mesh,
            dense: (field.dense_above * field.node_area()) as f32,
            forms: settings.chance_per_turnover(settings.star_rate) as f32,
            dies: settings.chance_per_turnover(settings.death_rate) as f32,
            star_power: settings.star_power as f32,
        };

        self.0.bins.resize(parcels.len(), Bin::default());
        let mut fates = Vec::new();
        for (species, run) in parcels.runs().map(|(_, run)| run).enumerate().collect::<Vec<_>>() {
            let blocks = (
                self.0.bins[run.clone()].par_chunks_mut(BLOCK),
                parcels.since[run.clone()].par_chunks_mut(BLOCK),
                parcels.spots[run.clone()].par_chunks(BLOCK),
                parcels.masses[run.clone()].par_chunks(BLOCK),
            );
            fates.par_extend(blocks.into_par_iter().enumerate().flat_map_iter(
                |(block, (bins, since, spots, masses))| {
                    let first = run.start + block * BLOCK;
                    let mut random = Random::keyed("turnover", &[key, first as u64]);
                    let mut fates = Vec::new();
                    widest!(for ((bin, spot), mass) in bins.iter_mut().zip(spots).zip(masses) {
                        *bin = if *mass == 0.0 { Bin::GONE } else { Bin::new(species, *spot) };
                    });
                    let mut chances = Chances::default();
                    for (start, spots) in (0..)
                        .step_by(BATCH)
                        .zip(spots.chunks(BATCH))
                        .filter(|_| [gas, stars].contains(&species))
                    {
                        if species == gas {
                            inputs.of_gas(spots, &mut chances)
                        } else {
                            chances.changes.fill(inputs.dies)
                        }
                        for (lane, spot) in spots.iter().enumerate() {
                            let roll = random.unit() as f32;
                            let at = start + lane;
                            if roll >= chances.changes[lane] || masses[at] == 0.0 {
                                continue;
                            } else if species == stars {
                                (bins[at], since[at]) = (Bin::new(gas, *spot), step);
                                let collapses = random.chance(settings.stellar_wells * f64::from(masses[at]));
                                fates.extend(collapses.then_some((first + at, Fate::Collapsed)));
                            } else if let Some(fountain) =
                                inputs.fountain.filter(|_| roll < chances.lifted[lane])
                            {
                                let rained = fountain.throw(*spot, &mut random);
                                bins[at] = Bin::new(gas, rained);
                                fates.push((first + at, Fate::Lifted(chances.lifted[lane], rained)));
                            } else {
                                // Backdate the birth to a random step since the last turnover.
                                since[at] =
                                    step.wrapping_sub(random.index(settings.turnover as usize) as u32);
                                bins[at] = Bin::new(stars, *spot);
                            }
                        }
                    }
                    fates
                },
            ));
        }
        fates
    }
}

/// The inputs to the chances of one turnover.
struct ChanceInputs<'a> {
    fountain: Option<&'a Fountain>,
    gas: &'a Mesh<f32>,
    /// The mass at a node above which gas is dense.
    dense: f32,
    forms: f32,
    dies: f32,
    star_power: f32,
}

/// The chances of a batch of parcels.
struct Chances {
    places: Places<2>,
    /// The chance that the fountain lifts each parcel.
    lifted: [f32; BATCH],
    /// The chance that each parcel is lifted or changes species.
    changes: [f32; BATCH],
}

impl Default for Chances {
    fn default() -> Self {
        Self { places: Places::default(), lifted: [0.0; BATCH], changes: [0.0; BATCH] }
    }
}

impl ChanceInputs<'_> {
    fn of_gas(&self, spots: &[Spot], Chances { places, lifted, changes }: &mut Chances) {
        let Self { dense, forms, star_power, .. } = *self;
        widest!({
            places.load(spots);
            if let Some(fountain) = self.fountain {
                places.read(&fountain.chance, lifted);
            }
            // Gas added in this step has not been measured yet.
            if self.gas.nodes().is_empty() {
                changes.fill(0.0)
            } else {
                places.read(self.gas, changes)
            }
            // The square root is the default, and far quicker than a power.
            if star_power == 0.5 {
                add_formation(changes, lifted, dense, |overdensity| forms * overdensity.sqrt());
            } else {
                add_formation(changes, lifted, dense, |overdensity| {
                    forms * libm::powf(overdensity, star_power)
                });
            }
        })
    }
}

/// Replaces the mass of gas round each parcel, in `changes`, with its chance of being lifted or forming stars.
#[inline(always)]
fn add_formation(changes: &mut [f32], lifted: &[f32], dense: f32, forms: impl Fn(f32) -> f32) {
    for (change, lifted) in changes.iter_mut().zip(lifted) {
        // Capped because a threshold of 0 would make it infinite, and a rate of 0 would then give NaN.
        let overdensity = (*change / (dense + f32::MIN_POSITIVE)).min(1e15);
        *change = lifted
            + if overdensity > 1.0 && *lifted < 1.0 { (1.0 - lifted) * forms(overdensity) } else { 0.0 };
    }
}

fn leave_stellar_well(world: &World, settings: &MatterSettings, index: usize) {
    let mut parcels = world.write::<Parcels>();
    let mut wells = world.write::<Wells>();
    let thresholds = world.settings::<Thresholds>();
    let parcel = parcels.get(index);
    let left = parcel.mass * (1.0 - settings.stellar_share) as f32;
    let mass = f64::from(parcel.mass) - f64::from(left);
    if mass < *Well::MASSES.start() || wells.len() >= MAX_WELLS {
        return;
    }
    parcels.masses[index] = left;
    let well = Well {
        id: wells.fresh_id(),
        kind: WellKind::Stellar,
        at: world.read::<Life>().torus.place(parcel.spot),
        velocity: parcel.velocity(),
        mass,
        suns: mass / thresholds.star_mult * thresholds.suns_per_mass,
        born: world.step(),
        ..Well::default()
    };
    world.emit(WellBorn::from(&well));
    wells.insert(well);
}

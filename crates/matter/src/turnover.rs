//! What happens every few steps: stars form and die, the fountain runs, and parcels are sorted by place.

use crate::fountain::{Fountain, Throws, rain_down};
use crate::sorting::{Bin, Sorter};
use crate::{MatterSettings, conversions, expansion, hearts};
use nullwell_core::{Random, World};
use nullwell_grid::{BATCH, Mesh, PARALLEL_GRAIN, Places, widest};
use nullwell_model::events::WellBorn;
use nullwell_model::{GasField, Life, Parcels, Species, Spot, Thresholds, Vector, Well, WellKind, Wells};
use rayon::prelude::*;

/// The parcels that share a stream of random numbers.
const BLOCK: usize = PARALLEL_GRAIN / 4;
/// In a universe with so many wells, dying stars leave no more: a step would take many seconds.
const MOST_WELLS: usize = 100_000;

#[derive(Default)]
pub(crate) struct Turnover(Sorter);

/// What befalls a parcel, besides a change of species.
enum Fate {
    /// The fountain lifts it, as it had this chance to, and it rains down here.
    Lifted(f32, Spot),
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
                    Fate::Lifted(chance, spot) => rained.push(rain_down(world, index, spot, chance)),
                    Fate::Collapsed => leave_stellar_well(world, &settings, index),
                }
            }
            world.write::<Throws>().note(&rained, world.step() as u32, &settings);
            conversions::apply(world, &settings, &mut self.0.bins);
            self.0.sort(&mut world.write::<Parcels>());
            hearts::find(world, &settings);
        }
        expansion::brake(world, &settings);
    }

    /// Decides which bin each parcel goes to, and gives the indices of those that have a fate.
    fn decide(&mut self, world: &World, settings: &MatterSettings) -> Vec<(usize, Fate)> {
        let (field, fountain) = (&*world.local::<GasField>(), Fountain::measure(world, settings));
        let (key, step) = (world.random().bits(), world.step() as u32);
        let parcels = &mut *world.write::<Parcels>();
        let [gas, stars] = [Species::GAS, Species::STARS].map(|name| parcels.place_of(name));
        let odds = Odds {
            fountain: fountain.as_ref(),
            gas: &field.mesh,
            dense: (field.dense_above * field.node_area()) as f32,
            forms: settings.chance_a_turnover(settings.star_rate) as f32,
            dies: settings.chance_a_turnover(settings.death_rate) as f32,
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
                    let (mut random, mut fates) =
                        (Random::keyed("turnover", &[key, first as u64]), Vec::new());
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
                            odds.of_gas(spots, &mut chances)
                        } else {
                            chances.changes.fill(odds.dies)
                        }
                        for (place, spot) in spots.iter().enumerate() {
                            let (luck, at) = (random.unit() as f32, start + place);
                            if luck >= chances.changes[place] || masses[at] == 0.0 {
                                continue;
                            } else if species == stars {
                                (bins[at], since[at]) = (Bin::new(gas, *spot), step);
                                let collapses = random.chance(settings.stellar_wells * f64::from(masses[at]));
                                fates.extend(collapses.then_some((first + at, Fate::Collapsed)));
                            } else if let Some(fountain) =
                                odds.fountain.filter(|_| luck < chances.lifted[place])
                            {
                                let rained = fountain.throw(*spot, &mut random);
                                bins[at] = Bin::new(gas, rained);
                                fates.push((first + at, Fate::Lifted(chances.lifted[place], rained)));
                            } else {
                                // At some step since the last turnover.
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

/// What the chances of one turnover follow from.
struct Odds<'a> {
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
    /// That the fountain lifts each.
    lifted: [f32; BATCH],
    /// That it is lifted or changes its species.
    changes: [f32; BATCH],
}

impl Default for Chances {
    fn default() -> Self {
        Self { places: Places::default(), lifted: [0.0; BATCH], changes: [0.0; BATCH] }
    }
}

impl Odds<'_> {
    fn of_gas(&self, spots: &[Spot], Chances { places, lifted, changes }: &mut Chances) {
        let Self { dense, forms, star_power, .. } = *self;
        widest!({
            places.load(spots);
            if let Some(fountain) = self.fountain {
                places.read(&fountain.chance, lifted);
            }
            // Gas that came in this very step has not been measured.
            if self.gas.nodes().is_empty() {
                changes.fill(0.0)
            } else {
                places.read(self.gas, changes)
            }
            // The root is the default, and far quicker than a power.
            if star_power == 0.5 {
                add_formation(changes, lifted, dense, |over| forms * over.sqrt());
            } else {
                add_formation(changes, lifted, dense, |over| forms * libm::powf(over, star_power));
            }
        })
    }
}

/// From the mass of gas round each parcel to its chance of being lifted or, failing that, of forming stars.
#[inline(always)]
fn add_formation(changes: &mut [f32], lifted: &[f32], dense: f32, forms: impl Fn(f32) -> f32) {
    for (change, lifted) in changes.iter_mut().zip(lifted) {
        // With no threshold it would be infinite, and at a rate of 0 that would give no number.
        let over = (*change / (dense + f32::MIN_POSITIVE)).min(1e15);
        *change = lifted + if over > 1.0 && *lifted < 1.0 { (1.0 - lifted) * forms(over) } else { 0.0 };
    }
}

fn leave_stellar_well(world: &World, settings: &MatterSettings, index: usize) {
    let (mut parcels, mut wells, thresholds) =
        (world.write::<Parcels>(), world.write::<Wells>(), world.settings::<Thresholds>());
    let parcel = parcels.get(index);
    let left = parcel.mass * (1.0 - settings.stellar_share) as f32;
    let mass = f64::from(parcel.mass) - f64::from(left);
    if mass < *Well::MASSES.start() || wells.len() >= MOST_WELLS {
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

//! How bodies move. A step is half a drift, all the forces, and the other half of the drift, so that places and
//! velocities are synchronised between steps. The turning is split in the same way, and so does no work.
//!
//! Parcels are visited twice in a step: to move and measure them, and to kick and move them.

use crate::batch::Batch;
use crate::kicks::Kicks;
use crate::{Amount, Clouds, Forces, GasField, Ledger, Life, Parcels, Vector, Wells};
use nullwell_core::World;
use nullwell_grid::{BATCH, PARALLEL_GRAIN, round_to_u32, widest};
use rayon::prelude::*;

nullwell_core::settings! {
    /// How the lattice turns.
    pub struct Turning in "matter" {
        /// The angle by which every velocity turns, as in a Coriolis force. It spins galaxies up. Placed wells do not feel it.
        turning: f64 = 0.007 => range(-1.0, 1.0).slider(-0.03, 0.03).unit("radians a step").featured().in_older_saves(0.0);
    }
}

/// Half a step's move and turn. The turn is stored as a change of velocity, so that rounding adds no speed.
#[derive(Clone, Copy)]
struct HalfStep {
    cos_minus_one: f64,
    sin: f64,
    /// The distance covered in half a step at one cell per step, in spot units.
    spots_per_speed: Vector,
}

impl HalfStep {
    fn new(world: &World) -> Self {
        let angle = world.settings::<Turning>().turning / 2.0;
        let spots_per_speed = world.read::<Life>().torus.spots_per_cell() * 0.5;
        Self { cos_minus_one: libm::cos(angle) - 1.0, sin: libm::sin(angle), spots_per_speed }
    }

    /// What the turn adds to a velocity or a momentum.
    fn turn_delta(self, velocity: Vector) -> Vector {
        velocity * self.cos_minus_one + Vector::new(-velocity.col, velocity.row) * self.sin
    }

    /// Moves sites and wells by their velocities from before the turn or after it, and books the turn.
    fn move_wells(self, world: &World, is_turned_first: bool) {
        let torus = world.read::<Life>().torus;
        let mut ledger = world.write::<Ledger>();
        world.write::<Wells>().update(|well| {
            let turn_delta = if well.placed { Vector::ZERO } else { self.turn_delta(well.velocity) };
            let velocity = if is_turned_first { well.velocity + turn_delta } else { well.velocity };
            well.at = torus.wrap(well.at + velocity * 0.5);
            well.velocity += turn_delta;
            ledger.turning -= turn_delta * well.mass;
        });
    }

    /// Turns the parcels' velocities, and returns their momentum before the turn.
    #[inline(always)]
    fn turn(self, batch: &mut Batch) -> Vector {
        let momentum = batch.momentum(&batch.masses);
        let cos_minus_one = self.cos_minus_one as f32;
        let sin = self.sin as f32;
        for (down, across) in batch.v_rows.iter_mut().zip(&mut batch.v_cols) {
            (*down, *across) = (
                *down + (*down * cos_minus_one - *across * sin),
                *across + (*across * cos_minus_one + *down * sin),
            );
        }
        momentum
    }

    #[inline(always)]
    fn drift(self, Batch { places, v_rows, v_cols, .. }: &mut Batch) {
        let Vector { row, col } = self.spots_per_speed;
        for (spots, speeds, scale) in [(&mut places.rows, v_rows, row), (&mut places.cols, v_cols, col)] {
            for (spot, speed) in spots.iter_mut().zip(speeds) {
                *spot = spot.wrapping_add(round_to_u32(f64::from(*speed) * scale));
            }
        }
    }
}

/// The first half of a step, after which the parcels are measured.
pub(crate) fn first_half(world: &World) {
    let half = HalfStep::new(world);
    if !world.read::<Wells>().is_empty() {
        half.move_wells(world, false);
    }
    world.local::<Clouds>().measure(world, |run, share, deposits| {
        let Parcels { spots, velocities, masses, .. } = &mut *world.write::<Parcels>();
        let shares = (
            spots[run.clone()].par_chunks_mut(share),
            velocities[run.clone()].par_chunks_mut(share),
            masses[run].par_chunks(share),
            deposits,
        );
        let momenta = shares.into_par_iter().map(|(spots, velocities, masses, mut deposit)| {
            let batches = spots.chunks_mut(BATCH).zip(velocities.chunks_mut(BATCH)).zip(masses.chunks(BATCH));
            let mut momentum = Vector::ZERO;
            let mut batch = Batch::default();
            widest!(for ((spots, velocities), masses) in batches {
                batch.load(spots, velocities, masses);
                half.drift(&mut batch);
                momentum += half.turn(&mut batch);
                batch.store(spots, velocities);
                deposit.add(&mut batch);
            });
            momentum
        });
        world.write::<Ledger>().turning -= half.turn_delta(momenta.collect::<Vec<_>>().into_iter().sum());
    });
}

/// Applies all forces, takes the wells' meals from the gas, and makes the second half of the step.
pub(crate) fn second_half(world: &World) {
    let half = HalfStep::new(world);
    if !world.read::<Wells>().is_empty() {
        half.move_wells(world, true);
    }
    let forces = std::mem::take(&mut *world.local::<Forces>());
    let runs = world.read::<Parcels>().by_species(world);
    let mut clouds = world.local::<Clouds>();
    // A mod's handler for a well's birth may have added parcels, whose kicks have no reaction.
    let is_edited = clouds.measured_at != world.writes::<Parcels>();
    let before = is_edited.then(|| world.read::<Parcels>().total().momentum);

    let mut momentum = Vector::ZERO;
    let mut eaten = Amount::default();
    for (species, run) in runs {
        let cloud = clouds.each.iter_mut().find(|cloud| cloud.species.name == species.name);
        let kicks = Kicks::new(&species, cloud.and_then(|cloud| cloud.kick.take()), &forces);
        let Parcels { spots, velocities, masses, .. } = &mut *world.write::<Parcels>();
        let blocks = (
            spots[run.clone()].par_chunks_mut(PARALLEL_GRAIN / 4),
            velocities[run.clone()].par_chunks_mut(PARALLEL_GRAIN / 4),
            masses[run].par_chunks_mut(PARALLEL_GRAIN / 4),
        );
        let sums = blocks.into_par_iter().map(|(spots, velocities, masses)| {
            let batches =
                spots.chunks_mut(BATCH).zip(velocities.chunks_mut(BATCH)).zip(masses.chunks_mut(BATCH));
            let mut momentum = Vector::ZERO;
            let mut eaten = Amount::default();
            let mut batch = Batch::default();
            widest!(for ((spots, velocities), masses) in batches {
                batch.load(spots, velocities, masses);
                if let Some(batch_eaten) = kicks.apply(&mut batch) {
                    eaten += batch_eaten;
                    masses.copy_from_slice(&batch.masses[..masses.len()]);
                }
                momentum += half.turn(&mut batch);
                half.drift(&mut batch);
                batch.store(spots, velocities);
            });
            (momentum, eaten)
        });
        for (block_momentum, block_eaten) in sums.collect::<Vec<_>>() {
            momentum += block_momentum;
            eaten += block_eaten;
        }
    }
    world.local::<GasField>().adjust_meals(eaten);
    let mut ledger = world.write::<Ledger>();
    ledger.turning -= half.turn_delta(momentum);
    if let Some(before) = before {
        ledger.added.momentum += momentum + eaten.momentum - before - forces.booked;
    }
}

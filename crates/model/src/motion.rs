//! How bodies move. A step is half a move, all the forces, and the other half, so that between steps places
//! and velocities are of one moment. The turning is split in the same way, and so does no work.

use crate::{Ledger, Life, Parcels, Spot, Vector, Wells};
use bytemuck::cast;
use glam::{Vec4, Vec4Swizzles};
use nullwell_core::World;
use nullwell_grid::PARALLEL_GRAIN;
use rayon::prelude::*;
use wide::{f32x4, i32x4};

nullwell_core::settings! {
    /// How the lattice turns.
    pub struct Turning in "matter" {
        /// The angle by which every velocity turns, as in a Coriolis force. It spins galaxies up. Placed wells do not feel it.
        turning: f64 = 0.007 => range(-1.0, 1.0).slider(-0.03, 0.03).unit("radians a step").featured().in_older_saves(0.0);
    }
}

/// Parcels whose momentum is summed in single precision, which is too few to lose any that counts.
const BATCH: usize = 128;

/// Half a step's turn. It is held as the change that it makes, so that rounding adds no speed.
#[derive(Clone, Copy)]
struct Turn {
    cos_less_one: f64,
    sin: f64,
}

impl Turn {
    fn change(self, velocity: Vector) -> Vector {
        velocity * self.cos_less_one + Vector::new(-velocity.col, velocity.row) * self.sin
    }

    /// Turns parcels, and gives the momentum that they gain.
    fn parcels(self, velocities: &mut [[f32; 2]], masses: &[f32]) -> Vector {
        let (cos_less_one, sin) = (self.cos_less_one as f32, self.sin as f32);
        let (across, mut momentum) = (Vec4::new(-sin, sin, -sin, sin), Vec4::ZERO);
        in_pairs(velocities, masses, |velocities, [first, second]| {
            let both: Vec4 = cast(velocities);
            momentum += both * Vec4::new(first, first, second, second);
            cast(both + (both * cos_less_one + both.yxwz() * across))
        });
        self.change((momentum.xy() + momentum.zw()).into())
    }
}

/// Which comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum First {
    Drift,
    Turn,
}

pub(crate) fn half_step(world: &World, first: First) {
    let (torus, angle) = (world.read::<Life>().torus, world.settings::<Turning>().turning / 2.0);
    let (turn, mut gained) =
        (Turn { cos_less_one: libm::cos(angle) - 1.0, sin: libm::sin(angle) }, Vector::ZERO);
    if !world.read::<Wells>().is_empty() {
        world.write::<Wells>().update(|well| {
            let change = if well.placed { Vector::ZERO } else { turn.change(well.velocity) };
            let velocity = if first == First::Turn { well.velocity + change } else { well.velocity };
            well.at = torus.wrap(well.at + velocity * 0.5);
            well.velocity += change;
            gained += change * well.mass;
        });
    }
    if !world.read::<Parcels>().is_empty() {
        let Parcels { spots, velocities, masses, .. } = &mut *world.write::<Parcels>();
        let scale = (torus.spots_per_cell() * 0.5).narrow().to_array();
        let blocks = (
            spots.par_chunks_mut(PARALLEL_GRAIN),
            velocities.par_chunks_mut(PARALLEL_GRAIN),
            masses.par_chunks(PARALLEL_GRAIN),
        );
        let gains = blocks.into_par_iter().map(|(spots, velocities, masses)| {
            let batches = spots.chunks_mut(BATCH).zip(velocities.chunks_mut(BATCH)).zip(masses.chunks(BATCH));
            let gains = batches.map(|((spots, velocities), masses)| {
                if first == First::Drift {
                    drift(spots, velocities, scale);
                }
                let gain = if angle == 0.0 { Vector::ZERO } else { turn.parcels(velocities, masses) };
                if first == First::Turn {
                    drift(spots, velocities, scale);
                }
                gain
            });
            gains.sum::<Vector>()
        });
        gained += gains.collect::<Vec<_>>().into_iter().sum();
    }
    world.write::<Ledger>().turning -= gained;
}

fn drift(spots: &mut [Spot], velocities: &[[f32; 2]], scale: [f32; 2]) {
    in_pairs(spots, velocities, |spots, velocities| {
        cast(
            cast::<_, i32x4>(spots)
                + (cast::<_, f32x4>(velocities) * cast::<_, f32x4>([scale; 2])).trunc_int(),
        )
    });
}

/// Changes values two at a time, which fills a vector register. An odd one is paired with zero.
#[inline(always)]
fn in_pairs<T: Copy + Default, U: Copy + Default>(
    values: &mut [T],
    with: &[U],
    mut change: impl FnMut([T; 2], [U; 2]) -> [T; 2],
) {
    let ((pairs, odd), (with_pairs, with_odd)) = (values.as_chunks_mut(), with.as_chunks());
    pairs.iter_mut().zip(with_pairs).for_each(|(pair, with)| *pair = change(*pair, *with));
    odd.iter_mut()
        .zip(with_odd)
        .for_each(|(odd, with)| *odd = change([*odd, T::default()], [*with, U::default()])[0]);
}

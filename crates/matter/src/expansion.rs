//! The expansion of space. In a life with no halos or fading, it is what keeps galaxies apart.
//!
//! As in cosmology, it brakes motion against the field at large and leaves bound systems alone: each
//! body loses a share of the mean flow round it, not of its own velocity, so orbits keep their speed.

use crate::MatterSettings;
use glam::{Vec2, Vec4, Vec4Swizzles};
use nullwell_core::World;
use nullwell_grid::{Mesh, PARALLEL_GRAIN, Strips};
use nullwell_model::{Ledger, Life, Parcels, Vector, Wells};
use rayon::prelude::*;

pub(crate) fn brake(world: &World, settings: &MatterSettings) {
    if settings.expansion == 0.0 {
        return;
    }
    let life = world.read::<Life>();
    let mut wells = world.write::<Wells>();
    let torus = life.torus;
    let parcels = &mut *world.write::<Parcels>();
    let share = settings.chance_per_turnover(settings.expansion * life.progress(world.step()));

    let with_momentum = |mass: f32, velocity: Vec2| Vec4::new(velocity.x, velocity.y, 1.0, 0.0) * mass;
    let mut flow = Mesh::default();
    Strips::default().fill::<2>(&mut flow, torus.mesh(settings.bound_within), &parcels.spots, |index| {
        with_momentum(parcels.masses[index], parcels.velocities[index].into())
    });
    for well in wells.iter().filter(|well| !well.placed) {
        flow.deposit(torus.spot(well.at), with_momentum(well.mass as f32, well.velocity.narrow()));
    }
    let momentum: Vector = flow.nodes().iter().map(|node| Vector::new(node.x.into(), node.y.into())).sum();
    world.write::<Ledger>().expansion.momentum += momentum * share;
    flow.nodes_mut().iter_mut().for_each(|node| *node /= node.z.max(f32::MIN_POSITIVE));

    let loss = |spot| flow.sample(spot).xy() * share as f32;
    (parcels.velocities.par_iter_mut().zip(&parcels.spots).with_min_len(PARALLEL_GRAIN))
        .for_each(|(velocity, spot)| *velocity = (Vec2::from(*velocity) - loss(*spot)).into());
    wells.update(|well| {
        if !well.placed {
            well.velocity -= loss(torus.spot(well.at)).into();
        }
    });
}

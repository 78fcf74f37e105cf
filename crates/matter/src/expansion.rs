//! The expansion of space. Without it, a life is six free-fall times long and ends as one blob.
//!
//! As in cosmology, it brakes motion against the field at large and leaves bound systems alone: each
//! body loses a share of the mean flow round it, not of its own velocity, so orbits keep their speed.

use crate::flow::{BLOCK, momentum_to_flow, with_momentum};
use crate::{MatterSettings, mesh_shape};
use glam::{Vec2, Vec4, Vec4Swizzles};
use nullwell_core::World;
use nullwell_grid::{Depositor, Mesh};
use nullwell_model::{Ledger, Life, Parcels, Vector, Wells};
use rayon::prelude::*;

pub(crate) fn brake(world: &World, settings: &MatterSettings) {
    let (life, mut wells) = (world.read::<Life>(), world.write::<Wells>());
    let (torus, parcels) = (life.torus, &mut *world.write::<Parcels>());
    let share = settings.chance_a_turnover(settings.expansion * life.point(world.step()));

    let mut flow = Mesh::<Vec4>::default();
    Depositor::default().fill(
        &mut flow,
        mesh_shape(torus, settings.bound_within),
        parcels.len(),
        |mesh, range| {
            mesh.deposit_all(
                parcels.each(range).map(|(spot, velocity, mass)| (spot, with_momentum(mass, velocity))),
            );
        },
    );
    for well in wells.iter() {
        let velocity = Vec2::new(well.velocity.row as f32, well.velocity.col as f32);
        flow.deposit(torus.spot(well.at), with_momentum(well.mass as f32, velocity));
    }
    let momentum: Vector = flow.nodes().iter().map(|node| Vector::new(node.x.into(), node.y.into())).sum();
    world.write::<Ledger>().expansion.momentum += momentum * share;
    momentum_to_flow(&mut flow);

    let loss = |spot| flow.sample(spot).xy() * share as f32;
    (parcels.velocities.par_iter_mut().zip(&parcels.spots).with_min_len(BLOCK))
        .for_each(|(velocity, spot)| *velocity = (Vec2::from(*velocity) - loss(*spot)).into());
    wells.update(|well| {
        let loss = loss(torus.spot(well.at));
        well.velocity -= Vector::new(loss.x.into(), loss.y.into());
    });
}

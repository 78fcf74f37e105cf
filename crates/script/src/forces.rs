//! Applies the mods' forces, and books the momentum that they add.

use crate::host::Host;
use crate::limits;
use crate::vm::{Access, Vm};
use glam::Vec2;
use mlua::Function;
use nullwell_core::{Snapshot, World};
use nullwell_grid::{Mesh, Shape};
use nullwell_model::{Ledger, Life, Parcels, Vector, Wells};
use rayon::prelude::*;
use serde::Deserialize;
use std::ops::Range;

/// Parcels in a thread's share. It is fixed, so that sums have the same bits on any thread count.
const SHARE: usize = 16_384;

/// What a force pushes.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Target {
    Gas,
    Stars,
    Wells,
}

/// One entry of a mod's `forces`.
#[derive(Clone)]
pub(crate) struct Force {
    pub on: Target,
    /// From a row, a column and the size of the field to the acceleration along each.
    pub field: Function,
    /// The rows of the grid on which the field is sampled for parcels.
    pub rows: u32,
}

pub(crate) fn push(world: &World) {
    for vm in Host::vms(world).iter() {
        for force in vm.hooks.forces.values() {
            let added = match force.on {
                Target::Gas => push_parcels(world, vm, force, Parcels::gas),
                Target::Stars => push_parcels(world, vm, force, Parcels::stars),
                Target::Wells => push_wells(world, vm, force),
            };
            world.write::<Ledger>().added.momentum += added.unwrap_or_default();
        }
    }
}

/// Wells are few, so each feels the field where it stands.
fn push_wells(world: &World, vm: &Vm, force: &Force) -> Option<Vector> {
    let places: Vec<Vector> = world.read::<Wells>().born().map(|well| well.at).collect();
    let mut pushes = sample(world, vm, force, &places)?.into_iter();
    let mut added = Vector::ZERO;
    world.write::<Wells>().update(|well| {
        if !well.is_site() {
            let push = pushes.next().expect("one for each well");
            well.velocity += push;
            added += push * well.mass;
        }
    });
    Some(added)
}

fn push_parcels(
    world: &World,
    vm: &Vm,
    force: &Force,
    which: fn(&Parcels) -> Range<usize>,
) -> Option<Vector> {
    let range = Some(which(&world.read::<Parcels>())).filter(|range| !range.is_empty())?;
    let shape = Shape::with_rows(force.rows);
    let spacing = f64::from(world.read::<Life>().torus.rows) / f64::from(shape.rows);
    let nodes =
        (0..shape.rows).flat_map(|row| (0..shape.cols).map(move |col| Vector::new(row.into(), col.into())));
    let pushes = sample(world, vm, force, &nodes.map(|node| node * spacing).collect::<Vec<_>>())?;
    let mut mesh = Mesh::<Vec2>::new(shape);
    for (node, push) in mesh.nodes_mut().iter_mut().zip(pushes) {
        *node = Vec2::new(push.row as f32, push.col as f32);
    }

    let Parcels { spots, velocities, masses, .. } = &mut *world.write::<Parcels>();
    let shares = (velocities[range.clone()].par_chunks_mut(SHARE))
        .zip(spots[range.clone()].par_chunks(SHARE))
        .zip(masses[range].par_chunks(SHARE));
    let added = shares.map(|((velocities, spots), masses)| {
        let mut added = Vector::ZERO;
        for ((velocity, spot), mass) in velocities.iter_mut().zip(spots).zip(masses) {
            let before = Vec2::from(*velocity);
            let after = before + mesh.sample(*spot);
            *velocity = after.into();
            // The books get what rounding left of the push, not what was asked.
            let gain = (after.as_dvec2() - before.as_dvec2()) * f64::from(*mass);
            added += Vector::new(gain.x, gain.y);
        }
        added
    });
    added.collect::<Vec<_>>().into_iter().reduce(|sum, share| sum + share)
}

/// The field at each place, from one call into Lua.
fn sample(snapshot: &Snapshot, vm: &Vm, force: &Force, places: &[Vector]) -> Option<Vec<Vector>> {
    let torus = snapshot.read::<Life>().torus;
    vm.enter(Access::Ask(snapshot, None), &force.field, |lua| {
        let bytes: Vec<u8> =
            places.iter().flat_map(|at| [at.row, at.col]).flat_map(f64::to_le_bytes).collect();
        let buffer = lua.create_buffer(bytes)?;
        vm.meter.allow_calls(places.len());
        vm.helpers.sample.call::<()>((&force.field, &buffer, torus.rows, torus.cols, limits::FORCE))?;
        let numbers: Vec<f64> =
            buffer.to_vec().as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
        Ok(numbers.as_chunks().0.iter().map(|&[row, col]| Vector::new(row, col)).collect())
    })
}

//! Applies the mods' forces, and books the momentum that they add.

use crate::frame::Access;
use crate::hooks::{Force, WELLS};
use crate::instance::Instance;
use crate::limits;
use crate::running::Running;
use nullwell_core::{Snapshot, World};
use nullwell_grid::{Mesh, Shape};
use nullwell_model::{Forces, Ledger, Life, Parcels, Subject, Vector, WellId, Wells};
use std::sync::Arc;

pub(crate) fn push(world: &World) {
    for instance in Running::instances(world).iter() {
        for force in instance.hooks.forces.values() {
            if force.on.contains(WELLS) {
                push_wells(world, instance, force);
            }
            push_parcels(world, instance, force);
        }
    }
}

/// Sites and wells are few, so the field is sampled at each one's own position.
fn push_wells(world: &World, instance: &Instance, force: &Force) {
    let places: Vec<_> = world.read::<Wells>().iter().map(|well| (well.at, well.id)).collect();
    let Some(mut pushes) = sample(world, instance, force, &places).map(Vec::into_iter) else { return };
    world.write::<Wells>().update(|well| {
        let push = pushes.next().expect("one for each well");
        well.velocity += push;
        world.write::<Ledger>().added.momentum += push * well.mass;
    });
}

fn push_parcels(world: &World, instance: &Instance, force: &Force) {
    let subjects: Vec<_> =
        force.on.iter().filter(|name| !world.read::<Parcels>().of(name).is_empty()).collect();
    if subjects.is_empty() {
        return;
    }
    let shape = Shape::with_rows(force.rows);
    let spacing = f64::from(world.read::<Life>().torus.rows) / f64::from(shape.rows);
    let nodes =
        (0..shape.rows).flat_map(|row| (0..shape.cols).map(move |col| Vector::new(row.into(), col.into())));
    let Some(pushes) = sample(
        world,
        instance,
        force,
        &nodes.map(|node| (node * spacing, WellId::default())).collect::<Vec<_>>(),
    ) else {
        return;
    };
    let mut field = Mesh::new(shape);
    field.nodes_mut().iter_mut().zip(pushes).for_each(|(node, push)| *node = push.narrow());
    let book = |ledger: &mut Ledger, gained| ledger.added.momentum += gained;
    let field = Arc::new(field);
    for name in subjects {
        let on = Subject::Species(name.clone());
        world.local::<Forces>().add(nullwell_model::Force { on, field: field.clone(), book });
    }
}

/// The field at each place, from one call into Lua.
fn sample(
    snapshot: &Snapshot,
    instance: &Instance,
    force: &Force,
    places: &[(Vector, WellId)],
) -> Option<Vec<Vector>> {
    let torus = snapshot.read::<Life>().torus;
    instance.enter(Access::Ask(snapshot, None), &force.field, |lua| {
        let bytes: Vec<u8> = places
            .iter()
            .flat_map(|(at, id)| [at.row, at.col, id.0 as f64])
            .flat_map(f64::to_le_bytes)
            .collect();
        let buffer = lua.create_buffer(bytes)?;
        instance.vm.meter().allow_calls(places.len());
        instance.helpers.sample.call::<()>((&force.field, &buffer, torus.rows, torus.cols, limits::FORCE))?;
        let numbers: Vec<f64> =
            buffer.to_vec().as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
        Ok(numbers.as_chunks().0.iter().map(|&[row, col, _]| Vector::new(row, col)).collect())
    })
}

//! The pull of parcels and wells at every place, for queries between steps.

use crate::near::NearField;
use crate::{CachedSolver, MeshSettings, plan};
use glam::Vec2;
use nullwell_core::Snapshot;
use nullwell_grid::{Mesh, Strips};
use nullwell_model::{Constants, HeavyBody, Laws, Life, Parcels, Wells, apply_response};
use std::cell::Cell;

// A snapshot has no buffers of its own.
thread_local!(static SOLVER: Cell<CachedSolver> = Cell::default());

pub(crate) fn of_bodies(snapshot: &Snapshot) -> Option<Mesh<Vec2>> {
    let torus = snapshot.read::<Life>().torus;
    let parcels = snapshot.read::<Parcels>();
    let constants = snapshot.settings::<Constants>();
    let settings = snapshot.settings::<MeshSettings>();
    let (shape, softening) = plan(torus, constants.softening, settings.accuracy, parcels.len());
    let near = NearField::<2> {
        torus,
        shape,
        softening,
        g: constants.g,
        range: settings.near_field,
        law: Laws::law(snapshot),
    };

    let mut mass = Mesh::default();
    let mut pull = Mesh::default();
    let mut masses = parcels.masses.clone();
    for (_, run) in parcels.by_species(snapshot).into_iter().filter(|(species, _)| !species.pulls) {
        masses[run].fill(0.0);
    }
    Strips::default().fill::<2>(&mut mass, shape, &parcels.spots, |index| masses[index]);
    let heavy: Vec<_> = snapshot.read::<Wells>().iter().map(|well| HeavyBody::of(well, &constants)).collect();
    mass.deposit_all(heavy.iter().map(|body| (torus.spot(body.at), body.mass as f32)));

    let mut solver = SOLVER.take();
    solver.get(&near).solve(&mass, constants.g as f32, &mut pull);
    SOLVER.set(solver);
    near.soften_giants_on_parcels(&heavy, &mut pull);
    Laws::response(snapshot).inspect(|response| apply_response(&mut pull, response));
    Some(pull)
}

//! The gravity of halos, and that on them. They are smooth, so a coarse mesh carries both under any physics.

use crate::{HaloSettings, Halos};
use glam::Vec2;
use nullwell_core::World;
use nullwell_fourier::{Green, Kept, Solver};
use nullwell_grid::{Mesh, Shape, Torus};
use nullwell_model::{Clouds, Constants, Force, Forces, Ledger, Life, Subject, Vector, Wells};
use std::sync::Arc;

/// Mesh nodes to a halo's size.
const NODES_A_SIZE: f64 = 4.0;
/// The fewest and most rows of nodes.
const ROWS: [u32; 2] = [16, 512];

#[derive(Default)]
pub(crate) struct Buffers {
    /// For a field, size and fading.
    solver: Kept<(Torus, f64, f64), Solver>,
    mass: Mesh<f32>,
    of_halos: Arc<Mesh<Vec2>>,
    on_halos: Mesh<Vec2>,
    /// Each site's and well's velocity before the physics pulled it.
    before: Vec<Vector>,
}

pub(crate) fn note_velocities(world: &World) {
    let before = &mut world.local::<Buffers>().before;
    before.clear();
    if !world.read::<Halos>().0.is_empty() {
        before.extend(world.read::<Wells>().iter().map(|well| well.velocity));
    }
}

pub(crate) fn pull(world: &World) {
    let (settings, halos) = (world.settings::<HaloSettings>(), world.read::<Halos>());
    if halos.0.is_empty() || settings.mass == 0.0 {
        return;
    }
    let (torus, constants) = (world.read::<Life>().torus, world.settings::<Constants>());
    let rows = torus.mesh(settings.size / NODES_A_SIZE).rows.next_power_of_two().clamp(ROWS[0], ROWS[1]);
    let (shape, job) = (Shape::with_rows(rows), (torus, settings.size, constants.fading));
    let Buffers { solver, mass, of_halos, on_halos, before } = &mut *world.local::<Buffers>();
    let solver = solver.for_job(job, || {
        let spheres = settings
            .spheres(1.0)
            .map(|sphere| (sphere.mass, Green { softening: sphere.radius, fading: constants.fading }));
        Solver::new(torus, shape, 2, |k| spheres.iter().map(|(mass, green)| mass * green.depth(k)).sum())
    });

    let mut wells = world.write::<Wells>();
    let halo_of = |id| halos.0.get(&id).map_or(0.0, |halo| settings.mass * halo.matter);
    mass.reset(shape);
    mass.deposit_all(wells.iter().map(|well| (torus.spot(well.at), halo_of(well.id) as f32)));
    solver.solve(mass, constants.g as f32, Arc::make_mut(of_halos));

    Clouds::pulling_mass(world, shape, mass);
    mass.deposit_all(wells.iter().map(|well| (torus.spot(well.at), (well.mass + halo_of(well.id)) as f32)));
    solver.solve(mass, constants.g as f32, on_halos);

    // An owner and its halo fall as one body, under the sum of the forces on both.
    let (mut before, mut gained) = (before.iter(), Vector::ZERO);
    wells.update(|well| {
        let (spot, halo) = (torus.spot(well.at), halo_of(well.id));
        let by_physics = before.next().map_or(Vector::ZERO, |before| well.velocity - *before);
        let (on_well, on_halo) =
            (by_physics + of_halos.sample(spot).into(), Vector::from(on_halos.sample(spot)));
        let change = (on_well * well.mass + on_halo * halo) / (well.mass + halo) - by_physics;
        well.velocity += change;
        gained += change * well.mass;
    });
    world.write::<Ledger>().halos -= gained;
    let book = |ledger: &mut Ledger, gained| ledger.halos -= gained;
    world.local::<Forces>().add(Force { on: Subject::Pulled, field: of_halos.clone(), book });
}

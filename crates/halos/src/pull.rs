//! The gravity of halos, and that on them. They are smooth, so a coarse mesh carries both under any physics.

use crate::{HaloSettings, Halos};
use glam::Vec2;
use nullwell_core::World;
use nullwell_fourier::{Green, Solver};
use nullwell_grid::{Depositor, Mesh, Shape, Torus};
use nullwell_model::{Constants, Force, Forces, Ledger, Life, Parcels, Subject, Vector, Wells};

/// Mesh nodes to a halo's size.
const NODES_A_SIZE: f64 = 4.0;
/// The fewest and most rows of nodes.
const ROWS: [u32; 2] = [16, 512];

#[derive(Default)]
pub(crate) struct Buffers {
    /// With the field, size and fading that it was made for.
    solver: Option<(Solver, (Torus, f64, f64))>,
    depositor: Depositor<f32>,
    mass: Mesh<f32>,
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
    let Buffers { solver, depositor, mass, on_halos, before } = &mut *world.local::<Buffers>();
    solver.take_if(|(_, made_for)| *made_for != job);
    let (solver, _) = solver.get_or_insert_with(|| {
        let spheres = settings
            .spheres(1.0)
            .map(|sphere| (sphere.mass, Green { softening: sphere.radius, fading: constants.fading }));
        (
            Solver::new(torus, shape, 2, |k| spheres.iter().map(|(mass, green)| mass * green.depth(k)).sum()),
            job,
        )
    });

    let (mut wells, mut of_halos) = (world.write::<Wells>(), Mesh::default());
    let halo_of = |id| halos.0.get(&id).map_or(0.0, |halo| settings.mass * halo.matter);
    mass.reset(shape);
    mass.deposit_all(wells.iter().map(|well| (torus.spot(well.at), halo_of(well.id) as f32)));
    solver.solve(mass, constants.g as f32, &mut of_halos);

    let parcels = &*world.read::<Parcels>();
    let pulling: Vec<_> =
        parcels.by_species(world).into_iter().filter(|(species, _)| species.pulls).collect();
    depositor.fill(mass, shape, parcels.len(), |mesh, share| {
        for (_, run) in &pulling {
            let start = run.start.max(share.start);
            mesh.deposit_all(
                parcels.each(start..run.end.min(share.end).max(start)).map(|(spot, _, mass)| (spot, mass)),
            );
        }
    });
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
    world.local::<Forces>().0.push(Force { on: Subject::Pulled, field: of_halos, book });
}

//! The gravity that halos exert and feel. They are smooth, so a coarse mesh serves for both under any physics.

use crate::{HaloSettings, Halos};
use glam::Vec2;
use nullwell_core::{Snapshot, World};
use nullwell_fourier::{Cached, Law, Solver};
use nullwell_grid::{Mesh, Shape, Torus};
use nullwell_model::{Clouds, Constants, Force, Forces, Laws, Ledger, Life, Subject, Vector, Wells};
use std::cell::Cell;
use std::sync::Arc;

/// Mesh nodes per halo size.
const NODES_PER_SIZE: f64 = 4.0;
/// The minimum and maximum rows of the mesh.
const ROW_LIMITS: [u32; 2] = [16, 512];

/// A solver, cached by torus, halo size and law.
type CachedSolver = Cached<(Torus, f64, Law), Solver>;

#[derive(Default)]
pub(crate) struct Buffers {
    solver: CachedSolver,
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

/// Fills `pull` with the pull of all halos and returns the solver, or `None` if there are no halos. `mass` is left with
/// the solver's shape.
fn solve<'a>(
    snapshot: &Snapshot,
    solver: &'a mut CachedSolver,
    mass: &mut Mesh<f32>,
    pull: &mut Mesh<Vec2>,
) -> Option<&'a mut Solver> {
    let settings = snapshot.settings::<HaloSettings>();
    let halos = snapshot.read::<Halos>();
    if halos.0.is_empty() || settings.mass == 0.0 {
        return None;
    }
    let torus = snapshot.read::<Life>().torus;
    let law = Laws::law(snapshot);
    let rows = torus
        .mesh(settings.size / NODES_PER_SIZE)
        .rows
        .next_power_of_two()
        .clamp(ROW_LIMITS[0], ROW_LIMITS[1]);
    let shape = Shape::with_rows(rows);
    let spheres = settings.spheres(1.0).map(|sphere| (sphere.mass, sphere.radius));
    let solver =
        solver.get_or_make((torus, settings.size, law.clone()), || law.solver(torus, shape, 2, &spheres));
    mass.reset(shape);
    mass.deposit_all(
        snapshot
            .read::<Wells>()
            .iter()
            .map(|well| (torus.spot(well.at), halos.mass_of(well.id, &settings) as f32)),
    );
    solver.solve(mass, snapshot.settings::<Constants>().g as f32, pull);
    Some(solver)
}

/// The halos' pull over the whole field, for queries between steps.
pub(crate) fn field(snapshot: &Snapshot) -> Option<Mesh<Vec2>> {
    // A snapshot has no buffers of its own.
    thread_local!(static SOLVER: Cell<CachedSolver> = Cell::default());
    let mut solver = SOLVER.take();
    let mut pull = Mesh::default();
    let is_solved = solve(snapshot, &mut solver, &mut Mesh::default(), &mut pull).is_some();
    SOLVER.set(solver);
    is_solved.then_some(pull)
}

pub(crate) fn pull(world: &World) {
    let Buffers { solver, mass, of_halos, on_halos, before } = &mut *world.local::<Buffers>();
    let Some(solver) = solve(world, solver, mass, Arc::make_mut(of_halos)) else { return };
    let settings = world.settings::<HaloSettings>();
    let halos = world.read::<Halos>();
    let torus = world.read::<Life>().torus;
    let constants = world.settings::<Constants>();
    let shape = mass.shape();
    let mut wells = world.write::<Wells>();
    let halo_of = |id| halos.mass_of(id, &settings);

    Clouds::pulling_mass(world, shape, mass);
    mass.deposit_all(wells.iter().map(|well| (torus.spot(well.at), (well.mass + halo_of(well.id)) as f32)));
    solver.solve(mass, constants.g as f32, on_halos);

    // An owner and its halo fall as one body, under the sum of the forces on both.
    let mut before = before.iter();
    let mut gained = Vector::ZERO;
    wells.update(|well| {
        let spot = torus.spot(well.at);
        let halo = halo_of(well.id);
        let by_physics = before.next().map_or(Vector::ZERO, |before| well.velocity - *before);
        let on_well = by_physics + of_halos.sample(spot).into();
        let on_halo = Vector::from(on_halos.sample(spot));
        let change = (on_well * well.mass + on_halo * halo) / (well.mass + halo) - by_physics;
        well.velocity += change;
        gained += change * well.mass;
    });
    world.write::<Ledger>().halos -= gained;
    let book = |ledger: &mut Ledger, gained| ledger.halos -= gained;
    world.local::<Forces>().add(Force { on: Subject::Pulled, field: of_halos.clone(), book });
}

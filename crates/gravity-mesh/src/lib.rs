//! Periodic gravity by particle mesh.
//!
//! All mass is deposited on a mesh whose nodes are about one softening length apart, and one Fourier solve gives the
//! pull everywhere. `near.rs` then corrects what the mesh cannot resolve: the pull between close wells, and the wider
//! softening of giants, which are bodies whose softening exceeds the mesh's.

mod field;
mod near;

use glam::Vec2;
use nullwell_core::{Builder, Snapshot, World};
use nullwell_fourier::{Cached, Law, Solver};
use nullwell_grid::{BATCH, Mesh, PARALLEL_GRAIN, PairSearch, Places, Shape, Strips, widest};
use nullwell_model::{
    Constants, Gravity, Laws, Life, LightBodies, MeshPulls, ParticleMesh, PullField, Pulls, Torus, Vector,
};
use rayon::prelude::*;

nullwell_core::settings! {
    /// How closely the mesh follows the exact sum.
    pub struct MeshSettings in "gravity" {
        /// Mesh nodes per softening length. At 2 or more, bodies are also spread more smoothly.
        accuracy: f64 = 1.0 => range(0.25, 8.0).for_mods(0.25, 4.0);
        /// Pulls between wells, and those of giants, are corrected within this many softenings.
        near_field: f64 = 8.0 => range(0.0, 64.0).slider(0.0, 16.0);
    }
}

/// The fast default [`Gravity`].
pub struct MeshGravity;

#[derive(Default)]
struct Buffers {
    solver: CachedSolver,
    search: PairSearch,
}

/// The solver, cached by field, mesh, law, softening and stencil width.
#[derive(Default)]
struct CachedSolver(Cached<(Torus, Shape, Law, f64, usize), Solver>);

impl CachedSolver {
    fn get<const WIDTH: usize>(&mut self, near: &near::NearField<WIDTH>) -> &mut Solver {
        let near::NearField { torus, shape, softening, ref law, .. } = *near;
        let key = (torus, shape, law.clone(), softening, WIDTH);
        self.0.get_or_make(key, || law.solver(torus, shape, WIDTH, &[(1.0, softening)]))
    }
}

/// Buffers for [`Gravity::accelerate`], which is given the parcels themselves rather than a mesh of their mass.
#[derive(Default)]
struct ParcelMeshes {
    strips: Strips<f32>,
    mass: Mesh<f32>,
    pull: Mesh<Vec2>,
}

impl MeshSettings {
    /// On a fine mesh, the remaining error comes from the stencil, and a wider stencil has far less.
    fn has_wide_stencil(&self) -> bool {
        self.accuracy >= 2.0
    }
}

/// A mesh may have this many rows however few the bodies are.
const ALWAYS_AFFORDABLE_ROWS: f64 = 1024.0;
/// The limit on rows, however many the bodies are.
const MAX_ROWS: f64 = 4096.0;

/// The mesh for a job, and the softening that it solves for. That is the requested softening, unless the mesh would
/// then be far too large for the number of bodies.
fn plan(torus: Torus, softening: f64, accuracy: f64, bodies: usize) -> (Shape, f64) {
    let affordable = ((4.0 * (bodies.next_power_of_two() as f64).sqrt()).max(ALWAYS_AFFORDABLE_ROWS)
        * accuracy.max(1.0))
    .min(MAX_ROWS);
    let wanted = f64::from(torus.rows) * accuracy / softening;
    let min_rows = (wanted.min(affordable).ceil() as u32).max(16);
    // These sizes transform quickly.
    let rows = [8, 24, 40]
        .map(|base| base * min_rows.div_ceil(base).next_power_of_two())
        .into_iter()
        .fold(u32::MAX, u32::min);
    (Shape::with_rows(rows), softening * (wanted / f64::from(rows)).max(1.0))
}

impl Gravity for MeshGravity {
    fn build(&self, builder: &mut Builder) {
        builder.settings::<MeshSettings>().local(Buffers::default()).local(ParcelMeshes::default());
        builder.provide(PullField(field::of_bodies));
    }

    fn is_inverse_square(&self) -> bool {
        true
    }

    fn can_fade(&self) -> bool {
        true
    }

    fn can_follow_law(&self) -> bool {
        true
    }

    fn as_mesh(&self) -> Option<&dyn ParticleMesh> {
        Some(self)
    }

    fn accelerate(&self, world: &World, pulls: Pulls<'_>) {
        match world.settings::<MeshSettings>().has_wide_stencil() {
            true => accelerate_with_stencil::<3>(world, pulls),
            false => accelerate_with_stencil::<2>(world, pulls),
        }
    }
}

impl ParticleMesh for MeshGravity {
    fn shape(&self, snapshot: &Snapshot, parcels: usize) -> Option<Shape> {
        let settings = snapshot.settings::<MeshSettings>();
        let wanted = snapshot.settings::<Constants>().softening;
        let (shape, softening) = plan(snapshot.read::<Life>().torus, wanted, settings.accuracy, parcels);
        (softening == wanted && !settings.has_wide_stencil()).then_some(shape)
    }

    fn solve(&self, world: &World, pulls: MeshPulls<'_>) {
        let softening = pulls.constants.softening;
        solve::<2>(world, pulls, softening, None);
    }
}

/// Bodies are spread over `WIDTH` nodes along each axis.
fn accelerate_with_stencil<const WIDTH: usize>(
    world: &World,
    Pulls { torus, constants, light, heavy }: Pulls<'_>,
) {
    let LightBodies { spots, masses, velocities } = light;
    let ParcelMeshes { strips, mass, pull } = &mut *world.local::<ParcelMeshes>();
    let (shape, softening) =
        plan(torus, constants.softening, world.settings::<MeshSettings>().accuracy, spots.len());
    strips.fill::<WIDTH>(mass, shape, spots, |index| masses[index]);
    let light = LightBodies { spots, masses, velocities };
    solve::<WIDTH>(world, MeshPulls { torus, constants, mass, pull, heavy }, softening, Some(light));

    let blocks = velocities.par_chunks_mut(PARALLEL_GRAIN / 4).zip(spots.par_chunks(PARALLEL_GRAIN / 4));
    blocks.for_each(|(velocities, spots)| {
        let mut places = Places::<WIDTH>::default();
        let mut pulls = [Vec2::ZERO; BATCH];
        widest!(for (velocities, spots) in velocities.chunks_mut(BATCH).zip(spots.chunks(BATCH)) {
            places.load(spots);
            places.read(pull, &mut pulls);
            for (velocity, pull) in velocities.iter_mut().zip(&pulls) {
                *velocity = (Vec2::from(*velocity) + *pull).into();
            }
        })
    });
}

/// `softening` is the mesh's. If it is larger than the parcels' own, the parcels must be passed as `light`.
fn solve<const WIDTH: usize>(
    world: &World,
    pulls: MeshPulls<'_>,
    softening: f64,
    light: Option<LightBodies<'_>>,
) {
    let MeshPulls { torus, constants, mass, pull, heavy } = pulls;
    let settings = world.settings::<MeshSettings>();
    let Buffers { solver, search } = &mut *world.local::<Buffers>();
    let is_coarse = softening > constants.softening;
    // On a coarse mesh the error lies beyond the corrections, so they reach further for more accuracy.
    let range = settings.near_field * if is_coarse { settings.accuracy.max(1.0) } else { 1.0 };
    let near = near::NearField::<WIDTH> {
        torus,
        shape: mass.shape(),
        softening,
        g: constants.g,
        range,
        law: Laws::law(world),
    };
    let solver = solver.get(&near);
    let softens_on_mesh = !is_coarse && light.as_ref().is_none_or(|light| !light.spots.is_empty());

    if softens_on_mesh {
        near.soften_parcels_on_giants(mass, heavy);
    }
    mass.spread::<WIDTH>(heavy.iter().map(|body| (torus.spot(body.at), body.mass as f32)));
    solver.solve(mass, constants.g as f32, pull);
    for body in heavy.iter_mut() {
        body.velocity += Vector::from(pull.read::<WIDTH>(torus.spot(body.at)));
    }
    match light.filter(|_| is_coarse) {
        Some(light) => near.correct_all_pairs(solver, search, heavy, light, constants.softening),
        None => near.correct_pairs(solver, search, heavy, near::MAX_PARTNERS),
    }
    if softens_on_mesh {
        near.soften_giants_on_parcels(heavy, pull);
    }
}

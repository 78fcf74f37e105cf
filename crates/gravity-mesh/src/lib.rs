//! Periodic gravity by particle mesh.
//!
//! All mass goes on a mesh whose nodes stand about one softening apart, and one Fourier solve gives
//! the pull everywhere. What the mesh cannot know is then put right (`near.rs`): the
//! wider softening of giants, and the exact pull between wells that are close.

mod field;
mod near;

use glam::Vec2;
use nullwell_core::{Builder, Snapshot, World};
use nullwell_fourier::{Kept, Law, Solver};
use nullwell_grid::{BATCH, Mesh, PARALLEL_GRAIN, PairSearch, Places, Shape, Strips, widest};
use nullwell_model::{
    Constants, Gravity, Laws, Life, LightBodies, MeshPulls, ParticleMesh, PullField, Pulls, Torus, Vector,
};
use rayon::prelude::*;

nullwell_core::settings! {
    /// How closely the mesh follows the exact sum.
    pub struct MeshSettings in "gravity" {
        /// Mesh nodes to a softening length. From 2, bodies are spread more smoothly too.
        accuracy: f64 = 1.0 => range(0.25, 8.0).for_mods(0.25, 4.0);
        /// Pulls between wells, and those of giants, are corrected within this many softenings.
        near_field: f64 = 8.0 => range(0.0, 64.0).slider(0.0, 16.0);
    }
}

/// The fast default [`Gravity`].
pub struct MeshGravity;

#[derive(Default)]
struct Buffers {
    solver: KeptSolver,
    search: PairSearch,
}

/// For a field, mesh, law, softening and width of stencil.
#[derive(Default)]
struct KeptSolver(Kept<(Torus, Shape, Law, f64, usize), Solver>);

impl KeptSolver {
    fn get<const WIDTH: usize>(&mut self, near: &near::NearField<WIDTH>) -> &mut Solver {
        let near::NearField { torus, shape, softening, ref law, .. } = *near;
        let job = (torus, shape, law.clone(), softening, WIDTH);
        self.0.for_job(job, || law.solver(torus, shape, WIDTH, &[(1.0, softening)]))
    }
}

/// For when it is given the parcels themselves.
#[derive(Default)]
struct OwnMeshes {
    strips: Strips<f32>,
    mass: Mesh<f32>,
    pull: Mesh<Vec2>,
}

impl MeshSettings {
    /// On a fine mesh it is the stencil's own error that is left, and a wider one has far less.
    fn has_wide_stencil(&self) -> bool {
        self.accuracy >= 2.0
    }
}

/// The rows of nodes that any number of bodies may have, and the most that any may have.
const ROWS: [f64; 2] = [1024.0, 4096.0];

/// The mesh for a job, and the softening that it solves for: the one asked for, unless that would
/// take a mesh out of all proportion to the bodies.
fn plan(torus: Torus, softening: f64, accuracy: f64, bodies: usize) -> (Shape, f64) {
    let affordable =
        ((4.0 * (bodies.next_power_of_two() as f64).sqrt()).max(ROWS[0]) * accuracy.max(1.0)).min(ROWS[1]);
    let wanted = f64::from(torus.rows) * accuracy / softening;
    let least = (wanted.min(affordable).ceil() as u32).max(16);
    // These sizes transform quickly.
    let rows = [8, 24, 40]
        .map(|base| base * least.div_ceil(base).next_power_of_two())
        .into_iter()
        .fold(u32::MAX, u32::min);
    (Shape::with_rows(rows), softening * (wanted / f64::from(rows)).max(1.0))
}

impl Gravity for MeshGravity {
    fn build(&self, builder: &mut Builder) {
        builder.settings::<MeshSettings>().local(Buffers::default()).local(OwnMeshes::default());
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
            true => pull_each::<3>(world, pulls),
            false => pull_each::<2>(world, pulls),
        }
    }
}

impl ParticleMesh for MeshGravity {
    fn shape(&self, snapshot: &Snapshot, parcels: usize) -> Option<Shape> {
        let (settings, wanted) =
            (snapshot.settings::<MeshSettings>(), snapshot.settings::<Constants>().softening);
        let (shape, softening) = plan(snapshot.read::<Life>().torus, wanted, settings.accuracy, parcels);
        (softening == wanted && !settings.has_wide_stencil()).then_some(shape)
    }

    fn solve(&self, world: &World, pulls: MeshPulls<'_>) {
        let softening = pulls.constants.softening;
        solve::<2>(world, pulls, softening, None);
    }
}

/// Bodies are spread over `WIDTH` nodes each way.
fn pull_each<const WIDTH: usize>(world: &World, Pulls { torus, constants, light, heavy }: Pulls<'_>) {
    let LightBodies { spots, masses, velocities } = light;
    let OwnMeshes { strips, mass, pull } = &mut *world.local::<OwnMeshes>();
    let (shape, softening) =
        plan(torus, constants.softening, world.settings::<MeshSettings>().accuracy, spots.len());
    strips.fill::<WIDTH>(mass, shape, spots, |index| masses[index]);
    let light = LightBodies { spots, masses, velocities };
    solve::<WIDTH>(world, MeshPulls { torus, constants, mass, pull, heavy }, softening, Some(light));

    let blocks = velocities.par_chunks_mut(PARALLEL_GRAIN / 4).zip(spots.par_chunks(PARALLEL_GRAIN / 4));
    blocks.for_each(|(velocities, spots)| {
        let (mut places, mut pulls) = (Places::<WIDTH>::default(), [Vec2::ZERO; BATCH]);
        widest!(for (velocities, spots) in velocities.chunks_mut(BATCH).zip(spots.chunks(BATCH)) {
            places.load(spots);
            places.read(pull, &mut pulls);
            for (velocity, pull) in velocities.iter_mut().zip(&pulls) {
                *velocity = (Vec2::from(*velocity) + *pull).into();
            }
        })
    });
}

/// `softening` is that of the mesh. Where that is coarser than the parcels' own, they must be given.
fn solve<const WIDTH: usize>(
    world: &World,
    pulls: MeshPulls<'_>,
    softening: f64,
    light: Option<LightBodies<'_>>,
) {
    let (MeshPulls { torus, constants, mass, pull, heavy }, settings) =
        (pulls, world.settings::<MeshSettings>());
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
        None => near.correct_pairs(solver, search, heavy, near::PARTNERS),
    }
    if softens_on_mesh {
        near.soften_giants_on_parcels(heavy, pull);
    }
}

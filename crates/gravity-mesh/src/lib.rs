//! Periodic gravity by particle mesh.
//!
//! All mass goes on a mesh whose nodes stand about one softening apart, and one Fourier solve gives
//! the pull everywhere. What the mesh cannot know is then put right (`near.rs`): the
//! wider softening of giants, and the exact pull between wells that are close.

mod near;

use glam::Vec2;
use nullwell_core::{Builder, World};
use nullwell_fourier::{Green, Solver};
use nullwell_grid::{Depositor, Mesh, PARALLEL_GRAIN, PairSearch, Shape};
use nullwell_model::{Gravity, LightBodies, Pulls, Torus, Vector};
use rayon::prelude::*;

nullwell_core::settings! {
    /// How closely the mesh follows the exact sum.
    pub struct MeshSettings in "gravity" {
        /// Mesh nodes to a softening length. From 2, bodies are spread more smoothly too.
        accuracy: f64 = 1.0 => range(0.25, 8.0);
        /// Pulls between wells, and those of giants, are corrected within this many softenings.
        near_field: f64 = 8.0 => range(0.0, 64.0).slider(0.0, 16.0);
    }
}

/// The fast default [`Gravity`].
pub struct MeshGravity;

#[derive(Default)]
struct Buffers {
    /// With the field, mesh, law and width of stencil that it was made for.
    solver: Option<(Solver, (Torus, Shape, Green, usize))>,
    depositor: Depositor<f32>,
    mass: Mesh<f32>,
    pull: Mesh<Vec2>,
    search: PairSearch,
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
        builder.settings::<MeshSettings>().local(Buffers::default());
    }

    fn is_inverse_square(&self) -> bool {
        true
    }

    fn can_fade(&self) -> bool {
        true
    }

    fn accelerate(&self, world: &World, pulls: Pulls<'_>) {
        // On a fine mesh it is the stencil's own error that is left, and a wider one has far less.
        match world.settings::<MeshSettings>().accuracy >= 2.0 {
            true => pull_through_mesh::<3>(world, pulls),
            false => pull_through_mesh::<2>(world, pulls),
        }
    }
}

/// Bodies are spread over `WIDTH` nodes each way.
fn pull_through_mesh<const WIDTH: usize>(world: &World, Pulls { torus, constants, light, heavy }: Pulls<'_>) {
    let (settings, LightBodies { spots, masses, velocities }) = (world.settings::<MeshSettings>(), light);
    let Buffers { solver, depositor, mass, pull, search } = &mut *world.local::<Buffers>();
    let (shape, softening) = plan(torus, constants.softening, settings.accuracy, spots.len());
    let green = Green { softening, fading: constants.fading };
    let job = (torus, shape, green, WIDTH);
    solver.take_if(|(_, made_for)| *made_for != job);
    let (solver, _) =
        solver.get_or_insert_with(|| (Solver::new(torus, shape, WIDTH, |k| green.depth(k)), job));
    let is_coarse = softening > constants.softening;
    // On a coarse mesh the error lies beyond the corrections, so they reach further for more accuracy.
    let range = settings.near_field * if is_coarse { settings.accuracy.max(1.0) } else { 1.0 };
    let near = near::NearField::<WIDTH> { torus, shape, softening, g: constants.g, range };
    let softens_on_mesh = !is_coarse && !spots.is_empty();

    depositor.fill(mass, shape, spots.len(), |mesh, share| {
        mesh.spread::<WIDTH>(spots[share.clone()].iter().copied().zip(masses[share].iter().copied()));
    });
    if softens_on_mesh {
        near.soften_parcels_on_giants(mass, heavy);
    }
    mass.spread::<WIDTH>(heavy.iter().map(|body| (torus.spot(body.at), body.mass as f32)));
    solver.solve(mass, constants.g as f32, pull);

    for body in heavy.iter_mut() {
        body.velocity += Vector::from(pull.sampler().at::<WIDTH>(torus.spot(body.at)));
    }
    if is_coarse {
        near.correct_all_pairs(
            solver,
            search,
            heavy,
            LightBodies { spots, masses, velocities },
            constants.softening,
        );
    } else {
        near.correct_pairs(solver, search, heavy, near::PARTNERS);
    }
    if softens_on_mesh {
        near.soften_giants_on_parcels(heavy, pull);
    }
    let pull = &*pull;
    velocities.par_chunks_mut(PARALLEL_GRAIN).zip(spots.par_chunks(PARALLEL_GRAIN)).for_each(
        |(velocities, spots)| {
            let pull = pull.sampler();
            for (velocity, spot) in velocities.iter_mut().zip(spots) {
                *velocity = (Vec2::from(*velocity) + pull.at::<WIDTH>(*spot)).into();
            }
        },
    );
}

//! Periodic gravity by particle mesh.
//!
//! All mass goes on a mesh whose nodes stand about one softening apart, and one Fourier solve gives
//! the pull everywhere (`solver.rs`). What the mesh cannot know is then put right (`near.rs`): the
//! wider softening of giants, and the exact pull between wells that are close.

mod influence;
mod lanes;
mod near;
mod solver;

use glam::Vec2;
use nullwell_core::{Builder, World};
use nullwell_grid::{Depositor, Mesh, PairSearch, Shape};
use nullwell_model::{Gravity, LightBodies, Pulls, Torus, Vector};
use rayon::prelude::*;
use solver::Solver;

nullwell_core::settings! {
    /// How closely the mesh follows the exact sum.
    pub struct MeshSettings in "gravity" {
        /// Mesh nodes to a softening length. Twice as many are about five times as exact.
        accuracy: f64 = 1.0 => range(0.25, 8.0);
        /// Pulls between wells, and those of giants, are corrected within this many softenings.
        near_field: f64 = 8.0 => range(0.0, 64.0).slider(0.0, 16.0);
    }
}

/// The fast default [`Gravity`].
pub struct MeshGravity;

#[derive(Default)]
struct Buffers {
    solver: Option<Solver>,
    depositor: Depositor<f32>,
    mass: Mesh<f32>,
    pull: Mesh<Vec2>,
    search: PairSearch,
}

/// The most rows of nodes. A softening too fine for them is widened, for parcels, to fit.
const MOST_ROWS: u32 = 4096;

/// The least number of rows that transforms quickly and gives the wanted spacing.
fn shape_for(torus: Torus, spacing: f64) -> Shape {
    let wanted = ((f64::from(torus.rows) / spacing).ceil() as u32).clamp(16, MOST_ROWS);
    let sizes = [8, 24, 40].map(|base| base * wanted.div_ceil(base).next_power_of_two());
    Shape::with_rows(sizes.into_iter().fold(MOST_ROWS, u32::min))
}

impl Gravity for MeshGravity {
    fn build(&self, builder: &mut Builder) {
        builder.settings::<MeshSettings>().local(Buffers::default());
    }

    fn accelerate(&self, world: &World, Pulls { torus, constants, light, heavy }: Pulls<'_>) {
        let (settings, LightBodies { spots, masses, velocities }) = (world.settings::<MeshSettings>(), light);
        let Buffers { solver, depositor, mass, pull, search } = &mut *world.local::<Buffers>();
        let shape = shape_for(torus, constants.softening / settings.accuracy);
        let softening = constants
            .softening
            .max(settings.accuracy.min(1.0) * f64::from(torus.rows) / f64::from(shape.rows));
        solver.take_if(|solver| solver.plan != (torus, shape, softening));
        let solver = solver.get_or_insert_with(|| Solver::new(torus, shape, softening));
        let near = near::NearField { torus, shape, softening, g: constants.g, range: settings.near_field };

        depositor.fill(mass, shape, spots.len(), |mesh, share| {
            mesh.deposit_all(spots[share.clone()].iter().copied().zip(masses[share].iter().copied()));
        });
        if !spots.is_empty() {
            near.soften_parcels_on_giants(mass, heavy);
        }
        mass.deposit_all(heavy.iter().map(|body| (torus.spot(body.at), body.mass as f32)));
        solver.solve(mass, constants.g as f32, pull);

        for body in heavy.iter_mut() {
            body.velocity += widen(pull.sample(torus.spot(body.at)));
        }
        near.correct_pairs(solver, search, heavy);
        if !spots.is_empty() {
            near.soften_giants_on_parcels(heavy, pull);
        }
        let pull = &*pull;
        velocities.par_chunks_mut(BLOCK).zip(spots.par_chunks(BLOCK)).for_each(|(velocities, spots)| {
            let pull = pull.sampler();
            for (velocity, spot) in velocities.iter_mut().zip(spots) {
                *velocity = (Vec2::from(*velocity) + pull.at(*spot)).into();
            }
        });
    }
}

const BLOCK: usize = 4096;

fn widen(vector: Vec2) -> Vector {
    Vector::new(vector.x.into(), vector.y.into())
}

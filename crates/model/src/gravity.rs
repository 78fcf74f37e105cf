//! The traits that a physics implements, and their inputs.

use crate::{Constants, Life, Spot, Torus, Vector, Well};
use glam::Vec2;
use nullwell_core::{Builder, Query, Result, Snapshot, World};
use nullwell_fourier::Curve;
use nullwell_grid::{BATCH, Mesh, PARALLEL_GRAIN, Shape, widest};
use rayon::prelude::*;

/// Parcels, as gravity sees them. All have the same softening, `gravity.softening`.
pub struct LightBodies<'a> {
    /// Their places.
    pub spots: &'a [Spot],
    /// Their masses.
    pub masses: &'a [f32],
    /// Their velocities, to which one step's acceleration is added.
    pub velocities: &'a mut [[f32; 2]],
}

/// A site or well, as gravity sees it.
#[derive(Clone, Copy, Debug)]
pub struct HeavyBody {
    /// Its wrapped place.
    pub at: Vector,
    /// Its mass.
    pub mass: f64,
    /// Its softening. A pair is softened by the larger of its two.
    pub softening: f64,
    /// Its velocity, to which one step's acceleration is added.
    pub velocity: Vector,
}

impl HeavyBody {
    /// A parcel as a body at rest, so that its velocity ends up as one step's acceleration.
    #[inline]
    pub fn of_parcel(at: Vector, mass: f32, softening: f64) -> Self {
        Self { at, mass: mass.into(), softening, velocity: Vector::ZERO }
    }

    /// The body of a site or well.
    #[inline]
    pub fn of(&Well { at, mass, velocity, .. }: &Well, constants: &Constants) -> Self {
        Self { at, mass, softening: constants.softening_of(mass), velocity }
    }
}

/// One step's work for a [`Gravity`].
pub struct Pulls<'a> {
    /// The field.
    pub torus: Torus,
    /// G and the softening.
    pub constants: &'a Constants,
    /// Parcels. One whose species does not pull has no mass here.
    pub light: LightBodies<'a>,
    /// Sites and wells.
    pub heavy: &'a mut [HeavyBody],
}

/// Plummer's law: the pull towards a unit mass one `step` away, with G = 1.
#[inline]
pub fn plummer(step: Vector, softening: f64) -> Vector {
    let square = step.length_squared() + softening * softening;
    step * (square * square.sqrt()).recip()
}

/// The number of bodies that a plugin will add later. The plugin [provides](Builder::provide) this, so that a
/// [`Gravity`] that is too slow for them is refused in advance.
pub struct Forecast(pub fn(&Snapshot) -> usize);

/// A way to compute how bodies pull each other. Implementations are interchangeable.
///
/// It must conserve momentum, and give the same bits on any number of threads.
pub trait Gravity: Send + Sync + 'static {
    /// Declares its settings and [local](Builder::local) buffers, if it has any.
    fn build(&self, _builder: &mut Builder) {}

    /// Refuses a job with this many bodies and steps if it would take too long, and says what to use instead.
    fn can_finish(&self, _bodies: usize, _steps: u64) -> Result {
        Ok(())
    }

    /// Whether it supports [`Constants::fading`]. If not, fading is off by default, and setting it is refused.
    fn can_fade(&self) -> bool {
        false
    }

    /// Whether it follows [`Laws::law`](crate::Laws::law). If not, a mod that changes that law is refused.
    fn can_follow_law(&self) -> bool {
        false
    }

    /// Whether close wells pull each other by [`plummer`], so that fast encounters can be integrated in substeps.
    fn is_inverse_square(&self) -> bool {
        false
    }

    /// This gravity as a [`ParticleMesh`], if it is one. That saves two passes over the parcels in each step.
    fn as_mesh(&self) -> Option<&dyn ParticleMesh> {
        None
    }

    /// Adds one step's acceleration to every body's velocity.
    fn accelerate(&self, world: &World, pulls: Pulls<'_>);
}

/// One step's work for a [`ParticleMesh`].
pub struct MeshPulls<'a> {
    /// The field.
    pub torus: Torus,
    /// G and the softening.
    pub constants: &'a Constants,
    /// The parcels' mass, deposited by cloud-in-cell. The solver may overwrite it.
    pub mass: &'a mut Mesh<f32>,
    /// Receives the parcels' acceleration, in the same shape as `mass`.
    pub pull: &'a mut Mesh<Vec2>,
    /// Sites and wells.
    pub heavy: &'a mut [HeavyBody],
}

/// A [`Gravity`] that needs only the parcels' mass on a mesh, not the parcels themselves.
pub trait ParticleMesh {
    /// The mesh for this many parcels, or `None` if the current settings need the individual parcels.
    fn shape(&self, snapshot: &Snapshot, parcels: usize) -> Option<Shape>;

    /// Does what [`Gravity::accelerate`] would, but leaves the parcels' acceleration on the mesh.
    fn solve(&self, world: &World, pulls: MeshPulls<'_>);
}

/// The pull that one plugin's bodies have on a light one, at each node of a mesh. The plugin
/// [provides](Builder::provide) it, and the query `gravity_at` sums them all.
pub struct PullField(pub fn(&Snapshot) -> Option<Mesh<Vec2>>);

impl PullField {
    /// The fields of all plugins that provide one.
    pub fn all(snapshot: &Snapshot) -> std::sync::Arc<Vec<Mesh<Vec2>>> {
        let fields = || snapshot.registry().provided().filter_map(|Self(field)| field(snapshot)).collect();
        snapshot.derived(AskGravity::NAME, fields)
    }
}

nullwell_core::message! {
    /// Asks for the gravity at a place.
    pub struct AskGravity {
        /// The place's row.
        pub row: f64,
        /// The place's column.
        pub col: f64,
    }
}

impl Query for AskGravity {
    const NAME: &'static str = "gravity_at";
    const HELP: &'static str = "The acceleration that parcels, wells and halos give a light body at a place, in cells a step². The first call after any change costs as much as a step, and further ones next to nothing.";
    type Answer = Vector;

    fn answer(self, snapshot: &Snapshot) -> Vector {
        let fields = PullField::all(snapshot);
        let torus = snapshot.read::<Life>().torus;
        let spot = torus.spot(torus.wrap(Vector::new(self.row, self.col)));
        fields.iter().fold(Vector::ZERO, |sum, field| sum + field.sample(spot).into())
    }
}

/// Multiplies each pull by the factor of a [response](crate::Laws::response).
pub fn apply_response(pulls: &mut Mesh<Vec2>, response: &Curve) {
    pulls.nodes_mut().par_chunks_mut(BATCH).with_min_len(PARALLEL_GRAIN / BATCH / 4).for_each(|pulls| {
        // Three separate loops, so that everything except the table lookup vectorises.
        let mut factors = [0.0; BATCH];
        widest!({
            factors.iter_mut().zip(&*pulls).for_each(|(factor, pull)| *factor = pull.length());
            factors.iter_mut().for_each(|factor| *factor = response.at((*factor).into()) as f32);
            pulls.iter_mut().zip(factors).for_each(|(pull, factor)| *pull *= factor);
        });
    });
}

//! What a physics is given, and what it must do.

use crate::{Constants, Spot, Torus, Vector};
use glam::Vec2;
use nullwell_core::{Builder, Result, Snapshot, World};
use nullwell_grid::{Mesh, Shape};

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

/// How many bodies a plugin has yet to bring. It [provides](Builder::provide) this, so that a
/// [`Gravity`] that could not finish with them is refused beforehand.
pub struct Forecast(pub fn(&Snapshot) -> usize);

/// A way to work out how bodies pull each other. Any one can stand in for another.
///
/// It must keep momentum, and give the same bits on any number of threads.
pub trait Gravity: Send + Sync + 'static {
    /// Declares its settings and [local](Builder::local) buffers, if it has any.
    fn build(&self, _builder: &mut Builder) {}

    /// Refuses a job of so many bodies and steps if it is too slow for it, and says what to use instead.
    fn can_finish(&self, _bodies: usize, _steps: u64) -> Result {
        Ok(())
    }

    /// Whether it honours [`Constants::fading`]. If not, that law is off by default, and to set it is refused.
    fn can_fade(&self) -> bool {
        false
    }

    /// Whether close wells pull each other by [`plummer`], so that a passage too quick for a step can be followed.
    fn is_inverse_square(&self) -> bool {
        false
    }

    /// Itself, if it can work from a mesh. That spares a step two passes over the parcels.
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
    /// The parcels' mass, as a cloud in cell. It may be spoilt.
    pub mass: &'a mut Mesh<f32>,
    /// What is to be filled with their acceleration, in the same shape.
    pub pull: &'a mut Mesh<Vec2>,
    /// Sites and wells.
    pub heavy: &'a mut [HeavyBody],
}

/// A [`Gravity`] that needs no more of the parcels than their mass on a mesh.
pub trait ParticleMesh {
    /// The mesh for so many parcels, unless under these settings it must see each of them.
    fn shape(&self, snapshot: &Snapshot, parcels: usize) -> Option<Shape>;

    /// Does what [`Gravity::accelerate`] would, but leaves the parcels' acceleration on the mesh.
    fn solve(&self, world: &World, pulls: MeshPulls<'_>);
}

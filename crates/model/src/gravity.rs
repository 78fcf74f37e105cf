use crate::{Constants, Life, Parcels, Spot, Torus, Vector, Wells};
use nullwell_core::{Builder, Plugin, Snapshot, Stage};
use std::sync::Arc;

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
    /// Gas and stars.
    pub light: LightBodies<'a>,
    /// Sites and wells.
    pub heavy: &'a mut [HeavyBody],
}

/// A way to work out how bodies pull each other. Any one can stand in for another.
///
/// It must keep momentum, and give the same bits on any number of threads.
pub trait Gravity: Send + Sync + 'static {
    /// Declares its settings and [local](Builder::local) buffers, if it has any.
    fn build(&self, _builder: &mut Builder) {}

    /// Adds one step's acceleration to every body's velocity.
    fn accelerate(&self, world: &nullwell_core::World, pulls: Pulls<'_>);
}

/// The plugin that applies a [`Gravity`] to the universe once a step.
#[derive(Clone)]
pub struct Physics(pub Arc<dyn Gravity>);

impl Plugin for Physics {
    fn name(&self) -> &'static str {
        "physics"
    }

    fn build(&self, builder: &mut Builder) {
        self.0.build(builder);
        let gravity = self.0.clone();
        builder.system(Stage::Pull, move |world| {
            if world.read::<Parcels>().is_empty() && world.read::<Wells>().is_empty() {
                return;
            }
            let (torus, constants) = (world.read::<Life>().torus, world.settings::<Constants>());
            let mut heavy = heavy_bodies(world, &constants);
            let Parcels { spots, masses, velocities, .. } = &mut *world.write::<Parcels>();
            let light = LightBodies { spots, masses, velocities };
            gravity.accelerate(world, Pulls { torus, constants: &constants, light, heavy: &mut heavy });
            let mut pulled = heavy.iter();
            world
                .write::<Wells>()
                .update(|well| well.velocity = pulled.next().expect("one for each well").velocity);
        });
    }
}

fn heavy_bodies(snapshot: &Snapshot, constants: &Constants) -> Vec<HeavyBody> {
    (snapshot.read::<Wells>().iter())
        .map(|well| HeavyBody {
            at: well.at,
            mass: well.mass,
            softening: constants.softening_of(well.mass),
            velocity: well.velocity,
        })
        .collect()
}

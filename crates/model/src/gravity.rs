use crate::{Constants, Life, Parcels, Spot, Torus, Vector, Well, Wells};
use nullwell_core::{Builder, Command, Plugin, Result, Snapshot, Stage, State, World, unknown};
use serde::{Deserialize, Serialize};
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

    /// Adds one step's acceleration to every body's velocity.
    fn accelerate(&self, world: &World, pulls: Pulls<'_>);
}

/// The plugin that applies one of several [`Gravity`]s, each with its name, to the universe once a
/// step. The first is used until [`UsePhysics`] picks another.
#[derive(Clone, Default)]
pub struct Physics(pub Vec<(String, Arc<dyn Gravity>)>);

/// The name of the [`Gravity`] in use, if it is not the first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChosenPhysics(Option<String>);

impl State for ChosenPhysics {
    const NAME: &'static str = "physics";
    const HASHED: bool = false;

    fn check(&self, snapshot: &Snapshot) -> Result {
        Physics::chosen(snapshot).map(drop)
    }
}

impl Physics {
    /// Those that a universe was built with.
    pub fn of(snapshot: &Snapshot) -> &Self {
        snapshot.registry().provided().next().expect("the physics plugin is present")
    }

    /// The one in use, with its name.
    pub fn chosen(snapshot: &Snapshot) -> Result<&(String, Arc<dyn Gravity>)> {
        let all = Self::of(snapshot);
        snapshot.read::<ChosenPhysics>().0.as_ref().map_or(Ok(&all.0[0]), |name| all.named(name))
    }

    fn named(&self, name: &str) -> Result<&(String, Arc<dyn Gravity>)> {
        let found = self.0.iter().find(|(known, _)| known == name);
        found.ok_or_else(|| unknown("physics", name, self.0.iter().map(|(known, _)| known.as_str())))
    }
}

impl Plugin for Physics {
    fn name(&self) -> &'static str {
        "physics"
    }

    fn build(&self, builder: &mut Builder) {
        self.0.iter().for_each(|(_, gravity)| gravity.build(builder));
        builder
            .provide(self.clone())
            .state::<ChosenPhysics>()
            .command::<UsePhysics>()
            .system(Stage::Pull, pull);
    }
}

fn pull(world: &World) {
    if world.read::<Parcels>().is_empty() && world.read::<Wells>().is_empty() {
        return;
    }
    let (torus, constants) = (world.read::<Life>().torus, world.settings::<Constants>());
    let heavy = |&Well { at, mass, velocity, .. }| HeavyBody {
        at,
        mass,
        softening: constants.softening_of(mass),
        velocity,
    };
    let mut heavy: Vec<_> = world.read::<Wells>().iter().map(heavy).collect();
    let Parcels { spots, masses, velocities, .. } = &mut *world.write::<Parcels>();
    let light = LightBodies { spots, masses, velocities };
    let (_, gravity) = Physics::chosen(world).expect("a choice is checked when it is made or loaded");
    gravity.accelerate(world, Pulls { torus, constants: &constants, light, heavy: &mut heavy });
    let mut pulled = heavy.iter();
    world.write::<Wells>().update(|well| well.velocity = pulled.next().expect("one for each well").velocity);
}

nullwell_core::message! {
    /// Picks the [`Gravity`].
    pub struct UsePhysics {
        /// The name that it was registered by.
        pub name: String,
    }
}

impl Command for UsePhysics {
    const NAME: &'static str = "use_physics";
    const HELP: &'static str = "Picks how gravity is worked out.";
    const SETUP: bool = true;
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let (_, gravity) = Physics::of(world).named(&self.name)?;
        let (life, coming) =
            (world.read::<Life>(), world.registry().provided().map(|Forecast(bodies)| bodies(world)));
        let bodies = world.read::<Parcels>().len() + world.read::<Wells>().len() + coming.sum::<usize>();
        gravity.can_finish(bodies, life.end.saturating_sub(life.physical_nova))?;
        world.write::<ChosenPhysics>().0 = Some(self.name);
        Ok(())
    }
}

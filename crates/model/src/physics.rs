//! The choice of a physics, and its work in a step.

use crate::{
    Clouds, Constants, Force, Forces, Forecast, Gravity, HeavyBody, Laws, Ledger, Life, LightBodies,
    MeshPulls, Parcels, ParticleMesh, Pulls, Subject, Vector, Wells, apply_response, forces, passages,
};
use glam::Vec2;
use nullwell_core::settings::Settings;
use nullwell_core::{
    Begun, Builder, Command, Error, Event, Plugin, Result, SettingChanged, SettingsValidator, Snapshot,
    Stage, State, World, unknown,
};
use nullwell_fourier::{Curve, Law};
use nullwell_grid::{Mesh, Shape, Torus};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::Arc;

const FADING: &str = "gravity.fading";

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
    /// The gravities that a universe was built with.
    pub fn of(snapshot: &Snapshot) -> &Self {
        snapshot.registry().provided().next().expect("the physics plugin is present")
    }

    /// The gravity in use, with its name.
    pub fn chosen(snapshot: &Snapshot) -> Result<&(String, Arc<dyn Gravity>)> {
        let all = Self::of(snapshot);
        snapshot.read::<ChosenPhysics>().0.as_ref().map_or(Ok(&all.0[0]), |name| all.named(name))
    }

    /// The gravity in use and the shape of its mesh, if it can pull this universe's parcels through a mesh.
    pub(crate) fn mesh(snapshot: &Snapshot) -> Option<(&dyn ParticleMesh, Shape)> {
        snapshot.registry().provided::<Self>().next()?;
        let gravity = Self::chosen(snapshot).ok()?.1.as_mesh()?;
        let parcels = Some(snapshot.read::<Parcels>().len()).filter(|count| *count > 0)?;
        Some((gravity, gravity.shape(snapshot, parcels)?))
    }

    /// Adds one step's acceleration to bodies that are not part of the universe, under the universe's rules.
    pub fn accelerate(world: &World, pulls: Pulls<'_>) -> Result {
        let (_, gravity) = Self::chosen(world)?;
        gravity.can_finish(pulls.light.spots.len() + pulls.heavy.len(), 1)?;
        Self::refresh_laws(world, pulls.torus);
        accelerate(world, &**gravity, pulls);
        Ok(())
    }

    /// Updates the [`Laws`] from the rules, as each step does.
    pub fn refresh_laws(world: &World, torus: Torus) {
        let chosen = world.registry().provided::<Self>().next().and_then(|_| Self::chosen(world).ok());
        let unsupported = chosen.filter(|(_, gravity)| !gravity.can_follow_law());
        let refusal =
            unsupported.map(|(name, _)| Error(format!("the physics `{name}` cannot follow another law")));
        Laws::refresh(world, torus, &refusal.map_or(Ok(()), Err));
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
            .local(Buffers::default())
            .state::<ChosenPhysics>()
            .command::<UsePhysics>()
            .provide(SettingsValidator(|snapshot, settings| {
                Self::chosen(snapshot).and_then(|chosen| check_fading(chosen, settings))
            }))
            .on(|world, _: &Begun| disable_unsupported_fading(world))
            .on_any(|world, event| {
                // Refresh now, so that a query or a newly placed galaxy need not wait for a step.
                let may_change_laws =
                    [Begun::NAME, SettingChanged::NAME, "mod_loaded"].contains(&event.name());
                if may_change_laws && world.all_settings().layers().begun() {
                    let torus = world.read::<Life>().torus;
                    Self::refresh_laws(world, torus);
                }
            })
            .system(Stage::Pull, pull);
    }
}

/// Refuses a user's nonzero `gravity.fading` if this physics does not support fading.
fn check_fading((name, gravity): &(String, Arc<dyn Gravity>), settings: &Settings) -> Result {
    let fading = settings.get(FADING)?;
    if gravity.can_fade() || fading.value == 0.0 || fading.is_default() {
        return Ok(());
    }
    Err(Error(format!(
        "the physics `{name}` cannot honour {FADING}; leave that at 0, or use another physics"
    )))
}

fn disable_unsupported_fading(world: &World) {
    if let Some((name, _)) = Physics::chosen(world).ok().filter(|(_, gravity)| !gravity.can_fade()) {
        world.default_to_zero(FADING, &format!("the physics `{name}`"));
    }
}

#[derive(Default)]
struct Buffers {
    mass: Mesh<f32>,
    pull: Arc<Mesh<Vec2>>,
}

fn pull(world: &World) {
    if world.read::<Parcels>().is_empty() && world.read::<Wells>().is_empty() {
        return;
    }
    let torus = world.read::<Life>().torus;
    let constants = world.settings::<Constants>();
    let mut heavy: Vec<_> =
        world.read::<Wells>().iter().map(|well| HeavyBody::of(well, &constants)).collect();
    let before: Vec<_> = heavy.iter().map(|body| body.velocity).collect();
    let (_, gravity) = Physics::chosen(world).expect("a choice is checked when it is made or loaded");
    Physics::refresh_laws(world, torus);
    match Physics::mesh(world) {
        Some((gravity, shape)) => pull_through_mesh(world, gravity, shape, &mut heavy),
        None => pull_each_parcel(world, &**gravity, &mut heavy),
    }
    let has_default_laws = matches!(Laws::law(world), Law::Fading(_)) && Laws::response(world).is_none();
    if gravity.is_inverse_square() && has_default_laws {
        passages::correct(torus, constants.g, &before, &mut heavy);
    }
    let mut pulled = heavy.iter();
    world.write::<Wells>().update(|well| {
        let body = pulled.next().expect("one for each well");
        (well.at, well.velocity) = (body.at, body.velocity);
    });
}

/// Scales the velocity that bodies have gained since `before` by the response, and returns the momentum added.
fn apply_response_to_heavy(heavy: &mut [HeavyBody], before: &[HeavyBody], response: &Curve) -> Vector {
    let apply = |(body, before): (&mut HeavyBody, &HeavyBody)| {
        let pull = body.velocity - before.velocity;
        let extra = pull * (response.at(pull.length()) - 1.0);
        body.velocity += extra;
        extra * body.mass
    };
    heavy.iter_mut().zip(before).map(apply).sum()
}

/// Applies the gravity, and then the response rule.
fn accelerate(world: &World, gravity: &dyn Gravity, pulls: Pulls<'_>) {
    let Some(response) = Laws::response(world) else { return gravity.accelerate(world, pulls) };
    let Pulls { torus, constants, light: LightBodies { spots, masses, velocities }, heavy } = pulls;
    let mut gains = vec![[0.0; 2]; spots.len()];
    let before = heavy.to_vec();
    let light = LightBodies { spots, masses, velocities: &mut gains };
    gravity.accelerate(world, Pulls { torus, constants, light, heavy });
    apply_response_to_heavy(heavy, &before, &response);
    for (velocity, gain) in velocities.iter_mut().zip(gains.into_iter().map(Vec2::from)) {
        *velocity = (Vec2::from(*velocity) + gain * response.at(gain.length().into()) as f32).into();
    }
}

/// Accelerates the wells, and adds the parcels' acceleration to the step's [`Forces`].
fn pull_through_mesh(world: &World, gravity: &dyn ParticleMesh, shape: Shape, heavy: &mut [HeavyBody]) {
    let torus = world.read::<Life>().torus;
    let constants = &world.settings::<Constants>();
    let Buffers { mass, pull } = &mut *world.local::<Buffers>();
    Clouds::pulling_mass(world, shape, mass);
    let response = Laws::response(world).map(|response| (response, heavy.to_vec()));
    gravity.solve(world, MeshPulls { torus, constants, mass, pull: Arc::make_mut(pull), heavy });
    // The momentum that pulling parcels would gain is balanced by a reaction. Whatever the pulled parcels gain beyond
    // that is not, so the difference is booked as one-sided.
    for cloud in world.local::<Clouds>().each.iter_mut().filter(|cloud| cloud.species.pulls) {
        world.write::<Ledger>().one_sided +=
            forces::momentum_gained(cloud.mass_on(shape, &world.read()), pull);
    }
    if let Some((response, before)) = response {
        world.write::<Ledger>().one_sided -= apply_response_to_heavy(heavy, &before, &response);
        apply_response(Arc::make_mut(pull), &response);
    }
    let book = |ledger: &mut Ledger, gained| ledger.one_sided -= gained;
    world.local::<Forces>().add(Force { on: Subject::Pulled, field: pull.clone(), book });
}

fn pull_each_parcel(world: &World, gravity: &dyn Gravity, heavy: &mut [HeavyBody]) {
    let torus = world.read::<Life>().torus;
    let constants = &world.settings::<Constants>();
    let mut one_sided = world.read::<Parcels>().by_species(world);
    one_sided.retain(|(species, _)| !(species.pulls && species.pulled));
    let momentum = |heavy: &[HeavyBody]| {
        world.read::<Parcels>().total().momentum + heavy.iter().map(|body| body.velocity * body.mass).sum()
    };
    let momentum_before = (!one_sided.is_empty() || Laws::response(world).is_some()).then(|| momentum(heavy));
    {
        let Parcels { spots, masses, velocities, .. } = &mut *world.write::<Parcels>();
        let mut pulling = Cow::from(&masses[..]);
        let mut unmoved = Vec::new();
        for (species, run) in &one_sided {
            if !species.pulls {
                pulling.to_mut()[run.clone()].fill(0.0);
            }
            unmoved.extend((!species.pulled).then(|| (run.clone(), velocities[run.clone()].to_vec())));
        }
        let light = LightBodies { spots, masses: &pulling, velocities };
        accelerate(world, gravity, Pulls { torus, constants, light, heavy });
        unmoved.into_iter().for_each(|(run, kept)| velocities[run].copy_from_slice(&kept));
    }
    if let Some(momentum_before) = momentum_before {
        world.write::<Ledger>().one_sided += momentum_before - momentum(heavy);
    }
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
        let chosen @ (_, gravity) = Physics::of(world).named(&self.name)?;
        check_fading(chosen, &world.all_settings())?;
        let life = world.read::<Life>();
        let forecasts = world.registry().provided().map(|Forecast(bodies)| bodies(world));
        let bodies = world.read::<Parcels>().len() + world.read::<Wells>().len() + forecasts.sum::<usize>();
        gravity.can_finish(bodies, life.end.saturating_sub(life.physical_nova))?;
        world.write::<ChosenPhysics>().0 = Some(self.name);
        disable_unsupported_fading(world);
        Ok(())
    }
}

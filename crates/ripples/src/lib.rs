//! Ripples: the trains of crests that mergers and inspirals send across the skin.

#[expect(clippy::disallowed_methods, reason = "drawing need not be exact")]
mod draw;

use nullwell_core::{
    Builder, Command, Error, Plugin, Result, Snapshot, Stage, State, World, ensure, event, message,
};
use nullwell_model::events::{Ascendant, Inspiral, Merger};
use nullwell_model::{Constants, Ledger, Life, Vector};
use serde::{Deserialize, Serialize};

nullwell_core::settings! {
    /// How ripples run.
    pub struct RippleSettings in "ripples" {
        /// The time in which a train crosses half the tube's rows, and fades.
        duration: f64 = 3.6 => range(0.1, 600.0).slider(0.5, 15.0).unit("seconds");
        /// Trains run at the speed of light, and `duration` is ignored.
        at_light_speed: bool = false;
        /// The steps that count as a second of a ripple's age.
        steps_a_second: f64 = 30.0 => range(1.0, 1000.0).slider(5.0, 120.0).unit("steps");
        /// How many trains run at once. A new one replaces the oldest.
        trains: u32 = 10 => range(0.0, 1000.0).slider(0.0, 40.0).for_mods(0.0, 100.0);
        /// The wait before an Ascendant's second wave.
        echo: f64 = 0.4 => range(0.0, 60.0).slider(0.0, 3.0).unit("seconds");
    }
}

/// What sent a ripple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// A merger.
    Merger,
    /// The second wave of a merger that made an Ascendant Well.
    Ascendant,
    /// A pair that is spiralling in.
    Inspiral,
    /// The player or a mod.
    Sent,
}

event! {
    /// A train of crests has set out.
    pub struct Ripple as "ripple" {
        /// The row that it spreads from.
        pub row: f64,
        /// The column that it spreads from.
        pub col: f64,
        /// k: the energy shed, as a share of the matter's total.
        pub share: f64,
        /// What sent it.
        pub cause: Cause,
    }
}

/// A ripple, and the step at which it starts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Train {
    /// The ripple.
    pub ripple: Ripple,
    /// The step.
    pub start: u64,
}

/// The ripples of a universe.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ripples {
    /// The trains that are running, oldest first.
    pub running: Vec<Train>,
    /// Second waves that have yet to start.
    pub waiting: Vec<Train>,
}

impl State for Ripples {
    const NAME: &'static str = "ripples";

    fn check(&self, snapshot: &Snapshot) -> Result {
        ensure(
            self.running.iter().all(|train| train.start <= snapshot.step()),
            "a ripple runs before its start",
        )
    }
}

/// The steps in which a train crosses half the tube's rows, and so ends.
pub fn lifetime(snapshot: &Snapshot) -> f64 {
    let settings = snapshot.settings::<RippleSettings>();
    match settings.at_light_speed {
        true => {
            f64::from(snapshot.read::<Life>().torus.rows) / 2.0 / snapshot.settings::<Constants>().light_speed
        }
        false => settings.duration * settings.steps_a_second,
    }
}

message! {
    /// A ripple from the player or a mod.
    pub struct SendRipple {
        /// The row that it spreads from.
        pub row: f64,
        /// The column that it spreads from.
        pub col: f64,
        /// k, from 0 to 1: the larger, the brighter.
        #[serde(default)]
        pub share: f64,
    }
}

impl Command for SendRipple {
    const NAME: &'static str = "ripple";
    const HELP: &'static str = "Sends a ripple across the skin.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        if !(0.0..=1.0).contains(&self.share) {
            return Err(Error(format!("share must be from 0 to 1, not {}", self.share)));
        }
        let Vector { row, col } = world.read::<Life>().torus.wrap(Vector::new(self.row, self.col));
        start(world, Ripple { row, col, share: self.share, cause: Cause::Sent });
        Ok(())
    }
}

/// Ripples, as a plugin.
pub struct RipplesPlugin;

impl Plugin for RipplesPlugin {
    fn name(&self) -> &'static str {
        "ripples"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<RippleSettings>().state::<Ripples>().event::<Ripple>().command::<SendRipple>();
        builder.on(|world, &Merger { row, col, radiated, .. }| {
            start(world, radiated_ripple(world, row, col, radiated, Cause::Merger))
        });
        builder.on(|world, &Inspiral { row, col, radiated, .. }| {
            start(world, radiated_ripple(world, row, col, radiated, Cause::Inspiral))
        });
        builder.on(schedule_echo).system(Stage::Observe, advance);
        draw::register(builder);
    }
}

fn radiated_ripple(world: &World, row: f64, col: f64, energy: f64, cause: Cause) -> Ripple {
    Ripple { row, col, share: (energy / world.read::<Ledger>().balance().mass).min(1.0), cause }
}

fn start(world: &World, ripple: Ripple) {
    let running = &mut world.write::<Ripples>().running;
    running.push(Train { ripple: ripple.clone(), start: world.step() });
    running.drain(..running.len().saturating_sub(world.settings::<RippleSettings>().trains as usize));
    world.emit(ripple);
}

fn schedule_echo(world: &World, &Ascendant { row, col, radiated, .. }: &Ascendant) {
    if radiated == 0.0 {
        return;
    }
    let settings = world.settings::<RippleSettings>();
    let start = world.step() + (settings.echo * settings.steps_a_second).round() as u64;
    world
        .write::<Ripples>()
        .waiting
        .push(Train { ripple: radiated_ripple(world, row, col, radiated, Cause::Ascendant), start });
}

fn advance(world: &World) {
    let step = world.step();
    let lifetime = lifetime(world);
    world.write::<Ripples>().running.retain(|train| ((step - train.start) as f64) < lifetime);
    let due: Vec<_> = world.write::<Ripples>().waiting.extract_if(.., |train| train.start <= step).collect();
    due.into_iter().for_each(|train| start(world, train.ripple));
}

//! What mods declare as plain data: species, conversions, keys and tools. It is saved state, so any snapshot has it.

use crate::mods::Mods;
use nullwell_core::{Builder, Color, Result, Snapshot, State, ensure_at_most};
use nullwell_model::controls::{KeyClaim, Listening, Tool};
use nullwell_model::{Conversion, Glow, Species};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What one mod has declared.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Declared {
    pub species: Vec<Species>,
    pub conversions: Vec<(String, Conversion)>,
    pub keys: Vec<KeyClaim>,
    pub tools: Vec<Tool>,
    pub listening: Vec<Listening>,
    pub metrics: Vec<String>,
}

/// Each mod's declarations. Those of a stopped mod stay, so that its parcels behave as before.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Declarations(pub BTreeMap<String, Declared>);

impl State for Declarations {
    const NAME: &'static str = "mod_declarations";
    const HASHED: bool = false;
}

pub(crate) fn register(builder: &mut Builder) {
    builder.state::<Declarations>();
    builder.declare(|snapshot| {
        let all = snapshot.read::<Declarations>();
        let of_all = all.0.values().flat_map(|declared| declared.species.clone());
        of_all.chain(of_running(snapshot, |declared| declared.species.clone())).collect::<Vec<_>>()
    });
    builder.declare(|snapshot| {
        of_running(snapshot, |declared| declared.conversions.iter().map(|(_, it)| it.clone()).collect())
    });
    builder.declare(|snapshot| of_running(snapshot, |declared| declared.keys.clone()));
    builder.declare(|snapshot| of_running(snapshot, |declared| declared.tools.clone()));
    builder.declare(|snapshot| of_running(snapshot, |declared| declared.listening.clone()));
}

/// One part of what the running mods have declared, in load order.
pub(crate) fn of_running<T>(snapshot: &Snapshot, part: impl Fn(&Declared) -> Vec<T>) -> Vec<T> {
    let mods = snapshot.read::<Mods>();
    let all = snapshot.read::<Declarations>();
    let running = mods.iter().filter(|entry| entry.running_source().is_some());
    running.filter_map(|entry| all.0.get(&entry.name)).flat_map(part).collect()
}

/// A kind of matter. By default it pulls and is pulled, is collisionless, and shines white.
#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SpeciesOptions {
    /// The colour of its light.
    color: Color,
    /// The light of a unit of its mass, where that of old stars is 1. At 0 it is unseen, but for any cloud.
    brightness: f64,
    /// The steps in which that light fades to 1/e, from when a parcel becomes this species. By default it never fades.
    fades: Option<f64>,
    /// How much of it shows as a nebula of its colour, with wisps and dust lanes as gas has, from 0 to 1.
    cloud: f64,
    /// Whether its gravity pulls others.
    pulls: bool,
    /// Whether gravity pulls it.
    pulled: bool,
    /// The speed of sound in it, in cells a step. At 0 it has no pressure.
    sound_speed: f64,
    /// The share of its difference from its own local flow that it loses in a step. At 0 it is collisionless.
    drag: f64,
}

impl Default for SpeciesOptions {
    fn default() -> Self {
        let Species { pulls, pulled, sound_speed, drag, cloud, glows, .. } = Species::named("");
        Self {
            color: glows[0].color,
            brightness: glows[0].strength,
            fades: None,
            cloud,
            pulls,
            pulled,
            sound_speed,
            drag,
        }
    }
}

impl SpeciesOptions {
    pub fn species(self, name: &str) -> Result<Species> {
        let Self { color, brightness, fades, cloud, pulls, pulled, sound_speed, drag } = self;
        ensure_at_most([
            ("brightness", brightness, 1000.0),
            ("fades", fades.unwrap_or_default(), 1e9),
            ("cloud", cloud, 1.0),
            ("sound_speed", sound_speed, 100.0),
            ("drag", drag, 1.0),
        ])?;
        let glow = Glow { lasts: fades.unwrap_or(f64::INFINITY), ..Glow::steady(color, brightness) };
        let glows = Vec::from_iter((brightness > 0.0 || cloud > 0.0).then_some(glow));
        Ok(Species { name: name.to_owned(), pulls, pulled, sound_speed, drag, glows, cloud })
    }
}

//! `on` and `emit`.

use super::costs::{self, check_name};
use crate::events::{ModFailed, ModLoaded, ModPrinted, ModStarted};
use crate::frame::Frame;
use mlua::{ExternalResult, Function, Lua, Value};
use nullwell_core::{Event, Plugin, Registry, Simulation, Value as Json, unknown};
use nullwell_model::Model;
use nullwell_sandbox::refuse;
use std::sync::LazyLock;

/// The events that plugins rely on, which no mod may emit.
static RESERVED: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    let base = Simulation::new([&Model as &dyn Plugin], 0, 3).expect("the defaults are valid");
    let of_model = base.snapshot().registry().events().map(|event| event.name);
    of_model.chain([ModLoaded::NAME, ModFailed::NAME, ModPrinted::NAME, ModStarted::NAME]).collect()
});

/// Mods' own events have a dot in their names, so that a typo in the name of a plugin's event is caught.
fn check_event(registry: &Registry, name: &str) -> mlua::Result<()> {
    check_name(name)?;
    if name.contains('.') || registry.events().any(|event| event.name == name) {
        return Ok(());
    }
    let heard = registry.events().map(|event| event.name).filter(|known| *known != ModPrinted::NAME);
    let refusal = unknown("event", name, heard);
    refuse(format!("{refusal} (a mod's own event has a dot in its name, such as \"wind.gust\")"))
}

pub(super) fn on(_: &Lua, frame: Frame, (event, handler): (String, Function)) -> mlua::Result<()> {
    let loading = frame.loading("`on`")?;
    check_event(frame.access.snapshot().registry(), &event)?;
    if event == ModPrinted::NAME {
        return refuse(format!("mods do not hear `{event}`"));
    }
    loading.add_hook(|hooks| hooks.handlers.entry(event).or_default().push(handler)).into_lua_err()
}

pub(super) fn emit(_: &Lua, frame: Frame, (event, fields): (String, Value)) -> mlua::Result<()> {
    let world = frame.acting("`emit`")?;
    check_event(world.registry(), &event)?;
    if RESERVED.contains(&event.as_str()) {
        return refuse(format!("only the universe itself can send `{event}`"));
    }
    let fields = Json::Object(super::world::record(&fields, &event)?);
    costs::act(frame, &fields)?;
    world.emit_named(&event, fields).into_lua_err()
}

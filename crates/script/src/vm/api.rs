//! `on`, `emit` and `print`.

use super::frame::{self, Frame, refuse};
use crate::Script;
use crate::datum::Datum;
use mlua::{ExternalResult, Function, Lua, MultiValue, Table, Value};
use nullwell_core::{Plugin, Registry, Simulation, Value as Json, unknown};
use nullwell_model::Model;
use std::sync::LazyLock;

/// The facts that plugins rely on, which no mod may make up.
static RESERVED: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    let base = Simulation::new([&Model as &dyn Plugin, &Script], 0, 3).expect("the defaults are valid");
    base.snapshot().registry().events().map(|event| event.name).collect()
});

pub(super) fn add(lua: &Lua, host: &Table) -> mlua::Result<()> {
    host.set("on", frame::function(lua, on)?)?;
    host.set("emit", frame::function(lua, emit)?)?;
    host.set("print", frame::function(lua, |_, frame, values| print(frame, values))?)?;
    host.set("charge", frame::function(lua, |_, frame, work: f64| frame.vm.meter.charge(work as u64))?)
}

/// The events of mods have a dot in their names, so that a slip in a plugin's event is caught.
fn check_event(registry: &Registry, name: &str) -> mlua::Result<()> {
    if name.contains('.') || registry.events().any(|event| event.name == name) {
        return Ok(());
    }
    let refusal = unknown("event", name, registry.events().map(|event| event.name));
    refuse(format!("{refusal} (a mod's own event has a dot in its name, such as \"wind.gust\")"))
}

fn on(_: &Lua, frame: Frame, (event, handler): (String, Function)) -> mlua::Result<()> {
    let loading = frame.loading("`on`")?;
    check_event(frame.access.snapshot().registry(), &event)?;
    loading.hooks.borrow_mut().handlers.entry(event).or_default().push(handler);
    Ok(())
}

fn emit(_: &Lua, frame: Frame, (event, fields): (String, Value)) -> mlua::Result<()> {
    let world = frame.acting("`emit`")?;
    check_event(world.registry(), &event)?;
    if RESERVED.contains(&event.as_str()) {
        return refuse(format!("only the universe itself can send `{event}`"));
    }
    frame.vm.meter.act()?;
    let fields = super::world::record(&fields, &event)?;
    frame.vm.meter.charge(super::world::work_of_map(&fields))?;
    world.emit_named(&event, Json::Object(fields)).into_lua_err()
}

/// Tables are shown with their contents.
pub(super) fn print(frame: Frame, values: MultiValue) -> mlua::Result<()> {
    let text_of: Function = frame.vm.helpers.library.raw_get("tostring")?;
    let show = |value: &Value| match value.is_table().then(|| Datum::read(value, "")) {
        Some(Ok(table)) => Ok(table.to_string()),
        _ => text_of.call::<mlua::LuaString>(value).map(|text| text.to_string_lossy()),
    };
    let line = values.iter().map(show).collect::<mlua::Result<Vec<_>>>()?.join("\t");
    frame.vm.print(&line);
    frame.vm.meter.charge(super::world::WORK_PER_VALUE + line.len() as u64)
}

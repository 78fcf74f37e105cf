//! Everything that Nullwell adds to the sandbox's library.

mod costs;
mod declare;
mod events;
mod offers;
mod random;
mod settings;
mod world;

pub(crate) use world::{CallKind, arguments, field_names, world_functions};

use crate::frame::{self, Access};
use mlua::{Function, Table};
use nullwell_core::Registry;
use nullwell_sandbox::{Vm, refuse};

/// Functions for the host's own use.
pub(crate) struct Helpers {
    /// Empties the cache behind `settings`.
    pub forget_settings: Function,
    /// Samples a force's field.
    pub sample: Function,
    /// The `default` of every rule.
    pub default: Function,
}

pub(crate) fn install(vm: &Vm, registry: &Registry) -> mlua::Result<Helpers> {
    vm.provide("world", world::functions(vm, registry)?)?;
    vm.provide("math.random", frame::function(vm, random::random)?)?;
    vm.provide("on", frame::function(vm, events::on)?)?;
    vm.provide("emit", frame::function(vm, events::emit)?)?;
    vm.provide("setting", frame::function(vm, settings::declare)?)?;
    vm.provide("require", frame::function(vm, declare::require)?)?;
    vm.provide("after", frame::function(vm, declare::after)?)?;
    vm.provide("metric", frame::function(vm, offers::metric)?)?;
    vm.provide("claim_key", frame::function(vm, offers::claim_key)?)?;
    vm.provide("add_tool", frame::function(vm, offers::add_tool)?)?;

    let glue: Table = vm.run_host_code(include_str!("glue.lua"), ())?;
    let tree = |name: &str, look_up: Option<Function>, assign: Function| {
        let (root, forget): (mlua::Value, Function) =
            glue.get::<Function>("tree")?.call((name, look_up, assign))?;
        vm.provide(name, root).map(|()| forget)
    };
    tree("forces", None, frame::function(vm, declare::assign_force)?)?;
    tree("species", None, frame::function(vm, offers::assign_species)?)?;
    tree("conversions", None, frame::function(vm, offers::assign_conversion)?)?;
    vm.let_replace("species").and(vm.let_replace("conversions"))?;
    tree(
        "rules",
        Some(frame::function(vm, declare::look_up_rule)?),
        frame::function(vm, declare::assign_rule)?,
    )?;
    let forget_settings = tree(
        "settings",
        Some(frame::function(vm, settings::look_up)?),
        frame::function(vm, settings::assign)?,
    )?;

    let default = frame::function(vm, |lua, frame, given| match frame.access {
        Access::Ask(_, Some(default)) => default(lua, &given),
        _ => refuse("`default` works only within its rule"),
    })?;
    Ok(Helpers { forget_settings, sample: glue.get("sample")?, default })
}

//! `rules`, `forces`, `require` and `after`: what a mod declares while it loads.

use super::RuleHook;
use super::frame::{self, Frame, calling_line, refuse};
use super::settings::check_group;
use crate::forces::{Force, WELLS};
use crate::needs::Needs;
use crate::source::required_file;
use mlua::{ExternalResult, Lua, Table, Value, Variadic};
use nullwell_core::unknown;
use nullwell_model::Species;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The rows of a force's grid unless it says otherwise, and what it may say.
const GRID_ROWS: (u32, RangeInclusive<u32>) = (16, 1..=256);
const FORCE_FIELDS: [&str; 3] = ["on", "field", "rows"];

pub(super) fn add(lua: &Lua, host: &Table) -> mlua::Result<()> {
    host.set("look_up_rule", frame::function(lua, look_up_rule)?)?;
    host.set("assign_rule", frame::function(lua, assign_rule)?)?;
    host.set("assign_force", frame::function(lua, assign_force)?)?;
    host.set("require", frame::function(lua, require)?)?;
    host.set("after", frame::function(lua, after)?)
}

fn rule_names(frame: Frame<'_>) -> impl Iterator<Item = &str> {
    frame.access.snapshot().registry().rules().map(|rule| rule.name)
}

fn look_up_rule(_: &Lua, frame: Frame, path: String) -> mlua::Result<(Value, bool)> {
    if rule_names(frame).any(|name| name == path) {
        return refuse(format!(
            "rules.{path} can only be assigned; its second parameter is the rule before it"
        ));
    }
    check_group("rule", &path, rule_names(frame)).map(|()| (Value::Nil, true)).into_lua_err()
}

fn assign_rule(_: &Lua, frame: Frame, (name, rule): (String, Value)) -> mlua::Result<()> {
    let loading = frame.loading("defining a rule")?;
    match rule {
        _ if rule_names(frame).all(|known| known != name) => {
            refuse(unknown("rule", &name, rule_names(frame)))
        }
        Value::Function(function) => {
            loading.hooks.borrow_mut().rules.push(RuleHook { name, function, needs: Needs::All });
            Ok(())
        }
        other => refuse(format!("rules.{name} must be a function, not a {}", other.type_name())),
    }
}

fn assign_force(_: &Lua, frame: Frame, (name, force): (String, Value)) -> mlua::Result<()> {
    let loading = frame.loading("defining a force")?;
    let wanted = |what: &str| mlua::Error::runtime(format!("forces.{name} needs {what}"));
    let force = force.as_table().ok_or_else(|| wanted("a table with `on` and `field`"))?;
    force.for_each(|key: String, _: Value| {
        if FORCE_FIELDS.contains(&key.as_str()) {
            Ok(())
        } else {
            refuse(unknown("field", &key, FORCE_FIELDS))
        }
    })?;
    let (default_rows, all_rows) = GRID_ROWS;
    let rows = force.get::<Option<u32>>("rows").ok().map(|rows| rows.unwrap_or(default_rows));
    let species = Species::declared(frame.access.snapshot()).into_iter().map(|species| species.name);
    let subjects: BTreeSet<_> =
        species.chain([Species::GAS, Species::STARS, WELLS].map(String::from)).collect();
    let force = Force {
        on: (force.get("on").ok().filter(|on| subjects.contains(on)))
            .ok_or_else(|| wanted(&format!("`on`: one of {:?}", Vec::from_iter(&subjects))))?,
        field: force.get("field").map_err(|_| wanted("`field`: a function of a row and a column"))?,
        rows: (rows.filter(|rows| all_rows.contains(rows)))
            .ok_or_else(|| wanted(&format!("`rows` from {} to {}", all_rows.start(), all_rows.end())))?,
    };
    loading.hooks.borrow_mut().forces.insert(name, force);
    Ok(())
}

fn require(lua: &Lua, frame: Frame, name: String) -> mlua::Result<Value> {
    let modules = &frame.loading("`require`")?.modules;
    let (from, _) = calling_line(lua);
    let file =
        required_file(from.strip_prefix(&frame.vm.source.folder).unwrap_or(&from), &name).into_lua_err()?;
    if let Some(module) = modules.borrow().get(&file) {
        return module.clone().map_or_else(|| refuse(format!("{file} requires itself, in a circle")), Ok);
    }
    modules.borrow_mut().insert(file.clone(), None);
    let module: Value = frame.vm.compile(&file)?.call(())?;
    modules.borrow_mut().insert(file, Some(module.clone()));
    Ok(module)
}

/// The order was settled from the text before the mod ran; this only checks that the text told all.
fn after(_: &Lua, frame: Frame, names: Variadic<String>) -> mlua::Result<()> {
    let written = &frame.loading("`after`")?.after;
    if names.iter().all(|name| written.contains(name)) {
        return Ok(());
    }
    refuse("`after` takes names in quotes, in the mod's main file")
}

//! `rules`, `forces`, `require` and `after`: what a mod declares while it loads.

use super::costs::check_name;
use crate::frame::Frame;
use crate::hooks::{Force, WELLS};
use crate::load_record::check_group;
use mlua::{ExternalResult, Lua, Value, Variadic};
use nullwell_core::unknown;
use nullwell_model::Species;
use nullwell_sandbox::{calling_line, refuse, required_file};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The default number of rows in a force's grid, and the allowed range.
const GRID_ROWS: (u32, RangeInclusive<u32>) = (16, 1..=256);
const FORCE_FIELDS: [&str; 3] = ["on", "field", "rows"];

fn rule_names(frame: Frame<'_>) -> impl Iterator<Item = &str> {
    frame.access.snapshot().registry().rules().map(|rule| rule.name)
}

pub(super) fn look_up_rule(_: &Lua, frame: Frame, path: String) -> mlua::Result<(Value, bool)> {
    check_name(&path)?;
    if rule_names(frame).any(|name| name == path) {
        return refuse(format!(
            "rules.{path} can only be assigned; its second parameter is the rule before it"
        ));
    }
    check_group("rule", &path, rule_names(frame)).map(|()| (Value::Nil, true)).into_lua_err()
}

pub(super) fn assign_rule(_: &Lua, frame: Frame, (name, rule): (String, Value)) -> mlua::Result<()> {
    let loading = frame.loading("defining a rule")?;
    check_name(&name)?;
    match rule {
        _ if rule_names(frame).all(|known| known != name) => {
            refuse(unknown("rule", &name, rule_names(frame)))
        }
        Value::Function(function) => {
            loading.add_hook(|hooks| hooks.rules.push((name, function))).into_lua_err()
        }
        other => refuse(format!("rules.{name} must be a function, not a {}", other.type_name())),
    }
}

pub(super) fn assign_force(lua: &Lua, frame: Frame, (name, force): (String, Value)) -> mlua::Result<()> {
    let loading = frame.loading("defining a force")?;
    check_name(&name)?;
    let wanted = |what: &str| mlua::Error::runtime(format!("forces.{name} needs {what}"));
    let force = force.as_table().ok_or_else(|| wanted("a table with `on` and `field`"))?;
    let name_of =
        |key: Value| key.as_string().map_or_else(|| key.type_name().into(), |key| key.to_string_lossy());
    let keys = force.pairs::<Value, Value>().flatten().map(|(key, _)| name_of(key));
    if let Some(stray) = keys.filter(|key| !FORCE_FIELDS.contains(&key.as_str())).min() {
        return refuse(unknown("field", &stray, FORCE_FIELDS));
    }
    let (default_rows, all_rows) = GRID_ROWS;
    let rows = force.raw_get::<Option<u32>>("rows").ok().map(|rows| rows.unwrap_or(default_rows));
    let on = match force.raw_get("on")? {
        Value::Table(list) => list.sequence_values().take(Species::LIMIT).collect(),
        one => lua.unpack(one).map(|name| BTreeSet::from([name])),
    };
    let on: BTreeSet<String> = (on.ok().filter(|on| !on.is_empty()))
        .ok_or_else(|| wanted("`on`: a species, \"wells\", or a list of those"))?;
    for species in on.iter().filter(|name| *name != WELLS) {
        check_name(species)?;
        loading.want_species(lua, species, &format!("forces.{name}"));
    }
    let force = Force {
        on,
        field: force.raw_get("field").map_err(|_| wanted("`field`: a function of a row and a column"))?,
        rows: (rows.filter(|rows| all_rows.contains(rows)))
            .ok_or_else(|| wanted(&format!("`rows` from {} to {}", all_rows.start(), all_rows.end())))?,
    };
    loading.add_force(name, force).into_lua_err()
}

pub(super) fn require(lua: &Lua, frame: Frame, name: String) -> mlua::Result<Value> {
    let modules = &frame.loading("`require`")?.modules;
    check_name(&name)?;
    let (from, _) = calling_line(lua).unwrap_or_default();
    let file = required_file(from.strip_prefix(&frame.vm.source().folder).unwrap_or(&from), &name)
        .or_else(refuse)?;
    if let Some(module) = modules.borrow().get(&file) {
        return module
            .clone()
            .map_or_else(|| refuse(format!("{file} requires itself, directly or through other files")), Ok);
    }
    modules.borrow_mut().insert(file.clone(), None);
    let module: Value = frame.vm.compile(&file)?.call(())?;
    modules.borrow_mut().insert(file, Some(module.clone()));
    Ok(module)
}

/// The load order was taken from the text before the mod ran. This only checks that the text had all these names.
pub(super) fn after(_: &Lua, frame: Frame, names: Variadic<String>) -> mlua::Result<()> {
    let written = &frame.loading("`after`")?.after;
    if names.iter().all(|name| written.contains(name)) {
        return Ok(());
    }
    refuse("`after` takes names in quotes, in the mod's main file")
}

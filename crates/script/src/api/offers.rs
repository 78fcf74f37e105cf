//! `species`, `conversions`, `metric`, `claim_key` and `add_tool`: what a mod adds to the universe and the window.

use super::costs::{WORK_PER_WORLD_CALL, check_name};
use super::settings::is_dotted_name;
use super::world::record;
use crate::declarations::{Declarations, Declared, SpeciesOptions};
use crate::frame::{Access, Frame};
use crate::limits;
use mlua::{ExternalResult, Function, Lua, Value};
use nullwell_core::{Error, Result, Value as Json, decode, ensure};
use nullwell_model::controls::{KeyClaim, Tool, check_key};
use nullwell_model::{Conversion, Species};
use nullwell_sandbox::{is_name, printable, refuse};
use serde::de::DeserializeOwned;

fn options<T: DeserializeOwned>(frame: Frame, given: &Value, what: &str) -> mlua::Result<T> {
    frame.vm.meter().charge(WORK_PER_WORLD_CALL)?;
    decode(Json::Object(record(given, what)?)).map_err(|error| error.at(what)).into_lua_err()
}

/// Adds an item to one of a mod's lists, or replaces the one that `is_same`.
fn put<T>(list: &mut Vec<T>, item: T, is_same: impl Fn(&T) -> bool, what: &str) -> Result {
    match list.iter().position(is_same) {
        Some(place) => list[place] = item,
        None => {
            ensure(
                list.len() < limits::DECLARATIONS,
                &format!("a mod may have at most {} {what}", limits::DECLARATIONS),
            )?;
            list.push(item);
        }
    }
    Ok(())
}

/// Edits the mod's declarations. A handler may only change an item that `is_known` already, and its change lasts until
/// a reload.
fn declare(
    frame: Frame,
    what: &str,
    is_known: impl Fn(&Declared) -> bool,
    edit: impl FnOnce(&mut Declared) -> Result,
) -> mlua::Result<()> {
    if let Access::Load(_, loading) = frame.access {
        return edit(&mut loading.declared.borrow_mut()).into_lua_err();
    }
    let mut all = frame.acting(&format!("`{what} =`"))?.write::<Declarations>();
    match all.0.get_mut(frame.name()).filter(|declared| is_known(declared)) {
        Some(declared) => edit(declared).into_lua_err(),
        None => refuse(format!("{what} must first be declared at the top of this mod's file")),
    }
}

pub(super) fn assign_species(_: &Lua, frame: Frame, (name, given): (String, Value)) -> mlua::Result<()> {
    check_name(&name)?;
    let what = format!("species.{name}");
    if [Species::GAS, Species::STARS, crate::hooks::WELLS].contains(&name.as_str()) {
        return refuse(format!("`{name}` is built in; change it by its settings"));
    } else if !is_name(&name) {
        return refuse(format!("a species' name must be letters, digits and _, not {name:?}"));
    }
    let species = options::<SpeciesOptions>(frame, &given, &what)?
        .species(&name)
        .map_err(|error| error.at(&what))
        .into_lua_err()?;
    let is_same = |known: &Species| known.name == name;
    declare(
        frame,
        &what,
        |all| all.species.iter().any(is_same),
        |all| put(&mut all.species, species, is_same, "species"),
    )
}

pub(super) fn assign_conversion(lua: &Lua, frame: Frame, (name, given): (String, Value)) -> mlua::Result<()> {
    check_name(&name)?;
    let what = format!("conversions.{name}");
    let conversion: Conversion = options(frame, &given, &what)?;
    conversion.check().map_err(|error| error.at(&what)).into_lua_err()?;
    for species in conversion.species() {
        check_name(species)?;
        match frame.access {
            Access::Load(_, loading) => loading.want_species(lua, species, &what),
            access => Species::require(access.snapshot(), species).into_lua_err()?,
        }
    }
    let is_same = |(known, _): &(String, Conversion)| *known == name;
    let entry = (name.clone(), conversion);
    declare(
        frame,
        &what,
        |all| all.conversions.iter().any(is_same),
        |all| put(&mut all.conversions, entry, is_same, "conversions"),
    )
}

pub(super) fn metric(_: &Lua, frame: Frame, (name, measure): (String, Function)) -> mlua::Result<()> {
    let loading = frame.loading("`metric`")?;
    check_name(&name)?;
    if !is_dotted_name(&name) {
        return refuse(format!(
            "a metric's name must be words with dots between, such as \"dust.mass\", not {name:?}"
        ));
    }
    let names = &mut loading.declared.borrow_mut().metrics;
    ensure(!names.contains(&name), &format!("there is a metric {name:?} already")).into_lua_err()?;
    put(names, name.clone(), |_| false, "metrics").into_lua_err()?;
    loading.add_hook(|hooks| hooks.metrics.push((name, measure))).into_lua_err()
}

pub(super) fn claim_key(_: &Lua, frame: Frame, (key, help): (String, String)) -> mlua::Result<()> {
    let loading = frame.loading("`claim_key`")?;
    check_name(&key)?;
    check_key(&key).and_then(|()| check_help(&help)).into_lua_err()?;
    let claim = KeyClaim { key: key.clone(), help: printable(&help) };
    put(&mut loading.declared.borrow_mut().keys, claim, |known| known.key == key, "keys").into_lua_err()
}

pub(super) fn add_tool(_: &Lua, frame: Frame, (name, given): (String, Value)) -> mlua::Result<()> {
    /// The toolbar has little room.
    const MAX_NAME_LENGTH: usize = 24;
    let loading = frame.loading("`add_tool`")?;
    if !(1..=MAX_NAME_LENGTH).contains(&name.chars().count()) || name != printable(&name) {
        return refuse(format!("a tool's name must have from 1 to {MAX_NAME_LENGTH} letters"));
    }
    let tool: Tool = options(frame, &given, "add_tool")?;
    check_help(&tool.help)
        .and(ensure((0.0..=1e5).contains(&tool.radius), "`radius` must be from 0 to 100000"))
        .into_lua_err()?;
    let tool = Tool { name: name.clone(), help: printable(&tool.help), ..tool };
    put(&mut loading.declared.borrow_mut().tools, tool, |known| known.name == name, "tools").into_lua_err()
}

fn check_help(help: &str) -> Result {
    match help.len() {
        ..=limits::NAME => Ok(()),
        length => Err(Error(format!("its help may have at most {} bytes, not {length}", limits::NAME))),
    }
}

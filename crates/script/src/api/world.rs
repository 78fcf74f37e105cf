//! `world`: every plugin's commands and queries, by name.

use super::costs::{self, Bodies, WORK_PER_WORLD_CALL, check_name, work_of};
use crate::frame::{self, Access, CONSOLE, Frame};
use mlua::{ExternalResult, Lua, MultiValue, Table, Value};
use nullwell_core::{Registry, Signature, Value as Json, unknown};
use nullwell_sandbox::{Datum, Vm, refuse, to_lua};
use std::cell::LazyCell;

type Record = serde_json::Map<String, Json>;

/// Whether a `world` function changes the universe or only reads it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CallKind {
    Query,
    Command,
}

/// Every function under `world.`: the queries, then the commands that act on a universe.
pub(crate) fn world_functions(registry: &Registry) -> impl Iterator<Item = (CallKind, &Signature)> {
    let acts = |command: &&Signature| !registry.is_setup(command.name) && command.name != CONSOLE;
    let commands = registry.commands().filter(acts).map(|command| (CallKind::Command, command));
    registry.queries().map(|query| (CallKind::Query, query)).chain(commands)
}

pub(super) fn functions(vm: &Vm, registry: &Registry) -> mlua::Result<Table> {
    let world = vm.lua().create_table()?;
    for (kind, &Signature { name, input, .. }) in world_functions(registry) {
        let fields = LazyCell::new(move || field_names(input().as_value()));
        let call = move |lua: &Lua, frame: Frame, given| {
            let answer = call_world(frame, kind, name, arguments(kind, name, &fields, given)?)?;
            frame.vm.meter().charge(work_of(&answer))?;
            to_lua(lua, &answer)
        };
        world.set(name, frame::function(vm, call)?)?;
    }
    let missing = frame::function(vm, |_, frame, (_, name): (Value, String)| {
        check_name(&name)?;
        let known = world_functions(frame.access.snapshot().registry()).map(|(_, signature)| signature.name);
        refuse::<()>(unknown("world function", &name, known))
    })?;
    let metatable = vm.lua().create_table_from([("__index", missing)])?;
    metatable.set_readonly(true);
    world.set_metatable(Some(metatable))?;
    world.set_readonly(true);
    Ok(world)
}

fn call_world(frame: Frame, kind: CallKind, name: &str, arguments: Record) -> mlua::Result<Json> {
    let snapshot = frame.access.snapshot();
    if matches!(frame.access, Access::Load(..)) || !snapshot.all_settings().layers().begun() {
        return refuse(format!(
            "there is no world yet; use world.{name} in a handler, such as on(\"begun\") or on(\"step\")"
        ));
    }
    let meter = frame.vm.meter();
    let arguments = Json::Object(arguments);
    meter.charge(WORK_PER_WORLD_CALL)?;
    let (answer, work) = match (kind, frame.access) {
        (CallKind::Query, Access::Act(world)) => {
            world.metered(meter.work_left(), || world.ask(name, &arguments))
        }
        (CallKind::Query, _) => snapshot.metered(meter.work_left(), || snapshot.ask(name, &arguments)),
        (CallKind::Command, _) => {
            let world = frame.acting(&format!("world.{name}"))?;
            costs::act(frame, &arguments)?;
            let before = Bodies::of(world);
            let outcome = world.metered(meter.work_left(), || world.run_as(frame.name(), name, &arguments));
            before.charge_growth(frame, world)?;
            outcome
        }
    };
    meter.charge(work)?;
    answer.map_err(|error| error.at(format_args!("world.{name}"))).into_lua_err()
}

pub(crate) fn field_names(schema: &Json) -> Vec<String> {
    schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect()
}

/// The fields of a command or query, from one table of them or from positional arguments.
pub(crate) fn arguments(
    kind: CallKind,
    name: &str,
    fields: &[String],
    given: MultiValue,
) -> mlua::Result<Record> {
    if let (1, Some(table @ Value::Table(_))) = (given.len(), given.front()) {
        let mut record = record(table, name)?;
        // A query may be given a whole well or event. In a command, an unknown field is a mistake.
        record.retain(|key, _| kind == CallKind::Command || fields.contains(key));
        return match record.keys().find(|key| !fields.contains(key)) {
            Some(stray) => refuse(unknown("field", stray, fields.iter().map(String::as_str)).at(name)),
            None => Ok(record),
        };
    }
    if given.len() > fields.len() {
        return refuse(format!("world.{name} takes {{ {} }}", fields.join(", ")));
    }
    let present = fields.iter().zip(&given).filter(|(_, value)| !value.is_nil());
    present.map(|(field, value)| Ok((field.clone(), Datum::json_of(value, field)?))).collect()
}

/// Converts a table of named fields. Nil gives an empty record.
pub(super) fn record(value: &Value, what: &str) -> mlua::Result<Record> {
    match Datum::json_of(value, what)? {
        Json::Object(fields) => Ok(fields),
        Json::Null => Ok(Record::new()),
        Json::Array(items) if items.is_empty() => Ok(Record::new()),
        _ => refuse(format!("{what} takes a table of named fields")),
    }
}

//! `world`: every plugin's commands and queries, by name.

use super::costs::{self, Bodies, WORK_PER_REQUEST, check_name, work_of};
use crate::frame::{self, Access, CONSOLE, Frame};
use mlua::{ExternalResult, Lua, MultiValue, Table, Value};
use nullwell_core::{Registry, Signature, Value as Json, unknown};
use nullwell_sandbox::{Datum, Vm, refuse, to_lua};
use std::cell::LazyCell;

type Record = serde_json::Map<String, Json>;

/// Whether a request changes the universe or only asks about it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Request {
    Query,
    Command,
}

/// All that stands under `world.`: the queries, then the commands that act on a universe.
pub(crate) fn requests(registry: &Registry) -> impl Iterator<Item = (Request, &Signature)> {
    let acts = |command: &&Signature| !registry.is_setup(command.name) && command.name != CONSOLE;
    let commands = registry.commands().filter(acts).map(|command| (Request::Command, command));
    registry.queries().map(|query| (Request::Query, query)).chain(commands)
}

pub(super) fn functions(vm: &Vm, registry: &Registry) -> mlua::Result<Table> {
    let world = vm.lua().create_table()?;
    for (request, &Signature { name, input, .. }) in requests(registry) {
        let fields = LazyCell::new(move || field_names(input().as_value()));
        let call = move |lua: &Lua, frame: Frame, given| {
            let answer = carry_out(frame, request, name, arguments(request, name, &fields, given)?)?;
            frame.vm.meter().charge(work_of(&answer))?;
            to_lua(lua, &answer)
        };
        world.set(name, frame::function(vm, call)?)?;
    }
    let missing = frame::function(vm, |_, frame, (_, name): (Value, String)| {
        check_name(&name)?;
        let known = requests(frame.access.snapshot().registry()).map(|(_, signature)| signature.name);
        refuse::<()>(unknown("world function", &name, known))
    })?;
    let metatable = vm.lua().create_table_from([("__index", missing)])?;
    metatable.set_readonly(true);
    world.set_metatable(Some(metatable))?;
    world.set_readonly(true);
    Ok(world)
}

fn carry_out(frame: Frame, request: Request, name: &str, arguments: Record) -> mlua::Result<Json> {
    let snapshot = frame.access.snapshot();
    if matches!(frame.access, Access::Load(..)) || !snapshot.all_settings().layers().begun() {
        return refuse(format!(
            "there is no world yet; use world.{name} in a handler, such as on(\"begun\") or on(\"step\")"
        ));
    }
    let (meter, arguments) = (frame.vm.meter(), Json::Object(arguments));
    meter.charge(WORK_PER_REQUEST)?;
    let (answer, work) = match (request, frame.access) {
        (Request::Query, Access::Act(world)) => {
            world.metered(meter.work_left(), || world.ask(name, &arguments))
        }
        (Request::Query, _) => snapshot.metered(meter.work_left(), || snapshot.ask(name, &arguments)),
        (Request::Command, _) => {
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

/// The fields of a request, from one table of them or from bare values in their order.
pub(crate) fn arguments(
    request: Request,
    name: &str,
    fields: &[String],
    given: MultiValue,
) -> mlua::Result<Record> {
    if let (1, Some(table @ Value::Table(_))) = (given.len(), given.front()) {
        let mut record = record(table, name)?;
        // A query may be handed a whole well or event; in a command, a stray field is a slip.
        record.retain(|key, _| request == Request::Command || fields.contains(key));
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

/// A table of named fields, or nothing.
pub(super) fn record(value: &Value, what: &str) -> mlua::Result<Record> {
    match Datum::json_of(value, what)? {
        Json::Object(fields) => Ok(fields),
        Json::Null => Ok(Record::new()),
        Json::Array(items) if items.is_empty() => Ok(Record::new()),
        _ => refuse(format!("{what} takes a table of named fields")),
    }
}

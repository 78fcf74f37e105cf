//! `world`: every plugin's commands and queries, by name.

use super::frame::{self, Frame, refuse};
use super::meter::Bodies;
use super::{Access, to_lua};
use crate::Console;
use crate::datum::Datum;
use mlua::{ExternalResult, Lua, MultiValue, Table, Value};
use nullwell_core::{Command, Registry, Signature, Snapshot, Value as Json, unknown};
use nullwell_model::{Parcels, Wells};
use std::cell::LazyCell;

type Record = serde_json::Map<String, Json>;

/// The work that is counted for each value that crosses into or out of Lua.
pub(super) const WORK_PER_VALUE: u64 = 10;
/// The work that is counted for any command or query.
const WORK_PER_REQUEST: u64 = 100;

/// Whether a request changes the universe or only asks about it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Request {
    Query,
    Command,
}

/// All that stands under `world.`: the queries, then the commands that act on a universe.
pub(crate) fn requests(registry: &Registry) -> impl Iterator<Item = (Request, &Signature)> {
    let acts = |command: &&Signature| !registry.is_setup(command.name) && command.name != Console::NAME;
    let commands = registry.commands().filter(acts).map(|command| (Request::Command, command));
    registry.queries().map(|query| (Request::Query, query)).chain(commands)
}

pub(super) fn functions(lua: &Lua, registry: &Registry) -> mlua::Result<Table> {
    let world = lua.create_table()?;
    for (request, &Signature { name, input, .. }) in requests(registry) {
        let fields = LazyCell::new(move || field_names(input().as_value()));
        let call = move |lua: &Lua, frame: Frame, given| {
            let answer = carry_out(frame, request, name, arguments(request, name, &fields, given)?)?;
            frame.vm.meter.charge(WORK_PER_REQUEST + work_of(&answer))?;
            to_lua(lua, &answer)
        };
        world.set(name, frame::function(lua, call)?)?;
    }
    let missing = frame::function(lua, |_, frame, (_, name): (Value, String)| {
        let known = requests(frame.access.snapshot().registry()).map(|(_, signature)| signature.name);
        refuse::<()>(unknown("world function", &name, known))
    })?;
    let metatable = lua.create_table_from([("__index", missing)])?;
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
    snapshot.take_work();
    let answer = match request {
        Request::Query => match frame.access {
            Access::Act(world) => world.ask(name, &Json::Object(arguments)),
            _ => snapshot.ask(name, &Json::Object(arguments)),
        },
        Request::Command => {
            let world = frame.acting(&format!("world.{name}"))?;
            frame.vm.meter.act()?;
            frame.vm.meter.charge(work_of_map(&arguments))?;
            let before = bodies(world);
            let output = world.run(name, &Json::Object(arguments));
            frame.vm.meter.spawn(before, bodies(world))?;
            output
        }
    };
    frame.vm.meter.charge(snapshot.take_work())?;
    answer.map_err(|error| error.at(format_args!("world.{name}"))).into_lua_err()
}

fn bodies(snapshot: &Snapshot) -> Bodies {
    Bodies { wells: snapshot.read::<Wells>().len(), parcels: snapshot.read::<Parcels>().len() }
}

fn field_names(schema: &Json) -> Vec<String> {
    schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect()
}

/// The fields of a request, from one table of them or from bare values in their order.
fn arguments(request: Request, name: &str, fields: &[String], given: MultiValue) -> mlua::Result<Record> {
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

fn work_of(json: &Json) -> u64 {
    match json {
        Json::Array(items) => WORK_PER_VALUE + items.iter().map(work_of).sum::<u64>(),
        Json::Object(fields) => work_of_map(fields),
        Json::String(text) => WORK_PER_VALUE + text.len() as u64,
        _ => WORK_PER_VALUE,
    }
}

pub(super) fn work_of_map(fields: &Record) -> u64 {
    WORK_PER_VALUE + fields.values().map(work_of).sum::<u64>()
}

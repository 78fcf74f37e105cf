//! Makes sure that a loaded mod has no state but its `store`.
//!
//! Sealing walks everything that the mod's handlers, rules and forces can reach. Tables are frozen, and a function that
//! would change an outer variable is refused, with that variable's name.

use crate::fault::{KEEP_IN_STORE, refuse};
use crate::library::Library;
use crate::outline::{PROBING, Use};
use mlua::{Function, Lua, Table, Value};
use std::collections::{BTreeSet, HashSet};
use std::ffi::c_void;

struct Walk {
    /// The host's own tables and functions, the store among them.
    provided: HashSet<*const c_void>,
    seen: HashSet<*const c_void>,
    /// The values still to visit. The stack is a Lua table, since Rust can hold only a limited number of Lua values.
    waiting: Table,
    /// All errors are collected, so that the one reported does not depend on the order of the walk.
    refusals: BTreeSet<String>,
}

pub(crate) fn seal(
    lua: &Lua,
    library: &Library,
    roots: impl IntoIterator<Item = Function>,
) -> mlua::Result<()> {
    let provided = provided(&library.names)?;
    let mut walk =
        Walk { seen: provided.clone(), provided, waiting: lua.create_table()?, refusals: BTreeSet::new() };
    roots.into_iter().try_for_each(|root| walk.reach(Value::Function(root)))?;

    library.globals.raw_set(PROBING, true)?;
    loop {
        match walk.waiting.raw_pop()? {
            Value::Table(table) => walk.freeze(&table)?,
            Value::Function(function) => walk.probe(&function)?,
            _ => break,
        }
    }
    library.globals.raw_set(PROBING, false)?;
    library.globals.set_readonly(true);
    walk.refusals.first().map_or(Ok(()), refuse)
}

fn provided(names: &Table) -> mlua::Result<HashSet<*const c_void>> {
    let mut provided = HashSet::new();
    names.for_each(|name: String, value: Value| {
        provided.insert(value.to_pointer());
        let group = value.as_table().filter(|_| name != "store");
        let members = group.into_iter().flat_map(Table::pairs::<Value, Value>).flatten();
        provided.extend(members.map(|(_, member)| member.to_pointer()));
        Ok(())
    })?;
    Ok(provided)
}

impl Walk {
    fn reach(&mut self, value: Value) -> mlua::Result<()> {
        let is_new = (value.is_table() || value.is_function()) && self.seen.insert(value.to_pointer());
        if is_new { self.waiting.raw_push(value) } else { Ok(()) }
    }

    fn freeze(&mut self, table: &Table) -> mlua::Result<()> {
        table.set_readonly(true);
        self.reach(table.metatable().map_or(Value::Nil, Value::Table))?;
        table.for_each(|key: Value, value: Value| self.reach(key).and_then(|()| self.reach(value)))
    }

    /// Asks a function for the variables outside it that it uses.
    fn probe(&mut self, function: &Function) -> mlua::Result<()> {
        let source = function.info().source.unwrap_or_default();
        let Some(path) = source.strip_prefix('@') else {
            self.refusals.insert(format!("an iterator cannot outlast the mod's loading; {KEEP_IN_STORE}"));
            return Ok(());
        };
        function.call::<Table>(())?.for_each(|_: Value, record: Table| {
            let (name, how, line, value): (String, u8, u32, Value) =
                (record.get(1)?, record.get(2)?, record.get(3)?, record.get(4)?);
            let is_own_table = value.is_table() && !self.provided.contains(&value.to_pointer());
            if how == Use::Assigns as u8 || (how == Use::Edits as u8 && is_own_table) {
                let refusal =
                    format!("{path}:{line}: `{name}` would change after the mod has loaded; {KEEP_IN_STORE}");
                self.refusals.insert(refusal);
            }
            self.reach(value)
        })
    }
}

//! Makes sure that a loaded mod has no state but its `store`.
//!
//! It walks all that the mod's handlers, rules and forces can reach. Tables are frozen, and a
//! function that would change a variable outside itself is refused by that variable's name.

use super::Vm;
use super::fault::KEEP_IN_STORE;
use super::frame::refuse;
use crate::needs::Needs;
use crate::outline::Use;
use mlua::{Function, Table, Value};
use std::collections::HashSet;
use std::ffi::c_void;

/// Seals the mod, and gives what each of its rules needs.
pub(super) fn seal(vm: &Vm) -> mlua::Result<Vec<Needs>> {
    let hooks = &vm.hooks;
    let roots = (hooks.handlers.values().flatten())
        .chain(hooks.rules.iter().map(|rule| &rule.function))
        .chain(hooks.forces.values().map(|force| &force.field));
    let mut waiting: Vec<Value> = roots.cloned().map(Value::Function).collect();
    let provided = provided(vm)?;
    let mut seen = provided.clone();

    vm.globals.raw_set("__probing", true)?;
    while let Some(value) = waiting.pop() {
        match value {
            _ if !seen.insert(value.to_pointer()) => {}
            Value::Table(table) => {
                table.set_readonly(true);
                waiting.extend(table.metatable().map(Value::Table));
                table.for_each(|key: Value, value: Value| {
                    waiting.extend(
                        [key, value].into_iter().filter(|value| value.is_table() || value.is_function()),
                    );
                    Ok(())
                })?;
            }
            Value::Function(function) => waiting.extend(outer_values(&function, &provided)?),
            _ => {}
        }
    }
    let needs_of = |rule: &Function| {
        let is_probed = !provided.contains(&rule.to_pointer());
        let (_, paths): (Value, Option<String>) = if is_probed { rule.call(())? } else { Default::default() };
        Ok(paths.map_or(Needs::All, |paths| Needs::of_paths(&paths)))
    };
    let needs = hooks.rules.iter().map(|rule| needs_of(&rule.function)).collect();
    vm.globals.raw_set("__probing", false)?;
    vm.globals.set_readonly(true);
    needs
}

/// The host's own tables and functions, the store among them.
fn provided(vm: &Vm) -> mlua::Result<HashSet<*const c_void>> {
    let mut provided = HashSet::new();
    vm.helpers.library.for_each(|_: Value, value: Value| {
        provided.insert(value.to_pointer());
        let members = value.as_table().into_iter().flat_map(Table::pairs::<Value, Value>).flatten();
        provided.extend(members.map(|(_, member)| member.to_pointer()));
        Ok(())
    })?;
    Ok(provided)
}

/// The values of the variables outside a function that it uses, as its probe tells them.
fn outer_values(function: &Function, provided: &HashSet<*const c_void>) -> mlua::Result<Vec<Value>> {
    let source = function.info().source.unwrap_or_default();
    let Some(path) = source.strip_prefix('@') else {
        return refuse(format!("an iterator cannot outlast the mod's loading; {KEEP_IN_STORE}"));
    };
    let check = |record: Table| {
        let (name, how, line, value): (String, u8, u32, Value) =
            (record.get(1)?, record.get(2)?, record.get(3)?, record.get(4)?);
        let is_own_table = value.is_table() && !provided.contains(&value.to_pointer());
        if how == Use::Assigns as u8 || (how == Use::Edits as u8 && is_own_table) {
            return refuse(format!(
                "{path}:{line}: `{name}` would change after the mod has loaded; {KEEP_IN_STORE}"
            ));
        }
        Ok(value)
    };
    function.call::<Vec<Table>>(())?.into_iter().map(check).collect()
}

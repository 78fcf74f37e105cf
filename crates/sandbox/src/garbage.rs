//! Collects garbage so that a mod cannot tell when.

use mlua::{Lua, Table, Value};

/// Collects it all, and gives the bytes that are left. Luau's own collector stays stopped.
///
/// A mod can give `__mode` to a metatable that is already in use. That is hidden meanwhile, so no table is ever weak.
pub(crate) fn collect(lua: &Lua, metatables: &Table) -> mlua::Result<usize> {
    let key = lua.create_string("__mode")?;
    let set_mode = |metatable: &Table, mode: &Value| {
        let is_readonly = metatable.is_readonly();
        metatable.set_readonly(false);
        metatable.raw_set(&key, mode).map(|()| metatable.set_readonly(is_readonly))
    };
    let mut weak = Vec::new();
    metatables.for_each(|metatable: Table, _: bool| {
        let mode: Value = metatable.raw_get(&key)?;
        weak.extend(mode.is_string().then_some((metatable, mode)));
        Ok(())
    })?;
    weak.iter().try_for_each(|(metatable, _)| set_mode(metatable, &Value::Boolean(false)))?;
    lua.gc_collect()?;
    lua.gc_stop();
    weak.iter().try_for_each(|(metatable, mode)| set_mode(metatable, mode))?;
    Ok(lua.used_memory())
}

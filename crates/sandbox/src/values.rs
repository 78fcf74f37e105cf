//! The host's values, in Lua.

use mlua::{Lua, LuaSerdeExt, Value};

/// A value as mods see it: null is nil, and lists are plain tables.
pub fn to_lua(lua: &Lua, value: &(impl serde::Serialize + ?Sized)) -> mlua::Result<Value> {
    const OPTIONS: mlua::serde::SerializeOptions = mlua::serde::SerializeOptions::new()
        .set_array_metatable(false)
        .serialize_none_to_null(false)
        .serialize_unit_to_null(false);
    lua.to_value_with(value, OPTIONS)
}

/// Whether a mod's value holds just what [`to_lua`] makes of the host's.
pub fn is_same(lua: &Lua, given: &Value, value: &(impl serde::Serialize + ?Sized)) -> mlua::Result<bool> {
    fn compare(given: &Value, fresh: &Value) -> mlua::Result<bool> {
        let (Value::Table(given), Value::Table(fresh)) = (given, fresh) else { return Ok(given == fresh) };
        let (mut entries, mut is_same) = (0, true);
        fresh.for_each(|key: Value, value: Value| {
            entries += 1;
            is_same = is_same && compare(&given.raw_get(key)?, &value)?;
            Ok(())
        })?;
        Ok(is_same && given.pairs::<Value, Value>().count() == entries)
    }
    compare(given, &to_lua(lua, value)?)
}

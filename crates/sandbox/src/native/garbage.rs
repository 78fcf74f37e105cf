//! Collects garbage in a way that a mod cannot observe. The collector makes no Lua call, since a call could fail deep
//! in a recursion, and whether a collection happens there depends on how much garbage there is.

use mlua::ffi::{self, lua_State};
use mlua::{Lua, Table, WeakLua};
use std::ffi::{CStr, c_int};

const METATABLES: &CStr = c"nullwell.metatables";
const MODE: &CStr = c"__mode";

/// Replaces Luau's own collector, which stays stopped.
pub(crate) struct Collector {
    /// Weak, since the state's own functions hold this.
    lua: WeakLua,
    state: *mut lua_State,
}

impl Collector {
    /// Also returns a table, to which each of the mod's metatables must be added as a key.
    pub fn new(lua: &Lua) -> mlua::Result<(Self, Table)> {
        lua.gc_stop();
        let metatables = lua.create_table()?;
        metatables.set_metatable(Some(lua.create_table_from([("__mode", "k")])?))?;
        lua.set_named_registry_value(&METATABLES.to_string_lossy(), &metatables)?;
        Ok((Self { lua: lua.weak(), state: super::main_state(lua)? }, metatables))
    }

    /// Runs a full collection and returns the bytes still in use, or `None` if the stack is full.
    ///
    /// A mod can add `__mode` to a metatable that is already in use. It is hidden during the collection, so that no
    /// table is weak.
    pub fn collect(&self) -> Option<usize> {
        /// For the table of metatables, a key, a value and one more.
        const SLOTS: c_int = 4;
        let lua = self.lua.try_upgrade()?;
        let state = self.state;
        // SAFETY: the state is open and the stack has room. Nothing here can raise an error, since the two strings
        // exist and only keys that exist are set.
        unsafe {
            if ffi::lua_checkstack(state, SLOTS) == 0 {
                return None;
            }
            ffi::lua_rawgetfield(state, ffi::LUA_REGISTRYINDEX, METATABLES.as_ptr());
            swap_modes(state, |mode, _| mode == ffi::LUA_TSTRING);
            ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0);
            ffi::lua_gc(state, ffi::LUA_GCSTOP, 0);
            swap_modes(state, |_, kept| kept == ffi::LUA_TSTRING);
            ffi::lua_pop(state, 1);
        }
        Some(lua.used_memory())
    }
}

/// Swaps each metatable's `__mode` with its value in the table on top, if `is_due` for the types of the two.
///
/// # Safety
/// That table's keys must be tables, and the stack must have room for three more values.
unsafe fn swap_modes(state: *mut lua_State, is_due: fn(c_int, c_int) -> bool) {
    unsafe {
        let metatables = ffi::lua_gettop(state);
        let mut place = 0;
        let (metatable, kept) = (metatables + 1, metatables + 2);
        loop {
            place = ffi::lua_rawiter(state, metatables, place);
            if place < 0 {
                return;
            }
            if is_due(ffi::lua_rawgetfield(state, metatable, MODE.as_ptr()), ffi::lua_type(state, kept)) {
                let is_readonly = ffi::lua_getreadonly(state, metatable);
                ffi::lua_insert(state, kept);
                ffi::lua_setreadonly(state, metatable, 0);
                ffi::lua_rawsetfield(state, metatable, MODE.as_ptr());
                ffi::lua_setreadonly(state, metatable, is_readonly);
                ffi::lua_rawset(state, metatables);
            }
            ffi::lua_settop(state, metatables);
        }
    }
}

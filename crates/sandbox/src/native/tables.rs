//! Builds, compares and measures tables.

use crate::tape::{Tape, Token};
use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, Value};
use std::ffi::c_int;
use std::slice::Iter;

/// Converts a host value to Lua.
pub fn to_lua(lua: &Lua, value: &(impl serde::Serialize + ?Sized)) -> mlua::Result<Value> {
    Tape::of(value)?.build(lua)
}

impl Tape {
    /// A fresh copy of the value, in Lua.
    pub fn build(&self, lua: &Lua) -> mlua::Result<Value> {
        if let [Token::Number(number)] = self.0[..] {
            return Ok(Value::Number(number));
        }
        // SAFETY: the call is protected, and nothing that an error would unwind owns anything.
        unsafe { lua.exec_raw((), |state| push(state, &mut self.0.iter())) }
    }

    /// Whether a mod's value holds exactly what a fresh copy would.
    pub fn matches(&self, lua: &Lua, given: &Value) -> mlua::Result<bool> {
        let mut is_same = false;
        // SAFETY: as in `build`, and `given` is on top of the stack.
        unsafe { lua.exec_raw::<()>(given, |state| is_same = pop_matches(state, &mut self.0.iter()))? };
        Ok(is_same)
    }
}

/// Room for a table, a key and a value.
const SLOTS: c_int = 3;

/// Pushes the next value.
///
/// # Safety
/// The call must be protected, with room on the stack for one value.
unsafe fn push(state: *mut lua_State, tokens: &mut Iter<Token>) {
    unsafe {
        match tokens.next().unwrap_or(&Token::Nil) {
            Token::Nil => ffi::lua_pushnil(state),
            Token::Boolean(boolean) => ffi::lua_pushboolean(state, (*boolean).into()),
            Token::Number(number) => ffi::lua_pushnumber(state, *number),
            Token::Text(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
            &Token::Table { entries, is_list } => {
                ffi::luaL_checkstack(state, SLOTS, c"a value nests too deeply".as_ptr());
                let size = entries.try_into().unwrap_or(0);
                ffi::lua_createtable(state, if is_list { size } else { 0 }, if is_list { 0 } else { size });
                for _ in 0..entries {
                    push(state, tokens);
                    push(state, tokens);
                    ffi::lua_rawset(state, -3);
                }
            }
        }
    }
}

/// Whether the value on top of the stack equals the next value in `tokens`. If so it is popped. Otherwise the stack is
/// left in an unspecified state.
///
/// # Safety
/// The call must be protected, with a value on the stack.
unsafe fn pop_matches(state: *mut lua_State, tokens: &mut Iter<Token>) -> bool {
    unsafe {
        ffi::luaL_checkstack(state, SLOTS, c"a value nests too deeply".as_ptr());
        let Some(&Token::Table { entries, .. }) = tokens.as_slice().first() else {
            push(state, tokens);
            let is_same = ffi::lua_rawequal(state, -1, -2) != 0;
            ffi::lua_pop(state, 2);
            return is_same;
        };
        tokens.next();
        if ffi::lua_type(state, -1) != ffi::LUA_TTABLE {
            return false;
        }
        let mut filled = 0;
        for _ in 0..entries {
            push(state, tokens);
            filled += usize::from(ffi::lua_rawget(state, -2) != ffi::LUA_TNIL);
            if !pop_matches(state, tokens) {
                return false;
            }
        }
        let next = |place: &c_int| Some(ffi::lua_rawiter(state, -1, *place)).filter(|next| *next >= 0);
        let held = std::iter::successors(Some(0), |place| next(place).inspect(|_| ffi::lua_pop(state, 2)))
            .count()
            - 1;
        ffi::lua_pop(state, 1);
        held == filled
    }
}

/// A Lua function for the length of a list. Unlike Luau's, its result for a list with holes does not depend on how the
/// table grew.
pub(crate) fn border(lua: &Lua) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn find(state: *mut lua_State) -> c_int {
        // SAFETY: the argument is checked to be a table, and a C function has room for the one value that is pushed.
        unsafe {
            ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
            let is_filled = |index| {
                let kind = ffi::lua_rawgeti_(state, 1, index);
                ffi::lua_settop(state, 1);
                kind != ffi::LUA_TNIL
            };
            let (mut filled, mut empty) = (0, 1);
            while empty < 1 << 30 && is_filled(empty) {
                (filled, empty) = (empty, 2 * empty);
            }
            while empty - filled > 1 {
                let middle = filled + (empty - filled) / 2;
                *(if is_filled(middle) { &mut filled } else { &mut empty }) = middle;
            }
            ffi::lua_pushnumber(state, filled.into());
        }
        1
    }
    // SAFETY: see above.
    unsafe { lua.create_c_function(find) }
}

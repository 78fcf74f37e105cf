//! The parts of Luau that mlua does not offer safely, or only at several times the cost. All of the crate's `unsafe`
//! code is here.
#![expect(unsafe_code, reason = "it calls Luau's C API")]

mod garbage;
mod interrupts;
mod tables;

pub(crate) use garbage::Collector;
pub(crate) use interrupts::{Gauges, Interrupts, ticks};
pub(crate) use tables::border;
pub use tables::to_lua;

/// The one thread of a state. It is valid while the state is open.
fn main_state(lua: &mlua::Lua) -> mlua::Result<*mut mlua::ffi::lua_State> {
    let mut state = std::ptr::null_mut();
    // SAFETY: it only reads a pointer.
    unsafe { lua.exec_raw::<()>((), |running| state = mlua::ffi::lua_mainthread(running)) }.map(|()| state)
}

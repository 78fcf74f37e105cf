//! Lends the world to the functions that Lua calls, for as long as the call into Lua lasts.

use super::Vm;
use super::load::Loading;
use crate::rules::Chain;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua};
use nullwell_core::{Snapshot, World};

/// What the running Lua may do.
#[derive(Clone, Copy)]
pub(crate) enum Access<'a> {
    /// The top of a file: it may declare and set.
    Load(&'a Snapshot, &'a Loading),
    /// A handler or a console line: it may ask and act.
    Act(&'a World),
    /// A force, or a rule with the chain before it: it may only ask.
    Ask(&'a Snapshot, Option<&'a Chain<'a>>),
}

impl<'a> Access<'a> {
    pub(super) fn snapshot(self) -> &'a Snapshot {
        match self {
            Self::Load(snapshot, _) | Self::Ask(snapshot, _) => snapshot,
            Self::Act(world) => world,
        }
    }
}

/// Who is running, and what it may do.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub vm: &'a Vm,
    pub access: Access<'a>,
}

scoped_tls_hkt::scoped_thread_local!(static FRAME: for<'a> Frame<'a>);

pub(super) fn within<T>(vm: &Vm, access: Access, run: impl FnOnce() -> T) -> T {
    FRAME.set(Frame { vm, access }, run)
}

/// A function for Lua that is told the frame it is called in.
pub(super) fn function<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    body: impl Fn(&Lua, Frame, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    lua.create_function(move |lua, arguments| FRAME.with(|frame| body(lua, frame, arguments)))
}

pub(super) fn refuse<T>(message: impl std::fmt::Display) -> mlua::Result<T> {
    Err(mlua::Error::runtime(message))
}

impl<'a> Frame<'a> {
    /// The load under way, or a refusal of `what`.
    pub fn loading(self, what: &str) -> mlua::Result<&'a Loading> {
        match self.access {
            Access::Load(_, loading) => Ok(loading),
            _ => refuse(format!("{what} works only while a mod loads; put it at the top of a mod's file")),
        }
    }

    /// The links before the rule that is running.
    pub fn chain(self) -> mlua::Result<&'a Chain<'a>> {
        match self.access {
            Access::Ask(_, Some(chain)) => Ok(chain),
            _ => refuse("`default` works only within its rule"),
        }
    }

    /// The world to change, or a refusal of `what`.
    pub fn acting(self, what: &str) -> mlua::Result<&'a World> {
        match self.access {
            Access::Act(world) => Ok(world),
            Access::Load(..) => {
                refuse(format!("{what} cannot be used while a mod loads; use it in a handler"))
            }
            Access::Ask(..) => refuse(format!("a rule or force can only read; use {what} in a handler")),
        }
    }
}

/// The innermost line of a mod on the stack, as its path and number.
pub(super) fn calling_line(lua: &Lua) -> (String, usize) {
    let at_level = |level| {
        lua.inspect_stack(level, |debug| {
            Some((debug.source().source?.strip_prefix('@')?.to_owned(), debug.current_line()?))
        })
    };
    (0..).map_while(at_level).flatten().next().unwrap_or_default()
}

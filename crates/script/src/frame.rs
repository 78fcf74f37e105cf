//! Lends the world to the functions that Lua calls, for as long as the call into Lua lasts.

use crate::loading::Loading;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Value};
use nullwell_core::{Random, Snapshot, World};
use nullwell_sandbox::{Vm, refuse};
use std::cell::{Cell, RefCell};

/// The name that the console has in place of a mod's name.
pub(crate) const CONSOLE: &str = "console";

/// What `default(given)` returns to the rule that is running.
pub(crate) type DefaultRule<'a> = &'a dyn Fn(&Lua, &Value) -> mlua::Result<Value>;

/// What the running Lua may do.
#[derive(Clone, Copy)]
pub(crate) enum Access<'a> {
    /// The top of a file: it may declare and set.
    Load(&'a Snapshot, &'a Loading),
    /// A handler or a console line: it may ask and act.
    Act(&'a World),
    /// A force or a rule: it may only ask.
    Ask(&'a Snapshot, Option<DefaultRule<'a>>),
}

impl<'a> Access<'a> {
    pub fn snapshot(self) -> &'a Snapshot {
        match self {
            Self::Load(snapshot, _) | Self::Ask(snapshot, _) => snapshot,
            Self::Act(world) => world,
        }
    }
}

/// What a mod has done in this step, apart from its counted work.
#[derive(Default)]
pub(crate) struct Turn {
    pub random: RefCell<Option<Random>>,
    /// Commands given and events sent.
    pub acts: Cell<u32>,
}

/// The mod that is running, and what it may do.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub vm: &'a Vm,
    pub turn: &'a Turn,
    pub access: Access<'a>,
}

scoped_tls_hkt::scoped_thread_local!(static FRAME: for<'a> Frame<'a>);

/// Wraps a function for Lua, passing it the frame that it is called in.
pub(crate) fn function<A: FromLuaMulti, R: IntoLuaMulti>(
    vm: &Vm,
    body: impl Fn(&Lua, Frame, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    vm.function(move |lua, arguments| FRAME.with(|frame| body(lua, frame, arguments)))
}

impl<'a> Frame<'a> {
    pub fn lend<T>(self, run: impl FnOnce() -> T) -> T {
        FRAME.set(self, run)
    }

    /// The mod's name.
    pub fn name(self) -> &'a str {
        &self.vm.source().name
    }

    /// The load in progress, or an error that `what` is not allowed here.
    pub fn loading(self, what: &str) -> mlua::Result<&'a Loading> {
        match self.access {
            Access::Load(_, loading) => Ok(loading),
            _ => refuse(format!("{what} works only while a mod loads; put it at the top of a mod's file")),
        }
    }

    /// The world to change, or an error that `what` is not allowed here.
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

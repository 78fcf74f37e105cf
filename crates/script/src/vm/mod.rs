//! One mod's sandboxed Lua state.
//!
//! A mod runs once, to load, and is then *sealed*: all that its functions can reach is read-only
//! except its `store`. So its source, the [`Witness`] of its load and its store rebuild it exactly.

mod api;
mod caller;
mod declare;
mod fault;
mod flatten;
mod frame;
mod load;
mod math;
mod meter;
mod sandbox;
mod seal;
mod settings;
mod world;

pub(crate) use caller::Caller;
pub(crate) use fault::cause_of;
pub(crate) use frame::Access;
pub(crate) use load::{Loaded, Witness};
pub(crate) use sandbox::library_names;
pub(crate) use world::{Request, requests};

use crate::datum::Datum;
use crate::forces::Force;
use crate::needs::Needs;
use crate::{ModSource, limits};
use meter::Meter;
use mlua::{Function, Lua, LuaSerdeExt, Table, Value};
use nullwell_core::Random;
use nullwell_core::settings::Settings;
use sandbox::Helpers;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

/// The functions that a mod handed over while it loaded.
#[derive(Default)]
pub(crate) struct Hooks {
    pub handlers: BTreeMap<String, Vec<Function>>,
    /// In the order of their definition.
    pub rules: Vec<RuleHook>,
    pub forces: BTreeMap<String, Force>,
}

/// One mod's version of a rule.
#[derive(Clone)]
pub(crate) struct RuleHook {
    pub name: String,
    pub function: Function,
    pub needs: Needs,
}

pub(crate) struct Vm {
    pub hooks: Hooks,
    pub helpers: Helpers,
    pub meter: Rc<Meter>,
    lua: Lua,
    source: Arc<ModSource>,
    /// The mod's own globals.
    globals: Table,
    store: Table,
    /// The settings whose values Lua has cached.
    cached_settings: RefCell<Option<Arc<Settings>>>,
    random: RefCell<Option<Random>>,
    printed: RefCell<Vec<String>>,
    has_run: Cell<bool>,
    /// The handler to blame if the store cannot be saved.
    last_called: Cell<Option<Function>>,
    failure: OnceCell<String>,
}

/// A value as mods see it: null is nil, and lists are plain tables.
pub(crate) fn to_lua(lua: &Lua, value: &(impl serde::Serialize + ?Sized)) -> mlua::Result<Value> {
    const OPTIONS: mlua::serde::SerializeOptions = mlua::serde::SerializeOptions::new()
        .set_array_metatable(false)
        .serialize_none_to_null(false)
        .serialize_unit_to_null(false);
    lua.to_value_with(value, OPTIONS)
}

impl Vm {
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// Why it stopped for good, if it has.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    /// Whether it has been entered since it was last [settled](Self::settle).
    pub fn has_run(&self) -> bool {
        self.has_run.get()
    }

    /// Runs `call`, which calls the mod's `function`. A fault stops the mod, and gives `None`.
    pub fn enter<T>(
        &self,
        access: Access,
        function: &Function,
        call: impl FnOnce(&Lua) -> mlua::Result<T>,
    ) -> Option<T> {
        self.attempt(Some(function), || {
            self.has_run.set(true);
            if !matches!(access, Access::Ask(..)) {
                self.last_called.set(Some(function.clone()));
            }
            self.meter.allow_calls(1);
            self.refresh_settings(access)?;
            let output = frame::within(self, access, || call(&self.lua))?;
            // A mod may have caught the error of a limit with `pcall`.
            self.meter.verdict().map(|()| output)
        })
    }

    fn attempt<T>(&self, blame: Option<&Function>, work: impl FnOnce() -> mlua::Result<T>) -> Option<T> {
        if self.failure.get().is_some() {
            return None;
        }
        work().map_err(|error| self.failure.get_or_init(|| fault::describe(&self.source, &error, blame))).ok()
    }

    fn refresh_settings(&self, access: Access) -> mlua::Result<()> {
        let now = access.snapshot().all_settings();
        if self.cached_settings.borrow().as_ref().is_some_and(|cached| Arc::ptr_eq(cached, &now)) {
            return Ok(());
        }
        self.cached_settings.replace(Some(now));
        self.helpers.forget_settings.call(())
    }

    /// Ends a step: the mod is then just as it would be if rebuilt from the store that this returns.
    pub fn settle(&self) -> Option<Datum> {
        self.renew();
        self.attempt(self.last_called.take().as_ref(), || {
            let store = Datum::read(&Value::Table(self.store.clone()), "store")?;
            // Tables that were shared are now apart, and their layout has no history.
            store.fill(&self.lua, &self.store, false)?;
            Ok(store)
        })
    }

    /// Starts the allowances and the random numbers afresh.
    pub fn renew(&self) {
        self.has_run.set(false);
        self.meter.renew();
        self.random.take();
        self.cached_settings.take();
    }

    /// Gives the mod a store that it can only read.
    pub fn show_store(&self, store: &Datum) {
        self.attempt(None, || store.fill(&self.lua, &self.store, true));
    }

    pub fn take_printed(&self) -> Vec<String> {
        self.printed.take()
    }

    fn print(&self, text: &str) {
        let mut printed = self.printed.borrow_mut();
        match printed.len() {
            ..limits::PRINTED_LINES => printed.push(fault::printable(text)),
            limits::PRINTED_LINES => printed.push("(further lines of this step are dropped)".into()),
            _ => {}
        }
    }
}

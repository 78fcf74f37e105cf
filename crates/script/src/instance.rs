//! One mod as it runs.
//!
//! A mod runs once, to load, and is then *sealed*: all that its functions can reach is read-only except its `store`. So
//! its source, its [`LoadRecord`] and its store are enough to rebuild it exactly.

use crate::api::{self, Helpers};
use crate::declarations::Declared;
use crate::frame::{Access, CONSOLE, Frame, Turn};
use crate::hooks::Hooks;
use crate::load_record::LoadRecord;
use crate::loading::Loading;
use mlua::{Function, Lua, MultiValue};
use nullwell_core::settings::{ModLayer, Settings, is_look};
use nullwell_core::{Error, Event, Registry, Result, Snapshot, World};
use nullwell_model::controls::{Click, KeyEvent, Listening};
use nullwell_sandbox::{Allowance, Datum, ModSource, Outline, Overrun, Vm, Watchdog, definition};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ffi::c_void;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) struct Instance {
    pub hooks: Hooks,
    pub helpers: Helpers,
    pub load_record: Arc<LoadRecord>,
    /// The overrun, if the watchdog stopped the mod while it was being rebuilt.
    pub overrun: Option<Overrun>,
    pub vm: Vm,
    turn: Turn,
    /// The settings whose values Lua has cached.
    cached_settings: RefCell<Option<Arc<Settings>>>,
    has_run: Cell<bool>,
    /// The handler to blame if the store cannot be saved.
    last_called: Cell<Option<Function>>,
    /// The hooks that have been called since it was built. Only [`Self::idle_hooks`] may depend on this.
    called: RefCell<BTreeSet<*const c_void>>,
}

/// A mod that has loaded and is not yet in force.
pub(crate) struct Loaded {
    pub instance: Instance,
    pub layer: ModLayer,
    pub declared: Declared,
    /// Its store, as loading left it.
    pub store: Datum,
}

impl Instance {
    /// A state in which nothing of the mod has run yet.
    pub fn new(registry: &Registry, source: Arc<ModSource>, watchdog: &Rc<Watchdog>) -> Self {
        let (vm, helpers) = Vm::new(source, watchdog.clone(), |vm| api::install(vm, registry));
        let (hooks, load_record, overrun, turn, cached_settings, has_run, last_called, called) =
            Default::default();
        Self { hooks, helpers, load_record, overrun, vm, turn, cached_settings, has_run, last_called, called }
    }

    /// Loads the mod for the first time, over the settings `below` it. The universe is not touched.
    pub fn load(mut self, snapshot: &Snapshot, store: Arc<Datum>, below: Settings) -> Result<Loaded> {
        let loading = Loading::first(self.vm.source(), below);
        let left = self.run_files(snapshot, &store, &loading);
        let left = left.ok_or_else(|| Error::new(self.vm.failure().unwrap_or_default()))?;
        // What it printed is sent at the next boundary.
        self.has_run.set(true);
        loading.check_species(snapshot, &self.vm.source().path())?;
        let heard = [(KeyEvent::NAME, Listening::Keys), (Click::NAME, Listening::Clicks)].into_iter();
        let listening = heard
            .filter(|(event, _)| self.hooks.handlers.contains_key(*event))
            .map(|(_, input)| input)
            .collect();
        let declared = Declared { listening, ..loading.declared.take() };
        let (layer, reads) = loading.finish();
        let has_looks = self.hooks.rules.iter().any(|(name, _)| is_look(name));
        self.load_record = Arc::new(LoadRecord { store, reads, has_looks });
        Ok(Loaded { instance: self, layer, declared, store: left })
    }

    /// Repeats a recorded load. If that fails, as it may with different plugins, the instance holds the failure.
    pub fn rebuild(mut self, snapshot: &Snapshot, load_record: &Arc<LoadRecord>) -> Self {
        self.load_record = load_record.clone();
        self.run_files(snapshot, &load_record.store, &Loading::again(self.vm.source(), load_record));
        self.vm.take_printed();
        self
    }

    /// Like [`Self::rebuild`], as a separate round for the watchdog.
    pub fn rebuild_timed(
        self,
        snapshot: &Snapshot,
        load_record: &Arc<LoadRecord>,
        watchdog: &Watchdog,
    ) -> Self {
        watchdog.start(Allowance::REPEAT);
        let rebuilt = self.rebuild(snapshot, load_record);
        Self { overrun: watchdog.finish(), ..rebuilt }
    }

    fn run_files(&mut self, snapshot: &Snapshot, store: &Datum, loading: &Loading) -> Option<Datum> {
        let main = self.start(store)?;
        self.enter(Access::Load(snapshot, loading), &main, |_| main.call::<()>(()))?;
        let hooks = loading.take_hooks();
        // Settling first detaches the store from any table that sealing is about to freeze.
        let store = self.settle()?;
        self.vm.seal(hooks.functions().cloned())?;
        self.hooks = hooks;
        self.renew();
        Some(store)
    }

    fn start(&self, store: &Datum) -> Option<Function> {
        self.vm.set_store(store, false)?;
        self.vm.attempt(None, || self.vm.compile(&self.vm.source().main))
    }

    /// Runs a console line in a fresh state, and prints its values there.
    pub fn run_line(world: &World, line: &str, store: &Datum, watchdog: &Rc<Watchdog>) -> Self {
        let expression = format!("return {line}");
        let text = if Outline::of(&expression).is_ok() { expression } else { line.to_owned() };
        let files = [(CONSOLE.to_owned(), text)].into();
        let source = ModSource { main: CONSOLE.into(), name: CONSOLE.into(), folder: String::new(), files };
        let console = Self::new(world.registry(), Arc::new(source), watchdog);
        console.vm.attempt(None, || console.vm.keep_globals_in_store());
        if let Some(main) = console.start(store) {
            console.enter(Access::Act(world), &main, |_| match main.call::<MultiValue>(())? {
                values if values.is_empty() => Ok(()),
                values => console.vm.provided().raw_get::<Function>("print")?.call(values),
            });
        }
        console
    }

    pub fn name(&self) -> &str {
        &self.vm.source().name
    }

    pub fn can_run_in_a_step(&self) -> bool {
        let Hooks { handlers, rules, forces, metrics } = &self.hooks;
        let has_rules = rules.iter().any(|(name, _)| !is_look(name));
        self.overrun.is_some()
            || self.vm.failure().is_some()
            || has_rules
            || !handlers.is_empty()
            || !forces.is_empty()
            || !metrics.is_empty()
    }

    /// The hooks that have never been called, each as `file:line: what it is`. `is_drawing` selects either the look
    /// rules or all other hooks.
    pub fn idle_hooks(&self, is_drawing: bool) -> Vec<String> {
        let Hooks { handlers, rules, forces, metrics } = &self.hooks;
        let handlers = handlers
            .iter()
            .flat_map(|(event, all)| all.iter().map(move |one| (format!("on({event:?})"), one)));
        let rules = rules.iter().map(|(name, rule)| (format!("rules.{name}"), rule));
        let forces = forces.iter().map(|(name, force)| (format!("forces.{name}"), &force.field));
        let metrics = metrics.iter().map(|(name, measure)| (format!("metric({name:?})"), measure));
        let is_idle = |(what, function): &(String, &Function)| {
            what.strip_prefix("rules.").is_some_and(is_look) == is_drawing
                && !self.called.borrow().contains(&function.to_pointer())
        };
        let describe = |(what, function): (String, &Function)| {
            format!("{}: {what}", definition(function).unwrap_or_else(|| self.vm.source().path()))
        };
        handlers.chain(rules).chain(forces).chain(metrics).filter(is_idle).map(describe).collect()
    }

    /// Whether the mod has been entered since it was last [settled](Self::settle).
    pub fn has_run(&self) -> bool {
        self.has_run.get()
    }

    /// Runs `call`, which calls the mod's `function`. An error stops the mod, and returns `None`.
    pub fn enter<T>(
        &self,
        access: Access,
        function: &Function,
        call: impl FnOnce(&Lua) -> mlua::Result<T>,
    ) -> Option<T> {
        self.vm.attempt(Some(function), || {
            self.has_run.set(true);
            self.called.borrow_mut().insert(function.to_pointer());
            if !matches!(access, Access::Ask(..)) {
                self.last_called.set(Some(function.clone()));
            }
            self.vm.meter().allow_calls(1);
            self.refresh_settings(access)?;
            Frame { vm: &self.vm, turn: &self.turn, access }.lend(|| call(self.vm.lua()))
        })
    }

    fn refresh_settings(&self, access: Access) -> mlua::Result<()> {
        let now = access.snapshot().all_settings();
        if self.cached_settings.borrow().as_ref().is_some_and(|cached| Arc::ptr_eq(cached, &now)) {
            return Ok(());
        }
        self.cached_settings.replace(Some(now));
        self.vm.meter().uncounted(|| self.helpers.forget_settings.call(()))
    }

    /// Ends a step: the mod is then just as it would be if rebuilt from the store that this returns.
    pub fn settle(&self) -> Option<Datum> {
        let blame = self.last_called.take();
        self.renew();
        self.vm.copy_store(blame.as_ref())
    }

    /// Resets the allowances and the random stream.
    pub fn renew(&self) {
        self.vm.renew();
        self.has_run.set(false);
        self.last_called.take();
        self.turn.random.take();
        self.turn.acts.take();
        self.cached_settings.take();
    }
}

//! Running a mod's files: for the first time, or again just as then.

use super::settings::Found;
use super::{Access, Hooks, Vm, api, frame, seal};
use crate::datum::Datum;
use crate::outline::Outline;
use crate::{ModEntry, ModSource, Stores, console, rules};
use mlua::{MultiValue, Value};
use nullwell_core::settings::{ModLayer, Settings};
use nullwell_core::{Error, Result, Snapshot, World};
use serde::{Deserialize, Serialize};
use std::cell::{LazyCell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

/// All that a mod saw while it loaded. Shown the same again, it builds the same functions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Witness {
    store: Arc<Datum>,
    reads: Vec<Read>,
    /// Whether it defined a `look.` rule.
    pub has_looks: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Read {
    path: String,
    found: Found,
    /// Whether the layers below gave it, and not the mod itself.
    is_inherited: bool,
}

impl Witness {
    /// Whether the mod would read the same over these layers.
    pub fn holds(&self, below: &Settings) -> bool {
        self.reads.iter().all(|read| !read.is_inherited || Found::among(below, &read.path) == read.found)
    }
}

/// Where a loading mod's settings come from.
enum View {
    /// The layers below it, and those with its own on top.
    First { below: Box<Settings>, settings: Box<Settings>, layer: ModLayer, reads: Vec<Read> },
    /// What it read the first time. Its layer is in force already.
    Again(std::vec::IntoIter<Read>),
}

/// A load under way.
pub(crate) struct Loading {
    pub(super) hooks: RefCell<Hooks>,
    /// What each required file returned, or `None` while it runs.
    pub(super) modules: RefCell<BTreeMap<String, Option<Value>>>,
    pub(super) after: LazyCell<Vec<String>, Box<dyn FnOnce() -> Vec<String>>>,
    view: RefCell<View>,
}

impl Loading {
    pub(super) fn look_up(&self, path: &str) -> Found {
        match &mut *self.view.borrow_mut() {
            View::First { below, settings, layer, reads } => {
                let found = Found::among(settings, path);
                let is_own = layer.assignments.iter().any(|assignment| assignment.name == path);
                let is_inherited = !is_own && Found::among(below, path) == found;
                reads.push(Read { path: path.to_owned(), found: found.clone(), is_inherited });
                found
            }
            View::Again(reads) => reads.find(|read| read.path == path).map_or_else(
                || Found::Nothing { refusal: format!("the mod did not read `{path}` when it first loaded") },
                |read| read.found,
            ),
        }
    }

    /// Edits the mod's layer, unless the settings would then be invalid.
    pub(super) fn change(&self, edit: impl FnOnce(&mut ModLayer, &Settings) -> Result) -> Result {
        let View::First { below, settings, layer, .. } = &mut *self.view.borrow_mut() else { return Ok(()) };
        let (mut edited, mut layers) = (layer.clone(), below.layers().clone());
        edit(&mut edited, settings)?;
        layers.mods.push(edited.clone());
        (**settings, *layer) = (below.with_layers(layers)?, edited);
        Ok(())
    }
}

/// A mod that has loaded and is not yet in force.
pub(crate) struct Loaded {
    pub vm: Vm,
    pub layer: ModLayer,
    pub witness: Witness,
    /// Its store, as loading left it.
    pub store: Datum,
}

impl Vm {
    /// Loads a mod into a fresh state, over the settings `below` it. The universe is not touched.
    pub fn load(
        snapshot: &Snapshot,
        source: Arc<ModSource>,
        store: Arc<Datum>,
        below: Settings,
    ) -> Result<Loaded> {
        let layer = ModLayer { name: source.name.clone(), ..ModLayer::default() };
        let mut vm = Self::new(snapshot.registry(), source).map_err(Error::new)?;
        let view = View::First {
            settings: Box::new(below.clone()),
            below: Box::new(below),
            layer,
            reads: Vec::new(),
        };
        let Some((View::First { layer, reads, .. }, left)) = vm.run_files(snapshot, &store, view) else {
            return Err(Error::new(vm.failure().unwrap_or_default()));
        };
        // What it printed is sent at the next boundary.
        vm.has_run.set(true);
        let has_looks = vm.hooks.rules.iter().any(|rule| rules::is_look(&rule.name));
        Ok(Loaded { vm, layer, witness: Witness { store, reads, has_looks }, store: left })
    }

    /// Rebuilds a mod as it stands in a snapshot, if it runs there. Should that fail, as it may with
    /// other plugins, the state holds the failure.
    pub fn revive(snapshot: &Snapshot, entry: &ModEntry) -> Option<Self> {
        let source = entry.running_source()?.clone();
        let mut vm =
            Self::new(snapshot.registry(), source).expect("the prelude ran when the mod first loaded");
        vm.run_files(snapshot, &entry.witness.store, View::Again(entry.witness.reads.clone().into_iter()));
        vm.take_printed();
        vm.attempt(None, || snapshot.read::<Stores>().of(&entry.name).fill(&vm.lua, &vm.store, false));
        Some(vm)
    }

    fn run_files(&mut self, snapshot: &Snapshot, store: &Datum, view: View) -> Option<(View, Datum)> {
        let source = self.source.clone();
        let loading = Loading {
            hooks: RefCell::default(),
            modules: RefCell::new([(source.main.clone(), None)].into()),
            after: LazyCell::new(Box::new(move || source.after())),
            view: view.into(),
        };
        let main = self.start(store)?;
        self.enter(Access::Load(snapshot, &loading), &main, |_| main.call::<()>(()))?;
        self.hooks = loading.hooks.take();
        // Settling first parts the store from any table that sealing is about to freeze.
        let store = self.settle()?;
        let needs = self.attempt(None, || seal::seal(self))?;
        self.hooks.rules.iter_mut().zip(needs).for_each(|(rule, needs)| rule.needs = needs);
        self.renew();
        Some((loading.view.into_inner(), store))
    }

    fn start(&self, store: &Datum) -> Option<mlua::Function> {
        self.attempt(None, || {
            store.fill(&self.lua, &self.store, false)?;
            self.compile(&self.source.main)
        })
    }

    /// Runs a console line in a fresh state, and prints its values there.
    pub fn run_line(world: &World, line: &str, store: &Datum) -> Result<Self> {
        let expression = format!("return {line}");
        let text = if Outline::of(&expression).is_ok() { expression } else { line.to_owned() };
        let name = console::NAME.to_owned();
        let files = [(name.clone(), text)].into();
        let source = ModSource { main: name.clone(), name, folder: String::new(), files };
        let vm = Self::new(world.registry(), Arc::new(source)).map_err(Error::new)?;
        if let Some(main) = vm.start(store) {
            let access = Access::Act(world);
            vm.enter(access, &main, |_| match main.call::<MultiValue>(())? {
                values if values.is_empty() => Ok(()),
                values => api::print(frame::Frame { vm: &vm, access }, values),
            });
        }
        Ok(vm)
    }
}

//! The state of a mod's load while it is in progress.

use crate::declarations::Declared;
use crate::hooks::{Force, Hooks};
use crate::limits;
use crate::load_record::{Found, LoadRecord, Read};
use mlua::{Lua, Value};
use nullwell_core::settings::{ModLayer, Settings};
use nullwell_core::{Error, Result, Snapshot, ensure, unknown};
use nullwell_model::Species;
use nullwell_sandbox::{ModSource, calling_line};
use std::cell::{Cell, LazyCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Where a loading mod's settings come from.
enum View {
    /// A first load: the layers below the mod, and those layers with its own on top.
    First { below: Box<Settings>, settings: Box<Settings>, layer: ModLayer, reads: Vec<Read> },
    /// A rebuild: what the mod read the first time. Its layer is in force already.
    Again(std::vec::IntoIter<Read>),
}

pub(crate) struct Loading {
    /// What each required file returned, or `None` while it runs.
    pub modules: RefCell<BTreeMap<String, Option<Value>>>,
    pub after: LazyCell<Vec<String>, Box<dyn FnOnce() -> Vec<String>>>,
    pub declared: RefCell<Declared>,
    /// Each species that the mod has named, with the location of the first mention.
    wanted_species: RefCell<BTreeMap<String, String>>,
    hooks: RefCell<Hooks>,
    hook_count: Cell<usize>,
    view: RefCell<View>,
}

impl Loading {
    pub fn first(source: &Arc<ModSource>, below: Settings) -> Self {
        let layer = ModLayer { name: source.name.clone(), ..ModLayer::default() };
        Self::new(
            source,
            View::First { settings: below.clone().into(), below: below.into(), layer, reads: Vec::new() },
        )
    }

    pub fn again(source: &Arc<ModSource>, load_record: &LoadRecord) -> Self {
        Self::new(source, View::Again(load_record.reads.clone().into_iter()))
    }

    fn new(source: &Arc<ModSource>, view: View) -> Self {
        let source = source.clone();
        Self {
            modules: RefCell::new([(source.main.clone(), None)].into()),
            after: LazyCell::new(Box::new(move || source.after())),
            declared: RefCell::default(),
            wanted_species: RefCell::default(),
            hooks: RefCell::default(),
            hook_count: Cell::default(),
            view: view.into(),
        }
    }

    pub fn add_hook(&self, add: impl FnOnce(&mut Hooks)) -> Result {
        self.hook_count.update(|count| count + 1);
        let refusal = format!("a mod may have at most {} handlers and rules", limits::HOOKS);
        ensure(self.hook_count.get() <= limits::HOOKS, &refusal).map(|()| add(&mut self.hooks.borrow_mut()))
    }

    pub fn add_force(&self, name: String, force: Force) -> Result {
        let forces = &mut self.hooks.borrow_mut().forces;
        let has_room = forces.len() < limits::FORCES || forces.contains_key(&name);
        ensure(has_room, &format!("a mod may have at most {} forces", limits::FORCES))?;
        forces.insert(name, force);
        Ok(())
    }

    /// Records a name to [check](Self::check_species) once the mod has loaded. Refusing it here would make the load
    /// depend on other mods, which may be gone when this one is rebuilt.
    pub fn want_species(&self, lua: &Lua, name: &str, what: &str) {
        let mut wanted = self.wanted_species.borrow_mut();
        if wanted.len() <= Species::LIMIT {
            let (path, line) = calling_line(lua).unwrap_or_default();
            wanted.entry(name.to_owned()).or_insert_with(|| format!("{path}:{line}: {what}"));
        }
    }

    pub fn check_species(&self, snapshot: &Snapshot, path: &str) -> Result {
        let known = [Species::declared(snapshot), self.declared.borrow().species.clone()].concat();
        let names =
            || known.iter().map(|species| species.name.as_str()).chain([Species::GAS, Species::STARS]);
        let is_too_many = names().collect::<BTreeSet<_>>().len() > Species::MAX_ADDED + 2;
        if is_too_many && !self.declared.borrow().species.is_empty() {
            return Err(
                Error(format!("all mods together may have at most {} species", Species::MAX_ADDED)).at(path)
            );
        }
        match self.wanted_species.borrow().iter().find(|(wanted, _)| names().all(|name| name != *wanted)) {
            Some((wanted, place)) => Err(unknown("species", wanted, names()).at(place)),
            None => Ok(()),
        }
    }

    pub fn take_hooks(&self) -> Hooks {
        self.hooks.take()
    }

    /// The mod's layer and what it read, if this was its first load.
    pub fn finish(self) -> (ModLayer, Vec<Read>) {
        match self.view.into_inner() {
            View::First { layer, reads, .. } => (layer, reads),
            View::Again(_) => Default::default(),
        }
    }

    pub fn look_up(&self, path: &str) -> Found {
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
    pub fn change(&self, edit: impl FnOnce(&mut ModLayer, &Settings) -> Result) -> Result {
        let View::First { below, settings, layer, .. } = &mut *self.view.borrow_mut() else { return Ok(()) };
        let mut edited = layer.clone();
        let mut layers = below.layers().clone();
        edit(&mut edited, settings)?;
        layers.mods.push(edited.clone());
        (**settings, *layer) = (below.with_layers(layers)?, edited);
        Ok(())
    }
}

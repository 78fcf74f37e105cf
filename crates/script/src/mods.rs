//! The saved state of mods, from which their Lua states are rebuilt.

use crate::load_record::LoadRecord;
use nullwell_core::{State, Value};
use nullwell_sandbox::{Datum, ModSource};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Whether a mod runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModStatus {
    /// It runs.
    On,
    /// The player switched it off.
    Off,
    /// It failed, and is set aside until it is saved or switched on.
    Failed,
}

/// One mod of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ModEntry {
    /// Its name.
    pub name: String,
    /// Whether it runs.
    pub status: ModStatus,
    /// Why it was set aside or, if it runs, why its newest version was refused.
    pub problem: Option<String>,
    /// Its last good version, if it has had one.
    pub source: Option<Arc<ModSource>>,
    pub(crate) after: Vec<String>,
    /// What the mod saw when it last loaded.
    #[serde(rename = "witness")]
    pub(crate) load_record: Arc<LoadRecord>,
}

impl ModEntry {
    /// Its files, if it is on.
    pub fn running_source(&self) -> Option<&Arc<ModSource>> {
        self.source.as_ref().filter(|_| self.status == ModStatus::On)
    }
}

/// The mods of a run, in load order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mods(pub(crate) Vec<ModEntry>);

impl State for Mods {
    const NAME: &'static str = "mods";
    const HASHED: bool = false;
}

impl Mods {
    /// Each mod, in load order.
    pub fn iter(&self) -> impl Iterator<Item = &ModEntry> {
        self.0.iter()
    }

    /// The entry with this name, which is added if there is none. A new entry keeps its place in the order from now on.
    pub(crate) fn entry(&mut self, name: &str) -> &mut ModEntry {
        let index = self.0.iter().position(|entry| entry.name == name).unwrap_or_else(|| {
            self.0.push(ModEntry {
                name: name.to_owned(),
                status: ModStatus::Failed,
                problem: None,
                source: None,
                after: Vec::new(),
                load_record: Arc::default(),
            });
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}

/// Each mod's `store`, unless it is empty. A store outlasts its mod, which may come back.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stores(BTreeMap<String, Arc<Datum>>);

impl State for Stores {
    const NAME: &'static str = "mod_stores";
}

impl Stores {
    /// One mod's store, as JSON.
    pub fn to_json(&self, name: &str) -> Value {
        self.of(name).to_json()
    }

    pub(crate) fn of(&self, name: &str) -> Arc<Datum> {
        self.0.get(name).cloned().unwrap_or_default()
    }

    pub(crate) fn keep(&mut self, name: &str, store: Datum) {
        if store == Datum::default() {
            self.0.remove(name);
        } else {
            self.0.insert(name.to_owned(), Arc::new(store));
        }
    }
}

/// How many wells mods have added.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct WellsAdded(pub u64);

impl State for WellsAdded {
    const NAME: &'static str = "wells_added_by_mods";
    const HASHED: bool = false;
}

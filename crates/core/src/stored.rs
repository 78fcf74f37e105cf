//! A snapshot as plain data, for saves.

use crate::settings::{Layers, Ranges, Recorded};
use crate::{Result, Snapshot};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The revision of the simulation. It is raised whenever the same seed and log would give other bits,
/// and a saved history is replayed only under the revision that first ran it.
pub const REVISION: u32 = 5;

/// One piece of state, encoded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredState {
    /// The state's name.
    pub name: String,
    /// The plugin that it belongs to.
    pub plugin: String,
    /// The version of its layout.
    pub version: u32,
    /// Its postcard encoding. A save keeps this apart from the rest, which is text.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

/// The whole contents of a [`Snapshot`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stored {
    /// The [revision](REVISION) that it ran under.
    pub revision: u32,
    /// The seed.
    pub seed: u64,
    /// The universe's own level.
    pub level: u32,
    /// The step.
    pub step: u64,
    /// The plugins that it ran with.
    pub plugins: Vec<String>,
    /// Where its settings come from.
    pub settings: Layers,
    /// Every setting that it had.
    pub resolved: BTreeMap<String, Recorded>,
    /// How many random streams each name has opened in this step.
    pub streams: BTreeMap<String, u64>,
    /// Its state.
    pub states: Vec<StoredState>,
}

impl Snapshot {
    /// The snapshot as plain data.
    pub fn store(&self) -> Stored {
        let states = self.registry.states.iter().zip(&self.states).map(|(slot, state)| StoredState {
            name: slot.name.to_owned(),
            plugin: slot.owner.to_owned(),
            version: slot.version,
            bytes: state.borrow().encode(),
        });
        Stored {
            revision: REVISION,
            seed: self.seed,
            level: self.level().own,
            step: self.step,
            plugins: self.registry.plugins.iter().map(ToString::to_string).collect(),
            settings: self.all_settings().layers().clone(),
            resolved: self.all_settings().record(),
            streams: self.streams.borrow().clone(),
            states: states.chain(self.dormant.iter().cloned()).collect(),
        }
    }

    /// About how many bytes its state takes.
    pub fn memory(&self) -> usize {
        self.states.iter().map(|state| state.borrow().memory()).sum()
    }

    /// How the rules that `stored` ran under differ from these, if at all. The text is worded to follow "saved".
    pub fn rules_differ_from(&self, stored: &Stored) -> Option<String> {
        let plugins = &self.registry.plugins;
        let absent = stored.plugins.iter().find(|plugin| !plugins.contains(&plugin.as_str()));
        let added = plugins.iter().find(|plugin| !stored.plugins.iter().any(|known| known == *plugin));
        let changed = self.registry.states.iter().find(|slot| {
            !stored.states.iter().any(|state| state.name == slot.name && state.version == slot.version)
        });
        if stored.revision != REVISION {
            Some(format!("under revision {} of the rules, and this is revision {REVISION}", stored.revision))
        } else if let Some(plugin) = absent {
            Some(format!("with the plugin `{plugin}`, which is not here; its data is kept"))
        } else if let Some(plugin) = added {
            Some(format!("without the plugin `{plugin}`"))
        } else if stored.plugins != *plugins {
            Some("with its plugins in another order".into())
        } else {
            changed.map(|slot| format!("with another version of the plugin `{}`", slot.owner))
        }
    }

    /// Loads `stored` into this snapshot, whose universe must not have begun. State whose plugin is absent is kept, to
    /// be stored again. Settings may have any value in the `released` ranges.
    pub fn filled_with(mut self, stored: Stored, released: &Ranges) -> Result<Self> {
        let is_same = (stored.seed, stored.level) == (self.seed, self.level().own);
        crate::ensure(is_same, "it is of another seed or level")?;
        crate::ensure(stored.step <= u32::MAX.into(), "its step is past the end of any life")?;
        crate::ensure_countable(stored.streams.values().copied())?;
        self.step = stored.step;
        self.streams.replace(stored.streams);
        self.settings.replace(Arc::new(self.all_settings().loaded(
            stored.settings,
            stored.resolved,
            released,
        )?));
        let label = |name: &str| format!("its state `{name}`");
        let mut dormant = Vec::new();
        for state in stored.states {
            match self.registry.states.iter().zip(&self.states).find(|(slot, _)| slot.name == state.name) {
                Some((slot, cell)) => {
                    let decoded = (slot.decode)(state.version, &state.bytes);
                    cell.replace(decoded.map_err(|error| error.at(label(slot.name)))?);
                }
                None => dormant.push(state),
            }
        }
        self.dormant = Arc::new(dormant);
        for (slot, state) in self.registry.states.iter().zip(&self.states) {
            state.borrow().check(&self).map_err(|error| error.at(label(slot.name)))?;
        }
        Ok(self)
    }

    /// Gives this snapshot the defaults of a loaded one. No command may have been applied to this one yet.
    pub fn with_defaults_of(self, loaded: &Self) -> Result<Self> {
        self.settings.replace(Arc::new(self.all_settings().over(loaded.all_settings().baseline().clone())?));
        Ok(self)
    }

    /// Like [`with_defaults_of`](Self::with_defaults_of), but keeps the current defaults. It takes only what the loaded
    /// snapshot's mods need to run, such as retired settings and older ranges.
    pub fn with_legacy_settings_of(self, loaded: &Self) -> Result<Self> {
        let mut baseline = loaded.all_settings().baseline().clone();
        baseline.defaults = None;
        self.settings.replace(Arc::new(self.all_settings().over(baseline)?));
        Ok(self)
    }
}

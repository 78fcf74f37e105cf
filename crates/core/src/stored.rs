//! A snapshot as plain data, for saves.

use crate::settings::Layers;
use crate::{Result, Snapshot};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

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

/// All that a [`Snapshot`] holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stored {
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
            seed: self.seed,
            level: self.level().own,
            step: self.step,
            plugins: self.registry.plugins.iter().map(ToString::to_string).collect(),
            settings: self.all_settings().layers().clone(),
            streams: self.streams.borrow().clone(),
            states: states.chain(self.dormant.iter().cloned()).collect(),
        }
    }

    /// This snapshot, of a universe with the stored seed and level that has not begun, filled with
    /// what was stored. State whose plugin is absent is kept, to be stored again.
    pub fn filled_with(mut self, stored: Stored) -> Result<Self> {
        crate::ensure(stored.step <= u32::MAX.into(), "its step is past the end of any life")?;
        self.step = stored.step;
        self.streams.replace(stored.streams);
        self.settings.replace(Arc::new(self.all_settings().with_layers(stored.settings)?));
        let within = |name: &str| format!("its state `{name}`");
        let mut dormant = Vec::new();
        for state in stored.states {
            match self.registry.states.iter().zip(&self.states).find(|(slot, _)| slot.name == state.name) {
                Some((slot, cell)) => {
                    _ = cell.replace(
                        (slot.decode)(state.version, &state.bytes)
                            .map_err(|error| error.at(within(slot.name)))?,
                    )
                }
                None => dormant.push(state),
            }
        }
        self.dormant = Arc::new(dormant);
        for (slot, state) in self.registry.states.iter().zip(&self.states) {
            state.borrow().check(&self).map_err(|error| error.at(within(slot.name)))?;
        }
        Ok(self)
    }
}

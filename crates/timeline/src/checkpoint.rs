use nullwell_core::{Error, Result, Snapshot};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The digests of a universe's state just after a step, before any command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The step.
    pub step: u64,
    /// A digest for each piece of state, by name.
    pub digests: BTreeMap<String, u64>,
}

impl Checkpoint {
    /// Steps between checkpoints.
    pub const EVERY: u64 = 64;

    pub(crate) fn of(snapshot: &Snapshot) -> Self {
        let digests = snapshot.digests().into_iter().map(|(name, digest)| (name.to_owned(), digest));
        Self { step: snapshot.step(), digests: digests.collect() }
    }

    /// Fails if the snapshot's digests differ from this checkpoint's, and names the plugins that differ.
    pub(crate) fn verify(&self, snapshot: &Snapshot) -> Result {
        let now = snapshot.digests();
        let differing = self.digests.iter().filter(|(name, digest)| now.get(name.as_str()) != Some(digest));
        let named = differing.map(|(name, _)| match snapshot.registry().owner_of(name) {
            Some(plugin) => format!("plugin `{plugin}` (state `{name}`)"),
            None => format!("the absent plugin of state `{name}`"),
        });
        match named.collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => Ok(()),
            names => Err(Error(format!(
                "the replay first differs at the checkpoint of step {}, in {names}",
                self.step
            ))),
        }
    }
}

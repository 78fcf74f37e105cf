use nullwell_core::{Error, Logged, Result, Snapshot};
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

    /// Refuses a universe that is not the one it was taken of, and names the plugins that differ.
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

/// An event that is worth showing on a timeline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// When it happened.
    pub step: u64,
    /// The event's name.
    pub event: String,
}

/// One history of a universe, from its seed to the furthest step that it has reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    /// Its commands, in order.
    pub log: Vec<Logged>,
    /// The furthest step.
    pub end: u64,
    /// The step at which it was left for another, if it has been.
    pub left_at: Option<u64>,
    /// Its checkpoints, in order.
    pub checkpoints: Vec<Checkpoint>,
    /// Its marks, in order.
    pub marks: Vec<Mark>,
}

impl Branch {
    /// The last step, and the number of commands, up to which this is the same history as another.
    pub(crate) fn shared_with(&self, other: &Self) -> (u64, usize) {
        let commands = self.log.iter().zip(&other.log).take_while(|(a, b)| a == b).count();
        let partings = [self, other].into_iter().filter_map(|branch| branch.log.get(commands));
        (partings.fold(self.end, |step, logged| step.min(logged.step)), commands)
    }

    /// Forgets all that comes after a step and so many commands.
    pub fn cut(&mut self, step: u64, commands: usize) {
        self.end = step;
        self.log.truncate(commands);
        self.checkpoints.retain(|checkpoint| checkpoint.step <= step);
        self.marks.retain(|mark| mark.step <= step);
    }
}

//! Timelines as plain data.

use crate::{Branch, Moment};
use nullwell_core::{Snapshot, Stored, Value};
use serde::{Deserialize, Serialize};

/// One universe with its history. Its states are snapshots, which are quick to take, until they are
/// [encoded](Saved::encode).
#[derive(Clone, Serialize, Deserialize)]
pub struct Saved<S = Stored> {
    /// Every moment whose whole state is saved. The first is the present.
    pub moments: Vec<Moment<S>>,
    /// The current branch.
    pub branch: Branch<usize>,
    /// The futures that were left.
    pub kept: Vec<Branch<usize>>,
}

impl<S> Saved<S> {
    /// The present.
    pub fn state(&self) -> &S {
        &self.moments[0].state
    }
}

impl Saved<Snapshot> {
    /// Encodes the states, ready to [write](crate::write). This is the slow part, and any thread may do it.
    pub fn encode(self) -> Saved {
        let encode = |Moment::<Snapshot> { state, commands }| Moment { state: state.store(), commands };
        Saved {
            moments: self.moments.into_iter().map(encode).collect(),
            branch: self.branch,
            kept: self.kept,
        }
    }
}

/// The contents of a save file.
#[derive(Clone, Serialize, Deserialize)]
pub struct Save {
    /// Its universes. There is at least one.
    pub universes: Vec<Saved>,
    /// The writer's notes on the universes, such as how they are related. Format 1 has none: there each universe is the
    /// child of the one before.
    pub notes: Value,
}

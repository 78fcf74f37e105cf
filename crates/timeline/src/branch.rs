use crate::Checkpoint;
use nullwell_core::{Logged, Result, Snapshot};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::rc::Rc;

/// A universe's whole state at one point of a branch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Moment<S = Snapshot> {
    /// The state.
    pub state: S,
    /// How many of the branch's commands have been applied to the state.
    pub commands: usize,
}

impl Moment {
    pub(crate) fn step(&self) -> u64 {
        self.state.step()
    }

    /// Whether this moment is at or before `step`, with at most `commands` commands applied.
    pub(crate) fn is_within(&self, step: u64, commands: usize) -> bool {
        self.step() <= step && self.commands <= commands
    }
}

/// Where a branch's exact history starts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Root<M> {
    /// At the seed.
    #[default]
    Seed,
    /// At this moment. Earlier steps were simulated under other rules.
    Moment(M),
    /// Nowhere: the whole branch was simulated under other rules, and only its log is left.
    Lost,
}

/// An event that is worth showing on a timeline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventMark {
    /// When it happened.
    pub step: u64,
    /// The event's name.
    pub event: String,
}

/// One history of a universe, from its seed to the furthest step that it has reached.
///
/// `M` is how the branch refers to a moment: by `Rc` in memory, and by index in a save.
#[derive(Clone, Serialize, Deserialize)]
pub struct Branch<M = Rc<Moment>> {
    /// Its commands, in order.
    pub log: Vec<Logged>,
    /// The furthest step.
    pub end: u64,
    /// The step at which it was left for another, if it has been.
    pub left_at: Option<u64>,
    /// Its checkpoints, in order.
    pub checkpoints: Vec<Checkpoint>,
    /// Its marks, in order.
    pub marks: Vec<EventMark>,
    /// Where its exact history starts.
    pub root: Root<M>,
    /// Its last moment, which is stored once the present has moved away from it.
    pub last: Option<M>,
    /// The moments that came from a save, in order. They are kept, since a replay might not reproduce them.
    #[serde(skip, default = "Vec::new")]
    pub(crate) loaded: Vec<M>,
    /// The steps of the save's checkpoints and moments that no replay on this machine has been checked against yet.
    #[serde(skip)]
    pub(crate) unchecked: BTreeSet<u64>,
}

impl<M> Default for Branch<M> {
    fn default() -> Self {
        Self {
            log: Vec::new(),
            end: 0,
            left_at: None,
            checkpoints: Vec::new(),
            marks: Vec::new(),
            root: Root::Seed,
            last: None,
            loaded: Vec::new(),
            unchecked: BTreeSet::new(),
        }
    }
}

impl<M> Branch<M> {
    /// The same history, with its root and its last moment converted to another representation.
    pub(crate) fn convert<N>(self, mut convert: impl FnMut(M) -> Result<N>) -> Result<Branch<N>> {
        let root = match self.root {
            Root::Seed => Root::Seed,
            Root::Moment(moment) => Root::Moment(convert(moment)?),
            Root::Lost => Root::Lost,
        };
        let last = self.last.map(convert).transpose()?;
        let Self { log, end, left_at, checkpoints, marks, .. } = self;
        Ok(Branch { log, end, left_at, checkpoints, marks, root, last, ..Branch::default() })
    }

    /// How many of its commands come no later than this step.
    pub(crate) fn commands_until(&self, step: u64) -> usize {
        self.log.partition_point(|logged| logged.step <= step)
    }
}

impl Branch {
    /// The earliest step that can be reached exactly, if any can.
    pub fn first_step(&self) -> Option<u64> {
        match &self.root {
            Root::Seed => Some(0),
            Root::Moment(root) => Some(root.step()),
            Root::Lost => None,
        }
    }

    /// The moments whose whole state the branch holds.
    pub(crate) fn moments(&self) -> impl Iterator<Item = &Rc<Moment>> {
        let root = if let Root::Moment(root) = &self.root { Some(root) } else { None };
        root.into_iter().chain(&self.loaded).chain(&self.last)
    }

    /// Marks everything that came from a save to be checked at its next replay.
    pub(crate) fn mark_unchecked(&mut self) {
        let first = self.first_step().unwrap_or(u64::MAX);
        let checkpoints =
            self.checkpoints.iter().map(|checkpoint| checkpoint.step).filter(|step| *step > first);
        let is_root = |moment| matches!(&self.root, Root::Moment(root) if Rc::ptr_eq(root, moment));
        let moments = self.loaded.iter().filter(|moment| !is_root(moment)).map(|moment| moment.step());
        self.unchecked = checkpoints.chain(moments).collect();
    }

    /// Makes the first loaded moment at or after `step` and `commands` the root, and gives up the past before it. With
    /// no such moment, only the log is left.
    pub(crate) fn drop_history_before(&mut self, step: u64, commands: usize) {
        self.loaded.retain(|moment| moment.step() >= step && moment.commands >= commands);
        let root = self.loaded.first().or(self.last.as_ref());
        let first = root.map_or(u64::MAX, |root| root.step());
        self.root = root.cloned().map_or(Root::Lost, Root::Moment);
        self.checkpoints.retain(|checkpoint| checkpoint.step > first);
        self.mark_unchecked();
    }

    /// The last step and number of commands up to which this branch is known to be the same history as `other`, or
    /// `None` if their roots differ.
    pub(crate) fn shared_with(&self, other: &Self) -> Option<(u64, usize)> {
        match (&self.root, &other.root) {
            (Root::Seed, Root::Seed) => {}
            (Root::Moment(own), Root::Moment(others)) if Rc::ptr_eq(own, others) => {}
            _ => return None,
        }
        let commands = self.log.iter().zip(&other.log).take_while(|(a, b)| a == b).count();
        let first_unshared = [self, other].into_iter().filter_map(|branch| branch.log.get(commands));
        Some((first_unshared.fold(self.end.min(other.end), |step, logged| step.min(logged.step)), commands))
    }

    /// Drops everything after `step` and the first `commands` commands.
    pub(crate) fn cut(&mut self, step: u64, commands: usize) {
        self.end = step;
        self.log.truncate(commands);
        self.checkpoints.retain(|checkpoint| checkpoint.step <= step);
        self.marks.retain(|mark| mark.step <= step);
        self.last = None;
        self.loaded.retain(|moment| moment.is_within(step, commands));
        self.unchecked.retain(|unchecked| *unchecked <= step);
    }
}

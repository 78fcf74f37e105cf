//! A simulation with its history. This file steps forward; the submodules seek, rerun, backfill and save.

mod backfill;
mod rerun;
mod saving;
mod seeking;

pub use rerun::Rerun;
pub use saving::Caveat;

use crate::keyframes::Keyframes;
use crate::{Branch, Checkpoint, EventMark, Moment};
use nullwell_core::{Envelope, Error, Overrun, Pass, Result, SharedQuery, Simulation, Snapshot};
use std::rc::Rc;

/// A simulation with its history. It can go to any step, and an edit in the past starts a branch.
pub struct Timeline {
    simulation: Simulation,
    /// The universe before its first command.
    origin: Moment,
    branch: Branch,
    kept: Vec<Branch>,
    keyframes: Keyframes,
    /// A copy that replays the past to check it and to make keyframes, and the step at which it stops.
    backfill: Option<(Box<Timeline>, u64)>,
    /// The position of the present when a nearby backfill last started.
    backfilled_from: Option<(u64, usize)>,
    marked: &'static [&'static str],
    events: Vec<(u64, Envelope)>,
}

impl Timeline {
    /// The memory that the window lets a timeline spend on keyframes.
    pub const BUDGET: usize = 800 << 20;

    /// The history of a simulation that has had no command yet. It marks the events named in `marked`,
    /// and keeps no keyframes until it [has a budget](Self::set_budget).
    pub fn new(simulation: Simulation, marked: &'static [&'static str]) -> Self {
        assert!(simulation.log().is_empty(), "a timeline starts before the first command");
        Self {
            origin: Moment { state: simulation.snapshot().clone(), commands: 0 },
            simulation,
            branch: Branch::default(),
            kept: Vec::new(),
            keyframes: Keyframes::default(),
            backfill: None,
            backfilled_from: None,
            marked,
            events: Vec::new(),
        }
    }

    /// An independent copy, which runs on `simulation`. That must have the same plugins.
    pub fn copy(&self, mut simulation: Simulation) -> Self {
        simulation.restore(self.snapshot().clone(), self.simulation.log().to_vec());
        Self {
            simulation,
            origin: self.origin.clone(),
            branch: self.branch.clone(),
            kept: self.kept.clone(),
            keyframes: self.keyframes.clone(),
            backfill: None,
            backfilled_from: None,
            marked: self.marked,
            events: Vec::new(),
        }
    }

    /// The universe's present state.
    pub fn snapshot(&self) -> &Snapshot {
        self.simulation.snapshot()
    }

    /// The simulation that it runs.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Answers a query that may apply rules, as [`Simulation::query`] does. The history is not touched.
    pub fn query<Q: SharedQuery>(&mut self, query: Q) -> Result<Q::Answer> {
        let (answer, events) = self.simulation.query(query);
        self.events.extend(events);
        answer
    }

    /// The current branch.
    pub fn branch(&self) -> &Branch {
        &self.branch
    }

    /// The futures that were left, oldest first.
    pub fn kept(&self) -> &[Branch] {
        &self.kept
    }

    /// Adds the branch of a [copy](Self::copy) as the last kept future, and returns its index. A branch with the same
    /// commands as this one is not kept.
    pub fn keep(&mut self, other: &Self) -> Option<usize> {
        self.kept = self.kept_with(other)?;
        Some(self.kept.len() - 1)
    }

    fn kept_with(&self, other: &Self) -> Option<Vec<Branch>> {
        let is_same_history =
            |branch: &Branch| branch.log == other.branch.log && branch.shared_with(&other.branch).is_some();
        let left_at = Some(self.branch.shared_with(&other.branch).map_or(0, |(step, _)| step));
        let older =
            self.kept.iter().filter(|kept| !is_same_history(kept) || kept.end > other.branch.end).cloned();
        (!is_same_history(&self.branch))
            .then(|| older.chain([Branch { left_at, ..other.branch_with_last() }]).collect())
    }

    /// The branch, with its last moment even if that is the present.
    fn branch_with_last(&self) -> Branch {
        let last = if self.is_at_end() { Some(self.shared_present()) } else { self.branch.last.clone() };
        Branch { last, ..self.branch.clone() }
    }

    /// Deletes a kept future.
    pub fn forget(&mut self, kept: usize) -> Result {
        self.require_kept(kept)?;
        self.kept.remove(kept);
        Ok(())
    }

    /// Sets the memory that keyframes may take. With less they are further apart.
    pub fn set_budget(&mut self, bytes: usize) {
        self.keyframes.set_budget(bytes, self.snapshot().step());
        self.backfill = None;
    }

    /// The memory that keyframes take now.
    pub fn keyframe_bytes(&self) -> usize {
        self.keyframes.bytes()
    }

    /// The events of the steps and edits since this was last called. Those of seeking are left out.
    pub fn take_events(&mut self) -> Vec<(u64, Envelope)> {
        std::mem::take(&mut self.events)
    }

    /// Lets `edit` apply commands. If there is a future, it is kept and a new branch starts.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Simulation) -> T) -> T {
        let commands = self.simulation.log().len();
        let output = edit(&mut self.simulation);
        if self.simulation.log().len() > commands {
            self.leave_future(self.snapshot().step(), commands);
            self.branch.log.extend_from_slice(&self.simulation.log()[commands..]);
            self.collect_events(true);
        }
        output
    }

    /// Takes a step. The old future's commands are not repeated: where it had one, a new branch starts.
    ///
    /// A new branch also starts if the step differs from a loaded past. The returned error then says how.
    ///
    /// If a mod takes too long, it is set aside and no step is taken, so that one call never waits twice.
    pub fn step(&mut self) -> Option<Error> {
        self.edit(Simulation::begin);
        let is_new = match self.advance() {
            Ok(is_new) => is_new,
            Err(overrun) => return self.edit(|simulation| simulation.recover(overrun)).err(),
        };
        let difference = self.check_step().err().map(|difference| self.fork_from_loaded(difference));
        self.collect_events(is_new || difference.is_some());
        let (step, commands) = self.position();
        if self.branch.commands_until(step) > commands {
            self.leave_future(step, commands);
        }
        self.branch.unchecked.remove(&step);
        difference
    }

    /// Keeps the future, if there is one, and makes the present the end of this branch.
    pub fn start_branch(&mut self) {
        let (step, commands) = self.position();
        self.leave_future(step, commands);
    }

    /// The step, and the number of commands that led to it.
    fn position(&self) -> (u64, usize) {
        (self.snapshot().step(), self.simulation.log().len())
    }

    fn is_at_end(&self) -> bool {
        self.position() == (self.branch.end, self.branch.log.len())
    }

    fn present(&self) -> Moment {
        Moment { state: self.snapshot().clone(), commands: self.simulation.log().len() }
    }

    /// The present moment, shared with the branch if that holds it already, so that a save stores it only once.
    fn shared_present(&self) -> Rc<Moment> {
        let held = self.branch.moments().find(|moment| (moment.step(), moment.commands) == self.position());
        held.cloned().unwrap_or_else(|| Rc::new(self.present()))
    }

    /// Stores the present as the branch's last moment, if it is at the end. Call this before the present moves.
    fn hold_last(&mut self) {
        if self.is_at_end() && self.branch.last.is_none() {
            self.branch.last = Some(self.shared_present());
        }
    }

    fn require_kept(&self, kept: usize) -> Result<&Branch> {
        self.kept.get(kept).ok_or_else(|| Error::new("there is no such future"))
    }

    /// Takes and records a step. Returns whether the step extended the branch.
    fn advance(&mut self) -> Result<bool, Overrun> {
        if self.is_at_end() {
            // Drop the snapshot first, or the step would copy all the state that it writes.
            self.branch.last = None;
        }
        let is_new = self.snapshot().step() >= self.branch.end;
        self.simulation.try_step(if is_new { Pass::First } else { Pass::Repeat })?;
        let snapshot = self.simulation.snapshot();
        self.keyframes.offer(snapshot, self.simulation.log().len());
        if is_new {
            self.branch.end = snapshot.step();
            let is_due = snapshot.step().is_multiple_of(Checkpoint::EVERY);
            self.branch.checkpoints.extend(is_due.then(|| Checkpoint::of(snapshot)));
        }
        Ok(is_new)
    }

    fn leave_future(&mut self, step: u64, commands: usize) {
        if self.branch.end > step || self.branch.log.len() > commands {
            self.kept.push(Branch { left_at: Some(step), ..self.branch.clone() });
        }
        self.branch.cut(step, commands);
        self.keyframes.retain(|moment| moment.is_within(step, commands));
    }

    fn collect_events(&mut self, are_new: bool) {
        for (step, event) in self.simulation.take_events() {
            let mark = EventMark { step, event: event.name().to_owned() };
            if are_new && self.marked.contains(&event.name()) && self.branch.marks.last() != Some(&mark) {
                self.branch.marks.push(mark);
            }
            self.events.push((step, event));
        }
    }
}

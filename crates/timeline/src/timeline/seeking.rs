//! Going to another step or another future, and checking a loaded past against its checkpoints on the way.

use super::Timeline;
use crate::{Branch, Checkpoint, Moment, Root};
use nullwell_core::{Error, Overrun, Pass, Result, Simulation};

/// How a replay differs from the saved past.
pub(super) struct Difference {
    cause: Error,
    /// The fewest commands, at the present step, after which the saved past differs.
    pub commands: usize,
}

impl Difference {
    pub fn explained(self) -> Error {
        self.cause.at("the saved past cannot be run again here")
    }
}

/// Why a replay has stopped.
pub(super) enum Halt {
    Differs(Difference),
    /// A mod is too slow on this machine. That does not mean that the past differs.
    Overrun(Error),
}

impl From<Difference> for Halt {
    fn from(difference: Difference) -> Self {
        Self::Differs(difference)
    }
}

impl From<Overrun> for Halt {
    fn from(overrun: Overrun) -> Self {
        Self::Overrun(overrun.error.at("the past cannot be run again here"))
    }
}

impl Halt {
    fn cause(self) -> Error {
        let (Self::Differs(Difference { cause, .. }) | Self::Overrun(cause)) = self;
        cause
    }
}

impl Timeline {
    /// Goes to a step of this branch, after its commands. Past the branch's end, this simulates new steps.
    pub fn seek(&mut self, step: u64) -> Result {
        while !self.advance_seek(step)? {}
        Ok(())
    }

    /// Takes at most one step of a seek to `step`, and returns whether it has arrived.
    ///
    /// A step of a loaded past counts as reached only once the next checkpoint has been verified. If the replay
    /// differs, the timeline goes to the next moment whose state was saved, and the error says why.
    pub fn advance_seek(&mut self, step: u64) -> Result<bool> {
        if let Some(first) = self.branch.first_step().filter(|first| step < *first) {
            return Err(Error(format!("the past before step {first} ran under other rules")));
        }
        let now = self.snapshot().step();
        let goal = self.goal_for(step);
        let start = self.moment_before(step);
        if now < start.step() || now > step && now >= goal {
            self.go_to(start.clone());
        } else if now < goal && self.simulation.log().len() == self.branch.commands_until(now) {
            if now == step {
                self.keyframes.bookmark = Some(self.present());
            }
            self.replay_step().map_err(|halt| self.return_to_loaded(halt))?;
        }
        self.repeat_commands().map_err(|halt| self.return_to_loaded(halt))?;
        Ok(self.snapshot().step() == step && self.goal_for(step) == step)
    }

    /// Swaps this branch for a kept one, and goes to its latest stored moment. That is its last moment, unless it comes
    /// from a save in format 1, which did not hold that. [Seek](Self::seek) from there.
    pub fn switch_to(&mut self, kept: usize) -> Result {
        if matches!(self.require_kept(kept)?.root, Root::Lost) {
            return Err(Error::new("that future ran under other rules, and only its log is left"));
        }
        self.hold_last();
        self.branch.left_at = Some(self.snapshot().step());
        std::mem::swap(&mut self.branch, &mut self.kept[kept]);
        self.branch.left_at = None;

        // Past a moment that has not been checked, the same log may have led to another state.
        let left = &self.kept[kept];
        let first_unchecked =
            [&self.branch, left].into_iter().filter_map(|branch| branch.unchecked.first()).min();
        let shared = self.branch.shared_with(left);
        self.keyframes.retain(|moment| {
            shared.is_some_and(|(step, commands)| moment.is_within(step, commands))
                && first_unchecked.is_none_or(|first_unchecked| moment.step() < *first_unchecked)
        });
        self.backfill = None;
        self.restore(self.moment_before(self.branch.end).clone());
        self.repeat_commands().map_err(|halt| self.return_to_loaded(halt))
    }

    /// Replays this branch from its root up to the present, checking it all the way. After an error the timeline is at
    /// the step where the replay first differed.
    pub fn replay(&mut self, mut progress: impl FnMut(u64)) -> Result {
        let goal = self.snapshot().step();
        self.go_to_root().map_err(Halt::cause)?;
        while self.snapshot().step() < goal {
            self.replay_step().map_err(Halt::cause)?;
            progress(self.snapshot().step());
        }
        Ok(())
    }

    pub(super) fn go_to_root(&mut self) -> Result<(), Halt> {
        let root = if let Root::Moment(root) = &self.branch.root { root } else { &self.origin };
        self.go_to_and_repeat(root.clone())
    }

    /// Goes to a moment, and applies the remaining commands of its step.
    pub(super) fn go_to_and_repeat(&mut self, moment: Moment) -> Result<(), Halt> {
        self.go_to(moment);
        self.repeat_commands()?;
        self.branch.unchecked.remove(&self.snapshot().step());
        Ok(())
    }

    pub(super) fn replay_step(&mut self) -> Result<(), Halt> {
        self.advance()?;
        self.check_step()?;
        self.repeat_commands()?;
        self.branch.unchecked.remove(&self.snapshot().step());
        Ok(())
    }

    /// How far a seek must go to verify `step`.
    fn goal_for(&self, step: u64) -> u64 {
        if self.branch.moments().any(|moment| moment.step() == step) {
            return step;
        }
        self.branch
            .unchecked
            .range(step..step.saturating_add(Checkpoint::EVERY))
            .next()
            .copied()
            .unwrap_or(step)
    }

    /// The latest stored moment at or before `step`.
    pub(super) fn moment_before(&self, step: u64) -> &Moment {
        let moments = self.keyframes.iter().chain(self.branch.moments().map(|moment| &**moment));
        let earlier = moments.filter(|moment| moment.step() <= step);
        earlier.max_by_key(|moment| (moment.step(), moment.commands)).unwrap_or(&self.origin)
    }

    fn go_to(&mut self, moment: Moment) {
        self.hold_last();
        self.restore(moment);
    }

    pub(super) fn restore(&mut self, Moment { state, commands }: Moment) {
        self.simulation.restore(state, self.branch.log[..commands].to_vec());
    }

    /// Applies what the branch has logged for this step.
    fn repeat_commands(&mut self) -> Result<(), Halt> {
        let (step, done) = self.position();
        for commands in done + 1..=self.branch.commands_until(step) {
            let command = self.branch.log[commands - 1].order.clone();
            let place = format!("the command `{}` of step {step} cannot be repeated", command.command);
            let applied = self.simulation.try_apply(command, Pass::Repeat)?;
            applied.map_err(|error| Difference { cause: error.at(place), commands })?;
            self.check_moment()?;
        }
        self.simulation.take_events();
        Ok(())
    }

    /// Checks the step just taken against the save's record of it, unless that has been done.
    pub(super) fn check_step(&self) -> Result<(), Difference> {
        let step = self.snapshot().step();
        if !self.branch.unchecked.contains(&step) {
            return Ok(());
        }
        let checkpoint = self.branch.checkpoints.iter().find(|checkpoint| checkpoint.step == step);
        checkpoint.map_or(Ok(()), |checkpoint| self.verify(checkpoint))?;
        self.check_moment()
    }

    fn check_moment(&self) -> Result<(), Difference> {
        let (step, commands) = self.position();
        let here =
            self.branch.loaded.iter().find(|moment| (moment.step(), moment.commands) == (step, commands));
        here.filter(|_| self.branch.unchecked.contains(&step))
            .map_or(Ok(()), |moment| self.verify(&Checkpoint::of(&moment.state)))
    }

    fn verify(&self, checkpoint: &Checkpoint) -> Result<(), Difference> {
        let commands = self.simulation.log().len();
        checkpoint.verify(self.snapshot()).map_err(|cause| Difference { cause, commands })
    }

    /// Handles a present that has turned out to differ from the loaded past. The present continues as its own future,
    /// and the loaded one is kept from its next stored moment on.
    pub(super) fn fork_from_loaded(&mut self, difference: Difference) -> Error {
        let (step, commands) = self.position();
        let mut loaded = Branch { left_at: Some(step), ..self.branch.clone() };
        loaded.drop_history_before(step, difference.commands);
        self.kept.push(loaded);

        self.branch.cut(step, commands);
        self.branch.checkpoints.retain(|checkpoint| checkpoint.step < step);
        self.branch.marks.retain(|mark| mark.step < step);
        self.branch.loaded.retain(|moment| moment.step() < step || moment.commands < difference.commands);
        self.branch.unchecked.remove(&step);
        self.keyframes.retain(|moment| moment.step() < step);
        self.backfill = None;
        self.edit(Simulation::begin);
        difference.explained()
    }

    /// Like [`Self::fork_from_loaded`], but then switches to the loaded future if that has a moment to go to.
    fn return_to_loaded(&mut self, halt: Halt) -> Error {
        let Halt::Differs(difference) = halt else { return halt.cause() };
        let difference = self.fork_from_loaded(difference);
        let loaded = self.kept.len() - 1;
        if let Root::Moment(root) = self.kept[loaded].root.clone() {
            self.hold_last();
            let diverged = std::mem::replace(&mut self.branch, self.kept.remove(loaded));
            self.branch.left_at = None;
            // Keep the diverged branch only if it holds a moment from the save.
            if !diverged.loaded.is_empty() || matches!(diverged.root, Root::Moment(_)) {
                self.kept.push(Branch { left_at: Some(diverged.end), ..diverged });
            }
            self.keyframes.retain(|_| false);
            self.restore(Moment::clone(&root));
            if let Err(later) = self.repeat_commands() {
                self.return_to_loaded(later);
            }
        }
        difference
    }
}

//! Backfilling: replaying the past in idle time so that rewinding is quick. It covers all of a loaded past, and the
//! last few steps of any other.

use super::Timeline;
use super::seeking::Halt;
use crate::keyframes::Keyframes;
use nullwell_core::{Result, Simulation};

impl Timeline {
    /// Whether there is a past that has not been checked, or that has no keyframes.
    pub fn needs_backfill(&self) -> bool {
        let has_past = self.branch.first_step().is_some_and(|first| first < self.branch.end);
        has_past && (!self.branch.unchecked.is_empty() || self.keyframes.bytes() == 0)
    }

    /// Whether the next few steps back would be slow, and a backfill could fix that.
    pub fn needs_backfill_nearby(&self) -> bool {
        self.backfill.is_none()
            && self.backfilled_from != Some(self.position())
            && !self.needs_backfill()
            && self.nearby_gap().is_some()
            && self.keyframes.has_room_near(self.snapshot().memory())
    }

    /// Of the two keyframes that are due just behind the present, the step of the later one that is missing.
    fn nearby_gap(&self) -> Option<u64> {
        let last =
            self.snapshot().step().saturating_sub(1) / Keyframes::NEAR_SPACING * Keyframes::NEAR_SPACING;
        let first = self.branch.first_step()?;
        [last, last.saturating_sub(Keyframes::NEAR_SPACING)]
            .into_iter()
            .find(|step| *step > first && self.moment_before(*step).step() < *step)
    }

    /// Starts a backfill on `simulation`, which must have the same plugins. It replays the whole past if that [is
    /// needed](Self::needs_backfill), and otherwise [the last few steps](Self::needs_backfill_nearby).
    pub fn start_backfill(&mut self, simulation: Simulation) {
        let mut backfill = self.copy(simulation);
        let gap = self.nearby_gap().filter(|_| !self.needs_backfill());
        backfill.kept.clear();
        let started = match gap {
            Some(step) => backfill.go_to_and_repeat(self.moment_before(step).clone()),
            None => backfill.go_to_root(),
        };
        // If the first step cannot be repeated, a real seek will report it.
        self.backfill = started.is_ok().then(|| (Box::new(backfill), gap.unwrap_or(u64::MAX)));
        self.backfilled_from = gap.map(|_| self.position());
    }

    /// Takes one step of the backfill, if one is running, and returns whether it did.
    ///
    /// If the replay differs from the past, and the present is beyond a later moment whose state was saved, exact
    /// history starts at that moment from now on.
    pub fn advance_backfill(&mut self) -> Result<bool> {
        let Some((mut backfill, goal)) = self.backfill.take() else { return Ok(false) };
        let Some((shared_step, shared_commands)) = self.branch.shared_with(&backfill.branch) else {
            return Ok(false);
        };
        if backfill.snapshot().step() >= shared_step.min(goal) {
            backfill.keyframes.retain(|moment| moment.is_within(shared_step, shared_commands));
            self.keyframes.adopt(backfill.keyframes, self.snapshot().step());
            return Ok(false);
        }
        let replayed = backfill.replay_step();
        let step = backfill.snapshot().step();
        let difference = match replayed {
            Ok(()) => {
                self.branch.unchecked.remove(&step);
                self.backfill = Some((backfill, goal));
                return Ok(true);
            }
            Err(Halt::Overrun(error)) => return Err(error),
            Err(Halt::Differs(difference)) => difference,
        };
        let mut branch = self.branch.clone();
        branch.drop_history_before(step, difference.commands);
        // If that would drop the present or a saved moment, leave the branch as it is until the present gets here.
        if let Some(first) = branch.first_step().filter(|first| *first <= self.snapshot().step())
            && self.branch.moments().all(|moment| moment.step() >= first)
        {
            self.branch = branch;
            self.keyframes.retain(|moment| moment.step() > first);
        }
        Err(difference.explained())
    }
}

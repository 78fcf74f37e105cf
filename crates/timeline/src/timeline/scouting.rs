//! Replaying the past in spare moments, so that going back is quick: all of a loaded past, and the last few steps of any.

use super::Timeline;
use super::seeking::Halt;
use crate::keyframes::Keyframes;
use nullwell_core::{Result, Simulation};

impl Timeline {
    /// Whether there is a past that has not been checked, or that has no keyframes.
    pub fn needs_scout(&self) -> bool {
        let has_past = self.branch.first_step().is_some_and(|first| first < self.branch.end);
        has_past && (!self.branch.unchecked.is_empty() || self.keyframes.bytes() == 0)
    }

    /// Whether the next few steps back would be slow, and a scout could mend that.
    pub fn needs_scout_nearby(&self) -> bool {
        self.scout.is_none()
            && self.scouted_from != Some(self.position())
            && !self.needs_scout()
            && self.nearby_gap().is_some()
            && self.keyframes.has_room_near(self.snapshot().memory())
    }

    /// The later of the two steps just behind the present that should have keyframes, if it has none.
    fn nearby_gap(&self) -> Option<u64> {
        let last = self.snapshot().step().saturating_sub(1) / Keyframes::NEAR * Keyframes::NEAR;
        let first = self.branch.first_step()?;
        [last, last.saturating_sub(Keyframes::NEAR)]
            .into_iter()
            .find(|step| *step > first && self.moment_before(*step).step() < *step)
    }

    /// Sends a copy through the past, on a simulation with the same plugins: through all of it if that
    /// [is needed](Self::needs_scout), and otherwise through [its last steps](Self::needs_scout_nearby).
    pub fn send_scout(&mut self, simulation: Simulation) {
        let (mut scout, gap) = (self.copy(simulation), self.nearby_gap().filter(|_| !self.needs_scout()));
        scout.kept.clear();
        let started = match gap {
            Some(step) => scout.go_to_and_repeat(self.moment_before(step).clone()),
            None => scout.go_to_root(),
        };
        // A first step that cannot be repeated is for a real seek to report.
        self.scout = started.is_ok().then(|| (Box::new(scout), gap.unwrap_or(u64::MAX)));
        self.scouted_from = gap.map(|_| self.position());
    }

    /// Has the scout take a step, if there is one, and says whether it did.
    ///
    /// If the past differs here, and the present lies beyond a later moment that was saved whole, exact
    /// history starts at that moment from now on.
    pub fn scout_a_little(&mut self) -> Result<bool> {
        let Some((mut scout, goal)) = self.scout.take() else { return Ok(false) };
        let Some((shared_step, shared_commands)) = self.branch.shared_with(&scout.branch) else {
            return Ok(false);
        };
        if scout.snapshot().step() >= shared_step.min(goal) {
            scout.keyframes.retain(|moment| moment.is_within(shared_step, shared_commands));
            self.keyframes.adopt(scout.keyframes, self.snapshot().step());
            return Ok(false);
        }
        let replayed = scout.replay_step();
        let step = scout.snapshot().step();
        let difference = match replayed {
            Ok(()) => {
                self.branch.unchecked.remove(&step);
                self.scout = Some((scout, goal));
                return Ok(true);
            }
            Err(Halt::Overrun(error)) => return Err(error),
            Err(Halt::Differs(difference)) => difference,
        };
        let mut branch = self.branch.clone();
        branch.disown_until(step, difference.commands);
        // Where this would drop the present or a saved moment, it waits until the present comes here.
        if let Some(first) = branch.first_step().filter(|first| *first <= self.snapshot().step())
            && self.branch.moments().all(|moment| moment.step() >= first)
        {
            self.branch = branch;
            self.keyframes.retain(|moment| moment.step() > first);
        }
        Err(difference.explained())
    }
}

//! Replaying a loaded past in spare moments, so that rewinding it is as quick as any other.

use super::Timeline;
use nullwell_core::{Result, Simulation};

impl Timeline {
    /// Whether there is a past that has not been checked, or that has no keyframes.
    pub fn needs_scout(&self) -> bool {
        let has_past = self.branch.first_step().is_some_and(|first| first < self.branch.end);
        has_past && (!self.branch.unchecked.is_empty() || self.keyframes.bytes() == 0)
    }

    /// Sends a copy through the past, on a simulation with the same plugins.
    pub fn send_scout(&mut self, simulation: Simulation) {
        let mut scout = self.copy(simulation);
        scout.kept.clear();
        // A first step that cannot be repeated is for a real seek to report.
        self.scout = scout.go_to_root().is_ok().then(|| Box::new(scout));
    }

    /// Has the scout take a step, if there is one, and says whether it did.
    ///
    /// If the past differs here, and the present lies beyond a later moment that was saved whole, exact
    /// history starts at that moment from now on.
    pub fn scout_a_little(&mut self) -> Result<bool> {
        let Some(mut scout) = self.scout.take() else { return Ok(false) };
        let Some((shared_step, shared_commands)) = self.branch.shared_with(&scout.branch) else {
            return Ok(false);
        };
        if scout.snapshot().step() >= shared_step {
            scout.keyframes.retain(|moment| moment.is_within(shared_step, shared_commands));
            self.keyframes.adopt(scout.keyframes);
            return Ok(false);
        }
        let replayed = scout.replay_step();
        let step = scout.snapshot().step();
        let Err(difference) = replayed else {
            self.branch.unchecked.remove(&step);
            self.scout = Some(scout);
            return Ok(true);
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

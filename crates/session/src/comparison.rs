//! Another future, kept in step with the one on screen.

use nullwell_core::Result;
use nullwell_timeline::Timeline;

pub(crate) struct Comparison {
    pub timeline: Timeline,
    /// The step that it last caught up with.
    level_with: Option<u64>,
}

impl Comparison {
    pub fn new(timeline: Timeline) -> Self {
        Self { timeline, level_with: None }
    }

    pub fn is_level_with(&self, step: u64) -> bool {
        self.level_with == Some(step)
    }

    /// Goes at most one step towards `step`. If its exact history starts later, it waits there.
    pub fn follow(&mut self, step: u64) -> Result {
        let (now, branch) = (self.timeline.snapshot().step(), self.timeline.branch());
        let goal = step.max(branch.first_step().unwrap_or(0));
        if now == branch.end && now + 1 == goal {
            // A true step, whose events are told.
            self.timeline.step();
        }
        self.level_with = self.timeline.seek_a_little(goal)?.then_some(step);
        Ok(())
    }
}

//! Keyframes for the past of a save, so that rewinding it is as quick as any other.

use super::{SLICE, Session};
use crate::saves;
use nullwell_timeline::Timeline;
use std::time::Instant;

impl Session<'_> {
    /// Sends a scout through the past, if there is one and it has no keyframes.
    pub(super) fn send_scout(&mut self) {
        let step = self.timeline.snapshot().step();
        let copy = (step > 1 && self.timeline.keyframe_bytes() == 0)
            .then(|| saves::revive(self.app, self.timeline.save()).ok());
        self.scout = copy.flatten().map(|mut copy| {
            copy.set_budget(Timeline::BUDGET);
            (copy, step - 1)
        });
    }

    /// A past that cannot be lived again is for a real seek to report.
    pub(super) fn scout_a_little(&mut self) {
        let begun = Instant::now();
        while let Some((mut scout, goal)) = self.scout.take_if(|_| begun.elapsed() < SLICE) {
            match scout.seek_a_little(goal) {
                Ok(true) => self.timeline.learn_from(scout),
                Ok(false) => self.scout = Some((scout, goal)),
                Err(_) => {}
            }
        }
    }
}

//! Another future, kept in step with the one on screen.

use crate::differences::{acts, differences, in_one_line};
use nullwell_core::Result;
use nullwell_timeline::Timeline;

pub(crate) struct Comparison {
    pub timeline: Timeline,
    /// What the two are called, if anything.
    pub names: [String; 2],
    /// The step that it last caught up with.
    level_with: Option<u64>,
}

impl Comparison {
    pub fn new(timeline: Timeline, names: [String; 2]) -> Self {
        Self { timeline, names, level_with: None }
    }

    /// What sets each of the two apart, the one on screen first.
    pub fn titles(&self, own: &Timeline) -> [String; 2] {
        let futures = [own, &self.timeline];
        let words = [0, 1].map(|place| {
            let (own, other) = (futures[place], futures[1 - place]);
            let name = Some(self.names[place].clone()).filter(|name| !name.is_empty());
            let words = name.into_iter().chain(differences(own.snapshot(), other.snapshot()));
            words.chain(acts(own, other)).collect::<Vec<_>>()
        });
        let unchanged = if words.iter().all(Vec::is_empty) { "The same so far" } else { "As it was" };
        words.map(|words| if words.is_empty() { unchanged.to_owned() } else { in_one_line(words) })
    }

    /// The step of the first command that only one of the two has had.
    pub fn parting(&self, own: &Timeline) -> Option<u64> {
        let logs = [own, &self.timeline].map(|timeline| &timeline.branch().log);
        let shared = logs[0].iter().zip(logs[1]).take_while(|(own, other)| own == other).count();
        logs.iter().filter_map(|log| Some(log.get(shared)?.step)).min()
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

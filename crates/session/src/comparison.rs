//! Another future, kept in step with the one on screen.

use crate::differences::{differences, in_one_line, manual_edits};
use nullwell_core::Result;
use nullwell_timeline::Timeline;

pub(crate) struct Comparison {
    pub timeline: Timeline,
    /// The names of the two futures, which may be empty.
    pub names: [String; 2],
    /// The step that this future last caught up with.
    synced_step: Option<u64>,
}

impl Comparison {
    pub fn new(timeline: Timeline, names: [String; 2]) -> Self {
        Self { timeline, names, synced_step: None }
    }

    /// A title for each future that says how it differs, the one on screen first.
    pub fn titles(&self, own: &Timeline) -> [String; 2] {
        let futures = [own, &self.timeline];
        let words = [0, 1].map(|place| {
            let (own, other) = (futures[place], futures[1 - place]);
            let name = Some(self.names[place].clone()).filter(|name| !name.is_empty());
            let words = name.into_iter().chain(differences(own.snapshot(), other.snapshot()));
            words.chain(manual_edits(own, other)).collect::<Vec<_>>()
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

    pub fn is_synced_with(&self, step: u64) -> bool {
        self.synced_step == Some(step)
    }

    /// Moves at most one step towards `step`. If this future's exact history starts later, it waits there.
    pub fn follow(&mut self, step: u64) -> Result {
        let now = self.timeline.snapshot().step();
        let branch = self.timeline.branch();
        let goal = step.max(branch.first_step().unwrap_or(0));
        if now == branch.end && now + 1 == goal {
            // A real step, unlike a seek, reports its events.
            self.timeline.step();
        }
        self.synced_step = self.timeline.advance_seek(goal)?.then_some(step);
        Ok(())
    }
}

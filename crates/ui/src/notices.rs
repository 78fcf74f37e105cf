//! Short notices that pop up and then disappear.

use nullwell_model::queries::{AskFinds, Find};
use nullwell_session::Status;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const SHOWN_AT_ONCE: usize = 2;
const SHOWN_FOR: Duration = Duration::from_secs(6);
const READING_TIME_PER_LETTER: Duration = Duration::from_millis(70);

pub(crate) struct Notice {
    pub title: String,
    pub text: String,
    pub is_problem: bool,
    since: Instant,
}

#[derive(Default)]
pub(crate) struct Notices {
    pub shown: VecDeque<Notice>,
    /// While this is set, finds are held back. They pop up when it is cleared.
    pub quiet: bool,
    /// While this is set, finds are dropped.
    pub hides_finds: bool,
    held: Vec<Find>,
    /// The step up to which finds have been seen, and how many have been seen of that step's finds.
    seen: (u64, usize),
}

impl Notices {
    pub fn post(&mut self, title: &str, text: &str, is_problem: bool, now: Instant) {
        // A notice replaces any with the same title, so that one kind cannot crowd out the others.
        self.shown.retain(|notice| notice.title != title);
        self.shown.push_back(Notice {
            title: title.to_owned(),
            text: text.to_owned(),
            is_problem,
            since: now,
        });
        self.shown.drain(..self.shown.len().saturating_sub(SHOWN_AT_ONCE));
    }

    /// Pops up the finds since the last status, unless the session has `jumped` to another time or universe.
    pub fn update(&mut self, status: &Status, jumped: bool, now: Instant) {
        let step = status.snapshot.step();
        let (seen_step, seen_count) = self.seen;
        let finds = status
            .snapshot
            .query(AskFinds { since: if jumped { step } else { seen_step } })
            .unwrap_or_default();
        self.seen = (step, finds.iter().filter(|find| find.step == step).count());
        if jumped || self.hides_finds {
            return self.held.clear();
        }
        self.pop_up(finds.into_iter().skip(seen_count), seen_step, now);
    }

    /// Pops up finds that came after the step `since`, or holds them back while `quiet` is set.
    fn pop_up(&mut self, finds: impl Iterator<Item = Find>, since: u64, now: Instant) {
        for find in finds.filter(|find| find.pops) {
            self.held.retain(|held| held.title != find.title);
            self.held.push(find);
        }
        // Finds that were held back wait for a free slot, so that each can be read.
        while !self.quiet
            && !self.held.is_empty()
            && (self.shown.len() < SHOWN_AT_ONCE || self.held[0].step > since)
        {
            let find = self.held.remove(0);
            self.post(format!("{} {}", find.icon, find.title).trim(), &find.text, false, now);
        }
    }

    /// Drops the notices that have been shown long enough, and returns whether there were any.
    pub fn expire(&mut self, now: Instant) -> bool {
        let count = self.shown.len();
        let time_to_read =
            |notice: &Notice| SHOWN_FOR.max(READING_TIME_PER_LETTER * notice.text.len().min(400) as u32);
        self.shown.retain(|notice| now.saturating_duration_since(notice.since) < time_to_read(notice));
        self.shown.len() < count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_that_are_held_while_quiet_pop_afterwards_in_turn() {
        let mut notices = Notices { quiet: true, ..Notices::default() };
        let now = Instant::now();
        let find = |title: &str| Find { step: 5, title: title.into(), pops: true, ..Find::default() };
        let titles =
            |notices: &Notices| notices.shown.iter().map(|notice| &*notice.title).collect::<String>();
        notices.pop_up(["a", "b", "c"].map(find).into_iter(), 4, now);
        assert_eq!(titles(&notices), "");
        notices.quiet = false;
        notices.pop_up([].into_iter(), 9, now);
        assert_eq!(titles(&notices), "ab");
        notices.expire(now + SHOWN_FOR);
        notices.pop_up([].into_iter(), 9, now + SHOWN_FOR);
        assert_eq!(titles(&notices), "c");
    }
}

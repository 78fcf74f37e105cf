//! The session's status, for a player on another thread.

use super::{Navigation, Session};
use crate::pace;
use crate::protocol::{History, KeptFuture, Status, Watched};
use nullwell_timeline::Branch;

impl Session {
    /// The status, if it has changed since the last call.
    ///
    /// While a status is held, the next step must copy the state that it writes, so take one only when it is needed.
    pub fn take_status(&mut self) -> Option<Status> {
        std::mem::take(&mut self.has_changed).then(|| self.status())
    }

    /// The current status.
    pub fn status(&self) -> Status {
        let snapshot = self.timeline().snapshot();
        let watched = self.watcher.iter().flat_map(|watcher| watcher.files_in(snapshot));
        Status {
            snapshot: self.family.looks.over(snapshot),
            other: self.comparison.as_ref().map(|other| self.family.looks.over(other.timeline.snapshot())),
            titles: self.titles(),
            question: self.question.clone().filter(|_| self.family.current == 0),
            arrival: self.arrivals,
            family: self.families,
            place: self.family.current,
            relatives: self.family.relatives(),
            camera: self.family.camera(),
            paused: self.paused,
            awaiting_paint: self.awaiting_paint,
            seeking: self.navigation.as_ref().map(|navigation| match navigation {
                Navigation::Seek(step) => *step,
                Navigation::Rerun(rerun) => rerun.end(),
            }),
            rerunning: matches!(self.navigation, Some(Navigation::Rerun(_))),
            pace: self.family.pace,
            hurrying: pace::is_hurrying(snapshot),
            beat: self.beat.map(|stepped| (stepped, self.interval())),
            history: self.history(),
            watching: watched
                .map(|(file, is_in_force)| Watched { file: file.display().to_string(), is_in_force })
                .collect(),
            resumable: self.resumable.clone(),
        }
    }

    fn history(&self) -> History {
        let branch = self.timeline().branch();
        let mut edits: Vec<_> =
            branch.log.iter().map(|logged| logged.step).filter(|step| *step > 0).collect();
        edits.dedup();
        let describe = |kept: &Branch| KeptFuture {
            left_at: kept.left_at.unwrap_or(0),
            first: kept.first_step(),
            end: kept.end,
        };
        History {
            first: branch.first_step().unwrap_or(0),
            end: branch.end,
            marks: branch.marks.clone(),
            edits,
            parting: self.comparison.as_ref().and_then(|other| other.parting(self.timeline())),
            kept: self.timeline().kept().iter().map(describe).collect(),
        }
    }
}

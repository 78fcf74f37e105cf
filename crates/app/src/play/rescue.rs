//! Lets the player save and leave in the middle of a step that will not end. No watchdog can stop one whose time goes
//! to the universe itself, as it does when a mod has heaped up wells or made the gas very fine.

use crate::exits;
use nullwell_core::Result;
use nullwell_session::{LateSave, Session};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How old the moment that is saved may be.
const MOST_AGE: Duration = Duration::from_secs(1);
/// How long a step has to end once the player has left. The watchdog takes less.
const PATIENCE: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct Rescue {
    /// A recent moment, with when it was taken.
    latest: Mutex<Option<(Instant, LateSave)>>,
    has_left: AtomicBool,
    is_needless: AtomicBool,
}

impl Rescue {
    fn latest(&self) -> MutexGuard<'_, Option<(Instant, LateSave)>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For the session's thread, between ticks.
    pub fn keep_up_with(&self, session: &Session) {
        let mut latest = self.latest();
        if latest.as_ref().is_none_or(|(taken, _)| taken.elapsed() > MOST_AGE) {
            *latest = Some((Instant::now(), session.late_save()));
        }
    }

    /// The session will save itself, or has nothing to save.
    pub fn call_off(&self) {
        self.is_needless.store(true, SeqCst);
        self.latest().take();
    }

    pub fn note_leaving(&self) {
        self.has_left.store(true, SeqCst);
    }

    /// Waits until it is called off, or else saves in the session's stead and gives the step that it saved.
    pub fn stand_by(&self) -> Option<Result<u64>> {
        let mut left = None;
        while !self.is_needless.load(SeqCst) {
            std::thread::sleep(POLL);
            let is_leaving = self.has_left.load(SeqCst) || exits::is_asked();
            if is_leaving && left.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
                // Held meanwhile, so that a session that wakes up does not write the same files.
                let mut latest = self.latest();
                let saved = latest.take()?.1.write();
                exits::release_holds();
                return Some(saved);
            }
        }
        None
    }
}

//! Lets the player save and leave during a step that will not end. No watchdog can stop a step whose time is spent in
//! the simulation itself, as when a mod has added very many wells or made the gas very fine.

use crate::exits;
use nullwell_core::Result;
use nullwell_session::{EmergencySave, Session};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The maximum age of the state that is saved.
const MAX_AGE: Duration = Duration::from_secs(1);
/// How long a step has to end once the player has left. The watchdog's limit is shorter.
const STEP_TIMEOUT: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct Rescue {
    /// A recent save, ready to write, and when it was taken.
    latest: Mutex<Option<(Instant, EmergencySave)>>,
    has_left: AtomicBool,
    is_cancelled: AtomicBool,
}

impl Rescue {
    fn latest(&self) -> MutexGuard<'_, Option<(Instant, EmergencySave)>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Refreshes the save if it is old. The session's thread calls this between ticks.
    pub fn refresh(&self, session: &Session) {
        let mut latest = self.latest();
        if latest.as_ref().is_none_or(|(taken, _)| taken.elapsed() > MAX_AGE) {
            *latest = Some((Instant::now(), session.emergency_save()));
        }
    }

    /// Cancels the rescue, because the session will save itself or has nothing to save.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, SeqCst);
        self.latest().take();
    }

    pub fn note_leaving(&self) {
        self.has_left.store(true, SeqCst);
    }

    /// Waits until the rescue is cancelled, or else saves on the session's behalf and returns the saved step.
    pub fn stand_by(&self) -> Option<Result<u64>> {
        let mut left = None;
        while !self.is_cancelled.load(SeqCst) {
            std::thread::sleep(POLL);
            let is_leaving = self.has_left.load(SeqCst) || exits::is_requested();
            if is_leaving && left.get_or_insert_with(Instant::now).elapsed() > STEP_TIMEOUT {
                // Hold the lock while writing, so that a session that wakes up does not write the same files.
                let mut latest = self.latest();
                let saved = latest.take()?.1.write();
                exits::release_holds();
                return Some(saved);
            }
        }
        None
    }
}

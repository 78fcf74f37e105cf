//! What passes from the session to the frame loop.

use super::Session;
use crate::bundled;
use nullwell_script::Watcher;
use nullwell_ui::{History, Message, Status};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

/// What the session leaves for the frame loop.
#[derive(Default)]
pub(crate) struct Shared {
    status: Mutex<Option<Status>>,
    messages: Mutex<Vec<Message>>,
    has_ended: AtomicBool,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

impl Shared {
    pub fn take_status(&self) -> Option<Status> {
        lock(&self.status).take()
    }

    pub fn take_messages(&self) -> Vec<Message> {
        std::mem::take(&mut lock(&self.messages))
    }

    /// Whether the frame loop has yet to take the last status.
    pub(super) fn is_unread(&self) -> bool {
        lock(&self.status).is_some()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended.load(Ordering::Relaxed)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.shared.has_ended.store(true, Ordering::Relaxed);
    }
}

impl Session<'_> {
    pub fn publish(&mut self) {
        let branch = self.timeline.branch();
        let mut edits: Vec<_> =
            branch.log.iter().map(|logged| logged.step).filter(|step| *step > 0).collect();
        edits.dedup();
        let kept = self.timeline.kept().iter().map(|kept| (kept.left_at.unwrap_or(0), kept.end)).collect();
        let watched = self.watcher.iter().flat_map(Watcher::files);
        *lock(&self.shared.status) = Some(Status {
            snapshot: self.timeline.snapshot().clone(),
            other: self.other.as_ref().map(|other| other.snapshot().clone()),
            universe: self.universe,
            paused: self.paused,
            inviting: self.inviting,
            seeking: self.seeking,
            pace: self.pace,
            hurrying: self.is_hurrying(),
            beat: (self.stepped, self.interval()),
            history: History { end: branch.end, marks: branch.marks.clone(), edits, kept },
            depth: self.ancestors.len(),
            watching: watched.map(|file| file.display().to_string()).collect(),
            bundled: bundled::mod_list(),
            resumable: self.resumable.clone(),
        });
        self.is_published = true;
    }

    pub(super) fn tell(&self, message: Message) {
        lock(&self.shared.messages).push(message);
    }
}

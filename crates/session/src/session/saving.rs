//! When a session saves: on request, every so often, and on leaving.

use super::Session;
use crate::autosaves::Autosaves;
use crate::protocol::{Notification, Resumable};
use crate::saves::{Draft, EXTENSION, file_stem};
use crate::writer::{Outcome, Writer};
use nullwell_core::{Error, Result, Value};
use nullwell_files::Claim;
use std::sync::Arc;
use std::time::Instant;

pub(super) struct Saving {
    /// The file that was named for this family.
    named: Option<Arc<Claim>>,
    autosaves: Option<Autosaves>,
    /// This family's autosave, once it has one.
    autosave: Option<Arc<Claim>>,
    /// When the autosave was last due, and whether anything has changed since it was written.
    last_due: Option<Instant>,
    pub is_stale: bool,
    /// Whether the family is a scenario that was opened, and has not been changed.
    pub is_unedited_scenario: bool,
    /// Whether the player has just been told that leaving would lose this family.
    is_warned: bool,
    attachment: Value,
    writer: Writer,
}

impl Saving {
    pub fn new(named: Option<Claim>, autosaves: Option<Autosaves>) -> Self {
        Self {
            named: named.map(Arc::new),
            autosaves,
            autosave: None,
            last_due: None,
            is_stale: false,
            is_unedited_scenario: false,
            is_warned: false,
            attachment: Value::Null,
            writer: Writer::default(),
        }
    }

    /// A change of view updates an existing autosave, but does not justify a new file.
    pub fn mark_view_changed(&mut self) {
        self.is_stale |= self.autosave.is_some();
    }

    /// The saves in the autosave folder, except this family's.
    pub fn other_saves(&self) -> Vec<Resumable> {
        let mut saves = self.autosaves.as_ref().map(Autosaves::resumable).unwrap_or_default();
        saves.retain(|save| self.autosave.as_ref().is_none_or(|own| own.name() != save.path));
        saves
    }
}

/// What [closing](Session::close) would have written at some moment, for another thread to write if the session is
/// stuck.
pub struct EmergencySave {
    step: u64,
    seed: u64,
    named: Option<(Draft, Arc<Claim>)>,
    autosave: Option<(Draft, Autosaves, Option<Arc<Claim>>)>,
}

impl EmergencySave {
    /// Writes the saves, and returns their step.
    pub fn write(self) -> Result<u64> {
        let named = self.named.map_or(Ok(()), |(draft, claim)| draft.write(&claim));
        let autosaved = self.autosave.map_or(Ok(()), |(draft, autosaves, claim)| {
            autosaves.write(draft, &*claim.map_or_else(|| autosaves.claim(self.seed).map(Arc::new), Ok)?)
        });
        named.and(autosaved).map(|()| self.step)
    }
}

impl Session {
    /// The saves as they would be now. This is cheap, since the states are shared.
    pub fn emergency_save(&self) -> EmergencySave {
        let Saving { named, autosaves, autosave, .. } = &self.saving;
        let autosaves = autosaves.clone().filter(|autosaves| autosaves.every.is_some());
        EmergencySave {
            step: self.timeline().snapshot().step(),
            seed: self.family.universes[0].timeline.snapshot().seed(),
            named: named.clone().map(|claim| (self.draft(), claim)),
            autosave: autosaves.map(|autosaves| (self.draft(), autosaves, autosave.clone())),
        }
    }

    /// Attaches a value to all later saves, for whoever [opens](crate::Opened) them.
    pub fn attach(&mut self, attachment: Value) {
        self.saving.attachment = attachment;
    }

    /// Answers what is waiting, writes the named save and the autosave, and waits for both.
    pub fn close(&mut self) -> Result {
        while !self.waiting.is_empty() {
            self.tick(Instant::now());
        }
        self.save_and_wait()
    }

    pub(super) fn start_saving(&mut self) -> Result {
        let claim = match &self.saving.named {
            Some(claim) => claim.clone(),
            None => {
                Claim::unused(&file_stem(self.timeline().snapshot()), EXTENSION).map_err(Error::new)?.into()
            }
        };
        let draft = self.draft();
        self.saving.writer.start(move || draft.write(&claim).map(|()| Some(claim.name().to_owned())));
        Ok(())
    }

    /// Reports the saves that have finished, and starts an autosave if one is due.
    pub(super) fn poll_saves(&mut self, now: Instant) {
        while let Some(outcome) = self.saving.writer.poll() {
            let written = self.handle_outcome(outcome);
            self.report_failure(written);
        }
        let every = self.saving.autosaves.as_ref().and_then(|autosaves| autosaves.every);
        let since = now.saturating_duration_since(*self.saving.last_due.get_or_insert(now));
        if every.is_some_and(|every| since >= every) && !self.saving.writer.is_busy() {
            self.saving.last_due = Some(now);
            let started = self.start_autosaving();
            self.report_failure(started);
        }
    }

    /// A family that cannot be saved is left only if the player asks twice.
    pub(super) fn save_for_leaving(&mut self) -> Result {
        if let Err(error) = self.save_and_wait()
            && !std::mem::replace(&mut self.saving.is_warned, true)
        {
            return Err(Error(format!("{error}. Ask again to leave it unsaved.")));
        }
        self.saving = Saving::new(None, self.saving.autosaves.take());
        Ok(())
    }

    fn save_and_wait(&mut self) -> Result {
        // An autosave that is under way may yet fail, and must then be tried again.
        let earlier = self.finish_writing();
        self.report_failure(earlier);
        if let Some(claim) = self.saving.named.clone() {
            let draft = self.draft();
            self.saving.writer.start(move || draft.write(&claim).map(|()| None));
        }
        let started = self.start_autosaving();
        self.finish_writing().and(started)
    }

    fn start_autosaving(&mut self) -> Result {
        let autosaves = self.saving.autosaves.clone();
        let Some(autosaves) = autosaves.filter(|autosaves| autosaves.every.is_some() && self.saving.is_stale)
        else {
            return Ok(());
        };
        let claim = match &self.saving.autosave {
            Some(claim) => claim.clone(),
            None => autosaves.claim(self.family.universes[0].timeline.snapshot().seed())?.into(),
        };
        self.saving.autosave = Some(Arc::clone(&claim));
        self.saving.is_stale = false;
        let draft = self.draft();
        self.saving.writer.start(move || autosaves.write(draft, &claim).map(|()| None));
        Ok(())
    }

    fn finish_writing(&mut self) -> Result {
        let mut written = Ok(());
        while let Some(outcome) = self.saving.writer.wait() {
            written = written.and(self.handle_outcome(outcome));
        }
        written
    }

    fn handle_outcome(&mut self, outcome: Outcome) -> Result {
        self.saving.is_stale |= outcome.is_err();
        self.messages.extend(outcome?.as_deref().map(Notification::wrote));
        self.saving.is_warned = false;
        Ok(())
    }

    fn draft(&self) -> Draft {
        Draft::of(&self.family, self.comparison.as_ref(), self.saving.attachment.clone())
    }
}

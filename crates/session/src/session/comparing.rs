//! Starting and stopping the comparison with a second future.

use super::{Navigation, Session};
use crate::comparison::Comparison;
use crate::looks::decode;
use crate::pace::Pacing;
use crate::protocol::{Future, Notification, Request};
use nullwell_core::{AnyCommand, Configure, Layer, ResetSetting, Result, ensure};
use nullwell_timeline::Timeline;

impl Session {
    /// Keeps another future in step with this one, with optional names for the two. Any future that was being compared
    /// becomes a kept one.
    pub fn compare_with(&mut self, mut other: Timeline, names: Option<[String; 2]>) {
        if self.pacing == Pacing::Played {
            other.set_budget(Timeline::BUDGET / 2);
        }
        self.stop_comparing();
        self.comparison = Some(Comparison::new(other, names.unwrap_or_default()));
        self.has_changed = true;
    }

    /// Stops comparing. If the other future differs it is kept, and its index is returned.
    pub(super) fn stop_comparing(&mut self) -> Option<usize> {
        let other = self.comparison.take()?;
        self.mark_unsaved();
        self.family.timeline_mut().keep(&other.timeline)
    }

    /// A title for each compared future that says how it differs, the current one first.
    pub fn titles(&self) -> Option<[String; 2]> {
        self.comparison.as_ref().map(|other| other.titles(self.timeline()))
    }

    pub(super) fn take_other(&mut self) -> Result {
        let step = self.timeline().snapshot().step();
        let was_paused = self.paused;
        if let Some(kept) = self.stop_comparing() {
            self.family.timeline_mut().switch_to(kept)?;
            self.seek(step);
            self.start_backfill();
            self.paused = was_paused;
        }
        Ok(())
    }

    /// Restores the comparison that was on screen when the family was saved.
    pub(super) fn compare_as_saved(&mut self) {
        let beside = self.family.take_beside();
        let shown = beside.map(|beside| {
            beside.into_iter().for_each(|(other, names)| self.compare_with(other, Some(names)))
        });
        self.report_failure(shown);
    }

    pub(super) fn what_if(&mut self, change: Request) -> Result {
        let mut other = self.family.other_future(Future::Unchanged)?;
        let mut offers = self.question.iter().flat_map(|question| &question.offers);
        let name = offers
            .find(|(_, offered)| *offered == change)
            .map_or("What if".into(), |(words, _)| format!("What if {words}"));
        match change {
            Request::Command(command) => self.apply_to_this_future(command, &mut other)?,
            change => self.try_to_answer(change)?,
        }
        let news =
            "Both now start from the left future. The one that was on the right is kept under Universe.";
        self.messages.extend(self.comparison.is_some().then(|| Notification::News(news.into())));
        self.compare_with(other, Some([name, "As it was".into()]));
        (self.paused, self.awaiting_paint, self.beat) = (false, false, None);
        Ok(())
    }

    /// Applies a command to this future and not to the other, even if it is for an earlier time or for a look.
    fn apply_to_this_future(&mut self, command: AnyCommand, other: &mut Timeline) -> Result {
        let snapshot = self.timeline().snapshot();
        let names = settings_edited_by(&command);
        let assignments =
            decode::<Configure>(&command).map(|configure| configure.assignments).unwrap_or_default();
        let settings = snapshot.with_edits(&assignments)?.all_settings();
        let too_late = names.iter().find_map(|name| settings.get(name).ok()?.declaration.too_late(snapshot));
        if let Some(reason) = too_late {
            let refusal =
                format!("{reason}, and this past ran under other rules. Relive it first, under Universe");
            ensure(self.timeline().branch().first_step() == Some(0), &refusal)?;
            let undoes = |later: &AnyCommand| settings_edited_by(later) == names;
            self.navigation = Some(Navigation::Rerun(self.family.timeline_mut().rerun_with(command, undoes)));
            return Ok(());
        }
        let chosen = self.family.looks.withdraw(|name| names.iter().any(|changed| changed == name));
        if !chosen.is_empty() {
            other
                .edit(|simulation| simulation.apply(Configure { layer: Layer::Live, assignments: chosen }))?;
        }
        self.apply(command).map(drop)
    }
}

/// The settings whose live edits a command sets or resets.
fn settings_edited_by(command: &AnyCommand) -> Vec<String> {
    let live = decode::<Configure>(command).filter(|configure| configure.layer == Layer::Live);
    let assigned =
        live.into_iter().flat_map(|configure| configure.assignments).map(|assignment| assignment.name);
    assigned.chain(decode::<ResetSetting>(command).map(|reset| reset.name)).collect()
}

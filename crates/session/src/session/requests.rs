//! Handles the player's requests.

use super::{Navigation, Session};
use crate::family::Family;
use crate::launch::Launch;
use crate::pace::{PACES, Pacing};
use crate::protocol::{Notification, Request};
use crate::saves::Opened;
use crate::successor::random_seed;
use nullwell_core::{AnyCommand, Error, Result, Value, ensure};
use nullwell_files::Claim;
use nullwell_script::{Console, ModFiles, edits_as_mod};
use nullwell_timeline::Timeline;
use std::path::Path;

impl Session {
    /// Takes a request. One that acts on the universe waits for any seek to finish, so that it applies at the step that
    /// the player chose. A refusal comes back as a [`Notification::Problem`].
    pub fn ask(&mut self, request: Request) {
        let is_view_only = matches!(request, Request::Look { .. } | Request::Pace(_));
        // A rerun for a comparison must not be cut short, or it would miss some of its commands.
        let must_finish = self.comparison.is_some() && matches!(self.navigation, Some(Navigation::Rerun(_)));
        let can_interrupt = matches!(request, Request::Pause(_) | Request::Save)
            || matches!(request, Request::Seek(_)) && !must_finish;
        if is_view_only || !self.is_busy() || can_interrupt && self.waiting.is_empty() {
            self.answer(request);
        } else {
            self.waiting.push_back(request);
        }
    }

    pub(super) fn answer_waiting(&mut self) {
        while let Some(request) = self.waiting.pop_front_if(|_| self.navigation.is_none()) {
            self.answer(request);
        }
    }

    fn answer(&mut self, request: Request) {
        self.has_changed |= !matches!(request, Request::Look { .. });
        let answered = self.try_to_answer(request);
        self.report_failure(answered);
    }

    pub(super) fn try_to_answer(&mut self, request: Request) -> Result {
        match request {
            Request::Command(command) => {
                let Family { looks, universes, current, .. } = &mut self.family;
                match looks.take(&command, universes[*current].timeline.snapshot())? {
                    true => self.saving.mark_view_changed(),
                    false => _ = self.apply(command)?,
                }
            }
            Request::Console(line) => {
                let reply = serde_json::from_value(self.apply(Console { line })?).map_err(Error::new)?;
                self.messages.push(Notification::Reply(reply));
            }
            Request::LoadMod(path) => {
                let files =
                    ModFiles::find([path], self.shelf.clone())?.with_needs(self.timeline().snapshot());
                let readings = match &mut self.watcher {
                    Some(watcher) => {
                        watcher.add(files);
                        watcher.poll()
                    }
                    None => files.read(),
                };
                self.reload(readings);
            }
            Request::Pause(paused) => (self.paused, self.awaiting_paint, self.beat) = (paused, false, None),
            Request::Step => {
                self.paused = true;
                self.step();
            }
            Request::Pace(pace) => {
                ensure(PACES.contains(&pace), "that pace is out of range")?;
                self.family.pace = pace;
                self.saving.mark_view_changed();
            }
            Request::Look { arrival, camera } if arrival == self.arrivals => {
                self.family.set_camera(camera);
                self.saving.mark_view_changed();
            }
            Request::Look { .. } => {}
            Request::Seek(step) => self.seek(step),
            Request::Switch(kept) => {
                self.mark_unsaved();
                self.family.timeline_mut().switch_to(kept)?;
                self.seek(u64::MAX);
                self.start_backfill();
            }
            Request::Rerun(kept) => {
                self.navigation = Some(Navigation::Rerun(self.family.timeline_mut().rerun(kept)?));
                (self.paused, self.awaiting_paint) = (true, false);
            }
            Request::Forget(kept) => {
                self.family.timeline_mut().forget(kept)?;
                self.mark_unsaved();
            }
            Request::Compare(None) => _ = self.stop_comparing(),
            Request::TakeOther => self.take_other()?,
            Request::Compare(Some(future)) => self.compare_with(self.family.other_future(future)?, None),
            Request::WhatIf(change) => self.what_if(*change)?,
            Request::Start(opening) => {
                let launcher =
                    self.launcher.as_ref().ok_or_else(|| Error::new("no scenario can be opened here"))?;
                let Launch { family, watcher, beside, question, notices } = launcher(&opening)?;
                self.switch_family(family)?;
                (self.watcher, self.saving.is_unedited_scenario) = (watcher, true);
                self.present(beside, question, &notices);
            }
            Request::NewUniverse { seed, level } => {
                self.switch_family(self.family.restarted(seed.unwrap_or_else(random_seed), level)?)?;
            }
            Request::Open(path) => {
                let opened = Opened::read(self.family.make.clone(), &path)?;
                let notice = opened.notice();
                self.switch_family(opened.family)?;
                self.messages.extend(notice.map(Notification::Caveat));
                self.catch_up_with_files();
            }
            Request::Dive(id) => {
                let child = self.family.child_of(id)?;
                self.visit(child);
            }
            Request::Visit(place) => self.visit(self.family.require(place)?),
            Request::Save => self.start_saving()?,
            Request::SaveMod(name) => self.save_mod(&name)?,
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, command: impl Into<AnyCommand>) -> Result<Value> {
        self.edit(|simulation| simulation.apply(command))
    }

    /// Starts a seek to the nearest step that this branch can reach exactly.
    pub(super) fn seek(&mut self, step: u64) {
        let branch = self.timeline().branch();
        self.navigation = Some(Navigation::Seek(step.clamp(branch.first_step().unwrap_or(0), branch.end)));
        self.paused = true;
        self.saving.mark_view_changed();
    }

    fn visit(&mut self, place: usize) {
        self.stop_comparing();
        let left = std::mem::replace(&mut self.family.current, place);
        self.family.universes[left].was_paused = self.paused && !self.awaiting_paint;
        // Of the other universes, only the one just left keeps any keyframes, however many universes there are.
        for (each, universe) in
            self.family.universes.iter_mut().enumerate().filter(|(each, _)| *each != place)
        {
            let is_kept = each == left && self.pacing == Pacing::Played;
            universe.timeline.set_budget(if is_kept { Timeline::BUDGET / 4 } else { 0 });
        }
        self.mark_unsaved();
        self.arrive();
        self.catch_up_with_files();
    }

    /// Saves this family, and switches to another.
    fn switch_family(&mut self, family: Family) -> Result {
        self.save_for_leaving()?;
        self.family = family;
        self.families += 1;
        self.question = None;
        self.arrive();
        Ok(())
    }

    fn save_mod(&mut self, name: &str) -> Result {
        let name = name.trim_end_matches(".lua");
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "_- ".contains(letter));
        ensure(is_plain, "a mod's name may have letters, digits, _ and - only")?;
        let text = edits_as_mod(&self.family.looks.over(self.timeline().snapshot()).all_settings());
        let claim = Claim::unused(Path::new(name), "lua").map_err(Error::new)?;
        claim.write(|to| to.write_all(text.as_bytes())).map_err(Error::new)?;
        self.messages.push(Notification::wrote(claim.name()));
        Ok(())
    }
}

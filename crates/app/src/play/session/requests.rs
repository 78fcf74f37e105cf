//! What the session does for the player.

use super::successor::successor;
use super::{Autosave, Session, wrote};
use crate::{bundled, output, saves, start};
use anyhow::{Context, Result, ensure};
use nullwell_chronicle::{Dive, Inherit};
use nullwell_core::{Order, Value};
use nullwell_model::records::Child;
use nullwell_script::{Console, ModFiles, Mods, Watcher, edits_as_mod};
use nullwell_timeline::Timeline;
use nullwell_ui::{Future, Message, Request};
use std::path::{Path, PathBuf};
use std::time::Instant;

impl Session<'_> {
    pub(super) fn answer(&mut self, request: Request) {
        self.is_published = false;
        let answered = self.try_to_answer(request);
        self.tell_failure(answered);
    }

    fn try_to_answer(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Order(order) => _ = self.apply(order)?,
            Request::Console(line) => {
                let reply = serde_json::from_value(self.apply(Console { line })?)?;
                self.tell(Message::Reply(reply));
            }
            Request::LoadBundled(name) => self.reload(ModFiles::find([name], bundled::mods())?.read()),
            Request::Pause(paused) => {
                (self.paused, self.inviting, self.stepped) = (paused, false, Instant::now())
            }
            Request::Step => {
                self.paused = true;
                self.step();
            }
            Request::Pace(pace) => self.pace = pace,
            Request::Seek(step) => {
                (self.paused, self.seeking) = (true, Some(step.min(self.timeline.branch().end)))
            }
            Request::Switch(kept) => {
                let step = self.timeline.snapshot().step();
                self.timeline.switch_to(kept)?;
                self.autosave.is_stale = true;
                self.try_to_answer(Request::Seek(step))?;
            }
            Request::Compare(future) => {
                self.other = future.map(|future| self.other_future(future)).transpose()?
            }
            Request::NewUniverse { seed, level } => {
                let next = successor(
                    self.app,
                    self.timeline.snapshot(),
                    seed.unwrap_or_else(start::random_seed),
                    level,
                    None,
                )?;
                self.leave_for(next, Vec::new())?;
            }
            Request::Open(path) => {
                let (timeline, ancestors) = saves::open(self.app, &path)?;
                self.leave_for(timeline, ancestors)?;
                self.catch_up_with_files();
            }
            Request::Dive(id) => {
                // Asked of a copy, so that the parent's history is not touched.
                let child = saves::revive(self.app, self.timeline.save())?
                    .edit(|simulation| simulation.apply(Dive { id }))?;
                let Child { seed, level, lineage } = serde_json::from_value(child)?;
                let child =
                    successor(self.app, self.timeline.snapshot(), seed, level, Some(Inherit { lineage }))?;
                // Only the parent keeps any keyframes, however deep the dive.
                self.ancestors.iter_mut().for_each(|ancestor| ancestor.set_budget(0));
                self.timeline.set_budget(Timeline::BUDGET / 4);
                self.pauses.resize(self.ancestors.len(), false);
                self.pauses.push(self.paused);
                self.ancestors.push(std::mem::replace(&mut self.timeline, child));
                self.arrive();
            }
            Request::Ascend(depth) => {
                ensure!(depth < self.ancestors.len(), "there is no universe above this one");
                self.timeline = self.ancestors.drain(depth..).next().context("there is no such ancestor")?;
                self.arrive();
                self.paused |= self.pauses.get(depth) == Some(&true);
                self.catch_up_with_files();
            }
            Request::Save => self.tell(wrote(self.save())),
            Request::SaveMod(name) => self.tell(wrote(self.save_mod(&name))),
        }
        Ok(())
    }

    fn apply(&mut self, order: impl Into<Order>) -> Result<Value> {
        Ok(self.edit(|simulation| simulation.apply(order))?)
    }

    /// Reloads the watched mods of this universe that were edited while it was away.
    fn catch_up_with_files(&mut self) {
        let (mut readings, mods) = (
            self.watcher.as_ref().map(Watcher::read_all).unwrap_or_default(),
            self.timeline.snapshot().read::<Mods>().clone(),
        );
        readings.retain(|reading| {
            mods.iter().any(|entry| {
                entry.name == reading.name && entry.source.as_deref() != reading.source.as_ref().ok()
            })
        });
        self.reload(readings);
    }

    fn other_future(&self, future: Future) -> Result<Timeline> {
        let mut saved = self.timeline.save();
        if future == Future::Unchanged {
            saved.branch.cut(saved.state.step, saved.commands);
        }
        let mut other = saves::revive(self.app, saved)?;
        other.set_budget(Timeline::BUDGET);
        if let Future::Kept(kept) = future {
            other.switch_to(kept)?;
        }
        Ok(other)
    }

    /// Saves this universe, and goes over to another. `--save` names the file of the first universe only.
    fn leave_for(&mut self, timeline: Timeline, ancestors: Vec<Timeline>) -> Result<()> {
        self.save_path.iter().try_for_each(|path| saves::write(path, &self.timeline, &self.ancestors))?;
        self.save_path = None;
        self.pauses.clear();
        let autosaved = self.autosave.write(&self.timeline, &self.ancestors);
        self.tell_failure(autosaved);
        (self.timeline, self.ancestors, self.autosave) =
            (timeline, ancestors, Autosave::new(self.autosave.is_on));
        self.arrive();
        Ok(())
    }

    fn save(&self) -> Result<PathBuf> {
        let path = self.save_path.clone().unwrap_or_else(|| {
            output::unused_path(&output::stem_for(self.timeline.snapshot()), saves::EXTENSION)
        });
        saves::write(&path, &self.timeline, &self.ancestors).map(|()| path)
    }

    fn save_mod(&self, name: &str) -> Result<PathBuf> {
        let name = name.trim_end_matches(".lua");
        ensure!(
            name.chars().all(|letter| letter.is_alphanumeric() || "_- ".contains(letter)),
            "a mod's name may have letters, digits, _ and - only"
        );
        let (path, text) = (
            output::unused_path(Path::new(name), "lua"),
            edits_as_mod(&self.timeline.snapshot().all_settings()),
        );
        output::write_file(&path, |to| Ok(to.write_all(text.as_bytes())?)).map(|()| path)
    }
}

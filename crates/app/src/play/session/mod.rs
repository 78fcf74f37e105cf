//! The thread that runs the universe while it is watched: it keeps the pace, answers the player,
//! reloads mods and autosaves.

mod pace;
mod requests;
mod scout;
mod shared;
mod successor;

pub(super) use shared::Shared;

use super::Play;
use super::autosave::Autosave;
use crate::start::{self, Launched, Modding};
use crate::{App, output, saves};
use anyhow::Result;
use nullwell_core::Simulation;
use nullwell_field::Fronts;
use nullwell_model::events::ReturnToSource;
use nullwell_model::{Epoch, Life};
use nullwell_scene::Camera;
use nullwell_script::{Reading, Watcher};
use nullwell_timeline::Timeline;
use nullwell_ui::{Message, Request, Resumable};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// The longest that the session goes without looking at its mods' files.
const POLL: Duration = Duration::from_millis(10);
/// How long it steps or seeks before it listens again.
const SLICE: Duration = Duration::from_millis(15);

pub(super) struct Session<'a> {
    app: &'a App,
    shared: &'a Shared,
    timeline: Timeline,
    ancestors: Vec<Timeline>,
    /// For each ancestor that was dived from in this session, whether it was paused.
    pauses: Vec<bool>,
    /// The future that is being compared with. It follows the timeline's step.
    other: Option<Timeline>,
    /// After a load, a copy that lives the past again in spare moments, for its keyframes.
    scout: Option<(Timeline, u64)>,
    watcher: Option<Watcher>,
    autosave: Autosave,
    resumable: Vec<Resumable>,
    save_path: Option<PathBuf>,
    universe: u64,
    paused: bool,
    inviting: bool,
    seeking: Option<u64>,
    pace: f64,
    /// When the last step was due.
    stepped: Instant,
    is_published: bool,
}

impl<'a> Session<'a> {
    pub fn launch(app: &'a App, options: &Play, shared: &'a Shared) -> Result<(Self, Camera)> {
        let launched = options.start.launch(app, Modding::Live)?;
        options.start.check_outputs(&launched, [].iter(), options.save.as_ref())?;
        let Launched { timeline, ancestors, watcher, scenario } = launched;
        let mut session = Self {
            app,
            shared,
            timeline,
            ancestors,
            pauses: Vec::new(),
            other: None,
            scout: None,
            watcher,
            autosave: Autosave::new(!options.no_autosave),
            resumable: Vec::new(),
            save_path: options.save.clone(),
            universe: 0,
            paused: false,
            inviting: false,
            seeking: None,
            pace: scenario.pace(),
            stepped: Instant::now(),
            is_published: false,
        };
        session.arrive();
        Ok((session, scenario.camera()))
    }

    /// Runs until the frame loop hangs up.
    pub fn run(&mut self, inbox: &Receiver<Request>) -> Result<()> {
        // Nothing moves until there is a picture to see it in.
        while self.shared.is_unread() {
            match inbox.recv_timeout(POLL) {
                Ok(request) => self.answer(request),
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => self.stepped = Instant::now(),
            }
        }
        loop {
            let due = (self.stepped + self.interval()).saturating_duration_since(Instant::now());
            let wait = if self.seeking.is_some() {
                Duration::ZERO
            } else if self.paused {
                POLL
            } else {
                due.min(POLL)
            };
            match inbox.recv_timeout(wait) {
                Ok(request) => {
                    [request].into_iter().chain(inbox.try_iter()).for_each(|request| self.answer(request))
                }
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            // A reload is an edit, so it waits until a seek has arrived.
            let readings = self.watcher.as_mut().filter(|_| self.seeking.is_none()).map(Watcher::poll);
            self.reload(readings.unwrap_or_default());
            let worked = self.work();
            self.tell_failure(worked);
            // A snapshot that is held makes the next step copy what it writes, so none is made in vain.
            if !self.is_published && !self.shared.is_unread() {
                self.publish();
            }
        }
        let autosaved = self.autosave.write(&self.timeline, &self.ancestors);
        self.save_path
            .iter()
            .try_for_each(|path| saves::write(path, &self.timeline, &self.ancestors))
            .and(autosaved)
    }

    fn work(&mut self) -> Result<()> {
        let begun = Instant::now();
        while let Some(step) = self.seeking {
            self.is_published = false;
            if self.timeline.seek_a_little(step).inspect_err(|_| self.seeking = None)? {
                self.seeking = None;
            } else if begun.elapsed() > SLICE {
                return Ok(());
            }
        }
        // Two futures go in step, so this one waits for the other to catch up.
        let is_level = self
            .other
            .as_ref()
            .is_none_or(|other| other.snapshot().step() == self.timeline.snapshot().step());
        while is_level
            && !self.paused
            && self.stepped + self.interval() <= Instant::now()
            && begun.elapsed() < SLICE
        {
            // A universe that cannot keep the pace runs as fast as it can, and builds up no debt.
            self.stepped = (self.stepped + self.interval()).max(begun - SLICE);
            self.step();
        }
        self.hear_events();
        if let Some(mut other) = self.other.take() {
            let (step, begun) = (self.timeline.snapshot().step(), Instant::now());
            while other.snapshot().step() != step && begun.elapsed() < 3 * SLICE {
                other.seek_a_little(step)?;
                self.is_published = false;
            }
            self.other = Some(other);
        }
        self.scout_a_little();
        if self.autosave.is_due() { self.autosave.write(&self.timeline, &self.ancestors) } else { Ok(()) }
    }

    fn reload(&mut self, readings: Vec<Reading>) {
        if !readings.is_empty() {
            self.edit(|simulation| start::reload(readings, simulation));
        }
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut Simulation) -> T) -> T {
        (self.is_published, self.autosave.is_stale, self.seeking) = (false, true, None);
        self.timeline.edit(edit)
    }

    fn step(&mut self) {
        self.timeline.step();
        (self.is_published, self.autosave.is_stale, self.inviting) = (false, true, false);
        self.hear_events();
    }

    fn hear_events(&mut self) {
        for (_, event) in self.timeline.take_events() {
            self.paused |= event.get::<ReturnToSource>().is_some();
            let has_begun = self.timeline.snapshot().step() > 0;
            match (event.get::<nullwell_script::ModLoaded>(), output::news_of_mods(&event)) {
                (Some(_), Some(news)) if has_begun => self.tell(Message::News(news)),
                (_, Some(news)) => self.tell(Message::Printed(news)),
                _ => {}
            }
        }
    }

    /// Takes up the timeline that has just come on screen.
    fn arrive(&mut self) {
        self.timeline.set_budget(Timeline::BUDGET);
        self.send_scout();
        let snapshot = self.timeline.snapshot();
        let is_blank = snapshot.has::<Fronts>() && snapshot.read::<Fronts>().sources == 0;
        let epoch = snapshot.read::<Life>().epoch;
        self.inviting = snapshot.step() == 0 && epoch == Epoch::Data && is_blank;
        (self.paused, self.seeking, self.other) = (self.inviting || epoch == Epoch::Source, None, None);
        (self.universe, self.stepped, self.resumable) =
            (self.universe + 1, Instant::now(), self.autosave.others());
    }

    fn tell_failure(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.tell(Message::Problem(format!("{error:#}")));
        }
    }
}

/// What to tell the player of a file that was to be written.
pub(super) fn wrote(outcome: Result<PathBuf>) -> Message {
    match outcome {
        Ok(path) => Message::News(format!("Wrote {}", std::path::absolute(&path).unwrap_or(path).display())),
        Err(error) => Message::Problem(format!("{error:#}")),
    }
}

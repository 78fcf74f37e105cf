//! The session and its loop. The submodules answer requests, compare futures, save, and report the status.

mod comparing;
mod requests;
mod saving;
mod status;

pub use saving::EmergencySave;

use crate::autosaves::Autosaves;
use crate::comparison::Comparison;
use crate::family::Family;
use crate::launch::{Launch, Launcher};
use crate::pace::{self, Pacing};
use crate::protocol::{Notification, Question, Request, Resumable};
use crate::successor::reload;
use nullwell_core::{Envelope, Result, Simulation};
use nullwell_files::Claim;
use nullwell_model::controls::Pause;
use nullwell_model::events::ReturnToSource;
use nullwell_model::{Epoch, Life};
use nullwell_script::{Mods, Reading, Shelf, Watcher};
use nullwell_timeline::{Rerun, Timeline};
use saving::Saving;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The longest that a session sleeps, and so the longest between checks of its mods' files.
const POLL: Duration = Duration::from_millis(10);
/// A universe that cannot keep the pace runs as fast as it can, and falls no further behind than this.
const MAX_LAG: Duration = Duration::from_millis(15);
/// A scenario that has only been watched, and for fewer steps than this, must not displace a player's own autosave.
const MIN_STEPS_TO_AUTOSAVE: u64 = 2000;

/// How a session runs. By default it goes at full speed and writes nothing.
#[derive(Default)]
pub struct Options {
    /// How it spaces its steps.
    pub pacing: Pacing,
    /// The mods that reload when they are saved.
    pub watcher: Option<Watcher>,
    /// The mods that can be [loaded by name](Request::LoadMod).
    pub shelf: Shelf,
    /// Where its first family is saved, on request and on leaving.
    pub save: Option<Claim>,
    /// Where it autosaves.
    pub autosaves: Option<Autosaves>,
    /// How it [starts scenarios](Request::Start).
    pub launcher: Option<Launcher>,
}

/// What one [tick](Session::tick) did.
pub struct Tick {
    /// Whether the universe took a step at its pace.
    pub stepped: bool,
    /// The events since the last tick, each with its step: first this future's, then the compared future's.
    pub events: [Vec<(u64, Envelope)>; 2],
    /// How long the caller may sleep, unless a request arrives.
    pub rest: Duration,
}

/// A move to another step, which takes many ticks.
enum Navigation {
    Seek(u64),
    Rerun(Rerun),
}

/// A running [`Family`]: it keeps the pace, answers requests, reloads mods and saves.
pub struct Session {
    family: Family,
    pacing: Pacing,
    watcher: Option<Watcher>,
    shelf: Shelf,
    launcher: Option<Launcher>,
    question: Option<Question>,
    saving: Saving,
    comparison: Option<Comparison>,
    navigation: Option<Navigation>,
    /// Requests that arrived during a navigation, to be answered when it ends.
    waiting: VecDeque<Request>,
    messages: Vec<Notification>,
    resumable: Vec<Resumable>,
    /// How many times another universe, and another family, has become the current one.
    arrivals: u64,
    families: u64,
    paused: bool,
    awaiting_paint: bool,
    /// When the last step was due, or `None` if the timing restarts at the next tick.
    beat: Option<Instant>,
    has_changed: bool,
}

impl Session {
    /// A session that has not ticked yet.
    pub fn new(
        family: Family,
        Options { pacing, watcher, shelf, save, autosaves, launcher }: Options,
    ) -> Self {
        let mut session = Self {
            family,
            pacing,
            watcher,
            shelf,
            launcher,
            question: None,
            saving: Saving::new(save, autosaves),
            comparison: None,
            navigation: None,
            waiting: VecDeque::new(),
            messages: Vec::new(),
            resumable: Vec::new(),
            arrivals: 0,
            families: 0,
            paused: false,
            awaiting_paint: false,
            beat: None,
            has_changed: true,
        };
        session.arrive();
        session
    }

    /// A session that starts from a launch. The launch's watcher replaces the one in `options`.
    pub fn launched(Launch { family, watcher, beside, question, notices }: Launch, options: Options) -> Self {
        let mut session = Self::new(family, Options { watcher, ..options });
        session.present(beside, question, &notices);
        session
    }

    fn present(
        &mut self,
        beside: Option<(Timeline, [String; 2])>,
        question: Option<Question>,
        notices: &[String],
    ) {
        beside.into_iter().for_each(|(other, names)| self.compare_with(other, Some(names)));
        self.question = question;
        self.messages.extend((!notices.is_empty()).then(|| Notification::Caveat(notices.join("\n"))));
    }

    /// Its universes.
    pub fn family(&self) -> &Family {
        &self.family
    }

    /// The current universe.
    pub fn timeline(&self) -> &Timeline {
        self.family.timeline()
    }

    /// The current universe and then, if there is one, the future that it is compared with.
    pub fn futures(&self) -> impl Iterator<Item = &Timeline> {
        [self.timeline()].into_iter().chain(self.comparison.as_ref().map(|other| &other.timeline))
    }

    /// Whether the session is moving to another step, or has requests still to answer.
    pub fn is_busy(&self) -> bool {
        self.navigation.is_some() || !self.waiting.is_empty()
    }

    /// Ticks and sleeps until `host` breaks or fails. `host` is called for the initial state, as if a step had led to
    /// it, and then after each tick. Unparking the thread ends a sleep.
    pub fn run<E>(
        &mut self,
        mut host: impl FnMut(&mut Self, Tick) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let mut tick = Tick { stepped: true, events: self.take_events(false), rest: Duration::ZERO };
        loop {
            let rest = tick.rest;
            if host(self, tick)?.is_break() {
                return Ok(());
            }
            if !rest.is_zero() {
                std::thread::park_timeout(rest);
            }
            tick = self.tick(Instant::now());
        }
    }

    /// Does what is due, and at most one step of each future. It never waits.
    pub fn tick(&mut self, now: Instant) -> Tick {
        self.poll_saves(now);
        self.answer_waiting();
        // A reload is an edit, so it waits until any navigation is over.
        let readings = self.watcher.as_mut().filter(|_| self.navigation.is_none()).map(Watcher::poll);
        self.reload(readings.unwrap_or_default());

        let interval = self.interval();
        let due = *self.beat.get_or_insert(now) + interval;
        let step = self.timeline().snapshot().step();
        let mut stepped = false;
        let mut rest = Duration::ZERO;
        let was_navigating = self.navigation.is_some();
        if was_navigating {
            self.advance_navigation();
        } else if self.comparison.as_ref().is_some_and(|other| !other.is_synced_with(step)) {
            self.sync_comparison();
        } else if !self.paused && due <= now {
            self.beat = Some(due.max(now.checked_sub(MAX_LAG).unwrap_or(now)));
            self.step();
            stepped = true;
        } else if !self.backfill_if_idle() {
            rest = if self.paused { POLL } else { POLL.min(due - now) };
        }
        Tick { stepped, events: self.take_events(was_navigating), rest }
    }

    /// The notifications for the player since the last call.
    pub fn take_messages(&mut self) -> Vec<Notification> {
        std::mem::take(&mut self.messages)
    }

    /// Takes both futures' events, and acts on those that pause. A mod's pause during a navigation is ignored.
    fn take_events(&mut self, was_navigating: bool) -> [Vec<(u64, Envelope)>; 2] {
        let events = self.family.timeline_mut().take_events();
        let is_over = events.iter().any(|(_, event)| event.get::<ReturnToSource>().is_some());
        self.paused |= is_over && self.pacing == Pacing::Played;
        let asked = events.iter().rev().find_map(|(_, event)| event.get::<Pause>());
        if let Some(&Pause { paused }) = asked.filter(|_| self.pacing == Pacing::Played && !was_navigating) {
            (self.paused, self.awaiting_paint, self.has_changed) = (paused, false, true);
            self.beat.take_if(|_| paused);
        }
        [events, self.comparison.as_mut().map(|other| other.timeline.take_events()).unwrap_or_default()]
    }

    fn interval(&self) -> Duration {
        self.pacing.interval(self.timeline().snapshot(), self.family.pace)
    }

    fn step(&mut self) {
        if let Some(difference) = self.family.timeline_mut().step() {
            self.messages.push(Notification::Caveat(format!("{difference}. This goes on as a new future.")));
        }
        self.awaiting_paint = false;
        match self.saving.is_unedited_scenario && self.timeline().snapshot().step() < MIN_STEPS_TO_AUTOSAVE {
            true => self.has_changed = true,
            false => self.mark_unsaved(),
        }
        self.sync_comparison();
    }

    fn sync_comparison(&mut self) {
        let step = self.timeline().snapshot().step();
        let followed = self.comparison.as_mut().map_or(Ok(()), |other| other.follow(step));
        self.comparison.take_if(|_| followed.is_err());
        self.has_changed = true;
        self.report_failure(followed);
    }

    fn advance_navigation(&mut self) {
        let timeline = self.family.timeline_mut();
        match self.navigation.take() {
            Some(Navigation::Seek(step)) => {
                let arrived = timeline.advance_seek(step);
                self.navigation = (arrived == Ok(false)).then_some(Navigation::Seek(step));
                self.report_failure(arrived.map(drop));
            }
            Some(Navigation::Rerun(mut rerun)) => {
                let is_over = timeline.advance_rerun(&mut rerun);
                timeline.take_events();
                self.mark_unsaved();
                match is_over {
                    true => self.messages.push(Notification::News(rerun.summary())),
                    false => self.navigation = Some(Navigation::Rerun(rerun)),
                }
            }
            None => {}
        }
        self.has_changed = true;
    }

    fn backfill_if_idle(&mut self) -> bool {
        if self.paused && self.pacing == Pacing::Played && self.timeline().needs_backfill_nearby() {
            // A failure to make a blank universe has been reported already.
            self.family
                .blank()
                .into_iter()
                .for_each(|blank| self.family.timeline_mut().start_backfill(blank));
        }
        self.family.timeline_mut().advance_backfill().unwrap_or_else(|difference| {
            self.messages.push(Notification::Caveat(difference.0));
            self.has_changed = true;
            false
        })
    }

    fn start_backfill(&mut self) {
        if self.pacing == Pacing::Played && self.timeline().needs_backfill() {
            let sent = self.family.blank().map(|blank| self.family.timeline_mut().start_backfill(blank));
            self.report_failure(sent);
        }
    }

    fn reload(&mut self, readings: Vec<Reading>) {
        if !readings.is_empty() {
            self.edit(|simulation| reload(readings, simulation));
        }
    }

    /// Reloads this universe's watched mods whose files were edited while it was not the current one.
    fn catch_up_with_files(&mut self) {
        let mut readings = self.watcher.as_ref().map(Watcher::read_all).unwrap_or_default();
        let mods = self.timeline().snapshot().read::<Mods>().clone();
        readings.retain(|reading| {
            let files = reading.source.as_ref().ok().map(|source| &source.files);
            mods.iter().any(|entry| {
                entry.name == reading.name && entry.source.as_ref().map(|known| &known.files) != files
            })
        });
        self.reload(readings);
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut Simulation) -> T) -> T {
        self.mark_unsaved();
        let before = self.timeline().snapshot().all_settings();
        let output = self.family.timeline_mut().edit(edit);
        let after = self.timeline().snapshot().all_settings();
        self.family.looks.drop_overridden(&before, &after);
        // A game may have skipped the painting.
        if self.awaiting_paint && self.timeline().snapshot().read::<Life>().epoch != Epoch::Data {
            (self.awaiting_paint, self.paused) = (false, false);
        }
        output
    }

    /// Records a change that the next save must include.
    fn mark_unsaved(&mut self) {
        self.has_changed = true;
        (self.saving.is_stale, self.saving.is_unedited_scenario) = (true, false);
    }

    /// Sets the session up for the universe that has just become the current one.
    fn arrive(&mut self) {
        self.arrivals += 1;
        self.comparison = None;
        self.beat = None;
        if self.pacing == Pacing::Played {
            self.family.timeline_mut().set_budget(Timeline::BUDGET);
            self.start_backfill();
            let universe = &self.family.universes[self.family.current];
            let snapshot = universe.timeline.snapshot();
            self.awaiting_paint = pace::is_blank(snapshot);
            self.paused =
                self.awaiting_paint || universe.was_paused || snapshot.read::<Life>().epoch == Epoch::Source;
            self.resumable = self.saving.other_saves();
            self.compare_as_saved();
        }
    }

    fn report_failure(&mut self, outcome: Result) {
        self.messages.extend(outcome.err().map(|error| Notification::Problem(error.0)));
    }
}

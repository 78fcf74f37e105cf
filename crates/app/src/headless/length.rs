//! How long a run without a window goes on.

use nullwell_core::{Envelope, Event, Snapshot};
use nullwell_model::events::{Ascendant, DataNova, Merger, PhysicalNova, ReturnToSource};
use nullwell_model::{Epoch, Life};
use nullwell_timeline::Timeline;

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub(crate) struct Length {
    /// Take this many steps, from where the run starts
    #[arg(long, value_name = "N")]
    pub steps: Option<u32>,

    /// Stop when this happens, or when the life ends without it [default: end]
    #[arg(long, value_name = "EVENT")]
    pub until: Option<Milestone>,

    /// Go on for this many steps past --until
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub after: u32,

    /// The step at which the awaited event happened, in an earlier part of the run.
    #[arg(skip)]
    pub came: Option<u64>,
}

impl Length {
    fn awaited(self) -> Option<Milestone> {
        self.until.or(self.steps.is_none().then_some(Milestone::End))
    }

    /// This length, for resuming a run whose earlier part gave this result from [`reached`](Self::reached).
    pub fn resuming(self, reached: Option<&(String, u64)>) -> Self {
        let same =
            reached.filter(|(event, _)| self.awaited().is_some_and(|awaited| awaited.event() == event));
        Self { came: same.map(|(_, step)| *step), ..self }
    }

    /// The name and step of the event that a run from step `start` awaited, if it has happened.
    pub fn reached(self, timeline: &Timeline, start: u64) -> Option<(String, u64)> {
        let event = self.awaited()?.event();
        let next = || timeline.branch().marks.iter().find(|mark| mark.event == event && mark.step > start);
        let step = self.came_just_before(timeline, start).or_else(|| Some(next()?.step))?;
        Some((event.to_owned(), step))
    }

    /// The step at which the awaited event happened, if `start` is at most `--after` steps later.
    fn came_just_before(self, timeline: &Timeline, start: u64) -> Option<u64> {
        let event = self.awaited()?.event();
        let first = || Some(timeline.branch().marks.iter().find(|mark| mark.event == event)?.step);
        let is_near =
            |step: &u64| self.after > 0 && (*step..=step.saturating_add(self.after.into())).contains(&start);
        self.came.or_else(first).filter(is_near)
    }
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Milestone {
    DataNova,
    PhysicalNova,
    FirstMerger,
    Ascendant,
    End,
}

impl Milestone {
    fn event(self) -> &'static str {
        match self {
            Self::DataNova => DataNova::NAME,
            Self::PhysicalNova => PhysicalNova::NAME,
            Self::FirstMerger => Merger::NAME,
            Self::Ascendant => Ascendant::NAME,
            Self::End => ReturnToSource::NAME,
        }
    }

    /// The milestone's epoch and step, if the life schedules it in advance.
    fn due(self, life: &Life) -> Option<(Epoch, u64)> {
        match self {
            Self::DataNova => Some((Epoch::Proto, life.data_nova)),
            Self::PhysicalNova => Some((Epoch::Physical, life.physical_nova)),
            Self::End => Some((Epoch::Source, life.end)),
            Self::FirstMerger | Self::Ascendant => None,
        }
    }
}

/// Decides when a run is over.
pub(super) struct StopCondition {
    /// The milestone that has yet to happen.
    awaited: Option<Milestone>,
    after: u64,
    last_step: u64,
}

impl StopCondition {
    pub fn new(length: Length, timeline: &Timeline) -> Self {
        let start = timeline.snapshot().step();
        let after = u64::from(length.after);
        let last_step = length.steps.map_or(u64::MAX, |steps| {
            start + u64::from(steps) + if length.until.is_none() { after } else { 0 }
        });
        // A run that was saved during its `--after` steps ends where an uninterrupted run would have.
        match length.came_just_before(timeline, start) {
            Some(step) => Self { awaited: None, after, last_step: last_step.min(step + after) },
            None => Self { awaited: length.awaited(), after, last_step },
        }
    }

    /// Whether the run is over. `events` are those since the last call.
    pub fn is_reached(&mut self, now: &Snapshot, events: &[(u64, Envelope)]) -> bool {
        let life = now.read::<Life>();
        if let Some(awaited) = self.awaited {
            let has_passed = awaited.due(&life).is_some_and(|(epoch, _)| life.epoch >= epoch);
            if has_passed || events.iter().any(|(_, event)| event.name() == awaited.event()) {
                (self.awaited, self.last_step) = (None, self.last_step.min(now.step() + self.after));
            } else if life.epoch == Epoch::Source && self.last_step == u64::MAX {
                crate::output::say(format_args!("the life ended with no `{}`", awaited.event()));
                self.last_step = now.step();
            }
        }
        now.step() >= self.last_step
    }

    /// An estimate of the latest step at which the run will be over.
    pub fn expected(&self, now: &Snapshot) -> u64 {
        let life = now.read::<Life>();
        let due =
            self.awaited.map(|awaited| awaited.due(&life).map_or(life.end, |(_, step)| step) + self.after);
        due.unwrap_or(u64::MAX).min(self.last_step)
    }
}

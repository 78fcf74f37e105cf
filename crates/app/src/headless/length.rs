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

    /// The step at which what is awaited came, in an earlier part of the run.
    #[arg(skip)]
    pub came: Option<u64>,
}

impl Length {
    fn awaited(self) -> Option<Milestone> {
        self.until.or(self.steps.is_none().then_some(Milestone::End))
    }

    /// The same for a run whose earlier part [`reached`](Self::reached) this.
    pub fn resuming(self, reached: Option<&(String, u64)>) -> Self {
        let same =
            reached.filter(|(event, _)| self.awaited().is_some_and(|awaited| awaited.event() == event));
        Self { came: same.map(|(_, step)| *step), ..self }
    }

    /// The event that a run from the `start` step awaited and its step, if it has come.
    pub fn reached(self, timeline: &Timeline, start: u64) -> Option<(String, u64)> {
        let event = self.awaited()?.event();
        let next = || timeline.branch().marks.iter().find(|mark| mark.event == event && mark.step > start);
        let step = self.came_just_before(timeline, start).or_else(|| Some(next()?.step))?;
        Some((event.to_owned(), step))
    }

    /// The step at which what is awaited came, if `start` is within `--after` of that.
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

    /// Its epoch and its step, if it is on the life's calendar.
    fn due(self, life: &Life) -> Option<(Epoch, u64)> {
        match self {
            Self::DataNova => Some((Epoch::Proto, life.data_nova)),
            Self::PhysicalNova => Some((Epoch::Physical, life.physical_nova)),
            Self::End => Some((Epoch::Source, life.end)),
            Self::FirstMerger | Self::Ascendant => None,
        }
    }
}

/// Watches a run, and says when it is over.
pub(super) struct Finish {
    /// What is still awaited.
    awaited: Option<Milestone>,
    after: u64,
    last_step: u64,
}

impl Finish {
    pub fn new(length: Length, timeline: &Timeline) -> Self {
        let (start, after) = (timeline.snapshot().step(), u64::from(length.after));
        let last_step = length.steps.map_or(u64::MAX, |steps| {
            start + u64::from(steps) + if length.until.is_none() { after } else { 0 }
        });
        // A run that was saved within its `--after` ends where it would have in one part.
        match length.came_just_before(timeline, start) {
            Some(step) => Self { awaited: None, after, last_step: last_step.min(step + after) },
            None => Self { awaited: length.awaited(), after, last_step },
        }
    }

    /// Takes in the events since it was last asked.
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

    /// The latest step at which the run will be over, as far as can be told.
    pub fn expected(&self, now: &Snapshot) -> u64 {
        let life = now.read::<Life>();
        let due =
            self.awaited.map(|awaited| awaited.due(&life).map_or(life.end, |(_, step)| step) + self.after);
        due.unwrap_or(u64::MAX).min(self.last_step)
    }
}

//! The epoch bar's one line: what is happening, and what comes next.

use nullwell_model::{Epoch, Life, Wells};
use nullwell_session::Status;

pub(crate) struct Story {
    pub title: String,
    pub line: String,
    /// Progress through the epoch, from 0 to 1.
    pub progress: f32,
}

impl Story {
    pub fn of(status: &Status) -> Self {
        let life = status.snapshot.read::<Life>();
        let step = status.snapshot.step();
        let (title, now, next, span) = match life.epoch {
            Epoch::Data if status.hurrying => {
                ("Data", "The web is woven, and time quickens", "the Data Nova", 0..life.data_nova)
            }
            Epoch::Data => {
                ("Data", "Fronts spread, and weave a web where they meet", "the Data Nova", 0..life.data_nova)
            }
            Epoch::Proto => (
                "Proto Wells",
                "Data collapses where the web is densest",
                "the Physical Nova",
                life.data_nova..life.physical_nova,
            ),
            Epoch::Physical => (
                "Matter",
                physical_epoch_line(&status.snapshot.read::<Wells>(), life.progress(step)),
                "the return to the Source",
                life.physical_nova..life.end,
            ),
            Epoch::Source => {
                return Self {
                    title: "The Source".into(),
                    line: "The life is over, and its wells remain.".into(),
                    progress: 1.0,
                };
            }
        };
        let progress =
            step.saturating_sub(span.start) as f32 / span.end.saturating_sub(span.start).max(1) as f32;
        let (title, line) = match &status.question {
            // The story describes a whole life, so it does not fit a scenario that starts with placed bodies.
            Some(question) if life.data_nova == life.physical_nova && !question.title.is_empty() => {
                (question.title.clone(), question.hint.clone())
            }
            _ => (title.into(), format!("{now}. Next: {next}.")),
        };
        Self { title, line, progress: progress.min(1.0) }
    }
}

fn physical_epoch_line(wells: &Wells, point: f64) -> &'static str {
    match wells.born().count() {
        0 => "Gas gathers where the Proto Wells stood",
        born if 4 * (wells.len() - born) > born => "Stars light, and wells are born. Click one",
        _ if wells.born().any(|well| well.ascendant) => "An Ascendant Well rules its galaxy",
        _ if point < 0.5 => "Wells feed and merge, and strings run out of the void",
        _ => "Great galaxies turn round their hearts",
    }
}

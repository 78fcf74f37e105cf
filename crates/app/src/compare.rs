//! `nullwell compare`: two futures of one universe.

use crate::output::events::describe;
use crate::pictures::Pictures;
use crate::run::{self, Finish, Length};
use crate::scenario::Scenario;
use crate::start::{Launched, Modding, Start, Tuning};
use crate::{App, output, saves};
use anyhow::{Result, ensure};
use nullwell_core::{Event, Report, SettingChanged, Value};
use nullwell_script::{ModLoaded, ModPrinted};
use nullwell_timeline::Timeline;
use serde_json::json;

#[derive(clap::Args)]
pub(crate) struct Compare {
    #[command(flatten)]
    start: Start,

    /// The step at which the futures part. Only the second has the --set and --mod given here
    #[arg(long, value_name = "STEP", default_value_t = 0)]
    from: u32,

    #[command(flatten)]
    length: Length,

    /// Print {first, second, first_difference} as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pictures: Pictures,
}

struct Future {
    timeline: Timeline,
    finish: Finish,
    /// How it stood when it reached its finish.
    outcome: Option<Report>,
}

impl Compare {
    pub fn execute(self, app: &App) -> Result<()> {
        let is_taken = self.pictures.outputs().any(|path| output::is_stdout(path));
        output::check_json(self.json, is_taken)?;
        let (first, second) = self.part(app)?;
        self.start.check_outputs(&first, self.pictures.outputs(), None)?;
        self.start.check_outputs(&second, self.pictures.outputs(), None)?;
        let mut studio = self.pictures.start(&first.scenario);
        let mut futures = [first.timeline, second.timeline].map(|timeline| Future {
            finish: Finish::new(self.length, timeline.snapshot()),
            timeline,
            outcome: None,
        });
        let (bar, mut difference) = (run::progress_bar(), None);
        loop {
            let [first, second] = futures.each_mut().map(|future| future.hear(&bar));
            let (first, second) = (first?, second?);
            let parting =
                (0..first.len().max(second.len())).find(|&place| first.get(place) != second.get(place));
            difference = difference
                .or_else(|| parting.map(|place| [first.get(place).cloned(), second.get(place).cloned()]));
            studio.see(&futures.each_ref().map(|future| future.timeline.snapshot()))?;
            if futures.iter().all(|future| future.outcome.is_some()) {
                break;
            }
            bar.set_length(futures[0].finish.expected(futures[0].timeline.snapshot()));
            bar.set_position(futures[0].timeline.snapshot().step());
            futures.iter_mut().for_each(|future| future.timeline.step());
        }
        drop(bar);
        studio.finish(&futures.each_ref().map(|future| future.timeline.snapshot()))?;

        let [first, second] = futures.map(|future| future.outcome.unwrap_or_default());
        match self.json {
            true => {
                output::print(json!({ "first": first, "second": second, "first_difference": difference }))
            }
            false => {
                output::print_words(&format!("{}\n{}", table(&first, &second), tell(difference)), is_taken)
            }
        }
    }

    /// The two futures, at the step where they part.
    fn part(&self, app: &App) -> Result<(Launched, Launched)> {
        let is_redone = self.start.tuning.physics.is_some() || self.start.paint.is_some();
        ensure!(
            !(is_redone && self.start.is_save()),
            "both futures of a save keep its physics and its paint"
        );
        let change = Tuning {
            mods: self.start.tuning.mods.clone(),
            sets: self.start.tuning.sets.clone(),
            ..Tuning::default()
        };
        let unchanged = Tuning { mods: Vec::new(), sets: Vec::new(), ..self.start.tuning.clone() };
        let mut first = Start { tuning: unchanged, ..self.start.clone() }.launch(app, Modding::Strict)?;
        // From the very start, the second is set up afresh: a scenario is solved for its own constants.
        if self.from == 0 && !self.start.is_save() {
            let second = Start { seed: Some(first.timeline.snapshot().seed()), ..self.start.clone() }
                .launch(app, Modding::Strict)?;
            return Ok((first, second));
        }
        let (from, lived) = (u64::from(self.from), first.timeline.branch().end);
        first.timeline.seek(from.min(lived))?;
        let wait = Length { steps: Some(from.saturating_sub(lived) as u32), ..Length::default() };
        run::live(&mut first, wait, &run::progress_bar(), |_, _| Ok(()))?;
        let mut second = saves::revive(app, first.timeline.save())?;
        second.edit(|simulation| change.apply(simulation, &[], Modding::Strict))?;
        Ok((
            first,
            Launched {
                timeline: second,
                ancestors: Vec::new(),
                watcher: None,
                scenario: Scenario::default(),
            },
        ))
    }
}

impl Future {
    /// Takes in the last step, and gives its events but for those that only tell of the change itself.
    fn hear(&mut self, bar: &indicatif::ProgressBar) -> Result<Vec<Report>> {
        let (events, snapshot) = (self.timeline.take_events(), self.timeline.snapshot());
        run::hear_mods(&events, Modding::Strict, bar)?;
        if self.outcome.is_none() && self.finish.is_reached(snapshot, &events) {
            self.outcome = Some(output::report(snapshot));
        }
        let of_the_universe = events.iter().filter(|(_, event)| {
            ![SettingChanged::NAME, ModLoaded::NAME, ModPrinted::NAME].contains(&event.name())
        });
        Ok(of_the_universe.map(|(step, event)| describe(*step, event)).collect())
    }
}

fn table(first: &Report, second: &Report) -> String {
    let row = |name: &str, first: String, second: String, change: String| {
        format!("{name:<15}{first:>18}{second:>18}{change:>12}").trim_end().to_owned() + "\n"
    };
    let rows = first.iter().map(|(name, value)| {
        let change = value
            .as_f64()
            .zip(second[name].as_f64())
            .map(|(first, second)| second - first)
            .filter(|change| *change != 0.0);
        let change = change.map(|change| {
            format!("{}{}", if change > 0.0 { "+" } else { "" }, output::brief(&change.into()))
        });
        row(name, output::brief(value), output::brief(&second[name]), change.unwrap_or_default())
    });
    [row("", "first".into(), "second".into(), "change".into())].into_iter().chain(rows).collect()
}

fn tell(difference: Option<[Option<Report>; 2]>) -> String {
    let Some(events) = difference else { return "No event differs.".into() };
    let step = events.iter().flatten().map(|event| &event["step"]).next().unwrap_or(&Value::Null);
    let tell = |own: usize| match (&events[own], &events[1 - own]) {
        (None, _) => "nothing more".to_owned(),
        (Some(event), other) => {
            let same_kind = other.as_ref().filter(|other| other["event"] == event["event"]);
            let differs = |(name, value): &(&String, &Value)| {
                !value.is_object() && same_kind.is_none_or(|other| other.get(*name) != Some(value))
            };
            let fields =
                event.iter().skip(2).filter(differs).take(4).map(|(name, value)| format!(" {name}={value}"));
            format!("{}{}", output::brief(&event["event"]), fields.collect::<String>())
        }
    };
    format!("The first event that differs is at step {step}:\n  first:  {}\n  second: {}", tell(0), tell(1))
}

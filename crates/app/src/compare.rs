//! `nullwell compare`: two futures of one universe.

use crate::headless::{self, Length};
use crate::output::Outputs;
use crate::output::events::describe;
use crate::pictures::Pictures;
use crate::start::Start;
use crate::tuning::{Modding, Tuning};
use crate::{App, output};
use anyhow::{Context, Result, ensure};
use nullwell_core::{Envelope, Event, Report, SettingChanged, Value};
use nullwell_files::is_stdout;
use nullwell_script::{ModLoaded, ModPrinted};
use nullwell_session::{Options, Session};
use serde_json::json;

#[derive(clap::Args)]
pub(crate) struct Compare {
    #[command(flatten)]
    start: Start,

    /// The step at which the futures diverge. Only the second has the --set and --mod given here. At 0 they apply from
    /// its setup on, and it is the scenario's `beside`, if there is one [default: the earliest]
    #[arg(long, value_name = "STEP")]
    from: Option<u32>,

    #[command(flatten)]
    length: Length,

    /// Print {first, second, first_difference} as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pictures: Pictures,
}

impl Compare {
    pub fn execute(self, app: &App) -> Result<()> {
        let is_stdout_taken = self.pictures.outputs().any(|path| is_stdout(path));
        output::check_json(self.json, is_stdout_taken)?;
        self.pictures.check()?;
        let outputs = Outputs::claim(self.pictures.outputs())?;
        let mut session = self.fork(app, &outputs)?;
        let mut picture_writer = self.pictures.start(session.family(), &outputs, None)?;
        let bar = headless::progress_bar();
        let mut difference = None;
        let outcomes =
            headless::simulate(&mut session, self.length, Modding::Strict, &bar, |session, tick| {
                difference = difference.take().or_else(|| first_difference(&tick.events));
                if tick.stepped { picture_writer.observe(session) } else { Ok(()) }
            })?;
        drop(bar);
        let [first, second] = &outcomes.context("it was interrupted")?[..] else {
            unreachable!("there are two futures")
        };
        picture_writer.finish(&session)?;
        match self.json {
            true => {
                output::print(json!({ "first": first, "second": second, "first_difference": difference }))
            }
            false => output::print_words(
                &format!("{}\n{}", table(first, second), describe_difference(difference)),
                is_stdout_taken,
            ),
        }
    }

    /// A session of the two futures, at the step where they diverge.
    fn fork(&self, app: &App, outputs: &Outputs) -> Result<Session> {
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
        self.start.check_outputs(&first, outputs, None)?;
        first.notices.iter().for_each(output::say);

        let is_unchanged = change.mods.is_empty() && change.sets.is_empty();
        if is_unchanged
            && self.from.is_none()
            && let Some((mut second, names)) = first.family.take_beside()?
        {
            second.seek(first.family.timeline().snapshot().step())?;
            let mut session = Session::new(first.family, Options::default());
            session.compare_with(second, Some(names));
            return Ok(session);
        }
        let is_lost = is_unchanged && first.names.is_some() && self.from.is_some_and(|from| from > 0);
        ensure!(
            !is_lost,
            "this scenario's two futures fork at step 0; to fork later, give a --set or a --mod"
        );

        let timeline = first.family.timeline_mut();
        let earliest = timeline.branch().first_step().unwrap_or(0);
        let end = timeline.branch().end;
        let from = self.from.map_or(earliest, u64::from);
        ensure!(
            from >= earliest,
            "the save ran under other rules until step {earliest}; fork there or later, or add --relive"
        );
        timeline.seek(from.min(end))?;
        let seed = timeline.snapshot().seed();
        let mut session = Session::new(first.family, Options::default());
        let is_from_scratch = from == 0 && !self.start.is_save();
        let second = if is_from_scratch {
            // From step 0 the second future is set up from scratch, since a scenario is solved for its own constants.
            self.start.launch_beside(app, seed, Modding::Strict)?
        } else {
            let wait = Length { steps: Some(from.saturating_sub(end) as u32), ..Length::default() };
            headless::simulate(
                &mut session,
                wait,
                Modding::Strict,
                &headless::progress_bar(),
                |_, _| Ok(()),
            )?;
            let mut second = session.family().copy()?;
            second.start_branch();
            second.edit(|simulation| change.apply(simulation, &[], Modding::Strict))?;
            second
        };
        outputs.refuse_mod_overwrite(second.snapshot())?;
        session.compare_with(second, first.names.filter(|_| is_from_scratch));
        Ok(session)
    }
}

/// The first of a tick's events in which the futures differ, ignoring events that only report the change itself.
fn first_difference(events: &[Vec<(u64, Envelope)>; 2]) -> Option<[Option<Report>; 2]> {
    let [first, second] = events.each_ref().map(|events| {
        let of_the_universe = events.iter().filter(|(_, event)| {
            ![SettingChanged::NAME, ModLoaded::NAME, ModPrinted::NAME].contains(&event.name())
        });
        of_the_universe.map(|(step, event)| describe(*step, event)).collect::<Vec<_>>()
    });
    let place = (0..first.len().max(second.len())).find(|&place| first.get(place) != second.get(place))?;
    Some([first.get(place).cloned(), second.get(place).cloned()])
}

fn table(first: &Report, second: &Report) -> String {
    // A mod's metrics are in one future only.
    let names: Vec<_> = first.keys().chain(second.keys().filter(|name| !first.contains_key(*name))).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let row = |name: &str, first: String, second: String, change: String| {
        format!("{name:<width$}{first:>18}{second:>18}{change:>12}").trim_end().to_owned() + "\n"
    };
    let rows = names.iter().map(|name| {
        let [first, second] = [first, second].map(|report| report.get(*name).unwrap_or(&Value::Null));
        let change = first
            .as_f64()
            .zip(second.as_f64())
            .map(|(first, second)| second - first)
            .filter(|change| *change != 0.0);
        let change = change.map(|change| {
            format!("{}{}", if change > 0.0 { "+" } else { "" }, output::brief(&change.into()))
        });
        row(name, output::brief(first), output::brief(second), change.unwrap_or_default())
    });
    [row("", "first".into(), "second".into(), "change".into())].into_iter().chain(rows).collect()
}

fn describe_difference(difference: Option<[Option<Report>; 2]>) -> String {
    let Some(events) = difference else { return "No event differs.".into() };
    let step = events.iter().flatten().map(|event| &event["step"]).next().unwrap_or(&Value::Null);
    let describe_side = |own: usize| match (&events[own], &events[1 - own]) {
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
    format!(
        "The first event that differs is at step {step}:\n  first:  {}\n  second: {}",
        describe_side(0),
        describe_side(1)
    )
}

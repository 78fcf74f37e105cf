//! `nullwell run`: a life without a window.

mod length;

pub(crate) use length::{Finish, Length};

use crate::output::events::EventLog;
use crate::pictures::Pictures;
use crate::start::{self, Launched, Modding, Start};
use crate::{App, output};
use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use nullwell_core::{Envelope, Query, Snapshot, Value};
use nullwell_model::{WellInfo, Wells};
use nullwell_script::{ModFailed, ModPrinted};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[derive(clap::Args, Default)]
pub(crate) struct Run {
    #[command(flatten)]
    pub start: Start,

    #[command(flatten)]
    length: Length,

    /// Reload mods when they are saved, and run at the window's pace
    #[arg(long)]
    watch: bool,

    /// Write every event as it happens, as JSON Lines; - is standard output
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,

    /// Write the wells at the end, heaviest first, in a form that --wells reads
    #[arg(long, value_name = "FILE.csv")]
    wells_out: Option<PathBuf>,

    /// Print the outcome as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pictures: Pictures,
}

impl Run {
    pub fn execute(self, app: &App) -> Result<()> {
        let outputs = [&self.events, &self.wells_out].into_iter().flatten().chain(self.pictures.outputs());
        output::check_paths(self.start.inputs(), outputs.clone())?;
        let mut launched =
            self.start.launch(app, if self.watch { Modding::Live } else { Modding::Strict })?;
        let mut log = self.events.as_deref().map(EventLog::create).transpose()?;
        let mut studio = self.pictures.start(&launched.scenario)?;
        live(&mut launched, self.length, &progress_bar(), |snapshot, events| {
            studio.see(snapshot)?;
            log.as_mut().map_or(Ok(()), |log| log.write(events))
        })?;

        let snapshot = launched.simulation.snapshot();
        studio.finish(snapshot)?;
        if let Some(path) = &self.wells_out {
            let mut wells: Vec<_> = snapshot.read::<Wells>().born().map(WellInfo::from).collect();
            wells.sort_by_key(|well| well.rank);
            output::write_records(path, wells)?;
        }
        let print = |text: String| output::write_file(Path::new("-"), |to| Ok(writeln!(to, "{text}")?));
        match self.json {
            true => print(Value::from(output::report(snapshot)).to_string()),
            // Words would spoil the table or events that standard output carries.
            false if outputs.clone().any(|path| path == Path::new("-")) => Ok(output::say(summary(snapshot))),
            false => print(output::printable(&summary(snapshot))),
        }
    }
}

pub(crate) fn progress_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}").expect("the template is valid");
    ProgressBar::new(0).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Steps a universe for as long as asked. `see` has the start, and then each step, with its events.
///
/// Watched mods reload, at the scenario's pace. Without a watcher, a mod that fails ends the run, so
/// that no result comes from half a rule set.
pub(crate) fn live(
    Launched { simulation, watcher, scenario }: &mut Launched,
    length: Length,
    bar: &ProgressBar,
    mut see: impl FnMut(&Snapshot, &[(u64, Envelope)]) -> Result<()>,
) -> Result<()> {
    let (mut finish, mut due) = (Finish::new(length, simulation.snapshot()), Instant::now());
    bar.set_message(format!("seed {}", simulation.snapshot().seed()));
    loop {
        let (events, snapshot) = (simulation.take_events(), simulation.snapshot());
        see(snapshot, &events)?;
        for (_, event) in &events {
            match (event.get::<ModFailed>(), output::news_of_mods(event)) {
                (Some(failed), _) if watcher.is_none() => bail!("{}", failed.message),
                (_, Some(news)) if watcher.is_some() || event.get::<ModPrinted>().is_some() => {
                    bar.suspend(|| output::say(news))
                }
                _ => {}
            }
        }
        if finish.is_reached(snapshot, &events) {
            finish.missed.inspect(|event| {
                bar.suspend(|| output::say(format_args!("the life ended with no `{event}`")))
            });
            return Ok(());
        }
        bar.set_length(finish.expected(snapshot));
        bar.set_position(snapshot.step());
        if let Some(watcher) = watcher {
            due = Instant::now().max(due + Duration::from_secs_f64(scenario.pace().recip()));
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            start::reload(watcher.poll(), simulation);
        }
        simulation.step();
    }
}

/// The chronicle's summary, if there is a chronicle, and the hash.
fn summary(snapshot: &Snapshot) -> String {
    let rows = snapshot.ask(nullwell_chronicle::AskSummary::NAME, &serde_json::json!({})).unwrap_or_default();
    let mut rows: Vec<[String; 2]> = serde_json::from_value(rows).unwrap_or_default();
    rows.push(["Hash".into(), format!("{:016x}", snapshot.hash())]);
    rows.iter().map(|[heading, line]| format!("{heading:<9} {line}")).collect::<Vec<_>>().join("\n")
}

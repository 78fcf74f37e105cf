//! `nullwell run`: a life without a window.

mod length;

pub(crate) use length::{Finish, Length};

use crate::output::events::EventLog;
use crate::output::exports::Exports;
use crate::pictures::Pictures;
use crate::start::{self, Launched, Modding, Start};
use crate::{App, output, saves};
use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use nullwell_core::{Envelope, Query, Snapshot, Value};
use nullwell_script::{ModFailed, ModPrinted};
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Args, Default)]
pub(crate) struct Run {
    #[command(flatten)]
    start: Start,

    #[command(flatten)]
    length: Length,

    /// Reload mods when they are saved, and run at the window's pace
    #[arg(long)]
    watch: bool,

    /// Save the universe and its history at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Write every event as it happens, as JSON Lines; - is standard output
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,

    /// Print the outcome as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    exports: Exports,

    #[command(flatten)]
    pictures: Pictures,
}

impl Run {
    pub fn execute(mut self, app: &App) -> Result<()> {
        if self.watch {
            start::watch_tuning_by_default(&mut self.start);
        }
        let modding = if self.watch { Modding::Live } else { Modding::Strict };
        self.execute_with(app, modding)
    }

    /// Lives what `play` could not show.
    pub fn in_place_of_play(app: &App, start: Start, save: Option<PathBuf>) -> Result<()> {
        Self { start, save, ..Self::default() }.execute_with(app, Modding::Live)
    }

    fn execute_with(self, app: &App, modding: Modding) -> Result<()> {
        let others = self.events.iter().chain(self.exports.outputs()).chain(self.pictures.outputs());
        let files = || self.exports.outputs().chain(self.pictures.outputs()).chain(&self.save);
        output::check_json(self.json, files().any(|path| output::is_stdout(path)))?;
        let mut launched = self.start.launch(app, modding)?;
        self.start.check_outputs(&launched, others.clone(), self.save.as_ref())?;
        let mut log = self.events.as_deref().map(EventLog::create).transpose()?;
        let mut studio = self.pictures.start(&launched.scenario);
        let (interval, mut due) = (Duration::from_secs_f64(launched.scenario.pace().recip()), Instant::now());
        live(&mut launched, self.length, &progress_bar(), |snapshot, events| {
            studio.see(&[snapshot])?;
            match log.as_mut().map(|log| log.write(events)) {
                // Whoever read the events has had enough, but the files are still due.
                Some(Err(error)) if output::is_closed_pipe(&error) && files().next().is_some() => log = None,
                written => written.unwrap_or(Ok(()))?,
            }
            if self.watch {
                due = Instant::now().max(due + interval);
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
            }
            Ok(())
        })?;

        let snapshot = launched.timeline.snapshot();
        self.save.iter().try_for_each(|path| saves::write(path, &launched.timeline, &launched.ancestors))?;
        self.exports.write(snapshot)?;
        studio.finish(&[snapshot])?;
        if log.is_none() && self.events.is_some() {
            return Ok(());
        }
        if self.json {
            return output::print(Value::from(output::report(snapshot)));
        }
        output::print_words(&summary(snapshot), others.chain(&self.save).any(|path| output::is_stdout(path)))
    }
}

pub(crate) fn progress_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}").expect("the template is valid");
    ProgressBar::new(0).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Steps a universe for as long as asked, and reloads the mods that are watched. `see` has the start,
/// and then each step, with its events.
pub(crate) fn live(
    Launched { timeline, watcher, .. }: &mut Launched,
    length: Length,
    bar: &ProgressBar,
    mut see: impl FnMut(&Snapshot, &[(u64, Envelope)]) -> Result<()>,
) -> Result<()> {
    let mut finish = Finish::new(length, timeline.snapshot());
    bar.set_message(format!("seed {}", timeline.snapshot().seed()));
    loop {
        let (events, snapshot) = (timeline.take_events(), timeline.snapshot());
        see(snapshot, &events)?;
        hear_mods(&events, if watcher.is_some() { Modding::Live } else { Modding::Strict }, bar)?;
        if finish.is_reached(snapshot, &events) {
            return Ok(());
        }
        bar.set_length(finish.expected(snapshot));
        bar.set_position(snapshot.step());
        if let Some(watcher) = watcher {
            timeline.edit(|simulation| start::reload(watcher.poll(), simulation));
        }
        timeline.step();
    }
}

/// Passes on what mods have to say. Strictly, one that fails is an error, so that no result comes
/// from half a rule set.
pub(crate) fn hear_mods(events: &[(u64, Envelope)], modding: Modding, bar: &ProgressBar) -> Result<()> {
    for (_, event) in events {
        match (event.get::<ModFailed>(), output::news_of_mods(event)) {
            (Some(failed), _) if modding == Modding::Strict => bail!("{}", failed.message),
            (_, Some(news)) if modding == Modding::Live || event.get::<ModPrinted>().is_some() => {
                bar.suspend(|| output::say(news))
            }
            _ => {}
        }
    }
    Ok(())
}

/// The chronicle's summary, if there is a chronicle, and the hash.
fn summary(snapshot: &Snapshot) -> String {
    let rows = snapshot.ask(nullwell_chronicle::AskSummary::NAME, &serde_json::json!({})).unwrap_or_default();
    let mut rows: Vec<[String; 2]> = serde_json::from_value(rows).unwrap_or_default();
    rows.push(["Hash".into(), format!("{:016x}", snapshot.hash())]);
    rows.iter().map(|[heading, line]| format!("{heading:<9} {line}")).collect::<Vec<_>>().join("\n")
}

//! `nullwell run`: a life without a window.

use crate::headless::{self, Length};
use crate::output::events::{EventLog, Resumed};
use crate::output::exports::Exports;
use crate::output::{Outputs, Prefix};
use crate::pictures::{GifProgress, Pictures};
use crate::start::{self, Start};
use crate::tuning::Modding;
use crate::{App, exits, output};
use anyhow::Result;
use nullwell_core::{Snapshot, Value};
use nullwell_files::is_stdout;
use nullwell_model::queries::AskSummary;
use nullwell_session::{Options, Pacing, Session};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(clap::Args, Default)]
pub(crate) struct Run {
    #[command(flatten)]
    start: Start,

    #[command(flatten)]
    length: Length,

    /// Reload mods when they are saved, and run at the window's pace
    #[arg(long)]
    watch: bool,

    /// Save the universe and its history at the end, or when the run is interrupted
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

/// How far a run and its outputs had got. This is attached to the run's save, so that the next part can resume.
#[derive(Default, Serialize, Deserialize)]
struct Written {
    events: Option<Prefix>,
    film: Option<GifProgress>,
    #[serde(default)]
    has_video: bool,
    /// The event that the run awaited, and the step at which it happened.
    reached: Option<(String, u64)>,
}

impl Run {
    pub fn execute(mut self, app: &App) -> Result<()> {
        if self.watch {
            start::watch_tuning_by_default(&mut self.start);
        }
        let modding = if self.watch { Modding::Live } else { Modding::Strict };
        self.execute_with(app, modding)
    }

    /// Runs a life with no window, when `play` could open no renderer.
    pub fn in_place_of_play(app: &App, start: Start, save: Option<PathBuf>) -> Result<()> {
        Self { start, save, ..Self::default() }.execute_with(app, Modding::Live)
    }

    fn execute_with(self, app: &App, modding: Modding) -> Result<()> {
        let files = || self.exports.outputs().chain(self.pictures.outputs()).chain(&self.save);
        output::check_json(self.json, files().any(|path| path == Path::new("-")))?;
        self.pictures.check()?;
        let mut outputs = Outputs::claim(self.events.iter().chain(files()))?;
        let launched = self.start.launch(app, modding)?;
        self.start.check_outputs(&launched, &outputs, self.save.as_deref())?;
        launched.notices.iter().for_each(output::say);
        let _hold = self.save.as_ref().map(|_| exits::Hold::new()).transpose()?;

        // A save with no record of its outputs may still have an earlier film in the GIF's file.
        if launched.attachment == Some(Value::Null) {
            self.pictures.back_up_gif(&outputs)?;
        }
        let earlier =
            launched.attachment.map(|attachment| Written::deserialize(attachment).unwrap_or_default());
        if earlier.as_ref().is_some_and(|earlier| earlier.has_video) {
            self.pictures.back_up_video(&outputs)?;
        }
        let resumed = earlier.as_ref().map(|earlier| Resumed {
            timeline: launched.family.timeline(),
            // A rerun writes the past's events again.
            written: if self.start.relive { Prefix::of(std::io::empty()).ok() } else { earlier.events },
        });
        let length = self.length.resuming(earlier.as_ref().and_then(|earlier| earlier.reached.as_ref()));
        let first_step = launched.family.timeline().snapshot().step();
        let mut log =
            self.events.as_ref().map(|path| EventLog::open(outputs.take(path), resumed)).transpose()?;
        log.iter_mut().try_for_each(|log| log.write(&launched.rerun_events))?;
        let options = Options {
            pacing: if self.watch { Pacing::Steady } else { Pacing::FullSpeed },
            watcher: launched.watcher,
            save: self.save.as_ref().map(|path| outputs.take(path)),
            ..Options::default()
        };
        let mut picture_writer =
            self.pictures.start(&launched.family, &outputs, earlier.and_then(|earlier| earlier.film))?;
        let mut session = Session::new(launched.family, options);
        let outcomes =
            headless::simulate(&mut session, length, modding, &headless::progress_bar(), |session, tick| {
                if tick.stepped {
                    picture_writer.observe(session)?;
                }
                match log.as_mut().map(|log| log.write(&tick.events[0])) {
                    // The reader of the events has gone, but the other files must still be written.
                    Some(Err(error)) if output::is_closed_pipe(&error) && files().next().is_some() => {
                        log = None
                    }
                    written => written.unwrap_or(Ok(()))?,
                }
                Ok(())
            })?;

        if self.save.is_some() {
            let written = Written {
                events: log.as_ref().and_then(EventLog::so_far),
                film: picture_writer.gif_progress(),
                has_video: self.pictures.has_video(),
                reached: length.reached(session.timeline(), first_step),
            };
            session.attach(serde_json::to_value(written)?);
        }
        // Attempt every output, so that one full disk does not lose the others.
        let saved = session.close().map_err(anyhow::Error::from);
        let snapshot = session.timeline().snapshot();
        saved.and(self.exports.write(snapshot, &outputs)).and(picture_writer.finish(&session))?;
        match outcomes {
            None => {
                output::say(format_args!("interrupted, and saved at step {}", snapshot.step()));
                Ok(())
            }
            Some(_) if log.is_none() && self.events.is_some() => Ok(()),
            Some(mut outcomes) if self.json => output::print(Value::from(outcomes.remove(0))),
            Some(_) => output::print_words(
                &summary(snapshot),
                self.events.iter().chain(files()).any(|path| is_stdout(path)),
            ),
        }
    }
}

/// The chronicle's summary, if there is a chronicle, and the hash.
fn summary(snapshot: &Snapshot) -> String {
    let mut rows = snapshot.query(AskSummary {}).unwrap_or_default();
    rows.push(["Hash".into(), output::hash(snapshot)]);
    rows.iter().map(|[heading, line]| format!("{heading:<9} {line}")).collect::<Vec<_>>().join("\n")
}

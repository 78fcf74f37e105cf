//! `.nullwell` files, and `nullwell replay`.

use crate::{App, output, run};
use anyhow::{Context, Result, ensure};
use nullwell_core::Event;
use nullwell_model::events::{Ascendant, DataNova, Merger, PhysicalNova, ReturnToSource};
use nullwell_timeline::{MOST_BYTES, Saved, Timeline};
use std::io::Read;
use std::path::{Path, PathBuf};

pub(crate) const EXTENSION: &str = "nullwell";
const MARKED: &[&str] =
    &[DataNova::NAME, PhysicalNova::NAME, Merger::NAME, Ascendant::NAME, ReturnToSource::NAME];

/// The history of a universe that has not begun.
pub(crate) fn new_timeline(app: &App, seed: u64, level: u32) -> Result<Timeline> {
    Ok(Timeline::new(app.simulation(seed, level)?, MARKED))
}

/// A timeline at a saved moment.
pub(crate) fn revive(app: &App, saved: Saved) -> Result<Timeline> {
    let mut timeline = new_timeline(app, saved.state.seed, saved.state.level)?;
    timeline.load(saved)?;
    Ok(timeline)
}

/// Whether a START is a save: by its name or, under another name, by how it begins.
pub(crate) fn is_save(path: &Path) -> bool {
    let mut start = [0; 8];
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
        || path.is_file()
            && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *nullwell_timeline::MAGIC
}

fn read(path: &Path) -> Result<Vec<Saved>> {
    ensure!(path.metadata()?.len() <= MOST_BYTES, "it is larger than the limit of {} GiB", MOST_BYTES >> 30);
    Ok(nullwell_timeline::read(&std::fs::read(path)?)?)
}

/// The universe of a save, and the ancestors that wait above it.
pub(crate) fn open(app: &App, path: &Path) -> Result<(Timeline, Vec<Timeline>)> {
    let open = || {
        let mut universes = read(path)?;
        let saved = universes.pop().expect("a save holds a universe");
        let plugins = saved.state.plugins.clone();
        let timeline = revive(app, saved)?;
        for absent in plugins
            .iter()
            .filter(|plugin| !timeline.snapshot().registry().plugins().contains(&plugin.as_str()))
        {
            output::say(format_args!(
                "{} was saved with the plugin `{absent}`; it goes on without it, and keeps its data",
                path.display()
            ));
        }
        anyhow::Ok((timeline, universes.into_iter().map(|saved| revive(app, saved)).collect::<Result<_>>()?))
    };
    open().with_context(|| path.display().to_string())
}

/// Writes a universe and its ancestors, whole or not at all.
pub(crate) fn write(path: &Path, timeline: &Timeline, ancestors: &[Timeline]) -> Result<()> {
    let universes: Vec<_> = ancestors.iter().chain([timeline]).map(Timeline::save).collect();
    output::write_file(path, |to| Ok(to.write_all(&nullwell_timeline::write(&universes)?)?))
}

#[derive(clap::Args)]
pub(crate) struct Replay {
    /// The save
    #[arg(value_name = "SAVE")]
    save: PathBuf,

    /// Print the outcome as one JSON object, as `run` does
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn execute(self, app: &App) -> Result<()> {
        let replay = || {
            let saved = read(&self.save)?.pop().expect("a save holds a universe");
            let (mut timeline, bar) =
                (new_timeline(app, saved.state.seed, saved.state.level)?, run::progress_bar());
            bar.set_length(saved.state.step);
            timeline.replay(saved, |step| bar.set_position(step))?;
            anyhow::Ok(output::report(timeline.snapshot()))
        };
        let report = replay().with_context(|| self.save.display().to_string())?;
        match self.json {
            true => output::print(serde_json::Value::from(report)),
            false => output::print(report["hash"].as_str().unwrap_or_default()),
        }
    }
}

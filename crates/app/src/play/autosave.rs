//! Autosaves. Each universe has a file of its own, so a new one never overwrites the last.

use crate::saves::{self, EXTENSION};
use anyhow::{Context, Result};
use nullwell_timeline::Timeline;
use nullwell_ui::Resumable;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

const EVERY: Duration = Duration::from_secs(30);
const KEPT: usize = 12;

pub(super) struct Autosave {
    pub is_on: bool,
    /// This universe's file, once it has one.
    path: Option<PathBuf>,
    last: Instant,
    /// Whether anything has happened since then.
    pub is_stale: bool,
}

fn folder() -> Result<PathBuf> {
    Ok(directories::ProjectDirs::from("", "", "Nullwell")
        .context("there is no folder for autosaves")?
        .data_dir()
        .join("autosaves"))
}

/// Every autosave with its age, newest first.
fn all() -> Vec<(Duration, PathBuf)> {
    let entries = folder().ok().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let with_age = |entry: std::fs::DirEntry| {
        Some((
            SystemTime::now().duration_since(entry.metadata().ok()?.modified().ok()?).unwrap_or_default(),
            entry.path(),
        ))
    };
    let mut all: Vec<_> = entries
        .filter_map(with_age)
        .filter(|(_, path)| path.extension().is_some_and(|extension| extension == EXTENSION))
        .collect();
    all.sort();
    all
}

impl Autosave {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, path: None, last: Instant::now(), is_stale: false }
    }

    /// The autosaves of other universes than this.
    pub fn others(&self) -> Vec<Resumable> {
        let describe = |(age, path): (Duration, PathBuf)| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().replace('-', " ");
            Resumable { label: format!("{name}, {} ago", indicatif::HumanDuration(age)), path }
        };
        all().into_iter().filter(|(_, path)| Some(path) != self.path.as_ref()).map(describe).collect()
    }

    pub fn is_due(&self) -> bool {
        self.last.elapsed() >= EVERY
    }

    /// Saves if anything has happened, and drops the oldest autosaves.
    pub fn write(&mut self, timeline: &Timeline, ancestors: &[Timeline]) -> Result<()> {
        self.last = Instant::now();
        if !(self.is_on && self.is_stale) {
            return Ok(());
        }
        let folder = folder()?;
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot autosave in {}", folder.display()))?;
        let stem = folder.join(format!("seed-{}", ancestors.first().unwrap_or(timeline).snapshot().seed()));
        saves::write(
            self.path.get_or_insert_with(|| crate::output::unused_path(&stem, EXTENSION)),
            timeline,
            ancestors,
        )?;
        self.is_stale = false;
        Ok(all().into_iter().skip(KEPT).try_for_each(|(_, path)| std::fs::remove_file(path))?)
    }
}

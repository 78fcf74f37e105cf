//! Finding, reading and watching mods. This is the only part of the crate that touches files.

mod origin;
mod watcher;

pub use watcher::Watcher;

use crate::commands::{LoadMod, ReportRefusal};
use crate::mods::Mods;
use crate::order::in_load_order;
use nullwell_core::{Error, Result, Simulation, Snapshot};
use nullwell_sandbox::ModSource;
use origin::{Bundle, Origin};
use std::path::Path;
use std::sync::Arc;

/// Where the mods of a run are.
#[derive(Clone, Debug, Default)]
pub struct ModFiles {
    origins: Vec<Origin>,
}

impl ModFiles {
    /// Finds each of `mods`: a `.lua` file, a folder with `init.lua`, or a bundled mod's name.
    ///
    /// `bundle` holds the bundled files as paths and texts, such as `classic.lua` or `game/init.lua`.
    pub fn find<'a>(
        mods: impl IntoIterator<Item = impl AsRef<Path>>,
        bundle: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let bundle: Arc<Bundle> =
            Arc::new(bundle.into_iter().map(|(path, text)| (path.to_owned(), text.to_owned())).collect());
        let mut origins: Vec<Origin> = Vec::new();
        for argument in mods {
            let origin = Origin::find(argument.as_ref(), &bundle)?;
            if origins.iter().any(|earlier| earlier.name == origin.name) {
                return Err(Error(format!("two mods are named `{}`; give one, or rename one", origin.name)));
            }
            origins.push(origin);
        }
        Ok(Self { origins })
    }

    /// Reads every mod, in load order.
    pub fn read(&self) -> Vec<Reading> {
        sorted(self.origins.iter().map(|origin| origin.read().reading).collect())
    }
}

fn sorted(readings: Vec<Reading>) -> Vec<Reading> {
    let with_after = readings.iter().map(|reading| (reading, reading.source.as_ref().map(ModSource::after)));
    let with_after = with_after.map(|(reading, after)| (reading, after.unwrap_or_default())).collect();
    match in_load_order(with_after, |(reading, after)| (&reading.name, after)) {
        Ok(ordered) => ordered.into_iter().map(|(reading, _)| reading.clone()).collect(),
        // The load that closes the circle is refused, and says so.
        Err(_) => readings,
    }
}

/// One reading of a mod's files.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The mod's name.
    pub name: String,
    /// Its text, or why that could not be read.
    pub source: Result<ModSource>,
}

impl Reading {
    /// The files that were read.
    pub fn files(&self) -> impl Iterator<Item = std::path::PathBuf> {
        self.source.iter().flat_map(|source| source.files.keys().map(|file| source.path_of(file).into()))
    }

    /// Whether the universe has this very version, with no trouble. To load it again would only undo what
    /// its handlers have set.
    pub fn is_in_force(&self, snapshot: &Snapshot) -> bool {
        let Ok(read) = &self.source else { return false };
        let is_same = |known: &Arc<ModSource>| (&known.main, &known.files) == (&read.main, &read.files);
        snapshot.read::<Mods>().iter().any(|entry| {
            entry.name == self.name && entry.problem.is_none() && entry.source.as_ref().is_some_and(is_same)
        })
    }

    /// Loads it. If it is refused, the last good version stays and `mod_failed` is sent as well.
    pub fn apply(self, simulation: &mut Simulation) -> Result {
        let Err(error) = self.source.and_then(|source| simulation.apply(LoadMod { source })) else {
            return Ok(());
        };
        simulation.apply(ReportRefusal { name: self.name, message: error.0.clone() })?;
        Err(error)
    }
}

//! Finding, reading and watching mods. This is the only part of the crate that touches files.

mod origin;
mod pack;
mod shelf;
mod watcher;

pub use shelf::{Listing, Shelf};
pub use watcher::Watcher;

use crate::commands::{LoadMod, ReportRefusal};
use crate::manifest::{Manifest, predecessors};
use crate::mods::Mods;
use crate::order::in_load_order;
use nullwell_core::{Error, Result, Simulation, Snapshot};
use nullwell_sandbox::ModSource;
use origin::Origin;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where the mods of a run are.
#[derive(Clone, Debug, Default)]
pub struct ModFiles {
    origins: Vec<Origin>,
    shelf: Shelf,
}

impl ModFiles {
    /// Finds each of `mods`: a `.lua` file, a folder with `init.lua`, a `.zip` pack, or the name of one on the shelf.
    pub fn find(mods: impl IntoIterator<Item = impl AsRef<Path>>, shelf: impl Into<Shelf>) -> Result<Self> {
        let shelf = shelf.into();
        let mut origins: Vec<Origin> = Vec::new();
        for argument in mods {
            let origin = shelf.find(argument.as_ref())?;
            if origins.iter().any(|earlier| earlier.name == origin.name) {
                return Err(Error(format!("two mods are named `{}`; give one, or rename one", origin.name)));
            }
            origins.push(origin);
        }
        Ok(Self { origins, shelf })
    }

    /// Adds the mods that these depend on from the shelf, unless the universe has them already.
    pub fn with_needs(mut self, snapshot: &Snapshot) -> Self {
        let mods = snapshot.read::<Mods>();
        let mut next = 0;
        while let Some(origin) = self.origins.get(next) {
            for need in origin.manifest().unwrap_or_default().needs {
                let mut known = self
                    .origins
                    .iter()
                    .map(|origin| &origin.name)
                    .chain(mods.iter().map(|entry| &entry.name));
                // A dependency that cannot be found is reported later, by the load that needs it.
                let found = known.all(|name| *name != need).then(|| self.shelf.named(&need)).flatten();
                self.origins.extend(found);
            }
            next += 1;
        }
        self
    }

    /// The mods' names, in the order that they were given.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.origins.iter().map(|origin| origin.name.as_str())
    }

    /// The first mod's tests: `test.lua` in its folder, or `NAME.test.lua` beside its one file.
    pub fn tests(&self) -> Result<ModSource> {
        self.origins[0].tests()
    }

    /// The first mod as one file to share, with its manifest, tests, README and licence.
    pub fn pack(&self) -> Result<(Manifest, Vec<u8>)> {
        pack::write(&self.origins[0].files_to_pack()?)
    }

    /// Reads every mod, in load order.
    pub fn read(&self) -> Vec<Reading> {
        sorted(self.origins.iter().map(|origin| origin.read().reading).collect())
    }
}

/// The files that a mod was read from. For a pack, each is the zip file itself.
pub fn files_on_disk(source: &ModSource) -> impl Iterator<Item = PathBuf> {
    source.files.keys().map(|file| match Path::new(&source.folder).components().as_path() {
        folder if pack::is_pack(folder) => folder.to_owned(),
        _ => source.path_of(file).into(),
    })
}

fn sorted(readings: Vec<Reading>) -> Vec<Reading> {
    let with_after = readings.iter().map(|reading| (reading, reading.source.as_ref().map(predecessors)));
    let with_after = with_after.map(|(reading, after)| (reading, after.unwrap_or_default())).collect();
    match in_load_order(with_after, |(reading, after)| (&reading.name, after)) {
        Ok(ordered) => ordered.into_iter().map(|(reading, _)| reading.clone()).collect(),
        // The load that completes the cycle is refused, and reports it.
        Err(_) => readings,
    }
}

/// The result of reading a mod's files once.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The mod's name.
    pub name: String,
    /// Its text, or why that could not be read.
    pub source: Result<ModSource>,
}

impl Reading {
    /// The files that were read.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.source.iter().flat_map(files_on_disk)
    }

    /// Whether the universe has exactly this version, with no problem. Loading it again would only undo what its
    /// handlers have set.
    pub fn is_in_force(&self, snapshot: &Snapshot) -> bool {
        let Ok(read) = &self.source else { return false };
        let is_same = |known: &Arc<ModSource>| (&known.main, &known.files) == (&read.main, &read.files);
        snapshot.read::<Mods>().iter().any(|entry| {
            entry.name == self.name && entry.problem.is_none() && entry.source.as_ref().is_some_and(is_same)
        })
    }

    /// Loads the mod. If it is refused, the last good version stays and `mod_failed` is sent as well.
    pub fn apply(self, simulation: &mut Simulation) -> Result {
        let Err(error) = self.source.and_then(|source| simulation.apply(LoadMod { source })) else {
            return Ok(());
        };
        simulation.apply(ReportRefusal { name: self.name, message: error.0.clone() })?;
        Err(error)
    }
}

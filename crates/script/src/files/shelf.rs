//! The mods that can be loaded by name: the bundled ones, and those in the user's mods folder.

use super::origin::{Bundle, FOLDER_MAIN, Origin};
use crate::manifest::Manifest;
use nullwell_core::{Error, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where mods are looked for by name. It is made from the paths and texts of the bundled files, such as `classic.lua`
/// or `game/init.lua`.
#[derive(Clone, Debug, Default)]
pub struct Shelf {
    bundle: Arc<Bundle>,
    /// The user's mods folder, which need not exist.
    pub folder: Option<PathBuf>,
}

/// One mod on a [`Shelf`].
#[derive(Clone, Debug)]
pub struct Listing {
    /// The mod's manifest. If that cannot be read, the description holds the error.
    pub manifest: Manifest,
    /// Its file or folder, unless it is bundled.
    pub path: Option<PathBuf>,
}

impl<'a, Files: IntoIterator<Item = (&'a str, &'a str)>> From<Files> for Shelf {
    fn from(files: Files) -> Self {
        let bundle = files.into_iter().map(|(path, text)| (path.to_owned(), text.to_owned())).collect();
        Self { bundle: Arc::new(bundle), folder: None }
    }
}

impl Shelf {
    /// The user's mods, and then the bundled ones.
    pub fn list(&self) -> Vec<Listing> {
        let listing = |(origin, path): (Origin, Option<PathBuf>)| {
            let broken = |Error(description)| Manifest {
                name: origin.name.clone(),
                description,
                ..Manifest::default()
            };
            Listing { manifest: origin.manifest().unwrap_or_else(broken), path }
        };
        let own = self.own().map(|(origin, path)| (origin, Some(path)));
        own.chain(self.bundled().map(|origin| (origin, None))).map(listing).collect()
    }

    fn bundled(&self) -> impl Iterator<Item = Origin> {
        self.bundle.keys().filter_map(|path| Origin::bundled(path, &self.bundle))
    }

    fn own(&self) -> impl Iterator<Item = (Origin, PathBuf)> {
        let entries = self.folder.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| Origin::looks_like_mod(path));
        paths.sort();
        paths.into_iter().filter_map(|path| Some((Origin::on_disk(&path)?, path)))
    }

    /// Every mod, in the order in which a name is looked up.
    fn all(&self) -> impl Iterator<Item = Origin> {
        self.bundled().chain(self.own().map(|(origin, _)| origin))
    }

    pub(super) fn named(&self, name: &str) -> Option<Origin> {
        self.all().find(|origin| origin.name == name)
    }

    pub(super) fn find(&self, argument: &Path) -> Result<Origin> {
        let word = argument.to_string_lossy();
        Origin::on_disk(argument).or_else(|| self.named(&word)).ok_or_else(|| {
            let names: Vec<_> = self.all().map(|origin| origin.name).collect();
            Error(format!(
                "{word} is not a .lua file, a folder with {FOLDER_MAIN}, a .zip pack, or a bundled mod or one in the mods folder ({})",
                names.join(", ")
            ))
        })
    }
}

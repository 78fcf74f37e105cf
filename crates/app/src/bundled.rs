//! The mods and scenarios that ship inside the binary.

use include_dir::{Dir, DirEntry, include_dir};
use nullwell_script::Shelf;
use std::path::PathBuf;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The mods that can be loaded by name: the bundled ones, and those in the user's folder.
pub(crate) fn mods() -> Shelf {
    let mut shelf = Shelf::from(texts(&SCRIPTS));
    shelf.folder = user_folder("mods");
    shelf
}

/// A named folder in the program's user data directory, if the system has such a directory.
pub(crate) fn user_folder(name: &str) -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "Nullwell").map(|folders| folders.data_dir().join(name))
}

/// The name and text of every bundled scenario.
pub(crate) fn scenarios() -> impl Iterator<Item = (&'static str, &'static str)> {
    texts(&ASSETS).into_iter().filter_map(|(path, text)| Some((path.strip_suffix(".ron")?, text)))
}

/// The gallery's thumbnail PNG for a bundled scenario or mod.
pub(crate) fn picture(name: &str) -> Option<&'static [u8]> {
    ASSETS.get_file(format!("gallery/{name}.png")).map(|file| file.contents())
}

fn texts(folder: &'static Dir) -> Vec<(&'static str, &'static str)> {
    let within = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => texts(folder),
        DirEntry::File(file) => file.path().to_str().zip(file.contents_utf8()).into_iter().collect(),
    };
    folder.entries().iter().flat_map(within).collect()
}

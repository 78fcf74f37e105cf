//! The mods and scenarios that ship inside the binary.

use include_dir::{Dir, DirEntry, include_dir};

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The path and text of every file of the bundled mods.
pub(crate) fn mods() -> Vec<(&'static str, &'static str)> {
    texts(&SCRIPTS)
}

/// The names of the bundled mods.
pub(crate) fn mod_names() -> Vec<String> {
    let names = SCRIPTS.files().filter_map(|file| file.path().to_str()?.strip_suffix(".lua"));
    names.filter(|name| !name.contains('.') && *name != "tuning").map(str::to_owned).collect()
}

/// The name and text of every bundled scenario.
pub(crate) fn scenarios() -> impl Iterator<Item = (&'static str, &'static str)> {
    texts(&ASSETS).into_iter().filter_map(|(path, text)| Some((path.strip_suffix(".ron")?, text)))
}

fn texts(folder: &'static Dir) -> Vec<(&'static str, &'static str)> {
    let within = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => texts(folder),
        DirEntry::File(file) => file.path().to_str().zip(file.contents_utf8()).into_iter().collect(),
    };
    folder.entries().iter().flat_map(within).collect()
}

//! The mods and scenarios that ship inside the binary.

use include_dir::{Dir, DirEntry, include_dir};

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The path and text of every file of the bundled mods.
pub(crate) fn mods() -> Vec<(&'static str, &'static str)> {
    texts(&SCRIPTS)
}

/// The name of each bundled mod that does something, with the first sentence of its comments.
pub(crate) fn mod_list() -> Vec<(String, String)> {
    let describe = |(path, text): (&str, &str)| {
        let about = text.lines().find_map(|line| line.strip_prefix("-- "))?.split_inclusive('.').next()?;
        Some((path.strip_suffix(".lua").filter(|name| *name != "tuning")?.to_owned(), about.to_owned()))
    };
    mods().into_iter().filter_map(describe).collect()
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

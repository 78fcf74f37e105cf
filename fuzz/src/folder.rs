//! The files that a target reads and writes.

use std::path::{Path, PathBuf};

/// Writes a file in the target's own folder, and gives its path.
pub fn keep(name: &str, bytes: &[u8]) -> PathBuf {
    let path = Path::new(&std::env::var_os("FUZZ_FOLDER").expect("fuzz/run names it")).join(name);
    std::fs::write(&path, bytes).expect("the folder can be written");
    path
}

/// The repository's files of one kind in one folder, in order of name.
pub fn samples(folder: &str, extension: &str) -> Vec<Vec<u8>> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder).read_dir().unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

use nullwell_files::Claim;
use std::io;
use std::path::{Path, PathBuf};

/// Copies a file that is about to be replaced to a numbered name beside it, and returns that name.
pub(crate) fn copy_aside(path: &Path) -> io::Result<PathBuf> {
    let extension = path.extension().map_or("old".into(), |extension| extension.to_string_lossy());
    let aside = Claim::unused(&path.with_extension(""), &extension)?;
    std::fs::copy(path, aside.name())?;
    Ok(aside.name().to_owned())
}

//! Where outputs may go.

use anyhow::{Context, Result, ensure};
use nullwell_core::Snapshot;
use std::path::{Path, PathBuf};

/// Refuses, before any work is done, outputs that would overwrite an input or each other, or that
/// have no folder to go in.
pub(crate) fn check_paths<'a, 'b>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'b PathBuf>,
) -> Result<()> {
    let outputs: Vec<_> = outputs.into_iter().collect();
    ensure!(
        outputs.iter().filter(|path| is_stdout(path)).count() <= 1,
        "only one result can go to standard output"
    );
    let mut taken: Vec<_> = inputs.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    for output in outputs.into_iter().filter(|path| {
        !is_stdout(path) && path.metadata().map_or(true, |found| found.is_file() || found.is_dir())
    }) {
        let whole = std::path::absolute(output)?;
        let folder = whole.parent().and_then(|folder| folder.canonicalize().ok());
        let folder = folder
            .with_context(|| format!("cannot write {}: its folder does not exist", output.display()))?;
        let whole =
            whole.canonicalize().unwrap_or_else(|_| folder.join(whole.file_name().unwrap_or_default()));
        ensure!(!whole.is_dir(), "cannot write {}: it is a folder", output.display());
        ensure!(
            !taken.contains(&whole),
            "cannot write {}: this command reads or writes that file already",
            output.display()
        );
        taken.push(whole);
    }
    Ok(())
}

/// A name for a file about this moment.
pub(crate) fn stem_for(snapshot: &Snapshot) -> PathBuf {
    format!("nullwell-{}-{}", snapshot.seed(), snapshot.step()).into()
}

/// `STEM.EXTENSION` or, if that is taken, the first of `STEM-2.EXTENSION` and on that is not.
pub(crate) fn unused_path(stem: &Path, extension: &str) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = stem.as_os_str().to_owned();
        name.push(if number == 1 { format!(".{extension}") } else { format!("-{number}.{extension}") });
        PathBuf::from(name)
    };
    (1..).map(numbered).find(|path| path.symlink_metadata().is_err()).expect("some number is free")
}

/// Whether a path is `-`.
pub(crate) fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

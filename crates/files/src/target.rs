//! Resolves a file name to the thing that will be written.

use same_file::Handle;
use std::io::{self, Result};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Debug, PartialEq)]
pub(crate) enum Target {
    Stdout,
    /// A device, a pipe or an open descriptor. It can be appended to, but not replaced.
    Stream,
    /// A regular file, which need not exist yet. The path contains no links.
    File(PathBuf),
}

impl Target {
    pub fn of(name: &Path) -> Result<Self> {
        if is_stdout(name) {
            return Ok(Self::Stdout);
        }
        match name.metadata() {
            Ok(metadata) if metadata.is_dir() => return Err(io::Error::other("it is a folder")),
            Ok(metadata) if !metadata.is_file() => return Ok(Self::Stream),
            _ => {}
        }
        // Links are followed one by one, since the last may lead to a file that does not exist yet.
        let mut path = std::path::absolute(name)?;
        for _ in 0..MAX_LINKS {
            let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
            let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
            if folder == Path::new("/dev/fd") || folder.starts_with("/proc") {
                return Ok(Self::Stream);
            }
            path = folder.join(path.file_name().unwrap_or_default());
            match path.read_link() {
                Ok(next) => path = folder.join(next),
                Err(_) => return Ok(Self::File(path)),
            }
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }
}

/// Whether a name is `-`, or any other name for where standard output goes.
pub fn is_stdout(name: &Path) -> bool {
    name == Path::new("-") || is_stdout_by_another_name(name).unwrap_or(false)
}

/// Terminals and `/dev/null` do not count, since any number of results can go there.
#[cfg(unix)]
fn is_stdout_by_another_name(name: &Path) -> Result<bool> {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    // The name is not opened: for a pipe, that would wait for its other end.
    let metadata = name.metadata()?;
    let stdout = Handle::stdout()?;
    Ok(!metadata.file_type().is_char_device()
        && (metadata.dev(), metadata.ino()) == (stdout.dev(), stdout.ino()))
}

#[cfg(not(unix))]
fn is_stdout_by_another_name(name: &Path) -> Result<bool> {
    Ok(name.is_file() && Handle::from_path(name)? == Handle::stdout()?)
}

/// Whether two names lead to the same regular file, by any kind of link, or would once it is created.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    if first.is_file() && second.is_file() {
        return same_file::is_same_file(first, second).unwrap_or(false);
    }
    matches!((Target::of(first), Target::of(second)), (Ok(Target::File(a)), Ok(Target::File(b))) if a == b)
}

//! Keeps two processes off one file.

use same_file::Handle;
use std::fs::{File, TryLockError};
use std::io::{self, Result};
use std::path::{Path, PathBuf};

/// Who else may hold a lock meanwhile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Company {
    Nobody,
    Sharers,
}

/// The right to write a path.
///
/// The file itself cannot be locked, since it is replaced and may not exist. What is locked stands in
/// the folder for temporary files, so that a kill leaves nothing among the user's.
pub(crate) struct Lock {
    path: PathBuf,
    company: Company,
    _file: File,
}

impl Lock {
    /// Refuses if another has it. There is no lock where the system offers none.
    pub fn take(of: &Path, company: Company) -> Result<Option<Self>> {
        let key = xxhash_rust::xxh3::xxh3_128(of.as_os_str().as_encoded_bytes());
        // `TMPDIR` may differ between two processes, which must agree on the place.
        let folder = if cfg!(unix) { PathBuf::from("/tmp") } else { std::env::temp_dir() };
        let path = folder.join(format!("nullwell-{key:032x}.lock"));
        let try_lock = |file: &File| match if company == Company::Nobody {
            file.try_lock()
        } else {
            file.try_lock_shared()
        } {
            Err(TryLockError::WouldBlock) => {
                Err(io::Error::new(io::ErrorKind::ResourceBusy, "another Nullwell is writing it"))
            }
            other => Ok(other?),
        };
        match open_locked(&path, try_lock) {
            Ok(file) => Ok(Some(Self { path, company, _file: file })),
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => Err(error),
            Err(_) => Ok(None),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is shared stays, since others may still hold it.
        if self.company == Company::Nobody {
            _ = std::fs::remove_file(&self.path);
        }
    }
}

/// Opens or makes a file that processes take turns to read, add to or replace, and waits for this one's
/// turn. The turn lasts until the file is closed.
pub fn lock_in_place(path: &Path) -> Result<File> {
    // Some network folders have no locks, and one process must still be able to work there.
    open_locked(path, |file| {
        file.lock()
            .or_else(|error| if error.kind() == io::ErrorKind::Unsupported { Ok(()) } else { Err(error) })
    })
}

fn open_locked(path: &Path, lock: impl Fn(&File) -> Result<()>) -> Result<File> {
    loop {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        lock(&file)?;
        // Whoever had it before may have removed or replaced it.
        if Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
            return Ok(file);
        }
    }
}

//! Stops two processes from writing the same file.

use same_file::Handle;
use std::fs::{File, TryLockError};
use std::io::{self, Result};
use std::path::{Path, PathBuf};

/// Whether other processes may hold the lock at the same time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LockMode {
    Exclusive,
    Shared,
}

/// The right to write a path.
///
/// The file itself cannot be locked, since it gets replaced and may not exist yet. A separate lock file is kept in the
/// temporary folder, so that a killed process leaves nothing among the user's files.
pub(crate) struct Lock {
    path: PathBuf,
    mode: LockMode,
    _file: File,
}

impl Lock {
    /// Fails if another process holds the lock. Returns `None` if the system cannot provide a lock.
    pub fn take(target: &Path, mode: LockMode) -> Result<Option<Self>> {
        let key = xxhash_rust::xxh3::xxh3_128(target.as_os_str().as_encoded_bytes());
        // `TMPDIR` may differ between two processes, which must agree on the place.
        let folder = if cfg!(unix) { PathBuf::from("/tmp") } else { std::env::temp_dir() };
        let path = folder.join(format!("nullwell-{key:032x}.lock"));
        let try_lock = |file: &File| match if mode == LockMode::Exclusive {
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
            Ok(file) => Ok(Some(Self { path, mode, _file: file })),
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => Err(error),
            Err(_) => Ok(None),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A shared lock's file stays, since other processes may still hold it.
        if self.mode == LockMode::Exclusive {
            _ = std::fs::remove_file(&self.path);
        }
    }
}

/// Opens or creates a file that processes take turns to read, append to or replace, and waits for its lock. The lock is
/// held until the file is closed.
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
        // The previous holder of the lock may have removed or replaced the file.
        if Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
            return Ok(file);
        }
    }
}

use crate::lock::{Lock, LockMode};
use crate::target::Target;
use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, BufWriter, Result, Write};
use std::path::{Path, PathBuf};

/// The right to write to a file name. `-` is standard output.
pub struct Claim {
    name: PathBuf,
    target: Target,
    _lock: Option<Lock>,
}

impl Claim {
    /// Refuses a name that cannot be written, that is read-only, or that another process has claimed.
    pub fn new(name: &Path) -> Result<Self> {
        Self::locked(name, LockMode::Exclusive)
    }

    /// Like [`new`](Self::new), for a file that processes [take turns](crate::lock_in_place) to write. Other processes
    /// may hold shared claims on it too.
    pub fn shared(name: &Path) -> Result<Self> {
        Self::locked(name, LockMode::Shared)
    }

    fn locked(name: &Path, mode: LockMode) -> Result<Self> {
        let check = || {
            let target = Target::of(name)?;
            let mut lock = None;
            if let Target::File(path) = &target {
                open_temporary(path)?.discard()?;
                lock = Lock::take(path, mode)?;
            }
            Ok(Self { name: name.to_owned(), target, _lock: lock })
        };
        check().map_err(|error| named(name, error))
    }

    /// Standard output.
    pub fn stdout() -> Self {
        Self { name: "-".into(), target: Target::Stdout, _lock: None }
    }

    /// Claims the first of `STEM.EXTENSION`, `STEM-2.EXTENSION` and so on that neither exists nor is claimed.
    pub fn unused(stem: &Path, extension: &str) -> Result<Self> {
        let claim = |number: u32| {
            let mut name = stem.as_os_str().to_owned();
            name.push(if number == 1 { format!(".{extension}") } else { format!("-{number}.{extension}") });
            let name = Path::new(&name);
            let is_free = || name.symlink_metadata().is_err();
            match is_free().then(|| Self::new(name))? {
                Err(error) if error.kind() == io::ErrorKind::ResourceBusy => None,
                // Another process may have written the file and released its claim since the first check.
                claimed => is_free().then_some(claimed),
            }
        };
        (1..).find_map(claim).expect("some number is free")
    }

    /// The name, as it was given.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The path that the file has or will have, if it is a regular file.
    pub fn file(&self) -> Option<&Path> {
        if let Target::File(path) = &self.target { Some(path) } else { None }
    }

    /// Writes a whole file or, on failure, leaves the old one intact. A stream is appended to.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let buffered = |writer: &mut dyn Write| {
            let mut writer = BufWriter::new(writer);
            write(&mut writer)?;
            writer.flush()
        };
        let written = match self.file() {
            Some(path) => open_temporary(path)
                .and_then(|mut temporary| buffered(&mut temporary).and_then(|()| temporary.commit())),
            None => self.open(0).and_then(|mut stream| buffered(&mut stream)),
        };
        written.map_err(|error| self.named(error))
    }

    /// Opens the target for incremental writing. A file keeps its first `kept` bytes.
    pub fn open_growing(&self, kept: u64) -> Result<Box<dyn Write>> {
        self.open(kept).map_err(|error| self.named(error))
    }

    /// Prefixes a write error with the file's name.
    pub fn named(&self, error: io::Error) -> io::Error {
        named(&self.name, error)
    }

    fn open(&self, kept: u64) -> Result<Box<dyn Write>> {
        if let Some(path) = self.file() {
            File::options().write(true).create(true).truncate(false).open(path)?.set_len(kept)?;
        }
        Ok(match self.target {
            Target::Stdout => Box::new(io::stdout()),
            _ => Box::new(File::options().append(true).open(&self.name)?),
        })
    }
}

/// Opens a temporary file that will replace `path`. On Linux it has no name until it is complete, so a killed process
/// leaves nothing behind.
fn open_temporary(path: &Path) -> Result<AtomicWriteFile> {
    // Renaming over a file needs no permission to write that file, so check the permission here.
    match path.metadata() {
        Ok(found) if found.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(_) => drop(File::options().append(true).open(path)?),
        Err(_) => {}
    }
    AtomicWriteFile::open(path)
}

fn named(name: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", name.display()))
}

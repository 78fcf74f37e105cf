use crate::lock::{Company, Lock};
use crate::target::Target;
use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, BufWriter, Result, Write};
use std::path::{Path, PathBuf};

/// The right to write under a name. `-` is standard output.
pub struct Claim {
    name: PathBuf,
    target: Target,
    _lock: Option<Lock>,
}

impl Claim {
    /// Refuses a name that cannot be written, that is read-only, or that another process has claimed.
    pub fn new(name: &Path) -> Result<Self> {
        Self::locked(name, Company::Nobody)
    }

    /// The same for a file that processes [take turns](crate::lock_in_place) to write. Others may claim it
    /// in this way too.
    pub fn shared(name: &Path) -> Result<Self> {
        Self::locked(name, Company::Sharers)
    }

    fn locked(name: &Path, company: Company) -> Result<Self> {
        let check = || {
            let (target, mut lock) = (Target::of(name)?, None);
            if let Target::File(path) = &target {
                draft_for(path)?.discard()?;
                lock = Lock::take(path, company)?;
            }
            Ok(Self { name: name.to_owned(), target, _lock: lock })
        };
        check().map_err(|error| named(name, error))
    }

    /// Standard output.
    pub fn stdout() -> Self {
        Self { name: "-".into(), target: Target::Stdout, _lock: None }
    }

    /// `STEM.EXTENSION` or, if that exists or is claimed, the first of `STEM-2.EXTENSION` and on that is free.
    pub fn unused(stem: &Path, extension: &str) -> Result<Self> {
        let claim = |number: u32| {
            let mut name = stem.as_os_str().to_owned();
            name.push(if number == 1 { format!(".{extension}") } else { format!("-{number}.{extension}") });
            let name = Path::new(&name);
            let is_free = || name.symlink_metadata().is_err();
            match is_free().then(|| Self::new(name))? {
                Err(error) if error.kind() == io::ErrorKind::ResourceBusy => None,
                // Another may have written it and let go since it was first looked for.
                claimed => is_free().then_some(claimed),
            }
        };
        (1..).find_map(claim).expect("some number is free")
    }

    /// The name, as it was given.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Where the file is or will be, if it is an ordinary one.
    pub fn file(&self) -> Option<&Path> {
        if let Target::File(path) = &self.target { Some(path) } else { None }
    }

    /// Writes a whole file or, if that fails, leaves what was there. A stream is added to.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let buffered = |to: &mut dyn Write| {
            let mut to = BufWriter::new(to);
            write(&mut to)?;
            to.flush()
        };
        let written = match self.file() {
            Some(path) => {
                draft_for(path).and_then(|mut draft| buffered(&mut draft).and_then(|()| draft.commit()))
            }
            None => self.open(0).and_then(|mut stream| buffered(&mut stream)),
        };
        written.map_err(|error| self.named(error))
    }

    /// Opens it to be written bit by bit. A file keeps its first `kept` bytes.
    pub fn open_growing(&self, kept: u64) -> Result<Box<dyn Write>> {
        self.open(kept).map_err(|error| self.named(error))
    }

    /// An error of writing, with the name before it.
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

/// On Linux it has no name until it is whole, so a kill leaves nothing behind.
fn draft_for(path: &Path) -> Result<AtomicWriteFile> {
    // Renaming over a file needs no leave to write it, so that is asked for here.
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

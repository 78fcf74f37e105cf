//! The folder of autosaves. Each family has a file of its own, so a new one never overwrites the last.

use crate::protocol::Resumable;
use crate::saves::{Draft, EXTENSION};
use nullwell_core::{Error, Result};
use nullwell_files::Claim;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// How many autosaves are kept.
const KEPT: usize = 12;
/// The subfolder that holds a copy of each autosave's header. A file with no matching receipt is the user's own.
const RECEIPTS: &str = ".receipts";
/// The size of a save's header, which ends with a digest of the rest of the file.
const HEADER_BYTES: u64 = 28;

/// Where autosaves are, and whether to write more.
#[derive(Clone, Debug)]
pub struct Autosaves {
    /// The folder. It is made when it is first needed.
    pub folder: PathBuf,
    /// The time between autosaves. With `None`, old autosaves are listed but no new ones are written.
    pub every: Option<Duration>,
}

impl Autosaves {
    /// The usual time between autosaves.
    pub const EVERY: Duration = Duration::from_secs(30);

    /// A free name for the family whose first universe has this seed.
    pub(crate) fn claim(&self, seed: u64) -> Result<Claim> {
        fs::create_dir_all(self.folder.join(RECEIPTS))
            .and_then(|()| Claim::unused(&self.folder.join(format!("seed-{seed}")), EXTENSION))
            .map_err(|error| {
                Error::new(error).at(format_args!("cannot autosave in {}", self.folder.display()))
            })
    }

    /// Writes an autosave, and deletes the oldest beyond [`KEPT`].
    pub(crate) fn write(&self, draft: Draft, to: &Claim) -> Result {
        draft.write(to)?;
        let tidy = || {
            fs::write(self.receipt_of(to.name()), header_of(to.name())?)?;
            let own = self.saves().into_iter().filter(|(_, path)| self.is_autosave(path));
            // A claimed file belongs to a window that is still open, and a read-only one is meant to be kept.
            for claim in own.skip(KEPT).filter_map(|(_, path)| Claim::new(&path).ok()) {
                fs::remove_file(claim.name())?;
                fs::remove_file(self.receipt_of(claim.name()))?;
            }
            Ok::<_, io::Error>(())
        };
        // The save is safe, and at worst the folder keeps too many.
        _ = tidy();
        Ok(())
    }

    /// Every save in the folder, newest first.
    pub fn resumable(&self) -> Vec<Resumable> {
        let describe = |(age, path): (Duration, PathBuf)| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().replace('-', " ");
            Resumable { label: format!("{name}, {} ago", indicatif::HumanDuration(age)), path }
        };
        self.saves().into_iter().map(describe).collect()
    }

    fn saves(&self) -> Vec<(Duration, PathBuf)> {
        let now = SystemTime::now();
        let with_age = |path: PathBuf| {
            Some((now.duration_since(path.metadata().ok()?.modified().ok()?).unwrap_or_default(), path))
        };
        let paths = self.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut saves: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|end| end == EXTENSION))
            .filter_map(with_age)
            .collect();
        saves.sort();
        saves
    }

    fn is_autosave(&self, path: &Path) -> bool {
        let receipt = fs::read(self.receipt_of(path));
        !path.is_symlink()
            && receipt.is_ok_and(|receipt| header_of(path).is_ok_and(|header| header == receipt))
    }

    fn receipt_of(&self, path: &Path) -> PathBuf {
        self.folder.join(RECEIPTS).join(path.file_stem().unwrap_or_default())
    }
}

fn header_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut header = Vec::new();
    File::open(path)?.take(HEADER_BYTES).read_to_end(&mut header).map(|_| header)
}

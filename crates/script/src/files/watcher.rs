//! Watches mods' files by polling, since network drives and WSL send no change notifications.

use super::origin::Origin;
use super::{ModFiles, Reading, sorted};
use crate::mods::Mods;
use nullwell_core::Snapshot;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// The minimum and maximum time between polls of the files. A save is complete when two polls agree.
const INTERVALS: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(400)];
/// The wait between polls is this many times the cost of a poll, within `INTERVALS`.
const WAIT_PER_POLL_COST: u32 = 100;
/// For this long, an empty or missing file is assumed to be a save in progress.
const SAVE_TIMEOUT: Duration = Duration::from_secs(1);

/// Reads mods again when their files are saved.
pub struct Watcher {
    mods: Vec<Watched>,
    next_poll: Instant,
    has_polled: bool,
}

struct Watched {
    origin: Origin,
    /// Its files, as the user would name them.
    files: Vec<PathBuf>,
    /// Each file's stamp at the last poll.
    stamps: Vec<Option<Stamp>>,
    /// When they last changed, if they have not been read since.
    changed: Option<Instant>,
    last_reading: Option<Reading>,
}

/// A file's size, modification time and first bytes. The bytes matter as some drives round the time to two seconds.
#[derive(PartialEq)]
struct Stamp(u64, Option<SystemTime>, Vec<u8>);

impl Stamp {
    const START: u64 = 1 << 16;

    fn of(path: &Path) -> Option<Self> {
        // Opening the file makes a network drive ask its server.
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        let mut start = Vec::new();
        let metadata = file.metadata().ok()?;
        file.take(Self::START).read_to_end(&mut start).ok()?;
        Some(Self(metadata.len(), metadata.modified().ok(), start))
    }
}

impl Watcher {
    /// Watches these mods from the first [poll](Self::poll) on.
    pub fn new(files: ModFiles) -> Self {
        let mut watcher = Self { mods: Vec::new(), next_poll: Instant::now(), has_polled: false };
        watcher.add(files);
        watcher
    }

    /// Watches these mods too, in place of any with their names. The next poll reads them.
    pub fn add(&mut self, files: ModFiles) {
        self.next_poll = Instant::now();
        for origin in files.origins {
            self.mods.retain(|watched| watched.origin.name != origin.name);
            let files = Vec::new();
            let stamps = Vec::new();
            let changed = Some(self.next_poll);
            self.mods.push(Watched { origin, files, stamps, changed, last_reading: None });
        }
    }

    /// The mods that have been saved since the last poll; the first time, every mod. It never waits.
    pub fn poll(&mut self) -> Vec<Reading> {
        let now = Instant::now();
        if now < self.next_poll {
            return Vec::new();
        }
        let is_first = !std::mem::replace(&mut self.has_polled, true);
        let readings = self.mods.iter_mut().filter_map(|watched| watched.poll_files(is_first)).collect();
        let is_settling = self.mods.iter().any(|watched| watched.changed.is_some());
        let rest = if is_settling { Duration::ZERO } else { WAIT_PER_POLL_COST * now.elapsed() };
        self.next_poll = Instant::now() + rest.clamp(INTERVALS[0], INTERVALS[1]);
        sorted(readings)
    }

    /// Reads every mod now, whether or not it has changed.
    pub fn read_all(&self) -> Vec<Reading> {
        sorted(self.mods.iter().map(|watched| watched.origin.read().reading).collect())
    }

    /// The files that are being watched. Bundled mods have none.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.mods.iter().flat_map(|watched| &watched.files).map(PathBuf::as_path)
    }

    /// The watched files, each with whether the universe has loaded or refused the latest version of its mod. After a
    /// rewind it may have done neither.
    pub fn files_in(&self, snapshot: &Snapshot) -> Vec<(&Path, bool)> {
        let mods = snapshot.read::<Mods>();
        let files = self.mods.iter().flat_map(|watched| {
            let was_refused =
                mods.iter().any(|entry| entry.name == watched.origin.name && entry.problem.is_some());
            let is_current =
                was_refused || watched.last_reading.as_ref().is_none_or(|last| last.is_in_force(snapshot));
            watched.files.iter().map(move |file| (file.as_path(), is_current))
        });
        files.collect()
    }
}

impl Watched {
    fn poll_files(&mut self, is_first: bool) -> Option<Reading> {
        if self.restamp() {
            self.changed = Some(Instant::now());
            return None;
        }
        let changed = self.changed?;
        let mut attempt = self.origin.read();
        if attempt.paths != self.files {
            // A new file is stamped before it is read, or a save in between would be missed.
            self.files = attempt.paths;
            self.restamp();
            attempt = self.origin.read();
        }
        self.changed = Some(changed)
            .filter(|changed| attempt.is_incomplete && !is_first && changed.elapsed() < SAVE_TIMEOUT);
        self.changed.is_none().then(|| self.last_reading.insert(attempt.reading).clone())
    }

    /// Updates the stamps, and returns whether any file has changed since the last call.
    fn restamp(&mut self) -> bool {
        let stamps = self.files.iter().map(|file| Stamp::of(file)).collect();
        std::mem::replace(&mut self.stamps, stamps) != self.stamps
    }
}

//! Files are polled, since network drives and WSL tell of no change.

use super::origin::Origin;
use super::{ModFiles, Reading, sorted};
use crate::mods::Mods;
use nullwell_core::Snapshot;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// The least and most time between looks at the files. A save is over when two looks agree.
const INTERVALS: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(400)];
/// Looking takes no more than one part in so many of the time, if that allows.
const THRIFT: u32 = 100;
/// An empty or missing file is taken for a save in progress for this long.
const PATIENCE: Duration = Duration::from_secs(1);

/// Reads mods again when their files are saved.
pub struct Watcher {
    mods: Vec<Watched>,
    next_look: Instant,
    has_polled: bool,
}

struct Watched {
    origin: Origin,
    /// Its files, as the user would name them.
    files: Vec<PathBuf>,
    /// How each stood at the last look.
    stamps: Vec<Option<Stamp>>,
    /// When they last changed, if they have not been read since.
    changed: Option<Instant>,
    last_reading: Option<Reading>,
}

/// A file's size, its time, and how it begins: some drives keep the time only to two seconds.
#[derive(PartialEq)]
struct Stamp(u64, Option<SystemTime>, Vec<u8>);

impl Stamp {
    const START: u64 = 1 << 16;

    fn of(path: &Path) -> Option<Self> {
        // To open it makes a network drive ask its server.
        let (file, mut start) = (path.is_file().then(|| File::open(path))?.ok()?, Vec::new());
        let metadata = file.metadata().ok()?;
        file.take(Self::START).read_to_end(&mut start).ok()?;
        Some(Self(metadata.len(), metadata.modified().ok(), start))
    }
}

impl Watcher {
    /// Watches these mods from the first [poll](Self::poll) on.
    pub fn new(files: ModFiles) -> Self {
        let mut watcher = Self { mods: Vec::new(), next_look: Instant::now(), has_polled: false };
        watcher.add(files);
        watcher
    }

    /// Watches these mods too, in place of any with their names. The next poll reads them.
    pub fn add(&mut self, files: ModFiles) {
        self.next_look = Instant::now();
        for origin in files.origins {
            self.mods.retain(|watched| watched.origin.name != origin.name);
            let (files, stamps, changed) = (Vec::new(), Vec::new(), Some(self.next_look));
            self.mods.push(Watched { origin, files, stamps, changed, last_reading: None });
        }
    }

    /// The mods that have been saved since the last poll; the first time, every mod. It never waits.
    pub fn poll(&mut self) -> Vec<Reading> {
        let now = Instant::now();
        if now < self.next_look {
            return Vec::new();
        }
        let is_first = !std::mem::replace(&mut self.has_polled, true);
        let readings = self.mods.iter_mut().filter_map(|watched| watched.look(is_first)).collect();
        let is_settling = self.mods.iter().any(|watched| watched.changed.is_some());
        let rest = if is_settling { Duration::ZERO } else { THRIFT * now.elapsed() };
        self.next_look = Instant::now() + rest.clamp(INTERVALS[0], INTERVALS[1]);
        sorted(readings)
    }

    /// Every mod as it stands now, saved lately or not.
    pub fn read_all(&self) -> Vec<Reading> {
        sorted(self.mods.iter().map(|watched| watched.origin.read().reading).collect())
    }

    /// The files that are being watched. Bundled mods have none.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.mods.iter().flat_map(|watched| &watched.files).map(PathBuf::as_path)
    }

    /// The same, each with whether the universe has met its mod as it was last saved. After a rewind it may not have.
    pub fn files_in(&self, snapshot: &Snapshot) -> Vec<(&Path, bool)> {
        let mods = snapshot.read::<Mods>();
        let files = self.mods.iter().flat_map(|watched| {
            let was_refused =
                mods.iter().any(|entry| entry.name == watched.origin.name && entry.problem.is_some());
            let is_met =
                was_refused || watched.last_reading.as_ref().is_none_or(|last| last.is_in_force(snapshot));
            watched.files.iter().map(move |file| (file.as_path(), is_met))
        });
        files.collect()
    }
}

impl Watched {
    fn look(&mut self, is_first: bool) -> Option<Reading> {
        if self.restamp() {
            self.changed = Some(Instant::now());
            return None;
        }
        let changed = self.changed?;
        let mut visit = self.origin.read();
        if visit.paths != self.files {
            // A new file is stamped before it is read, or a save in between would be missed.
            self.files = visit.paths;
            self.restamp();
            visit = self.origin.read();
        }
        self.changed =
            Some(changed).filter(|changed| visit.is_hollow && !is_first && changed.elapsed() < PATIENCE);
        self.changed.is_none().then(|| self.last_reading.insert(visit.reading).clone())
    }

    /// Says whether any file has changed since this was last called.
    fn restamp(&mut self) -> bool {
        let stamps = self.files.iter().map(|file| Stamp::of(file)).collect();
        std::mem::replace(&mut self.stamps, stamps) != self.stamps
    }
}

use super::origin::Origin;
use super::{ModFiles, Reading, sorted};
use crate::mods::Mods;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use nullwell_core::{Error, Result, Snapshot};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// A save is over when its files have been still for this long.
const QUIET: Duration = Duration::from_millis(20);
/// An empty or missing file is taken for a save in progress for this long.
const PATIENCE: Duration = Duration::from_secs(1);

/// Reads mods again when their files are saved.
pub struct Watcher {
    notifier: RecommendedWatcher,
    notices: Receiver<(Instant, notify::Event)>,
    mods: Vec<Watched>,
    has_polled: bool,
}

struct Watched {
    origin: Origin,
    /// Its files, as the user would name them.
    files: Vec<PathBuf>,
    /// The same as notices name them: each link, and what it leads to.
    real_files: Vec<PathBuf>,
    /// When it is next to be read.
    due: Option<Instant>,
    last_change: Instant,
    last_reading: Option<Reading>,
}

impl Watcher {
    /// Watches these mods from the first [poll](Self::poll) on.
    pub fn new(files: ModFiles) -> Result<Self> {
        let (sender, notices) = channel();
        let hear = move |notice: notify::Result<notify::Event>| {
            // After an error any file may have changed, which a notice with no paths stands for.
            let _ = sender.send((Instant::now(), notice.unwrap_or_default()));
        };
        let notifier = RecommendedWatcher::new(hear, Config::default().with_event_kinds(EventKindMask::CORE))
            .map_err(|error| Error::new(error).at("mods cannot be watched"))?;
        let mut watcher = Self { notifier, notices, mods: Vec::new(), has_polled: false };
        watcher.add(files);
        Ok(watcher)
    }

    /// Watches these mods too, in place of any with their names. The next poll reads them.
    pub fn add(&mut self, files: ModFiles) {
        let now = Instant::now();
        for origin in files.origins {
            self.mods.retain(|watched| watched.origin.name != origin.name);
            let (files, real_files) = Default::default();
            self.mods.push(Watched {
                origin,
                files,
                real_files,
                due: Some(now),
                last_change: now,
                last_reading: None,
            });
        }
    }

    /// The mods that have been saved since the last poll; the first time, every mod. It never waits.
    pub fn poll(&mut self) -> Vec<Reading> {
        for (time, notice) in self.notices.try_iter() {
            for watched in self.mods.iter_mut().filter(|watched| watched.is_touched_by(&notice.paths)) {
                (watched.due, watched.last_change) = (Some(time + QUIET), time);
            }
        }
        let is_first = !std::mem::replace(&mut self.has_polled, true);
        let now = Instant::now();
        let due = self.mods.iter_mut().filter(|watched| watched.due.is_some_and(|due| due <= now));
        sorted(due.filter_map(|watched| watched.read(&mut self.notifier, is_first)).collect())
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
    fn is_touched_by(&self, paths: &[PathBuf]) -> bool {
        self.real_files.iter().any(|file| paths.is_empty() || paths.iter().any(|path| file.starts_with(path)))
    }

    fn read(&mut self, notifier: &mut RecommendedWatcher, is_first: bool) -> Option<Reading> {
        let mut visit = self.origin.read();
        let real_files: Vec<PathBuf> = visit.paths.iter().flat_map(|file| real_paths(file)).collect();
        // Folders are watched, not files: an editor may save by renaming another file over this one.
        for file in &real_files {
            let folder = file.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(file);
            if let Err(error) = notifier.watch(folder, RecursiveMode::NonRecursive) {
                visit.reading.source =
                    Err(Error::new(error).at(format_args!("{} cannot be watched", folder.display())));
            }
        }
        if real_files != self.real_files && visit.reading.source.is_ok() {
            // A file may have been saved between its reading and the start of its watch.
            visit = self.origin.read();
        }
        (self.files, self.real_files) = (visit.paths, real_files);
        let deadline = self.last_change + PATIENCE;
        self.due =
            Some(deadline).filter(|deadline| visit.is_hollow && !is_first && Instant::now() < *deadline);
        self.due.is_none().then(|| self.last_reading.insert(visit.reading).clone())
    }
}

/// Where a file stands or would stand and, if it is a link, where that leads.
fn real_paths(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let absolute = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let in_real_folder =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(absolute.strip_prefix(folder).ok()?));
    let place = absolute.ancestors().skip(1).find_map(in_real_folder);
    // The target of a link is missing for a moment while some editors save it.
    let target =
        file.canonicalize().ok().or_else(|| Some(place.as_ref()?.with_file_name(file.read_link().ok()?)));
    place.into_iter().chain(target)
}

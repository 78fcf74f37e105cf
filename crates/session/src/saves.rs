//! A family as a `.nullwell` file.

use crate::comparison::Comparison;
use crate::family::{Compared, Family, MARKED, Maker, Parent, Universe};
use crate::looks::ChosenLooks;
use crate::pace::PACES;
use nullwell_core::{Error, Result, Simulation, Snapshot, Value, ensure};
use nullwell_files::Claim;
use nullwell_model::Wells;
use nullwell_model::queries::AskLineage;
use nullwell_scene::{Camera, Time};
use nullwell_timeline::{Caveat, MAGIC, MAX_BYTES, Save, Saved, Timeline};
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The file extension of a save.
pub const EXTENSION: &str = "nullwell";

/// Whether a file is a save: by its name or, under another name, by how it begins.
pub fn is_save(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
        || path.is_file()
            && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *MAGIC
}

/// A name, with no extension, for a file about this moment.
pub fn file_stem(snapshot: &Snapshot) -> PathBuf {
    format!("nullwell-{}-{}", snapshot.seed(), snapshot.step()).into()
}

/// What a save holds apart from its universes.
#[derive(Serialize, Deserialize)]
struct Notes {
    /// One for each universe.
    universes: Vec<UniverseNotes>,
    current: usize,
    pace: f64,
    #[serde(default)]
    looks: ChosenLooks,
    #[serde(default)]
    compared: Option<Compared>,
    attachment: Value,
}

#[derive(Serialize, Deserialize)]
struct UniverseNotes {
    parent: Option<Parent>,
    /// Untyped, so that an unreadable camera loses only the view and not the whole save.
    camera: Value,
}

impl Notes {
    /// Notes for a save that has none, in which each universe is the child of the one before.
    fn of_chain(timelines: &[Timeline]) -> Self {
        let parent = |place: usize| {
            let universe = place.checked_sub(1)?;
            let lineage = timelines[place].snapshot().query(AskLineage {});
            let ancestor = lineage.and_then(|mut lineage| lineage.pop()).unwrap_or_default();
            let born =
                timelines[universe].snapshot().read::<Wells>().get(ancestor.well).map_or(0, |well| well.born);
            Some(Parent { universe, well: ancestor.well, born, rank: ancestor.rank, commands: (0, 0) })
        };
        let universes =
            (0..timelines.len()).map(|place| UniverseNotes { parent: parent(place), camera: Value::Null });
        Self {
            universes: universes.collect(),
            current: timelines.len() - 1,
            pace: Time::STEPS_PER_SECOND,
            looks: ChosenLooks::default(),
            compared: None,
            attachment: Value::Null,
        }
    }

    fn check(&self, universes: usize) -> Result {
        let is_rooted = |(place, notes): (usize, &UniverseNotes)| {
            notes.parent.map_or(place == 0, |parent| parent.universe < place)
        };
        let is_tree = self.universes.len() == universes && self.universes.iter().enumerate().all(is_rooted);
        ensure(is_tree && self.current < universes, "its universes do not make a tree")
    }
}

/// A save that has been opened.
pub struct Opened {
    /// Its universes.
    pub family: Family,
    /// The ways in which the universes differ from what was saved, without duplicates.
    pub caveats: Vec<Caveat>,
    /// The value that the save's writer [attached](crate::Session::attach).
    pub attachment: Value,
}

impl Opened {
    /// Opens a save of any released format. `make` is as for [`Family::new`].
    pub fn from_file(make: impl Fn(u64, u32) -> Result<Simulation> + 'static, path: &Path) -> Result<Self> {
        Self::read(Rc::new(make), path)
    }

    pub(crate) fn read(make: Maker, path: &Path) -> Result<Self> {
        let read = || {
            let size = path.metadata().map_err(Error::new)?.len();
            ensure(size <= MAX_BYTES, &format!("it is larger than the limit of {} GiB", MAX_BYTES >> 30))?;
            Self::load(make, nullwell_timeline::read(&std::fs::read(path).map_err(Error::new)?)?)
        };
        read().map_err(|error| error.at(path.display()))
    }

    fn load(make: Maker, Save { universes, notes }: Save) -> Result<Self> {
        let mut timelines = Vec::new();
        let mut caveats = Vec::new();
        for saved in universes {
            let mut timeline = Timeline::new(make(saved.state().seed, saved.state().level)?, MARKED);
            for caveat in timeline.load(saved)? {
                if !caveats.contains(&caveat) {
                    caveats.push(caveat);
                }
            }
            timelines.push(timeline);
        }
        let notes = serde_json::from_value::<Option<Notes>>(notes)
            .map_err(|error| Error::new(error).at("its notes cannot be read"))?
            .unwrap_or_else(|| Notes::of_chain(&timelines));
        notes.check(timelines.len())?;

        let universe = |(place, (timeline, UniverseNotes { parent, camera }))| {
            let camera = serde_json::from_value::<Camera>(camera).unwrap_or_default();
            Universe { timeline, parent, camera, was_paused: place != notes.current }
        };
        let universes = timelines.into_iter().zip(notes.universes).enumerate().map(universe).collect();
        let pace = notes.pace.clamp(*PACES.start(), *PACES.end());
        let family = Family {
            make,
            universes,
            current: notes.current,
            pace,
            looks: notes.looks,
            compared: notes.compared,
        };
        Ok(Self { family, caveats, attachment: notes.attachment })
    }

    /// The caveats in words, if there are any.
    pub fn notice(&self) -> Option<String> {
        let word = |caveat: &Caveat| match caveat {
            Caveat::OtherRules(how) => format!(
                "It was saved {how}. It opens whole, and what you play from here rewinds and replays. \
                 Its earlier past can only be lived again under today's rules, as a new future: \
                 with Relive, under Universe, or with --relive."
            ),
            Caveat::Retired(name) => format!("It sets {name}, which no longer does anything."),
            Caveat::Changed(name, value) => format!("Its {name} is out of range, and is now {value}."),
        };
        self.caveats.iter().map(word).reduce(|notice, next| format!("{notice} {next}"))
    }
}

/// A snapshot of a family, which any thread can write as a save.
pub(crate) struct Draft {
    universes: Vec<Saved<Snapshot>>,
    notes: Notes,
}

impl Draft {
    /// Takes the snapshot. This is cheap, since the states are shared.
    pub fn of(family: &Family, comparison: Option<&Comparison>, attachment: Value) -> Self {
        let notes = |universe: &Universe| UniverseNotes {
            parent: universe.parent,
            camera: serde_json::to_value(universe.camera).unwrap_or_default(),
        };
        let mut universes: Vec<_> =
            family.universes.iter().map(|universe| universe.timeline.save()).collect();
        let compared = comparison.and_then(|other| {
            universes[family.current] = family.timeline().save_with(&other.timeline)?;
            Some(Compared { kept: universes[family.current].kept.len() - 1, names: other.names.clone() })
        });
        let compared = compared.or(family.compared.clone());
        let current = family.current;
        let pace = family.pace;
        let looks = family.looks.clone();
        let notes = family.universes.iter().map(notes).collect();
        Self { universes, notes: Notes { universes: notes, current, pace, looks, compared, attachment } }
    }

    /// Writes the save atomically.
    pub fn write(self, to: &Claim) -> Result {
        let notes = serde_json::to_value(self.notes).map_err(Error::new)?;
        let save = Save { universes: self.universes.into_iter().map(Saved::encode).collect(), notes };
        to.write(|to| to.write_all(&nullwell_timeline::write(&save).map_err(std::io::Error::other)?))
            .map_err(Error::new)
    }
}

//! Follows filaments from pulse to pulse, and announces those that last.

use crate::{Filament, FilamentInfo, Finder, StringSettings, grade};
use nullwell_core::{Query, Result, SettingChanged, Snapshot, State, World, ensure, ensure_countable};
use nullwell_model::events::{ReturnToSource, StringFound};
use nullwell_model::{Epoch, Life, Lit, Torus, Vector, Wells};
use serde::{Deserialize, Serialize};

/// A filament that is being followed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Followed {
    /// Its number, once it has lasted long enough to be a string.
    pub id: Option<u64>,
    /// Its shape when it was last seen.
    pub filament: Filament,
    /// The index of its tier.
    pub grade: u32,
    /// The pulse at which it was first seen.
    pub born: u64,
    /// The pulse at which it was last seen.
    pub seen: u64,
}

/// The strings of a universe.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Strings {
    /// The filaments being followed, oldest first.
    pub followed: Vec<Followed>,
    /// How many strings have been announced.
    pub announced: u64,
}

impl State for Strings {
    const NAME: &'static str = "strings";

    fn check(&self, snapshot: &Snapshot) -> Result {
        let torus = snapshot.read::<Life>().torus;
        let fits = |known: &Followed| {
            let on_field =
                known.filament.cells.iter().all(|&[row, col]| row < torus.rows && col < torus.cols);
            on_field
                && !known.filament.line.is_empty()
                && known.born <= known.seen
                && known.seen <= snapshot.step()
        };
        ensure_countable([self.announced])?;
        ensure(self.followed.iter().all(fits), "a string is off the field or in the future")
    }
}

impl Strings {
    /// The strings that have been announced and not dropped.
    pub fn live(&self) -> impl Iterator<Item = &Followed> {
        self.followed.iter().filter(|string| string.id.is_some())
    }

    /// Matches the filaments found at a pulse to the known ones, one to one, and drops those unseen for too long.
    fn match_filaments(
        &mut self,
        filaments: Vec<(Filament, u32)>,
        pulse: u64,
        torus: Torus,
        settings: &StringSettings,
    ) {
        let mut unmatched: Vec<_> =
            self.followed.iter().map(|known| known.filament.info.centre()).enumerate().collect();
        for (filament, grade) in filaments {
            let centre = filament.info.centre();
            let reach = settings.same_within + settings.same_share * filament.info.length;
            let distance_squared = |known: Vector| {
                if settings.wrap { torus.offset(centre, known) } else { known - centre }.length_squared()
            };
            let near =
                unmatched.iter().enumerate().map(|(slot, (_, known))| (distance_squared(*known), slot));
            match near
                .filter(|(distance_squared, _)| *distance_squared <= reach * reach)
                .min_by(|a, b| a.0.total_cmp(&b.0))
            {
                Some((_, slot)) => {
                    let known = &mut self.followed[unmatched.swap_remove(slot).0];
                    (known.filament, known.grade, known.seen) = (filament, grade, pulse);
                }
                None => self.followed.push(Followed { id: None, filament, grade, born: pulse, seen: pulse }),
            }
        }
        self.followed.retain(|known| pulse - known.seen <= settings.lost_after.into());
    }
}

pub(crate) fn step(world: &World, finder: &mut Finder) {
    let settings = world.settings::<StringSettings>();
    let pulse = world.step();
    let Life { torus, epoch, .. } = *world.read::<Life>();
    if !pulse.is_multiple_of(settings.every.into())
        || epoch == Epoch::Source
        || world.read::<Wells>().born().next().is_none()
    {
        return;
    }
    let filaments = finder.find_cached(world, &world.read::<Lit>().0).into_iter();
    let graded = filaments
        .map(|filament| {
            let grade = grade(world, &filament.info);
            (filament, grade)
        })
        .collect();
    let strings = &mut *world.write::<Strings>();
    strings.match_filaments(graded, pulse, torus, &settings);

    let is_due = |known: &&mut Followed| {
        known.id.is_none() && known.seen == pulse && pulse - known.born + 1 >= settings.min_age.into()
    };
    for string in strings.followed.iter_mut().filter(is_due) {
        strings.announced += 1;
        string.id = Some(strings.announced);
        let FilamentInfo { row, col, length, .. } = string.filament.info.clone();
        let tier = settings.tiers.get(string.grade);
        world.emit(StringFound {
            id: strings.announced,
            row,
            col,
            length,
            tier: tier.name.clone(),
            grade: string.grade,
            pops: tier.pops,
        });
    }
}

pub(crate) fn clear(world: &World, _: &ReturnToSource) {
    world.write::<Strings>().followed.clear();
}

/// New tiers show at once, even while the universe is paused.
pub(crate) fn regrade(world: &World, change: &SettingChanged) {
    if change.name == "strings.tiers" {
        let grades: Vec<_> =
            world.read::<Strings>().followed.iter().map(|known| grade(world, &known.filament.info)).collect();
        world
            .write::<Strings>()
            .followed
            .iter_mut()
            .zip(grades)
            .for_each(|(known, grade)| known.grade = grade);
    }
}

nullwell_core::message! {
    /// A live string, as mods see it.
    pub struct StringInfo {
        /// Its number.
        pub id: u64,
        /// The name of its tier.
        pub tier: String,
        /// Its length, in cells.
        pub length: f64,
        /// The row of its centre or, from `nearest_string`, of its nearest cell.
        pub row: f64,
        /// The column of that place.
        pub col: f64,
    }

    /// Asks for every live string.
    pub(crate) struct AskStrings {}

    /// Asks for the string nearest to a place.
    pub(crate) struct AskNearest {
        /// The place's row.
        row: f64,
        /// The place's column.
        col: f64,
    }
}

fn describe(snapshot: &Snapshot, string: &Followed, Vector { row, col }: Vector) -> StringInfo {
    let tier = snapshot.settings::<StringSettings>().tiers.get(string.grade).name.clone();
    StringInfo { id: string.id.unwrap_or_default(), tier, length: string.filament.info.length, row, col }
}

impl Query for AskStrings {
    const NAME: &'static str = "strings";
    const HELP: &'static str = "Every live string, oldest first.";
    type Answer = Vec<StringInfo>;

    fn answer(self, snapshot: &Snapshot) -> Vec<StringInfo> {
        snapshot
            .read::<Strings>()
            .live()
            .map(|string| describe(snapshot, string, string.filament.info.centre()))
            .collect()
    }
}

impl Query for AskNearest {
    const NAME: &'static str = "nearest_string";
    const HELP: &'static str = "The live string that comes nearest to a place, and where, if there is any.";
    type Answer = Option<StringInfo>;

    fn answer(self, snapshot: &Snapshot) -> Option<StringInfo> {
        let strings = snapshot.read::<Strings>();
        let torus = snapshot.read::<Life>().torus;
        snapshot.spend(strings.live().map(|string| string.filament.cells.len() as u64 / 4).sum());
        let cells = strings.live().flat_map(|string| {
            string.filament.cells.iter().map(move |cell| (string, Vector::centre_of(*cell)))
        });
        torus
            .nearest(Vector::new(self.row, self.col), cells, |(_, at)| *at)
            .map(|(string, at)| describe(snapshot, string, at))
    }
}

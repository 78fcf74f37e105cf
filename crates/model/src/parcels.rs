use crate::{Amount, Species, Spot, Vector};
use bytemuck::cast_slice;
use glam::Vec2;
use nullwell_core::{Color, Error, Result, Snapshot, State, ensure};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Range;

/// One parcel of some [`Species`].
#[derive(Clone, Copy, Debug)]
pub struct Parcel {
    /// Where it is.
    pub spot: Spot,
    /// Its velocity along rows and columns, in cells a step.
    pub velocity: [f32; 2],
    /// Its mass.
    pub mass: f32,
    /// The step at which it joined its current species.
    pub since: u32,
}

impl Parcel {
    /// Its mass and momentum.
    #[inline]
    pub fn amount(&self) -> Amount {
        Amount::moving(self.mass.into(), self.velocity())
    }

    /// Its velocity, in double precision.
    #[inline]
    pub fn velocity(&self) -> Vector {
        glam::Vec2::from(self.velocity).into()
    }
}

/// A parcel's dye, in four bytes: red, green, blue, and whether it is dyed at all.
pub type Tint = [u8; 4];

/// The tint of a colour, or of none.
pub fn tint_of(color: Option<Color>) -> Tint {
    color.map_or_else(Tint::default, |Color([red, green, blue])| [red, green, blue, 1])
}

/// All parcels, in columns of equal length, one species after another.
///
/// Parcels have no identity; they are sorted by place now and then.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Parcels {
    /// Where each is.
    pub spots: Vec<Spot>,
    /// Velocities along rows and columns, in cells a step.
    pub velocities: Vec<[f32; 2]>,
    /// Masses.
    pub masses: Vec<f32>,
    /// The step at which each joined its current species.
    pub since: Vec<u32>,
    /// The name of each species in turn, and how many parcels it has.
    pub counts: Vec<(String, usize)>,
    /// The colour that each has been dyed, or no entries if none has been.
    pub tints: Vec<Tint>,
}

impl State for Parcels {
    const NAME: &'static str = "parcels";
    const BULK: bool = true;
    const VERSION: u32 = 3;

    /// Version 1 had gas and then stars, and gave the count of the gas. Neither it nor version 2 had tints.
    fn upgrade(version: u32, bytes: &[u8]) -> Result<Self> {
        let damaged = |_| Error::new("it is damaged");
        let ((spots, velocities, masses, since), rest): ((Vec<Spot>, _, _, _), _) =
            postcard::take_from_bytes(bytes).map_err(damaged)?;
        let counts = if version == 1 {
            let gas = postcard::from_bytes(rest).map_err(damaged)?;
            vec![(Species::GAS.into(), gas), (Species::STARS.into(), spots.len().saturating_sub(gas))]
        } else {
            postcard::from_bytes(rest).map_err(damaged)?
        };
        Ok(Self { spots, velocities, masses, since, counts, tints: Vec::new() })
    }

    fn plain_bytes(&self) -> Option<Vec<Cow<'_, [u8]>>> {
        let columns = [
            cast_slice(&self.spots),
            cast_slice(&self.velocities),
            cast_slice(&self.masses),
            cast_slice(&self.since),
            cast_slice(&self.tints),
        ];
        let counts = postcard::to_vec(&self.counts).ok()?;
        Some(columns.into_iter().map(Cow::Borrowed).chain([counts.into()]).collect())
    }

    fn check(&self, _snapshot: &Snapshot) -> Result {
        let counted = self.counts.iter().fold(0, |sum: usize, (_, count)| sum.saturating_add(*count));
        let lengths = [self.velocities.len(), self.masses.len(), self.since.len(), counted];
        ensure(self.counts.len() <= Species::LIMIT, "it has too many species")?;
        let has_tints_for_all = [0, self.len()].contains(&self.tints.len());
        ensure(lengths == [self.len(); 4] && has_tints_for_all, "its columns differ in length")
    }
}

impl Parcels {
    /// The maximum number of parcels in a universe.
    pub const LIMIT: usize = 50_000_000;

    /// How many there are.
    pub fn len(&self) -> usize {
        self.spots.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.spots.is_empty()
    }

    /// The name of each species, with the indices of its parcels.
    pub fn runs(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        self.counts.iter().scan(0, |end, (name, count)| {
            *end += count;
            Some((name.as_str(), *end - count..*end))
        })
    }

    /// Each species that has parcels, with their indices. An undeclared species gets the [default](Species::named)
    /// properties.
    pub fn by_species(&self, snapshot: &Snapshot) -> Vec<(Species, Range<usize>)> {
        let declared = Species::declared(snapshot);
        let describe = |name: &str| {
            declared
                .iter()
                .rfind(|species| species.name == name)
                .map_or_else(|| Species::named(name), Species::clone)
        };
        self.runs().filter(|(_, run)| !run.is_empty()).map(|(name, run)| (describe(name), run)).collect()
    }

    /// The indices of one species.
    pub fn of(&self, species: &str) -> Range<usize> {
        self.runs().find(|(name, _)| *name == species).map_or(0..0, |(_, run)| run)
    }

    /// The indices of the gas.
    pub fn gas(&self) -> Range<usize> {
        self.of(Species::GAS)
    }

    /// The indices of the stars.
    pub fn stars(&self) -> Range<usize> {
        self.of(Species::STARS)
    }

    /// The index of a species in [`counts`](Self::counts). A new species is appended.
    pub fn place_of(&mut self, species: &str) -> usize {
        self.counts.iter().position(|(name, _)| name == species).unwrap_or_else(|| {
            self.counts.push((species.into(), 0));
            self.counts.len() - 1
        })
    }

    /// Refuses `more` parcels if they would exceed the limit.
    pub fn has_room_for(&self, more: usize) -> Result {
        ensure(
            self.len() + more <= Self::LIMIT,
            &format!("a universe may hold at most {} parcels", Self::LIMIT),
        )
    }

    /// Refuses a new species if the limit on added species has been reached.
    pub fn has_room_for_species(&self, species: &str) -> Result {
        let is_new = ![Species::GAS, Species::STARS].contains(&species)
            && self.runs().all(|(name, _)| name != species);
        let refusal = format!("a life may have at most {} species beside gas and stars", Species::MAX_ADDED);
        let added = self.runs().filter(|(name, _)| ![Species::GAS, Species::STARS].contains(name));
        ensure(!is_new || added.count() < Species::MAX_ADDED, &refusal)
    }

    /// One parcel.
    #[inline]
    pub fn get(&self, index: usize) -> Parcel {
        Parcel {
            spot: self.spots[index],
            velocity: self.velocities[index],
            mass: self.masses[index],
            since: self.since[index],
        }
    }

    /// The place, velocity and mass of each parcel in a range.
    #[inline]
    pub fn each(&self, range: Range<usize>) -> impl Iterator<Item = (Spot, Vec2, f32)> {
        let moving = self.spots[range.clone()].iter().zip(&self.velocities[range.clone()]);
        moving.zip(&self.masses[range]).map(|((spot, velocity), mass)| (*spot, Vec2::from(*velocity), *mass))
    }

    /// Adds parcels of one species, and gives their mass and momentum for the caller to book in the ledger.
    pub fn add(&mut self, species: &str, parcels: impl IntoIterator<Item = Parcel>) -> Amount {
        self.add_tinted(species, parcels.into_iter().map(|parcel| (parcel, Tint::default())))
    }

    /// Like [`add`](Self::add), with a tint for each parcel.
    pub fn add_tinted(&mut self, species: &str, parcels: impl IntoIterator<Item = (Parcel, Tint)>) -> Amount {
        let slot = self.place_of(species);
        let mut added = Amount::default();
        for (parcel, tint) in parcels {
            let mut at = self.len();
            self.spots.push(parcel.spot);
            self.velocities.push(parcel.velocity);
            self.masses.push(parcel.mass);
            self.since.push(parcel.since);
            self.set_tint(at, tint);
            // Each later species makes room by moving its first parcel to its end.
            for later in (slot + 1..self.counts.len()).rev() {
                self.swap(at - self.counts[later].1, at);
                at -= self.counts[later].1;
            }
            self.counts[slot].1 += 1;
            added += parcel.amount();
        }
        added
    }

    /// Removes the parcels at these ascending indices. The caller books them in the ledger.
    pub fn take(&mut self, indices: &[usize]) -> Vec<(Parcel, Tint)> {
        let mut taken = Vec::with_capacity(indices.len());
        for &index in indices.iter().rev() {
            taken.push((self.get(index), self.tint(index)));
            // Swap the parcel to the end of its species, and then to the end of each later one.
            let mut at = index;
            let mut end = 0;
            let mut own_slot = None;
            for slot in 0..self.counts.len() {
                end += self.counts[slot].1;
                if end > index {
                    self.swap(at, end - 1);
                    (at, own_slot) = (end - 1, own_slot.or(Some(slot)));
                }
            }
            self.counts[own_slot.expect("it is of some species")].1 -= 1;
            self.spots.truncate(at);
            self.velocities.truncate(at);
            self.masses.truncate(at);
            self.since.truncate(at);
            self.tints.truncate(at);
        }
        taken
    }

    /// One parcel's tint.
    #[inline]
    pub fn tint(&self, index: usize) -> Tint {
        self.tints.get(index).copied().unwrap_or_default()
    }

    /// Dyes one parcel.
    #[inline]
    pub fn set_tint(&mut self, index: usize, tint: Tint) {
        if tint != Tint::default() || !self.tints.is_empty() {
            self.tints.resize(self.len(), Tint::default());
            self.tints[index] = tint;
        }
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        self.spots.swap(a, b);
        self.velocities.swap(a, b);
        self.masses.swap(a, b);
        self.since.swap(a, b);
        if !self.tints.is_empty() {
            self.tints.swap(a, b);
        }
    }

    /// The mass and momentum of all parcels.
    pub fn total(&self) -> Amount {
        self.amount(0..self.len())
    }

    /// The mass and momentum of a range of parcels.
    pub fn amount(&self, range: Range<usize>) -> Amount {
        range.map(|index| self.get(index).amount()).sum()
    }
}

use crate::{Amount, Species, Spot, Vector};
use bytemuck::cast_slice;
use glam::Vec2;
use nullwell_core::{Error, Result, Snapshot, State, ensure};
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
    /// The step at which it became what it is.
    pub since: u32,
}

impl Parcel {
    /// Its mass and momentum.
    #[inline]
    pub fn amount(&self) -> Amount {
        Amount::moving(self.mass.into(), Vector::new(self.velocity[0].into(), self.velocity[1].into()))
    }
}

/// All parcels, in columns of one length, one species after another.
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
    /// The step at which each became what it is.
    pub since: Vec<u32>,
    /// The name of each species in turn, and how many parcels it has.
    pub counts: Vec<(String, usize)>,
}

impl State for Parcels {
    const NAME: &'static str = "parcels";
    const BULK: bool = true;
    const VERSION: u32 = 2;

    /// Version 1 had gas and then stars, and gave the count of the gas.
    fn upgrade(_version: u32, bytes: &[u8]) -> Result<Self> {
        let (spots, velocities, masses, since, gas): (Vec<Spot>, _, _, _, usize) =
            postcard::from_bytes(bytes).map_err(|_| Error::new("it is damaged"))?;
        let counts =
            vec![(Species::GAS.into(), gas), (Species::STARS.into(), spots.len().saturating_sub(gas))];
        Ok(Self { spots, velocities, masses, since, counts })
    }

    fn plain_bytes(&self) -> Option<Vec<Cow<'_, [u8]>>> {
        let columns = [
            cast_slice(&self.spots),
            cast_slice(&self.velocities),
            cast_slice(&self.masses),
            cast_slice(&self.since),
        ];
        let counts = postcard::to_stdvec(&self.counts).ok()?;
        Some(columns.into_iter().map(Cow::Borrowed).chain([counts.into()]).collect())
    }

    fn check(&self, _snapshot: &Snapshot) -> Result {
        let counted = self.counts.iter().fold(0, |sum: usize, (_, count)| sum.saturating_add(*count));
        let lengths = [self.velocities.len(), self.masses.len(), self.since.len(), counted];
        ensure(self.counts.len() <= Species::LIMIT, "it has too many species")?;
        ensure(lengths == [self.len(); 4], "its columns differ in length")
    }
}

impl Parcels {
    /// The most that a universe may hold.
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

    /// Each species that has parcels, with their indices. One that no plugin declares is a [plain](Species::named) one.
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

    /// Where a species stands in [`counts`](Self::counts). One that is new is put last.
    pub fn place_of(&mut self, species: &str) -> usize {
        self.counts.iter().position(|(name, _)| name == species).unwrap_or_else(|| {
            self.counts.push((species.into(), 0));
            self.counts.len() - 1
        })
    }

    /// Refuses so many more parcels if they would pass the limit.
    pub fn has_room_for(&self, more: usize) -> Result {
        ensure(
            self.len() + more <= Self::LIMIT,
            &format!("a universe may hold at most {} parcels", Self::LIMIT),
        )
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
        let (place, mut added) = (self.place_of(species), Amount::default());
        for parcel in parcels {
            let mut at = self.len();
            self.spots.push(parcel.spot);
            self.velocities.push(parcel.velocity);
            self.masses.push(parcel.mass);
            self.since.push(parcel.since);
            // Each later species makes room by moving its first parcel to its end.
            for (_, count) in self.counts[place + 1..].iter().rev() {
                self.spots.swap(at - count, at);
                self.velocities.swap(at - count, at);
                self.masses.swap(at - count, at);
                self.since.swap(at - count, at);
                at -= count;
            }
            self.counts[place].1 += 1;
            added += parcel.amount();
        }
        added
    }

    /// The mass and momentum of them all.
    pub fn whole(&self) -> Amount {
        self.amount(0..self.len())
    }

    /// The mass and momentum of a range of parcels.
    pub fn amount(&self, range: Range<usize>) -> Amount {
        range.map(|index| self.get(index).amount()).sum()
    }
}

use crate::{Amount, Spot, Vector};
use glam::Vec2;
use nullwell_core::{Result, Snapshot, State, ensure};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// One parcel of gas or stars.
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

/// All gas and stars, in columns of one length: the gas first, then the stars.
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
    /// How many of them are gas.
    pub gas_count: usize,
}

impl State for Parcels {
    const NAME: &'static str = "parcels";
    const BULK: bool = true;

    fn check(&self, _snapshot: &Snapshot) -> Result {
        let lengths = [self.velocities.len(), self.masses.len(), self.since.len()];
        ensure(lengths == [self.len(); 3] && self.gas_count <= self.len(), "its columns differ in length")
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

    /// The indices of the gas.
    pub fn gas(&self) -> Range<usize> {
        0..self.gas_count
    }

    /// The indices of the stars.
    pub fn stars(&self) -> Range<usize> {
        self.gas_count..self.len()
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

    /// Adds a parcel of gas. The caller books it in the ledger.
    pub fn add_gas(&mut self, parcel: Parcel) {
        fn insert<T>(column: &mut Vec<T>, at: usize, value: T) {
            column.push(value);
            let last = column.len() - 1;
            column.swap(at, last);
        }
        insert(&mut self.spots, self.gas_count, parcel.spot);
        insert(&mut self.velocities, self.gas_count, parcel.velocity);
        insert(&mut self.masses, self.gas_count, parcel.mass);
        insert(&mut self.since, self.gas_count, parcel.since);
        self.gas_count += 1;
    }

    /// The mass and momentum of a range of parcels.
    pub fn amount(&self, range: Range<usize>) -> Amount {
        range.map(|index| self.get(index).amount()).sum()
    }
}

//! How commands and queries pick parcels: by species, by place and by tint.

use glam::Vec2;
use nullwell_core::{Color, Result, Snapshot, ensure};
use nullwell_grid::PARALLEL_GRAIN;
use nullwell_model::{Life, Parcels, Species, Spot, Tint, Vector, tint_of};
use rayon::prelude::*;
use std::ops::Range;

/// What a mod is charged for a pass over the parcels, however many there are. The watchdog bounds its time.
pub(crate) const WORK_PER_PASS: u64 = 1000;

/// Declares messages that start with the fields of a region.
macro_rules! regional {
    ($($(#[$meta:meta])* pub struct $type:ident { $($fields:tt)* })+) => {$(
        nullwell_core::message! {
            $(#[$meta])*
            pub struct $type {
                /// Only this species; by default, all.
                #[serde(default)]
                pub species: Option<String>,
                /// The row of the region's middle. With no place, the region is the whole field.
                #[serde(default)]
                pub row: Option<f64>,
                /// The column of its middle.
                #[serde(default)]
                pub col: Option<f64>,
                /// Its radius, in cells.
                #[serde(default)]
                pub radius: Option<f64>,
                /// Only parcels that have been tinted this colour.
                #[serde(default)]
                pub tinted: Option<nullwell_core::Color>,
                $($fields)*
            }
        }

        impl $type {
            fn region(&self, snapshot: &nullwell_core::Snapshot) -> nullwell_core::Result<$crate::region::Region> {
                let disc = $crate::region::disc(self.row, self.col, self.radius)?;
                $crate::region::Region::new(snapshot, self.species.as_deref(), disc, self.tinted)
            }
        }
    )+};
}
pub(crate) use regional;

/// A middle and a radius, or `None` if none of the three is given.
pub(crate) fn disc(row: Option<f64>, col: Option<f64>, radius: Option<f64>) -> Result<Option<(Vector, f64)>> {
    let disc = row.zip(col).map(|(row, col)| Vector::new(row, col)).zip(radius);
    ensure(
        disc.is_some() || [row, col, radius] == [None; 3],
        "a region needs all of `row`, `col` and `radius`, or none",
    )?;
    ensure(radius.is_none_or(|radius| radius >= 0.0), "`radius` must not be below 0").map(|()| disc)
}

pub(crate) struct Region {
    run: Range<usize>,
    middle: Spot,
    cells_per_spot: Vec2,
    radius: f32,
    tint: Option<Tint>,
}

impl Region {
    pub fn new(
        snapshot: &Snapshot,
        species: Option<&str>,
        disc: Option<(Vector, f64)>,
        tinted: Option<Color>,
    ) -> Result<Self> {
        species.map_or(Ok(()), |name| Species::require(snapshot, name))?;
        snapshot.spend(WORK_PER_PASS);
        let torus = snapshot.read::<Life>().torus;
        let parcels = snapshot.read::<Parcels>();
        let (middle, radius) = disc.unwrap_or((torus.size() / 2.0, f64::INFINITY));
        Ok(Self {
            run: species.map_or(0..parcels.len(), |name| parcels.of(name)),
            middle: torus.spot(torus.wrap(middle)),
            cells_per_spot: torus.spots_per_cell().narrow().recip(),
            radius: radius as f32,
            tint: tinted.map(|color| tint_of(Some(color))),
        })
    }

    /// The shortest offset from the region's middle to a spot, in cells.
    #[inline]
    pub fn offset(&self, [row, col]: Spot) -> Vec2 {
        let along = |spot: u32, middle: u32| spot.wrapping_sub(middle).cast_signed() as f32;
        Vec2::new(along(row, self.middle[0]), along(col, self.middle[1])) * self.cells_per_spot
    }

    /// Calls `count` with the index and offset of each parcel in the region, and returns one tally for each block of
    /// parcels. The blocks do not depend on the number of threads.
    pub fn tally<T: Send>(
        &self,
        parcels: &Parcels,
        empty: impl Fn() -> T + Sync,
        count: impl Fn(&mut T, usize, Vec2) + Sync,
    ) -> Vec<T> {
        let blocks = parcels.spots[self.run.clone()].par_chunks(PARALLEL_GRAIN).enumerate();
        let tallies = blocks.map(|(block, spots)| {
            let mut tally = empty();
            for (index, spot) in (self.run.start + block * PARALLEL_GRAIN..).zip(spots) {
                let offset = self.offset(*spot);
                // Parcels that wells have eaten whole stay, with no mass, until the next turnover.
                if offset.length_squared() <= self.radius * self.radius
                    && parcels.masses[index] > 0.0
                    && self.tint.is_none_or(|tint| tint == parcels.tint(index))
                {
                    count(&mut tally, index, offset);
                }
            }
            tally
        });
        tallies.collect()
    }

    /// The indices of the region's parcels, in order.
    pub fn indices(&self, parcels: &Parcels) -> Vec<usize> {
        self.tally(parcels, Vec::new, |indices, index, _| indices.push(index)).concat()
    }
}

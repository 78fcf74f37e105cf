use crate::Vector;
use serde::{Deserialize, Serialize};

/// A place as two fractions of a turn, in units of 2⁻³². Wrapping is free and precision is uniform.
pub type Spot = [u32; 2];

const TURN: f64 = (1u64 << 32) as f64;

/// Rounds to the nearest integer, wrapping as a [`Spot`]'s coordinates do. Unlike a cast, this vectorises.
#[inline(always)]
pub fn round_to_u32(x: f64) -> u32 {
    /// Adding this to a number leaves the nearest integer in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    (x + ROUNDER).to_bits() as u32
}

/// A flat field whose rows and columns both wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Torus {
    /// Cells round the tube.
    pub rows: u32,
    /// Cells round the ring.
    pub cols: u32,
}

impl Torus {
    /// With twice as many columns as rows, as every universe has.
    pub const fn with_rows(rows: u32) -> Self {
        Self { rows, cols: 2 * rows }
    }

    /// How many cells it has: χ.
    pub fn cells(self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }

    /// Its rows and columns, as the far corner.
    #[inline]
    pub fn size(self) -> Vector {
        Vector::new(self.rows.into(), self.cols.into())
    }

    /// The same place, within `[0, rows) × [0, cols)`.
    #[inline]
    pub fn wrap(self, at: Vector) -> Vector {
        let wrap = |x: f64, size: f64| {
            if (0.0..size).contains(&x) {
                return x;
            }
            // Just below zero, the remainder rounds up to the size itself.
            Some(x.rem_euclid(size)).filter(|x| *x < size).unwrap_or(0.0)
        };
        Vector::new(wrap(at.row, self.rows.into()), wrap(at.col, self.cols.into()))
    }

    /// The shortest step from one wrapped place to another.
    #[inline]
    pub fn offset(self, from: Vector, to: Vector) -> Vector {
        let shortest =
            |step: f64, size: f64| if 2.0 * step.abs() > size { step - size.copysign(step) } else { step };
        Vector::new(
            shortest(to.row - from.row, self.rows.into()),
            shortest(to.col - from.col, self.cols.into()),
        )
    }

    /// The length of the shortest step between two wrapped places.
    #[inline]
    pub fn distance(self, from: Vector, to: Vector) -> f64 {
        self.offset(from, to).length()
    }

    /// The wrapped place a `share` of the shortest way from one wrapped place to another.
    pub fn between(self, from: Vector, to: Vector, share: f64) -> Vector {
        self.wrap(from + self.offset(from, to) * share)
    }

    /// The item nearest to a place. The first wins a tie.
    pub fn nearest<T>(
        self,
        to: Vector,
        items: impl IntoIterator<Item = T>,
        at: impl Fn(&T) -> Vector,
    ) -> Option<T> {
        let to = self.wrap(to);
        let with_distances =
            items.into_iter().map(|item| (self.offset(to, at(&item)).length_squared(), item));
        with_distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
    }

    /// The cell with this row and column, wrapped.
    #[inline]
    pub fn cell(self, row: i64, col: i64) -> [u32; 2] {
        let wrap =
            |x: i64, size: i64| if (0..size).contains(&x) { x as u32 } else { x.rem_euclid(size) as u32 };
        [wrap(row, self.rows.into()), wrap(col, self.cols.into())]
    }

    /// Calls `cover` for each cell that a stroke's line crosses, or whose centre is within `radius` of the line. A cell
    /// may be visited more than once.
    pub fn stroke(self, from: Vector, step: Vector, radius: f64, mut cover: impl FnMut([u32; 2])) {
        let size = self.size();
        let radius = radius.min(size.length() / 2.0);
        // After about one lap a line shows nothing new, so cap its length to bound the time.
        let step = step * (2.0 * size.length() / step.length()).min(1.0);
        let samples = (step.length() / (radius / 4.0).max(0.25)).ceil() as u32;
        for sample in 0..=samples {
            let at = self.wrap(from + step * (f64::from(sample) / f64::from(samples.max(1))));
            cover([at.row as u32, at.col as u32]);
            let within =
                |x: f64, reach: f64| (x - 0.5 - reach).ceil() as i64..=(x - 0.5 + reach).floor() as i64;
            for row in within(at.row, radius).filter(|_| radius > 0.0) {
                let rise = row as f64 + 0.5 - at.row;
                for col in within(at.col, (radius * radius - rise * rise).max(0.0).sqrt()) {
                    cover(self.cell(row, col));
                }
            }
        }
    }

    /// How many [`Spot`] units make a cell, along rows and along columns.
    #[inline]
    pub fn spots_per_cell(self) -> Vector {
        Vector::new(TURN / f64::from(self.rows), TURN / f64::from(self.cols))
    }

    /// A place as a [`Spot`].
    #[inline]
    pub fn spot(self, at: Vector) -> Spot {
        let scale = self.spots_per_cell();
        [(at.row * scale.row) as i64 as u32, (at.col * scale.col) as i64 as u32]
    }

    /// A [`Spot`] as a place.
    #[inline]
    pub fn place(self, [row, col]: Spot) -> Vector {
        Vector::new(
            f64::from(row) * (f64::from(self.rows) / TURN),
            f64::from(col) * (f64::from(self.cols) / TURN),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    const TORUS: Torus = Torus::with_rows(32);

    fn covered(from: Vector, step: Vector, radius: f64) -> BTreeSet<[u32; 2]> {
        let mut cells = BTreeSet::new();
        TORUS.stroke(from, step, radius, |cell| _ = cells.insert(cell));
        cells
    }

    #[test]
    fn a_place_just_below_zero_wraps_into_the_field() {
        assert_eq!(TORUS.wrap(Vector::new(-1e-20, -1.0)), Vector::new(0.0, 63.0));
    }

    #[test]
    fn the_shortest_step_crosses_the_seam() {
        assert_eq!(TORUS.offset(Vector::new(1.0, 63.5), Vector::new(30.0, 0.5)), Vector::new(-3.0, 1.0));
    }

    #[test]
    fn the_smallest_stroke_covers_one_cell() {
        assert_eq!(covered(Vector::new(3.9, 7.1), Vector::ZERO, 0.0), BTreeSet::from([[3, 7]]));
    }

    #[test]
    fn a_round_stroke_wraps() {
        let cells = covered(Vector::new(0.5, 0.5), Vector::ZERO, 2.5);
        assert_eq!(cells.len(), 21);
        assert!(cells.contains(&[30, 63]) && !cells.contains(&[30, 62]));
    }

    #[test]
    fn a_line_leaves_no_gap() {
        assert_eq!(covered(Vector::new(4.5, 60.5), Vector::new(0.0, 9.0), 0.0).len(), 10);
    }
}

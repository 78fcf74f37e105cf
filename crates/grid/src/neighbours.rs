//! Finds overlapping discs, in time that grows with their number and not with the largest radius.
//!
//! Discs are sorted into bins. Each searches out to twice its own radius, so the larger of an overlapping pair always
//! finds the smaller, and a huge disc costs only the area that it covers.

use crate::{Shape, Spot, Torus, Vector, round_to_u32};
use rayon::prelude::*;
use std::ops::{ControlFlow, Range};

/// A body's place, and how far it reaches.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    /// Its wrapped place.
    pub at: Vector,
    /// Two bodies can pair only within the sum of their radii.
    pub radius: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    spot: Spot,
    /// In cells, rounded up to cover the rounding of `spot`.
    radius: f32,
    index: u32,
}

/// The search and its buffers.
#[derive(Debug, Default)]
pub struct PairSearch {
    spots_per_cell: Vector,
    cells_per_spot: [f32; 2],
    bins: Shape,
    /// The side of a cell, in units of 2⁻³² of a bin's side, rounded up.
    bin_units_per_cell: f32,
    unsorted: Vec<Entry>,
    entries: Vec<Entry>,
    /// Where each bin's entries start, and after the last bin, their number.
    starts: Vec<u32>,
}

const BLOCK: usize = 2048;

impl PairSearch {
    /// The sorted pairs `[a, b]`, with `a < b`, of bodies in `0..count` for which `accept` is true. `accept` is called
    /// for all pairs whose discs overlap, and for a few that nearly do.
    ///
    /// A body stops searching once it has `max_partners`, so a dense cluster takes only linear time.
    pub fn find(
        &mut self,
        torus: Torus,
        count: usize,
        disc: impl Fn(usize) -> Disc + Sync,
        max_partners: usize,
        accept: impl Fn(usize, usize) -> bool + Sync,
    ) -> Vec<[u32; 2]> {
        if count < 2 {
            return Vec::new();
        }
        self.sort(torus, count, disc);
        let blocks = (0..count.div_ceil(BLOCK)).into_par_iter().map(|block| {
            let mut pairs = Vec::new();
            for own in block * BLOCK..count.min((block + 1) * BLOCK) {
                let a = self.entries[own].index;
                let enough = pairs.len().saturating_add(max_partners);
                _ = self.visit_neighbours(own, |b| {
                    if accept(a.min(b) as usize, a.max(b) as usize) {
                        pairs.push([a.min(b), a.max(b)]);
                    }
                    if pairs.len() < enough { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
            }
            pairs
        });
        let mut pairs = blocks.collect::<Vec<_>>().concat();
        pairs.par_sort_unstable();
        pairs.dedup();
        pairs
    }

    fn sort(&mut self, torus: Torus, count: usize, disc: impl Fn(usize) -> Disc + Sync) {
        let scale = torus.spots_per_cell();
        let slack = 4.0 / scale.col.min(scale.row);
        let entry = |index| {
            let Disc { at, radius } = disc(index);
            Entry { spot: torus.spot(at), radius: (radius * 1.000_01 + slack) as f32, index: index as u32 }
        };
        (0..count).into_par_iter().with_min_len(BLOCK).map(entry).collect_into_vec(&mut self.unsorted);

        // With three bins per body, most bodies are alone in their bin. With many bodies, one bin each is faster, as it
        // is easier on the cache. No bin is much narrower than the smallest disc.
        let smallest = self.unsorted.iter().fold(f32::MAX, |min, entry| min.min(entry.radius));
        let bins = (3 * count).min(count.max(1 << 18));
        let rows = ((bins / 2).isqrt() as u32).min((torus.rows as f32 / (2.0 * smallest)) as u32).max(1);
        (self.spots_per_cell, self.bins) = (scale, Shape::with_rows(rows));
        self.bin_units_per_cell =
            1.001 * (scale.row * f64::from(rows)).max(scale.col * f64::from(2 * rows)) as f32;
        self.cells_per_spot = [scale.row, scale.col].map(|spots| spots.recip() as f32);

        self.starts.clear();
        self.starts.resize(self.bins.cells() as usize + 1, 0);
        for entry in &self.unsorted {
            self.starts[bin_of(self.bins, entry.spot)] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.entries.resize(count, Entry::default());
        for entry in self.unsorted.iter().rev() {
            let start = &mut self.starts[bin_of(self.bins, entry.spot)];
            *start -= 1;
            self.entries[*start as usize] = *entry;
        }
    }

    /// Visits each entry near the one at `own`. The entries after it in its bin come first, so that the bodies of a
    /// dense cluster pick different partners.
    #[inline]
    fn visit_neighbours(&self, own: usize, mut visit: impl FnMut(u32) -> ControlFlow<()>) -> ControlFlow<()> {
        let Entry { spot, radius, .. } = self.entries[own];
        let scale = self.spots_per_cell;
        let [row_cells, col_cells] = self.cells_per_spot;
        let mut scan = |range: Range<usize>| {
            self.entries[range].iter().try_for_each(|other| {
                let down = other.spot[0].wrapping_sub(spot[0]) as i32 as f32 * row_cells;
                let right = other.spot[1].wrapping_sub(spot[1]) as i32 as f32 * col_cells;
                let reach = radius + other.radius;
                if down * down + right * right <= reach * reach {
                    visit(other.index)
                } else {
                    ControlFlow::Continue(())
                }
            })
        };

        let home = bin_of(self.bins, spot);
        let home = self.starts[home] as usize..self.starts[home + 1] as usize;
        if home.len() > 1 {
            scan(own + 1..home.end)?;
            scan(home.start..own)?;
        }

        // Most searches stay within one bin. A coordinate times the bin count wraps to the position within the bin.
        let to_edge = |x: u32, bins: u32| (x.wrapping_mul(bins) as i32).unsigned_abs();
        let nearest_edge = to_edge(spot[0], self.bins.rows).min(to_edge(spot[1], self.bins.cols));
        if (nearest_edge / 2) as f32 > radius * self.bin_units_per_cell {
            return ControlFlow::Continue(());
        }
        let reach = 2.0 * f64::from(radius);
        let (first_row, rows) = bins_within(spot[0], reach * scale.row, self.bins.rows);
        let (first_col, cols) = bins_within(spot[1], reach * scale.col, self.bins.cols);
        let past_seam = (first_col + cols).saturating_sub(self.bins.cols);
        for row in first_row..first_row + rows {
            let row = if row < self.bins.rows { row } else { row - self.bins.rows };
            for (from, to) in [(first_col, first_col + cols - past_seam), (0, past_seam)] {
                let [start, end] =
                    [from, to].map(|col| self.starts[(row * self.bins.cols + col) as usize] as usize);
                scan(start..home.start.clamp(start, end))?;
                scan(home.end.clamp(start, end)..end)?;
            }
        }
        ControlFlow::Continue(())
    }
}

#[inline]
fn bin_of(bins: Shape, [row, col]: Spot) -> usize {
    let along = |x: u32, bins: u32| ((u64::from(x) * u64::from(bins)) >> 32) as usize;
    along(row, bins.rows) * bins.cols as usize + along(col, bins.cols)
}

/// The first of the bins within `reach` of `x` along one axis, and how many they are.
#[inline]
fn bins_within(x: u32, reach: f64, bins: u32) -> (u32, u32) {
    let reach = round_to_u32(if reach < f64::from(1u32 << 31) { reach } else { f64::from(1u32 << 31) });
    let low = u64::from(x.wrapping_sub(reach));
    let [first, last] = [low, low + 2 * u64::from(reach)].map(|x| ((x * u64::from(bins)) >> 32) as u32);
    (first, (last - first + 1).min(bins))
}

#[cfg(test)]
mod tests {
    use super::*;
    use nullwell_core::Random;
    use std::sync::atomic::{AtomicUsize, Ordering};

    #[test]
    fn pairs_match_brute_force() {
        let mut random = Random::keyed("neighbours", &[]);
        let mut search = PairSearch::default();
        for case in 0..200 {
            let torus = Torus::with_rows(1 + random.index(300) as u32);
            let spread = 300.0 * libm::pow(random.unit(), 2.0);
            let size = 5.0 * random.unit();
            let discs: Vec<_> = (0..random.index(250))
                .map(|_| Disc {
                    at: torus.wrap(Vector::new(random.normal(), random.normal()) * spread),
                    radius: size * libm::exp(1.5 * random.normal()),
                })
                .collect();
            let overlap = |a: usize, b: usize| {
                torus.distance(discs[a].at, discs[b].at) < discs[a].radius + discs[b].radius
            };
            let expected: Vec<_> = (0..discs.len())
                .flat_map(|a| (a + 1..discs.len()).map(move |b| (a, b)))
                .filter_map(|(a, b)| overlap(a, b).then_some([a as u32, b as u32]))
                .collect();
            assert_eq!(
                search.find(torus, discs.len(), |index| discs[index], usize::MAX, overlap),
                expected,
                "case {case}"
            );
        }
    }

    #[test]
    fn a_dense_cluster_tests_only_a_few_partners_for_each_body() {
        let asked = AtomicUsize::new(0);
        let disc = |_| Disc { at: Vector::new(3.0, 3.0), radius: 1.0 };
        let accept = |_, _| asked.fetch_add(1, Ordering::Relaxed) < usize::MAX;
        let pairs = PairSearch::default().find(Torus::with_rows(256), 20_000, disc, 4, accept);
        assert_eq!((pairs.len(), asked.into_inner()), (80_000, 80_000));
    }
}

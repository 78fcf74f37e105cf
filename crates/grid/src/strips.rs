//! Parallel deposits from many bodies, with the same bits on any number of threads.
//!
//! The bodies are split into contiguous shares. Each share fills its own strip, which holds only the rows that its
//! bodies touch. Bodies sorted by row touch few rows, so all the strips together are little larger than one mesh.

use crate::{BATCH, Mesh, Node, PARALLEL_GRAIN, Places, Shape, Spot, stencil, widest};
use rayon::prelude::*;
use std::ops::Range;

/// The maximum number of shares that bodies are split into.
const MAX_SHARES: usize = 8;
/// Extra nodes at the end of each line of a strip, for a stencil that runs past the seam.
const OVERHANG: u32 = 2;

/// The length of a share, when `count` bodies are split into a power-of-two number of shares of about `grain` or more.
#[inline]
fn share_len(count: usize, grain: usize) -> usize {
    count.div_ceil((count / grain).clamp(1, MAX_SHARES).next_power_of_two()).max(1)
}

/// The deposits of one share of the bodies.
#[derive(Debug, Default)]
pub struct Strip<T> {
    shape: Shape,
    /// Lines are counted from this row of the mesh, which lies opposite the first body.
    origin: u32,
    /// The first line that it holds.
    first: u32,
    nodes: Vec<T>,
}

impl<T: Node> Strip<T> {
    fn stride(&self) -> usize {
        (self.shape.cols + OVERHANG) as usize
    }

    /// Spreads each value of a batch over the nodes round its place. Call it inside [`widest!`].
    #[inline(always)]
    pub fn deposit<const WIDTH: usize>(&mut self, places: &mut Places<WIDTH>, values: &[T; BATCH]) {
        if places.count == 0 {
            return;
        }
        places.compute_stencils(self.shape);
        let rows = self.shape.rows;
        let stride = self.stride();
        let count = places.count.min(BATCH);
        if self.nodes.is_empty() {
            self.origin = (places.firsts[0] + rows / 2) % rows;
        }
        let origin = self.origin;
        let mut min_line = u32::MAX;
        let mut max_line = 0;
        for row in &mut places.firsts[..count] {
            *row = if *row < origin { *row + rows } else { *row } - origin;
            (min_line, max_line) = (min_line.min(*row), max_line.max(*row));
        }
        if min_line < self.first
            || (max_line + WIDTH as u32 - self.first) as usize * stride > self.nodes.len()
        {
            self.grow_to(min_line, max_line + WIDTH as u32);
        }
        let first_line = self.first;
        let nodes = &mut self.nodes[..];
        for (first, col) in places.firsts[..count].iter_mut().zip(&places.first_cols) {
            *first = (*first - first_line) * stride as u32 + col;
        }
        for (at, value) in values[..count].iter().enumerate() {
            let first = places.firsts[at] as usize;
            let square = &mut nodes[first..first + (WIDTH - 1) * stride + WIDTH];
            stencil::add(square, stride, places.weights(at), *value);
        }
    }

    /// Grows to hold these lines.
    fn grow_to(&mut self, first: u32, end: u32) {
        let stride = self.stride();
        if self.nodes.is_empty() {
            self.first = first;
        } else if first < self.first {
            self.nodes.splice(..0, std::iter::repeat_n(T::default(), (self.first - first) as usize * stride));
            self.first = first;
        }
        self.nodes.resize(self.nodes.len().max((end - self.first) as usize * stride), T::default());
    }

    /// The strip's lines that map to a row of the mesh: more than one if the strip wraps all the way round.
    #[inline(always)]
    fn lines_on(&self, row: u32) -> impl Iterator<Item = &[T]> {
        let rows = self.shape.rows;
        let line = (row + 2 * rows - self.origin - self.first) % rows;
        self.nodes.chunks_exact(self.stride()).skip(line as usize).step_by(rows as usize)
    }
}

/// A [`Strip`] for each share of some bodies. The shares depend on the job alone, never on the threads.
#[derive(Debug, Default)]
pub struct Strips<T> {
    shape: Shape,
    strips: Vec<Strip<T>>,
}

impl<T: Node> Strips<T> {
    /// The number of bodies in each share, for `count` bodies sorted by row.
    pub fn share(count: usize) -> usize {
        share_len(count, PARALLEL_GRAIN)
    }

    /// Returns `shares` empty strips for a mesh of this shape.
    pub fn cleared(&mut self, shape: Shape, shares: usize) -> &mut [Strip<T>] {
        self.shape = shape;
        self.strips.resize_with(shares, Strip::default);
        for strip in &mut self.strips {
            strip.nodes.clear();
            (strip.shape, strip.origin, strip.first) = (shape, 0, 0);
        }
        &mut self.strips
    }

    /// Writes the sum of all strips along one row. Call it inside [`widest!`].
    #[inline(always)]
    pub fn sum_row(&self, row: usize, sums: &mut [T]) {
        sums.fill(T::default());
        for strip in &self.strips {
            for line in strip.lines_on(row as u32) {
                for wrapped in line.chunks(sums.len()) {
                    sums.iter_mut().zip(wrapped).for_each(|(sum, value)| *sum = *sum + *value);
                }
            }
        }
    }

    /// Writes the sum of all strips.
    pub fn sum(&self, mesh: &mut Mesh<T>) {
        mesh.fill_rows(self.shape, |row, sums| widest!(self.sum_row(row, sums)));
    }

    /// Deposits bodies that are sorted by row. `place` writes the places and values of a batch of them.
    #[inline(always)]
    pub fn deposit(
        &mut self,
        shape: Shape,
        bodies: Range<usize>,
        place: impl Fn(Range<usize>, &mut Places<2>, &mut [T; BATCH]) + Sync,
    ) {
        let share = Self::share(bodies.len());
        self.deposit_shares(shape, bodies, share, place);
    }

    #[inline(always)]
    fn deposit_shares<const WIDTH: usize>(
        &mut self,
        shape: Shape,
        bodies: Range<usize>,
        share: usize,
        place: impl Fn(Range<usize>, &mut Places<WIDTH>, &mut [T; BATCH]) + Sync,
    ) {
        self.cleared(shape, bodies.len().div_ceil(share)).par_iter_mut().enumerate().for_each(
            |(index, strip)| {
                let mut places = Places::default();
                let mut values = [T::default(); BATCH];
                let start = bodies.start + index * share;
                let end = bodies.end.min(bodies.start + (index + 1) * share);
                widest!(for first in (start..end).step_by(BATCH) {
                    places.count = BATCH.min(end - first);
                    place(first..first + places.count, &mut places, &mut values);
                    strip.deposit(&mut places, &values);
                })
            },
        );
    }

    /// Reshapes `mesh` and fills it with a deposit of `value(index)` at each spot. The spots may be in any order.
    pub fn fill<const WIDTH: usize>(
        &mut self,
        mesh: &mut Mesh<T>,
        shape: Shape,
        spots: &[Spot],
        value: impl Fn(usize) -> T + Sync,
    ) {
        // A strip may span the whole mesh, which must be cleared and summed, so each share needs enough bodies.
        let grain = (shape.cells() as usize * size_of::<T>() / 8).max(PARALLEL_GRAIN / 4);
        let share = share_len(spots.len(), grain);
        self.deposit_shares::<WIDTH>(
            shape,
            0..spots.len(),
            share,
            #[inline(always)]
            |batch, places, values| {
                places.load(&spots[batch.clone()]);
                batch.zip(values).for_each(|(index, slot)| *slot = value(index));
            },
        );
        self.sum(mesh);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_relative_eq;

    fn batches_match_single_stencils<const WIDTH: usize>(rows: u32, spots: &[Spot]) {
        let shape = Shape::with_rows(rows);
        let mut one_by_one = Mesh::<f32>::new(shape);
        let mut batched = Mesh::default();
        one_by_one.spread::<WIDTH>(spots.iter().enumerate().map(|(index, spot)| (*spot, (index % 7) as f32)));
        Strips::default().fill::<WIDTH>(&mut batched, shape, spots, |index| (index % 7) as f32);
        assert_relative_eq!(batched.nodes(), one_by_one.nodes(), max_relative = 1e-4);

        let mut values = [0.0; BATCH];
        let spots = &spots[..BATCH - 3];
        let mut places = Places::<WIDTH>::default();
        places.load(spots);
        places.read(&batched, &mut values);
        assert!(spots.iter().zip(values).all(|(spot, value)| value == batched.read::<WIDTH>(*spot)));
    }

    #[test]
    fn batches_match_single_stencils_on_any_mesh_and_in_any_order() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut spots: Vec<_> = (0..20_000).map(|_| [random.u32(..), random.u32(..)]).collect();
        for order in [|_: &Spot| 0, |spot: &Spot| spot[0], |spot: &Spot| !spot[0]] {
            spots.sort_by_key(order);
            for rows in [1, 2, 5, 24] {
                batches_match_single_stencils::<2>(rows, &spots);
                batches_match_single_stencils::<3>(rows, &spots);
            }
        }
    }
}

//! Deposits from many bodies on all threads, with the same bits on any number of them.
//!
//! Each share of the bodies fills a strip of its own, which has only the rows that they touch. Bodies that are
//! sorted by row touch few, so all the strips together are little more than one mesh.

use crate::{BATCH, Mesh, Node, PARALLEL_GRAIN, Places, Shape, Spot, stencil, widest};
use rayon::prelude::*;
use std::ops::Range;

/// The most shares that bodies are cut into.
const SHARES: usize = 8;
/// A line has room for a stencil that runs past the seam.
const OVERHANG: u32 = 2;

/// What one share of the bodies has deposited.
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

    /// Shares each of a batch of values among the nodes round its place. It belongs inside [`widest!`].
    #[inline(always)]
    pub fn deposit<const WIDTH: usize>(&mut self, places: &mut Places<WIDTH>, values: &[T; BATCH]) {
        if places.count == 0 {
            return;
        }
        places.weigh(self.shape);
        let (rows, stride, count) = (self.shape.rows, self.stride(), places.count.min(BATCH));
        if self.nodes.is_empty() {
            self.origin = (places.firsts[0] + rows / 2) % rows;
        }
        let (origin, mut least, mut most) = (self.origin, u32::MAX, 0);
        for row in &mut places.firsts[..count] {
            *row = if *row < origin { *row + rows } else { *row } - origin;
            (least, most) = (least.min(*row), most.max(*row));
        }
        if least < self.first || (most + WIDTH as u32 - self.first) as usize * stride > self.nodes.len() {
            self.cover(least, most + WIDTH as u32);
        }
        let (first_line, nodes) = (self.first, &mut self.nodes[..]);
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
    fn cover(&mut self, first: u32, end: u32) {
        let stride = self.stride();
        if self.nodes.is_empty() {
            self.first = first;
        } else if first < self.first {
            self.nodes.splice(..0, std::iter::repeat_n(T::default(), (self.first - first) as usize * stride));
            self.first = first;
        }
        self.nodes.resize(self.nodes.len().max((end - self.first) as usize * stride), T::default());
    }

    /// Its lines that fall on a row of the mesh: more than one if it runs all the way round.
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
    /// How many of so many bodies make a share, if they are sorted by row.
    pub fn share(count: usize) -> usize {
        count.div_ceil((count / PARALLEL_GRAIN).clamp(1, SHARES).next_power_of_two()).max(1)
    }

    /// So many empty strips, for a mesh of this shape.
    pub fn cleared(&mut self, shape: Shape, shares: usize) -> &mut [Strip<T>] {
        self.shape = shape;
        self.strips.resize_with(shares, Strip::default);
        for strip in &mut self.strips {
            strip.nodes.clear();
            (strip.shape, strip.origin, strip.first) = (shape, 0, 0);
        }
        &mut self.strips
    }

    /// Writes the sum of all strips along one row. It belongs inside [`widest!`].
    #[inline(always)]
    pub fn sum_row(&self, row: usize, sums: &mut [T]) {
        sums.fill(T::default());
        for strip in &self.strips {
            for line in strip.lines_on(row as u32) {
                for lap in line.chunks(sums.len()) {
                    sums.iter_mut().zip(lap).for_each(|(sum, value)| *sum = *sum + *value);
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
                let (mut places, mut values) = (Places::default(), [T::default(); BATCH]);
                let (start, end) =
                    (bodies.start + index * share, bodies.end.min(bodies.start + (index + 1) * share));
                widest!(for first in (start..end).step_by(BATCH) {
                    places.count = BATCH.min(end - first);
                    place(first..first + places.count, &mut places, &mut values);
                    strip.deposit(&mut places, &values);
                })
            },
        );
    }

    /// Gives `mesh` this shape, and on it the `value` of each of some spots, by its index. They may be in any order.
    pub fn fill<const WIDTH: usize>(
        &mut self,
        mesh: &mut Mesh<T>,
        shape: Shape,
        spots: &[Spot],
        value: impl Fn(usize) -> T + Sync,
    ) {
        // A strip may be a whole mesh, to clear and to add up, so its share must have enough to do.
        let worth = (shape.cells() as usize * size_of::<T>() / 8).max(PARALLEL_GRAIN / 4);
        let share = spots.len().div_ceil((spots.len() / worth).clamp(1, SHARES).next_power_of_two()).max(1);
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
        let (mut one_by_one, mut batched) = (Mesh::<f32>::new(shape), Mesh::default());
        one_by_one.spread::<WIDTH>(spots.iter().enumerate().map(|(index, spot)| (*spot, (index % 7) as f32)));
        Strips::default().fill::<WIDTH>(&mut batched, shape, spots, |index| (index % 7) as f32);
        assert_relative_eq!(batched.nodes(), one_by_one.nodes(), max_relative = 1e-4);

        let (mut values, spots) = ([0.0; BATCH], &spots[..BATCH - 3]);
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

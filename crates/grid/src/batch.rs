//! Many places at a time. Their nodes and weights are worked out first, in loops that fill the widest vectors, so
//! that little is left for the loop that must visit the mesh one place at a time.
//!
//! All that is here belongs inside [`widest!`](crate::widest!).

use crate::stencil::{self, along, weights};
use crate::{Mesh, Node, Shape, Spot, Stencil};

/// The most places in a batch: enough to fill vectors, and few enough to stay in the nearest cache.
pub const BATCH: usize = 128;

/// Up to [`BATCH`] places, with room for their [`Stencil`]s of this width.
#[repr(C, align(64))]
pub struct Places<const WIDTH: usize> {
    /// Their spots' rows. Past the last place they mean nothing.
    pub rows: [u32; BATCH],
    /// Their spots' columns.
    pub cols: [u32; BATCH],
    /// The row of each one's first node, and then that node's index.
    pub(crate) firsts: [u32; BATCH],
    pub(crate) first_cols: [u32; BATCH],
    weights: [[[f32; BATCH]; WIDTH]; WIDTH],
    /// How many it holds.
    pub count: usize,
}

impl<const WIDTH: usize> Default for Places<WIDTH> {
    fn default() -> Self {
        let [rows, cols, firsts, first_cols] = [[0; BATCH]; 4];
        Self { rows, cols, firsts, first_cols, weights: [[[0.0; BATCH]; WIDTH]; WIDTH], count: 0 }
    }
}

/// From pairs to two columns.
#[inline(always)]
pub fn unzip<T: Copy>(pairs: &[[T; 2]], firsts: &mut [T], seconds: &mut [T]) {
    for ((pair, first), second) in pairs.iter().zip(firsts).zip(seconds) {
        (*first, *second) = (pair[0], pair[1]);
    }
}

/// From two columns to pairs.
#[inline(always)]
pub fn zip<T: Copy>(pairs: &mut [[T; 2]], firsts: &[T], seconds: &[T]) {
    for ((pair, first), second) in pairs.iter_mut().zip(firsts).zip(seconds) {
        (pair[0], pair[1]) = (*first, *second);
    }
}

impl<const WIDTH: usize> Places<WIDTH> {
    /// Takes a batch of spots.
    #[inline(always)]
    pub fn load(&mut self, spots: &[Spot]) {
        self.count = spots.len();
        unzip(spots, &mut self.rows, &mut self.cols);
    }

    #[inline(always)]
    pub(crate) fn weigh(&mut self, shape: Shape) {
        for at in 0..BATCH {
            let (row, down) = along::<WIDTH>(self.rows[at], shape.rows);
            let (col, across) = along::<WIDTH>(self.cols[at], shape.cols);
            (self.firsts[at], self.first_cols[at]) = (row, col);
            let weights = weights::<WIDTH>(down, across);
            for (column, weight) in self.weights.as_flattened_mut().iter_mut().zip(weights.as_flattened()) {
                column[at] = *weight;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn weights(&self, at: usize) -> [[f32; WIDTH]; WIDTH] {
        let mut weights = [[0.0; WIDTH]; WIDTH];
        for (weight, column) in weights.as_flattened_mut().iter_mut().zip(self.weights.as_flattened()) {
            *weight = column[at];
        }
        weights
    }

    /// Writes the value of a mesh at each place.
    #[inline(always)]
    pub fn read<T: Node>(&mut self, mesh: &Mesh<T>, values: &mut [T; BATCH]) {
        let (shape, nodes, stride) = (mesh.shape(), mesh.nodes(), mesh.shape().cols as usize);
        self.weigh(shape);
        // A stencil across the seam of the columns is sent past the mesh's end, where one across the other is.
        for (first, col) in self.firsts.iter_mut().zip(&self.first_cols) {
            *first = if col + WIDTH as u32 <= shape.cols { *first * shape.cols + col } else { u32::MAX };
        }
        for (at, value) in values[..self.count.min(BATCH)].iter_mut().enumerate() {
            let first = self.firsts[at] as usize;
            *value = match nodes.get(first..first + (WIDTH - 1) * stride + WIDTH) {
                Some(square) => stencil::read(square, stride, self.weights(at)),
                None => Stencil::<WIDTH>::read_across_seam(shape, [self.rows[at], self.cols[at]], nodes),
            };
        }
    }
}

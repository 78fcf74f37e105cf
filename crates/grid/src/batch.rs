//! Mesh access for many places at a time. Nodes and weights are computed first, in loops that vectorise, so that little
//! work is left for the loop that must visit the mesh one place at a time.
//!
//! Call everything here inside [`widest!`](crate::widest!).

use crate::stencil::{self, along, weights};
use crate::{Mesh, Node, Shape, Spot, Stencil};

/// The size of a full batch: large enough to fill SIMD registers, and small enough to stay in the L1 cache.
pub const BATCH: usize = 128;

/// Up to [`BATCH`] places, with room for their [`Stencil`]s of this width.
#[repr(C, align(64))]
pub struct Places<const WIDTH: usize> {
    /// The row coordinate of each spot. Entries past `count` are meaningless.
    pub rows: [u32; BATCH],
    /// The column coordinate of each spot.
    pub cols: [u32; BATCH],
    /// The row of each stencil's first node. Reads and deposits then overwrite it with that node's index.
    pub(crate) firsts: [u32; BATCH],
    pub(crate) first_cols: [u32; BATCH],
    weights: [[[f32; BATCH]; WIDTH]; WIDTH],
    /// The number of places.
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
    /// Loads a batch of spots.
    #[inline(always)]
    pub fn load(&mut self, spots: &[Spot]) {
        self.count = spots.len();
        unzip(spots, &mut self.rows, &mut self.cols);
    }

    #[inline(always)]
    pub(crate) fn compute_stencils(&mut self, shape: Shape) {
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

    /// Samples a mesh at each place, into `values`.
    #[inline(always)]
    pub fn read<T: Node>(&mut self, mesh: &Mesh<T>, values: &mut [T; BATCH]) {
        let shape = mesh.shape();
        let nodes = mesh.nodes();
        let stride = mesh.shape().cols as usize;
        self.compute_stencils(shape);
        // A stencil across the row seam runs past the end of the mesh, and so takes the slow path. Give one across the
        // column seam an index past the end too.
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

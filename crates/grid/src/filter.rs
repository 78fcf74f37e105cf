//! Parallel filters over each node of a mesh and its neighbours.

use crate::{Mesh, Node, PARALLEL_GRAIN, Shape, widest};
use rayon::prelude::*;

/// The centre of a 3 × 3 window, blurred by the kernel 1, 2, 1 along each axis.
#[inline(always)]
pub fn smoothed<T: Node>([above, middle, below]: [[T; 3]; 3]) -> T {
    let along = |[left, middle, right]: [T; 3]| left + right + middle * 2.0;
    (along(above) + along(below) + along(middle) * 2.0) * (1.0 / 16.0)
}

/// Like [`smoothed`], with the lighter kernel 1, 6, 1.
#[inline(always)]
pub fn eased([above, middle, below]: [[f32; 3]; 3]) -> f32 {
    let along = |[left, middle, right]: [f32; 3]| left + right + middle * 6.0;
    (along(above) + along(below) + along(middle) * 6.0) * (1.0 / 64.0)
}

impl<T: Node> Mesh<T> {
    /// Reshapes the mesh and calls `fill` on each row. If the shape is unchanged, rows start with their old values.
    pub fn fill_rows(&mut self, shape: Shape, fill: impl Fn(usize, &mut [T]) + Sync) {
        self.reshape(shape);
        let cols = shape.cols as usize;
        let rows = self.nodes_mut().par_chunks_mut(cols).with_min_len(PARALLEL_GRAIN.div_ceil(4 * cols));
        rows.enumerate().for_each(|(row, nodes)| fill(row, nodes));
    }

    /// One row of nodes. The row index wraps.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[T] {
        let (rows, cols) = (self.shape().rows as usize, self.shape().cols as usize);
        &self.nodes()[row % rows * cols..][..cols]
    }

    /// Calls `apply` on each node of `out`, with the 3 × 3 window round the same node of this mesh.
    #[inline(always)]
    pub fn filter<U: Node>(&self, out: &mut Mesh<U>, apply: impl Fn(&mut U, [[T; 3]; 3]) + Sync) {
        let rows = self.shape().rows as usize;
        out.fill_rows(self.shape(), |row, out| {
            let cols = out.len();
            let last = out.len() - 1;
            let [above, middle, below] = [row + rows - 1, row, row + 1].map(|row| &self.row(row)[..cols]);
            let three = |line: &[T], a: usize, b: usize, c: usize| [line[a], line[b], line[c]];
            for [left, col, right] in [[last, 0, 1], [last - 1, last, 0]] {
                apply(&mut out[col], [above, middle, below].map(|line| three(line, left, col, right)));
            }
            let around = above.array_windows().zip(middle.array_windows()).zip(below.array_windows());
            widest!(for (node, ((above, middle), below)) in out[1..].iter_mut().zip(around) {
                apply(node, [*above, *middle, *below]);
            });
        });
    }

    /// The same field on twice as many rows and columns. A cubic spline hides the original nodes.
    pub fn doubled(&self) -> Self {
        let rows = self.shape().rows as usize;
        let mut doubled = Self::default();
        doubled.fill_rows(Shape::with_rows(2 * self.shape().rows), |row, nodes| {
            let weights = if row % 2 == 0 { [0.125, 0.75, 0.125] } else { [0.0, 0.5, 0.5] };
            let [above, middle, below] = [row / 2 + rows - 1, row / 2, row / 2 + 1].map(|row| self.row(row));
            let column =
                |col: usize| above[col] * weights[0] + middle[col] * weights[1] + below[col] * weights[2];
            let (mut left, mut here) = (column(middle.len() - 1), column(0));
            for (next, pair) in (1..middle.len()).chain([0]).zip(nodes.as_chunks_mut().0) {
                let right = column(next);
                *pair = [(left + right) * 0.125 + here * 0.75, (here + right) * 0.5];
                (left, here) = (here, right);
            }
        });
        doubled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smoothing_halving_and_doubling_wrap_and_keep_the_mean() {
        let mut mesh = Mesh::<f32>::new(Shape::with_rows(8));
        let mut smooth = Mesh::default();
        let mut half = Mesh::default();
        mesh[[0, 15]] = 64.0;
        mesh.filter(&mut smooth, |node, around| *node = smoothed(around));
        assert_eq!([smooth[[0, 15]], smooth[[0, 0]], smooth[[7, 0]]], [16.0, 8.0, 4.0]);
        mesh.halve(&mut half);
        assert_eq!([half[[0, 7]], half[[0, 0]], half.nodes().iter().sum()], [8.0, 8.0, 16.0]);
        assert_eq!(half.doubled().nodes().iter().sum::<f32>(), 64.0);
    }
}

//! Work on each node of a mesh and its neighbours, on all threads.

use crate::{Mesh, Node, PARALLEL_GRAIN, Shape, widest};
use rayon::prelude::*;

/// The middle of three rows of three nodes, blurred by 1, 2, 1 each way.
#[inline(always)]
pub fn smoothed<T: Node>([above, middle, below]: [[T; 3]; 3]) -> T {
    let along = |[left, middle, right]: [T; 3]| left + right + middle * 2.0;
    (along(above) + along(below) + along(middle) * 2.0) * (1.0 / 16.0)
}

impl<T: Node> Mesh<T> {
    /// Gives it this shape, and has `fill` write each row, which keeps its values if the shape is the same.
    pub fn fill_rows(&mut self, shape: Shape, fill: impl Fn(usize, &mut [T]) + Sync) {
        self.reshape(shape);
        let cols = shape.cols as usize;
        let rows = self.nodes_mut().par_chunks_mut(cols).with_min_len(PARALLEL_GRAIN.div_ceil(4 * cols));
        rows.enumerate().for_each(|(row, nodes)| fill(row, nodes));
    }

    /// One row of nodes. The number wraps.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[T] {
        let (rows, cols) = (self.shape().rows as usize, self.shape().cols as usize);
        &self.nodes()[row % rows * cols..][..cols]
    }

    /// Has `change` set each node of `out`, from the three rows of three round the same node of this mesh.
    #[inline(always)]
    pub fn filter<U: Node>(&self, out: &mut Mesh<U>, change: impl Fn(&mut U, [[T; 3]; 3]) + Sync) {
        let rows = self.shape().rows as usize;
        out.fill_rows(self.shape(), |row, out| {
            let (cols, last) = (out.len(), out.len() - 1);
            let [above, middle, below] = [row + rows - 1, row, row + 1].map(|row| &self.row(row)[..cols]);
            let three = |line: &[T], a: usize, b: usize, c: usize| [line[a], line[b], line[c]];
            for [left, col, right] in [[last, 0, 1], [last - 1, last, 0]] {
                change(&mut out[col], [above, middle, below].map(|line| three(line, left, col, right)));
            }
            let around = above.array_windows().zip(middle.array_windows()).zip(below.array_windows());
            widest!(for (node, ((above, middle), below)) in out[1..].iter_mut().zip(around) {
                change(node, [*above, *middle, *below]);
            });
        });
    }

    /// One row of the same field, [`smoothed`].
    #[inline(always)]
    pub fn smoothed_row(&self, row: usize) -> impl Iterator<Item = T> {
        let line = self.blend_rows(row, [0.25, 0.5, 0.25]);
        (2..line.len()).map(move |col| (line[col - 2] + line[col]) * 0.25 + line[col - 1] * 0.5)
    }

    /// A weighted sum of a row and those beside it, with one more node from across the seam at each end.
    #[inline(always)]
    fn blend_rows(&self, row: usize, weights: [f32; 3]) -> Vec<T> {
        let [above, middle, below] =
            [row + self.shape().rows as usize - 1, row, row + 1].map(|row| self.row(row));
        let blend = |((above, middle), below): ((&T, &T), &T)| {
            *above * weights[0] + *middle * weights[1] + *below * weights[2]
        };
        let mut line = Vec::with_capacity(middle.len() + 2);
        line.push(T::default());
        line.extend(above.iter().zip(middle).zip(below).map(blend));
        line[0] = line[middle.len()];
        line.push(line[1]);
        line
    }

    /// One row of the same field on twice as many rows and columns. It is a cubic spline, so no node shows.
    #[inline(always)]
    pub fn doubled_row(&self, row: usize) -> impl Iterator<Item = T> {
        const WEIGHTS: [[f32; 3]; 2] = [[0.125, 0.75, 0.125], [0.0, 0.5, 0.5]];
        let line = self.blend_rows(row / 2, WEIGHTS[row % 2]);
        (0..2 * (line.len() - 2)).map(move |col| {
            let ([before, at, after], three) = (WEIGHTS[col % 2], &line[col / 2..][..3]);
            three[0] * before + three[1] * at + three[2] * after
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smoothing_halving_and_doubling_wrap_and_keep_the_mean() {
        let (mut mesh, mut smooth, mut half) =
            (Mesh::<f32>::new(Shape::with_rows(8)), Mesh::default(), Mesh::default());
        mesh[[0, 15]] = 64.0;
        mesh.filter(&mut smooth, |node, around| *node = smoothed(around));
        assert_eq!([smooth[[0, 15]], smooth[[0, 0]], smooth[[7, 0]]], [16.0, 8.0, 4.0]);
        mesh.halve(&mut half);
        assert_eq!([half[[0, 7]], half[[0, 0]], half.nodes().iter().sum()], [8.0, 8.0, 16.0]);
        assert_eq!((0..8).flat_map(|row| half.doubled_row(row)).sum::<f32>(), 64.0);
    }
}

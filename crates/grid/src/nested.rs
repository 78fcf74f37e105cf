//! Nested meshes: the finer has every node of the coarser, and more evenly spaced between them.
//!
//! Depositing on the finer mesh and then coarsening equals depositing on the coarser. Refining and then sampling equals
//! sampling the coarser. So one pass over the bodies serves meshes of several shapes.

use crate::{Mesh, Node, Shape, widest};

impl Shape {
    /// Whether halving this shape zero or more times gives `coarser`.
    pub fn nests(self, coarser: Self) -> bool {
        let are_two_to_one =
            [self, coarser].iter().all(|shape| shape.rows > 0 && *shape == Self::with_rows(shape.rows));
        self == coarser
            || are_two_to_one
                && self.rows.is_multiple_of(coarser.rows)
                && (self.rows / coarser.rows).is_power_of_two()
    }
}

impl<T: Node> Mesh<T> {
    /// Writes the deposits to a mesh with half the rows and columns, keeping their total.
    pub fn coarsen(&self, half: &mut Self) {
        self.halve_by(half, 1.0);
    }

    /// Writes the field to a mesh with half the rows and columns, keeping its mean.
    pub fn halve(&self, half: &mut Self) {
        self.halve_by(half, 0.25);
    }

    fn halve_by(&self, half: &mut Self, scale: f32) {
        let rows = self.shape().rows as usize;
        half.fill_rows(Shape::with_rows(self.shape().rows / 2), |row, half| {
            let [above, middle, below] = [2 * row + rows - 1, 2 * row, 2 * row + 1].map(|row| self.row(row));
            let mut line = vec![T::default(); middle.len() + 2];
            widest!({
                for (((sum, above), middle), below) in line[1..].iter_mut().zip(above).zip(middle).zip(below)
                {
                    *sum = (*above + *below) * 0.5 + *middle;
                }
                line[0] = line[middle.len()];
                let pairs = line.as_chunks::<2>().0;
                for ((node, [left, middle]), [right, _]) in half.iter_mut().zip(pairs).zip(&pairs[1..]) {
                    *node = ((*left + *right) * 0.5 + *middle) * scale;
                }
            });
        });
    }

    /// Interpolates this field along one row of a finer mesh, and adds it to `sums`. The finer mesh must
    /// [nest](Shape::nests) this one, and has as many columns as `sums`. Call it inside [`widest!`].
    #[inline(always)]
    pub fn add_refined_row(&self, row: usize, sums: &mut [T]) {
        let side = sums.len() / self.shape().cols as usize;
        let (above, below) = (self.row(row / side), self.row(row / side + 1));
        let down = (row % side) as f32 / side as f32;
        let column = |col: usize| above[col] * (1.0 - down) + below[col] * down;
        // With a constant `side`, the loop vectorises.
        match side {
            1 => sums.iter_mut().zip(above).for_each(|(sum, node)| *sum = *sum + *node),
            2 => add_ramps(2, sums, above.len(), column),
            4 => add_ramps(4, sums, above.len(), column),
            _ => add_ramps(side, sums, above.len(), column),
        }
    }
}

/// Adds to each run of `side` sums the linear interpolation from one of `count` values to the next.
#[inline(always)]
fn add_ramps<T: Node>(side: usize, sums: &mut [T], count: usize, value: impl Fn(usize) -> T) {
    let ramp = |sums: &mut [T], left: T, right: T| {
        for (part, sum) in sums.iter_mut().enumerate() {
            let across = part as f32 / side as f32;
            *sum = *sum + (left * (1.0 - across) + right * across);
        }
    };
    let (runs, last) = sums.split_at_mut((count - 1) * side);
    for (col, run) in (0..count - 1).zip(runs.chunks_exact_mut(side)) {
        ramp(run, value(col), value(col + 1));
    }
    ramp(last, value(count - 1), value(0));
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_relative_eq;

    #[test]
    fn a_nested_mesh_gives_what_the_other_would() {
        let mut random = fastrand::Rng::with_seed(2);
        let spots: Vec<_> = (0..200).map(|_| [random.u32(..), random.u32(..)]).collect();
        let [coarse, fine] = [3, 6].map(|rows| {
            let mut mesh = Mesh::<f32>::new(Shape::with_rows(rows));
            mesh.deposit_all(spots.iter().map(|spot| (*spot, 1.0)));
            mesh
        });
        let mut coarsened = Mesh::default();
        fine.coarsen(&mut coarsened);
        assert_relative_eq!(coarsened.nodes(), coarse.nodes(), max_relative = 1e-5);

        assert!(!fine.shape().nests(Shape { rows: 3, cols: 3 }));
        for rows in [3, 6, 12, 24] {
            let mut refined = Mesh::new(Shape::with_rows(rows));
            assert!(refined.shape().nests(coarse.shape()) && !refined.shape().nests(Shape::with_rows(9)));
            refined.fill_rows(refined.shape(), |row, sums| coarse.add_refined_row(row, sums));
            spots.iter().for_each(|spot| {
                assert_relative_eq!(refined.sample(*spot), coarse.sample(*spot), max_relative = 1e-5)
            });
        }
    }
}

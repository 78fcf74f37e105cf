//! Periodic meshes. Node `(r, c)` lies at `r / rows` and `c / cols` of a full turn.

use crate::{Spot, Stencil, Torus, Vector};
use std::ops::{Add, Mul};

/// What a mesh can hold: a number, or a short vector of them.
pub trait Node: Copy + Default + Send + Sync + Add<Output = Self> + Mul<f32, Output = Self> {}
impl<T: Copy + Default + Send + Sync + Add<Output = T> + Mul<f32, Output = T>> Node for T {}

/// A mesh's rows and columns of nodes: itself a torus, whose cells are the nodes.
pub type Shape = Torus;

/// Values at the nodes of a periodic mesh, row by row.
#[derive(Clone, Debug, Default)]
pub struct Mesh<T> {
    shape: Shape,
    nodes: Vec<T>,
}

impl<T> std::ops::Index<[u32; 2]> for Mesh<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, [row, col]: [u32; 2]) -> &T {
        &self.nodes[(row * self.shape.cols + col) as usize]
    }
}

impl<T> std::ops::IndexMut<[u32; 2]> for Mesh<T> {
    #[inline(always)]
    fn index_mut(&mut self, [row, col]: [u32; 2]) -> &mut T {
        &mut self.nodes[(row * self.shape.cols + col) as usize]
    }
}

impl<T: Node> Mesh<T> {
    /// All zero.
    pub fn new(shape: Shape) -> Self {
        Self { shape, nodes: vec![T::default(); shape.cells() as usize] }
    }

    /// Zeroes the mesh and gives it this shape, reusing its buffer.
    pub fn reset(&mut self, shape: Shape) {
        self.shape = shape;
        self.nodes.clear();
        self.nodes.resize(shape.cells() as usize, T::default());
    }

    /// Gives the mesh this shape. It keeps its values if the shape is unchanged, and is otherwise zeroed.
    pub fn reshape(&mut self, shape: Shape) {
        if self.shape != shape {
            self.reset(shape);
        }
    }

    /// Its rows and columns of nodes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The values, row by row.
    #[inline]
    pub fn nodes(&self) -> &[T] {
        &self.nodes
    }

    /// The values, row by row, to change.
    #[inline]
    pub fn nodes_mut(&mut self) -> &mut [T] {
        &mut self.nodes
    }

    /// Shares a value among the four nodes round a spot.
    pub fn deposit(&mut self, spot: Spot, value: T) {
        self.deposit_all([(spot, value)].into_iter());
    }

    /// Shares each value among the four nodes round its spot.
    #[inline(always)]
    pub fn deposit_all(&mut self, values: impl Iterator<Item = (Spot, T)>) {
        self.spread::<2>(values);
    }

    /// Shares each value among the nodes of a [`Stencil`] of this width.
    #[inline(always)]
    pub fn spread<const WIDTH: usize>(&mut self, values: impl Iterator<Item = (Spot, T)>) {
        let shape = self.shape;
        let nodes = &mut self.nodes[..];
        for (spot, value) in values {
            Stencil::<WIDTH>::new(shape, spot).add(nodes, value);
        }
    }

    /// The value at a spot, by the same weights as [`deposit`](Self::deposit).
    #[inline(always)]
    pub fn sample(&self, spot: Spot) -> T {
        self.read::<2>(spot)
    }

    /// The value at the node that is nearest to a spot.
    #[inline(always)]
    pub fn nearest(&self, [row, col]: Spot) -> T {
        let along = |x: u32, nodes: u32| {
            let node = ((u64::from(x) * u64::from(nodes) + (1 << 31)) >> 32) as u32;
            if node == nodes { 0 } else { node }
        };
        self[[along(row, self.shape.rows), along(col, self.shape.cols)]]
    }

    /// The value at a spot, by a [`Stencil`] of this width.
    #[inline(always)]
    pub fn read<const WIDTH: usize>(&self, spot: Spot) -> T {
        Stencil::<WIDTH>::new(self.shape, spot).read(&self.nodes)
    }

    /// Blurs by a Gaussian whose standard deviation is `sigma` nodes.
    pub fn blur(&mut self, sigma: f64) {
        let reach = ((3.0 * sigma).ceil() as i64).min(i64::from(self.shape.rows) / 2);
        let gaussian =
            |offset: i64| libm::exp(-0.5 * (offset * offset) as f64 / (sigma * sigma).max(f64::MIN_POSITIVE));
        let total: f64 = (-reach..=reach).map(gaussian).sum();
        for [down, right] in [[1, 0], [0, 1]] {
            let mut blurred = Self::new(self.shape);
            let cols = self.shape.cols as usize;
            for offset in -reach..=reach {
                let weight = (gaussian(offset) / total) as f32;
                for (row, sums) in blurred.nodes.chunks_mut(cols).enumerate() {
                    let [row, col] = self.shape.cell(row as i64 + offset * down, offset * right);
                    let (head, tail) = self.nodes[row as usize * cols..][..cols].split_at(col as usize);
                    let (first, second) = sums.split_at_mut(tail.len());
                    add_scaled(first, tail, weight);
                    add_scaled(second, head, weight);
                }
            }
            *self = blurred;
        }
    }
}

fn add_scaled<T: Node>(sums: &mut [T], values: &[T], weight: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum = *sum + *value * weight);
}

impl Torus {
    /// The shape of a mesh over this torus with nodes about `spacing` apart, capped to limit memory.
    pub fn mesh(self, spacing: f64) -> Shape {
        Shape::with_rows(((f64::from(self.rows) / spacing).round() as u32).clamp(1, 1024))
    }

    /// Visits each node of a mesh over this torus that lies within `radius` of `at`, once, with the
    /// offset from `at` to the node.
    #[inline]
    pub fn nodes_within(
        self,
        shape: Shape,
        at: Vector,
        radius: f64,
        mut visit: impl FnMut([u32; 2], Vector),
    ) {
        let spacing = Vector::new(self.size().row / shape.size().row, self.size().col / shape.size().col);
        let span = |x: f64, spacing: f64, nodes: u32| {
            let reach = (radius / spacing).min(f64::from(nodes) / 2.0);
            let first = (x / spacing - reach).ceil() as i64;
            first..=((x / spacing + reach).floor() as i64).min(first + i64::from(nodes) - 1)
        };
        let cols = span(at.col, spacing.col, shape.cols);
        for row in span(at.row, spacing.row, shape.rows) {
            let mut node = shape.cell(row, *cols.start());
            for col in *cols.start()..*cols.end() + 1 {
                let offset = Vector::new(row as f64 * spacing.row, col as f64 * spacing.col) - at;
                if offset.length_squared() <= radius * radius {
                    visit(node, offset);
                }
                node[1] = if node[1] + 1 == shape.cols { 0 } else { node[1] + 1 };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_relative_eq;

    const TORUS: Torus = Torus::with_rows(16);
    const SHAPE: Shape = Shape::with_rows(8);

    #[test]
    fn a_deposit_on_the_seam_wraps_and_is_sampled_back() {
        let mut mesh = Mesh::<f32>::new(SHAPE);
        let spot = TORUS.spot(Vector::new(15.5, 31.0));
        mesh.deposit(spot, 8.0);
        assert_eq!([mesh[[7, 15]], mesh[[7, 0]], mesh[[0, 15]], mesh[[0, 0]]], [1.0, 1.0, 3.0, 3.0]);
        assert_eq!(mesh.sample(spot), 2.5);
    }

    #[test]
    fn a_blur_keeps_the_total_and_wraps() {
        let mut mesh = Mesh::<f32>::new(SHAPE);
        mesh[[0, 0]] = 1.0;
        mesh.blur(1.0);
        assert_relative_eq!(mesh.nodes().iter().sum::<f32>(), 1.0, epsilon = 1e-6);
        assert_relative_eq!(mesh[[7, 15]] / mesh[[0, 0]], libm::expf(-1.0), epsilon = 1e-6);
    }

    #[test]
    fn a_radius_past_the_field_visits_each_node_once() {
        let mut visits = Mesh::<f32>::new(SHAPE);
        TORUS.nodes_within(SHAPE, Vector::new(4.0, 3.0), 1e9, |node, _| visits[node] += 1.0);
        assert!(visits.nodes().iter().all(|count| *count == 1.0));
    }
}

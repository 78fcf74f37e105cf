use crate::{Node, Shape, Spot};

/// The `WIDTH` × `WIDTH` nodes round a place, and their weights, which add up to 1.
///
/// A width of 2 is the cloud in cell, and 3 the smoother triangular cloud.
#[derive(Clone, Copy, Debug)]
pub struct Stencil<const WIDTH: usize> {
    shape: Shape,
    spot: Spot,
    /// The upper left node.
    first: [usize; 2],
    /// Along rows, and along columns.
    weights: [[f32; WIDTH]; 2],
}

/// The first node along one axis, and the weights from there.
#[inline(always)]
fn along<const WIDTH: usize>(x: u32, nodes: u32) -> (usize, [f32; WIDTH]) {
    const { assert!(WIDTH == 2 || WIDTH == 3) };
    let (mut scaled, turn) = (u64::from(x) * u64::from(nodes), u64::from(nodes) << 32);
    if WIDTH == 3 {
        scaled = scaled.checked_sub(1 << 31).unwrap_or(scaled + turn - (1 << 31));
    }
    // The top 23 bits of the fraction, as the mantissa of a float in [1, 2).
    let past = f32::from_bits(scaled as u32 >> 9 | 1f32.to_bits()) - 1.0;
    let (short, mut weights) = (1.0 - past, [0.0; WIDTH]);
    match WIDTH {
        2 => weights.copy_from_slice(&[short, past]),
        _ => weights.copy_from_slice(&[0.5 * short * short, 0.5 + short * past, 0.5 * past * past]),
    }
    ((scaled >> 32) as usize, weights)
}

impl<const WIDTH: usize> Stencil<WIDTH> {
    /// The stencil of a spot on a mesh of this shape.
    #[inline(always)]
    pub fn new(shape: Shape, spot: Spot) -> Self {
        let ((row, down), (col, across)) = (along(spot[0], shape.rows), along(spot[1], shape.cols));
        Self { shape, spot, first: [row, col], weights: [down, across] }
    }

    /// Each node with its weight.
    pub fn nodes(self) -> impl Iterator<Item = ([u32; 2], f32)> {
        (0..WIDTH * WIDTH).map(move |place| {
            let (down, right) = (place / WIDTH, place % WIDTH);
            (
                self.shape.cell((self.first[0] + down) as i64, (self.first[1] + right) as i64),
                self.weights[0][down] * self.weights[1][right],
            )
        })
    }

    /// Where its first node stands in the mesh's list, unless it lies across a seam.
    #[inline(always)]
    fn inside(&self) -> Option<usize> {
        let (rows, cols, [row, col]) = (self.shape.rows as usize, self.shape.cols as usize, self.first);
        (row + WIDTH <= rows && col + WIDTH <= cols).then_some(row * cols + col)
    }

    #[inline(always)]
    pub(crate) fn add<T: Node>(self, nodes: &mut [T], value: T) {
        let Some(first) = self.inside() else {
            return Self::add_across_seam(self.shape, self.spot, nodes, value);
        };
        for down in 0..WIDTH {
            let (start, share) = (first + down * self.shape.cols as usize, value * self.weights[0][down]);
            let line = &mut nodes[start..start + WIDTH];
            for (node, weight) in line.iter_mut().zip(self.weights[1]) {
                *node = *node + share * weight;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn read<T: Node>(self, nodes: &[T]) -> T {
        let Some(first) = self.inside() else { return Self::read_across_seam(self.shape, self.spot, nodes) };
        let line = |down: usize| {
            let start = first + down * self.shape.cols as usize;
            &nodes[start..start + WIDTH]
        };
        let term =
            |down: usize, right: usize| line(down)[right] * (self.weights[0][down] * self.weights[1][right]);
        let row = |down: usize| (1..WIDTH).fold(term(down, 0), |sum, right| sum + term(down, right));
        (1..WIDTH).fold(row(0), |sum, down| sum + row(down))
    }

    // These two start again from the spot, so that the loops round them keep no stencil in memory.
    #[cold]
    #[inline(never)]
    fn add_across_seam<T: Node>(shape: Shape, spot: Spot, nodes: &mut [T], value: T) {
        for ([row, col], weight) in Self::new(shape, spot).nodes() {
            let node = &mut nodes[(row * shape.cols + col) as usize];
            *node = *node + value * weight;
        }
    }

    #[cold]
    #[inline(never)]
    fn read_across_seam<T: Node>(shape: Shape, spot: Spot, nodes: &[T]) -> T {
        Self::new(shape, spot).nodes().fold(T::default(), |sum, ([row, col], weight)| {
            sum + nodes[(row * shape.cols + col) as usize] * weight
        })
    }
}

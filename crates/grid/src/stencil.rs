use crate::{Node, Shape, Spot};

/// The `WIDTH` × `WIDTH` nodes round a place, and their weights, which add up to 1.
///
/// A width of 2 is cloud-in-cell (CIC), and 3 is the smoother triangular-shaped cloud (TSC).
#[derive(Clone, Copy, Debug)]
pub struct Stencil<const WIDTH: usize> {
    shape: Shape,
    spot: Spot,
    /// The upper left node.
    first: [usize; 2],
    weights: [[f32; WIDTH]; WIDTH],
}

/// The stencil's first node along one axis, and the place's fractional offset, from 0 to 1.
#[inline(always)]
pub(crate) fn along<const WIDTH: usize>(x: u32, nodes: u32) -> (u32, f32) {
    const { assert!(WIDTH == 2 || WIDTH == 3) };
    let x = if WIDTH == 3 { x.wrapping_sub((1 << 31) / nodes) } else { x };
    // The top 23 bits of the fraction, as the mantissa of a float in [1, 2).
    let fraction = f32::from_bits(x.wrapping_mul(nodes) >> 9 | 1f32.to_bits()) - 1.0;
    (((u64::from(x) * u64::from(nodes)) >> 32) as u32, fraction)
}

/// The weight of each node, from the fractional offsets along rows and along columns.
#[inline(always)]
pub(crate) fn weights<const WIDTH: usize>(down: f32, across: f32) -> [[f32; WIDTH]; WIDTH] {
    let mut weights = [axis_weights(across); WIDTH];
    for (line, down) in weights.iter_mut().zip(&axis_weights::<WIDTH>(down)) {
        line.iter_mut().for_each(|weight| *weight *= down);
    }
    weights
}

#[inline(always)]
fn axis_weights<const WIDTH: usize>(fraction: f32) -> [f32; WIDTH] {
    let rest = 1.0 - fraction;
    let mut weights = [0.0; WIDTH];
    match WIDTH {
        2 => weights.copy_from_slice(&[rest, fraction]),
        _ => weights.copy_from_slice(&[0.5 * rest * rest, 0.5 + rest * fraction, 0.5 * fraction * fraction]),
    }
    weights
}

/// Shares a value among the nodes of a square, which starts at `nodes[0]` and has rows `stride` apart.
///
/// Nodes are stored one at a time, as nearby squares overlap and a load that straddles two stores is slow.
#[inline(always)]
pub(crate) fn add<const WIDTH: usize, T: Node>(
    nodes: &mut [T],
    stride: usize,
    weights: [[f32; WIDTH]; WIDTH],
    value: T,
) {
    for (line, weights) in weights.iter().enumerate() {
        for (node, weight) in nodes[line * stride..][..WIDTH].iter_mut().zip(weights) {
            *node = *node + value * *weight;
        }
    }
}

/// The weighted sum of such a square.
#[inline(always)]
pub(crate) fn read<const WIDTH: usize, T: Node>(
    nodes: &[T],
    stride: usize,
    weights: [[f32; WIDTH]; WIDTH],
) -> T {
    let mut columns = [T::default(); WIDTH];
    for (line, weights) in weights.iter().enumerate() {
        for ((sum, node), weight) in columns.iter_mut().zip(&nodes[line * stride..][..WIDTH]).zip(weights) {
            *sum = if line == 0 { *node * *weight } else { *sum + *node * *weight };
        }
    }
    columns[1..].iter().fold(columns[0], |sum, column| sum + *column)
}

impl<const WIDTH: usize> Stencil<WIDTH> {
    /// The stencil of a spot on a mesh of this shape.
    #[inline(always)]
    pub fn new(shape: Shape, spot: Spot) -> Self {
        let (row, down) = along::<WIDTH>(spot[0], shape.rows);
        let (col, across) = along::<WIDTH>(spot[1], shape.cols);
        Self { shape, spot, first: [row as usize, col as usize], weights: weights(down, across) }
    }

    /// Each node with its weight.
    pub fn nodes(self) -> impl Iterator<Item = ([u32; 2], f32)> {
        (0..WIDTH * WIDTH).map(move |place| {
            let (down, right) = (place / WIDTH, place % WIDTH);
            (
                self.shape.cell((self.first[0] + down) as i64, (self.first[1] + right) as i64),
                self.weights[down][right],
            )
        })
    }

    /// The index of the first node in the mesh, or `None` if the stencil crosses a seam.
    #[inline(always)]
    fn inside(&self) -> Option<usize> {
        let rows = self.shape.rows as usize;
        let cols = self.shape.cols as usize;
        let [row, col] = self.first;
        (row + WIDTH <= rows && col + WIDTH <= cols).then_some(row * cols + col)
    }

    #[inline(always)]
    pub(crate) fn add<T: Node>(self, nodes: &mut [T], value: T) {
        match self.inside() {
            Some(first) => add(&mut nodes[first..], self.shape.cols as usize, self.weights, value),
            None => Self::add_across_seam(self.shape, self.spot, nodes, value),
        }
    }

    #[inline(always)]
    pub(crate) fn read<T: Node>(self, nodes: &[T]) -> T {
        match self.inside() {
            Some(first) => read(&nodes[first..], self.shape.cols as usize, self.weights),
            None => Self::read_across_seam(self.shape, self.spot, nodes),
        }
    }

    // These two rebuild the stencil from the spot, so that the calling loops need not keep it in memory.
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
    pub(crate) fn read_across_seam<T: Node>(shape: Shape, spot: Spot, nodes: &[T]) -> T {
        Self::new(shape, spot).nodes().fold(T::default(), |sum, ([row, col], weight)| {
            sum + nodes[(row * shape.cols + col) as usize] * weight
        })
    }
}

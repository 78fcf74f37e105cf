use glam::Vec3A;
use nullwell_grid::{Mesh, Shape, Spot};

/// The smooth light of the skin itself, as linear colour on a mesh that is the same at every level.
#[derive(Clone, Debug)]
pub struct Skin(pub Mesh<Vec3A>);

impl Skin {
    /// The mesh's shape.
    pub const SHAPE: Shape = Shape::with_rows(256);

    /// Adds to each node the light that `light` gives for its row and column.
    #[inline]
    pub fn add(&mut self, light: impl Fn([u32; 2]) -> Vec3A) {
        for (row, nodes) in (0..).zip(self.0.nodes_mut().chunks_mut(Self::SHAPE.cols as usize)) {
            for (col, node) in (0..).zip(nodes) {
                *node += light([row, col]);
            }
        }
    }

    /// Adds the light that `light` gives at each node of a coarser shape, whose rows are a power of
    /// two, and blends it between them.
    pub fn add_coarse(&mut self, shape: Shape, light: impl Fn([u32; 2]) -> Vec3A) {
        let cols = shape.cols as usize;
        let side = (Self::SHAPE.rows / shape.rows) as usize;
        let stretched = |row: u32| {
            let lights: Vec<_> =
                (0..=shape.cols).map(|col| light([row % shape.rows, col % shape.cols])).collect();
            let mut line = Vec::with_capacity(cols * side);
            for pair in lights.windows(2) {
                line.extend((0..side).map(|part| pair[0].lerp(pair[1], part as f32 / side as f32)));
            }
            line
        };
        let mut below = stretched(0);
        for (row, band) in (1..).zip(self.0.nodes_mut().chunks_mut(side * side * cols)) {
            let above = std::mem::replace(&mut below, stretched(row));
            for (part, nodes) in band.chunks_mut(side * cols).enumerate() {
                let down = part as f32 / side as f32;
                for (node, (above, below)) in nodes.iter_mut().zip(above.iter().zip(&below)) {
                    *node += above.lerp(*below, down);
                }
            }
        }
    }

    /// The spot of a node of a mesh whose rows are a power of two.
    #[inline]
    pub fn spot(shape: Shape, [row, col]: [u32; 2]) -> Spot {
        [row << (32 - shape.rows.ilog2()), col << (32 - shape.cols.ilog2())]
    }
}

impl Default for Skin {
    fn default() -> Self {
        Self(Mesh::new(Self::SHAPE))
    }
}

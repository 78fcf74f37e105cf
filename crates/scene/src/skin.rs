use glam::Vec3A;
use nullwell_grid::{Mesh, Node, Shape, Spot};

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

    /// Adds a blurred mesh of any shape, by the light that its values give.
    pub fn add_mesh<T: Node>(&mut self, mesh: &Mesh<T>, light: impl Fn(T) -> Vec3A) {
        if mesh.shape() == Self::SHAPE {
            self.add(|node| light(mesh[node]));
        } else {
            self.add(|node| light(mesh.sample(Self::spot(node))));
        }
    }

    /// Where a node stands.
    #[inline]
    pub fn spot([row, col]: [u32; 2]) -> Spot {
        [row << (32 - Self::SHAPE.rows.ilog2()), col << (32 - Self::SHAPE.cols.ilog2())]
    }
}

impl Default for Skin {
    fn default() -> Self {
        Self(Mesh::new(Self::SHAPE))
    }
}

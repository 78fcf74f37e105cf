//! Periodic space, written once: the torus, meshes, bit grids and neighbour search.

mod bits;
mod flood;
mod mesh;
mod neighbours;
mod pieces;
mod torus;
mod vector;

pub use bits::BitGrid;
pub use flood::Visit;
pub use mesh::{Depositor, Mesh, Node, Sampler, Shape, Stencil};
pub use neighbours::{Disc, PairSearch};
pub use pieces::{Extent, PieceSearch, Run};
pub use torus::{Spot, Torus};
pub use vector::Vector;

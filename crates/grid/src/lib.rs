//! Periodic space, written once: the torus, meshes, bit grids and neighbour search.

mod bits;
mod filter;
mod flood;
mod mesh;
mod neighbours;
mod pieces;
mod stencil;
mod torus;
mod vector;

pub use bits::BitGrid;
pub use filter::smoothed;
pub use flood::Visit;
pub use mesh::{Depositor, Mesh, Node, Sampler, Shape};
pub use neighbours::{Disc, PairSearch};
pub use pieces::{Extent, PieceSearch, Run};
pub use stencil::Stencil;
pub use torus::{Spot, Torus};
pub use vector::Vector;

/// The fewest bodies or nodes that are worth handing to another thread. With fewer, moving them
/// between the cores' caches costs more than the work.
pub const PARALLEL_GRAIN: usize = 1 << 15;

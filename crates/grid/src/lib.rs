//! Periodic space: the torus, meshes, bit grids and neighbour search.

mod batch;
mod bits;
mod filter;
mod flood;
mod mesh;
mod neighbours;
mod nested;
mod pieces;
mod stencil;
mod strips;
mod sums;
mod torus;
mod vector;

pub use batch::{BATCH, Places, unzip, zip};
pub use bits::BitGrid;
pub use filter::{eased, smoothed};
pub use flood::{Flood, Visit};
pub use mesh::{Mesh, Node, Shape};
pub use neighbours::{Disc, PairSearch};
pub use pieces::{Extent, PieceSearch, Run};
pub use stencil::Stencil;
pub use strips::{Strip, Strips};
pub use sums::{dot, sum, weighted_sum};
pub use torus::{Spot, Torus, round_to_u32};
pub use vector::Vector;

// Words are reinterpreted as bytes, here and in hashes, so results depend on the byte order.
const _: () = assert!(cfg!(target_endian = "little"));

/// The fewest bodies or nodes that are worth handing to another thread. With fewer, moving them
/// between the cores' caches costs more than the work.
pub const PARALLEL_GRAIN: usize = 1 << 15;

/// Compiles an expression once for each SIMD width, and runs the widest version that this processor supports.
///
/// Only code that is inlined into it is vectorised. Rust never reorders or fuses arithmetic, so each width gives
/// the same bits.
#[macro_export]
macro_rules! widest {
    ($work:expr) => {
        $crate::fearless_simd::dispatch!($crate::fearless_simd::Level::new(), _ => $work)
    };
}

#[doc(hidden)]
pub use fearless_simd;

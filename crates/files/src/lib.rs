//! Writes users' files without losing any.
//!
//! A [`Claim`] is taken on a name before the work that will fill it. It refuses at once what could not
//! or must not be written, and keeps other processes off the file. It then writes the file whole or not
//! at all, through any link and with the mode that the file had.

mod claim;
mod lock;
mod target;

pub use claim::Claim;
pub use lock::lock_in_place;
pub use target::{is_same_file, is_stdout};

//! Writes users' files without losing any.
//!
//! Take a [`Claim`] on a file name before starting the work that will fill the file. The claim fails at once if the
//! file cannot or must not be written, and locks out other processes. It then writes the file atomically, following any
//! links and keeping the file's mode.

mod claim;
mod lock;
mod target;

pub use claim::Claim;
pub use lock::lock_in_place;
pub use target::{is_same_file, is_stdout};

//! Reads the files that users bring, as they really save them.

mod numbers;
pub(crate) mod parcels;
pub(crate) mod picture;
pub(crate) mod table;
mod text;
pub(crate) mod wells;

pub(crate) use text::{decode_text, read_text};

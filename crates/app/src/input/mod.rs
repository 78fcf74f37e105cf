//! Reads users' input files, in the formats that their tools really write.

mod numbers;
pub(crate) mod parcels;
pub(crate) mod picture;
pub(crate) mod table;
mod text;
pub(crate) mod wells;

pub(crate) use text::{decode_text, read_text};

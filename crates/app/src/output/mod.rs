//! Everything that a subcommand writes.

pub(crate) mod aside;
mod claims;
pub(crate) mod events;
pub(crate) mod exports;
pub(crate) mod images;
mod prefix;
mod table;
mod text;
pub(crate) mod video;

pub(crate) use claims::Outputs;
pub(crate) use prefix::Prefix;
pub(crate) use table::{as_text_cell, write_table};
pub(crate) use text::{
    brief, check_json, hash, is_closed_pipe, mod_event_text, print, print_words, report, say,
};

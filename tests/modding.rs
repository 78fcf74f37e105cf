//! Mods, as their authors meet them.

mod bundled;
mod commands;
pub mod desk;
mod docs;
mod examples;
mod watching;

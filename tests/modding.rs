//! Mods, as their authors meet them.

mod bundled;
mod commands;
mod docs;
mod examples;
mod limits;
mod promises;
mod random;
mod watching;

//! Mods, as their authors meet them.

mod bundled;
mod commands;
mod docs;
mod examples;
mod games;
mod laws;
mod limits;
mod matter;
mod promises;
mod random;
mod sharing;
mod watching;

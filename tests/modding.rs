//! Mods, as their authors meet them.

mod bundled;
mod commands;
mod docs;
mod examples;
mod watching;

//! All tests of the whole product link into this one binary, a module for each topic.

mod answers;
mod command_line;
mod desk;
mod exits;
mod files;
mod invariants;
mod lives;
mod modding;
mod motion;
mod physics;
mod pictures;
mod releases;
mod session;
mod settings;
mod spec;
mod species;
mod support;
mod sweeps;
mod timeline;
mod two_parts;
mod window;

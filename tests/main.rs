//! All tests of the whole product link into this one binary, a module for each topic.

mod command_line;
mod desk;
mod invariants;
mod lives;
mod modding;
mod physics;
mod pictures;
mod settings;
mod spec;
mod support;
mod timeline;
mod window;

//! All tests of the whole product link into this one binary, a module for each topic.

mod invariants;
mod lives;
mod modding;
mod pictures;
mod spec;
mod support;

use modding::desk;

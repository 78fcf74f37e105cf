//! All tests of the whole product link into this one binary, a module for each topic.

mod modding;
mod pictures;

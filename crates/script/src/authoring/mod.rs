//! Tools for mod authors, all generated from what the plugins have registered.

mod complete;
mod export;
mod reference;
mod shapes;
mod types;

pub use complete::completions;
pub use export::edits_as_mod;
pub use reference::reference_pages;
pub use types::type_definitions;

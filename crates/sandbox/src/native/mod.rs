//! The parts of Luau that mlua does not offer safely, or only at several times the cost. All of the crate's `unsafe`
//! code is here.
#![expect(unsafe_code, reason = "it calls Luau's C API")]

mod interrupts;
mod tables;

pub(crate) use interrupts::{Gauges, Interrupts, ticks};
pub(crate) use tables::border;
pub use tables::to_lua;

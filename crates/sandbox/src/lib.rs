//! A Lua state that is safe to run, bounded in time and memory, and the same on every machine.
//!
//! It knows nothing of universes. A host makes a [`Vm`], [provides](Vm::provide) its own functions, runs the mod's
//! files and [seals](Vm::seal) it. From then on the mod can change nothing of its own but its `store`.
//!
//! | Promise | Kept by |
//! |---|---|
//! | Nothing outside can be reached | `library`, which lists all that a mod sees |
//! | No result depends on the machine, an address or a table's history | `library`, and `outline`, which sends `^`, `#` and `for … in` through it |
//! | Work is bounded, alike in every run | the [`Meter`], which counts |
//! | Time and memory are bounded, however they are spent | the [`Watchdog`], which measures |

#[expect(clippy::disallowed_types, reason = "its hash tables are never iterated")]
mod datum;
mod fault;
mod library;
pub mod limits;
mod math;
mod meter;
mod native;
#[expect(clippy::disallowed_types, reason = "its hash tables are never iterated")]
mod outline;
mod printer;
#[expect(clippy::disallowed_types, reason = "its hash tables are never iterated")]
mod seal;
mod source;
mod store;
mod tape;
mod vm;
mod watchdog;

pub use datum::{Datum, is_name};
pub use fault::{calling_line, cause_of, definition, printable, refuse};
pub use meter::Meter;
pub use native::to_lua;
pub use outline::Outline;
pub use source::{ModSource, required_file};
pub use tape::Tape;
pub use vm::Vm;
pub use watchdog::{Allowance, Overrun, Watchdog};

//! A running Nullwell, with no window: its universes, dives, comparison, pace and saving.
//!
//! A [`Family`] is a root universe and every universe reached from it by dives; it is what a save holds.
//! A [`Session`] runs one. Hand it [`Request`]s and call [`Session::tick`], which never waits, or let
//! [`Session::run`] do so in a loop. [`Status`] and [`Notification`]s tell a player how things stand.
//!
//! ```
//! use nullwell_core::{Plugin, Simulation};
//! use nullwell_session::{Family, Options, Request, Session};
//! use std::time::Instant;
//!
//! let make = |seed, level| Simulation::new([&nullwell_model::Model as &dyn Plugin], seed, level);
//! let mut session = Session::new(Family::new(make, 7, 3)?, Options::default());
//! for _ in 0..10 {
//!     session.tick(Instant::now());
//! }
//! session.ask(Request::Seek(4));
//! while session.is_busy() {
//!     session.tick(Instant::now());
//! }
//! assert_eq!((session.timeline().snapshot().step(), session.timeline().branch().end), (4, 10));
//! # Ok::<(), nullwell_core::Error>(())
//! ```

mod autosaves;
mod comparison;
mod differences;
mod family;
mod launch;
mod looks;
mod pace;
mod protocol;
mod saves;
mod session;
mod successor;
mod writer;

pub use autosaves::Autosaves;
pub use differences::{differences, in_one_line};
pub use family::{Family, MARKED};
pub use launch::{Launch, Launcher};
pub use looks::ChosenLooks;
pub use pace::{PACES, Pacing};
pub use protocol::{
    Future, History, KeptFuture, Notification, Opening, Question, Relative, Request, Resumable, Status,
    Watched,
};
pub use saves::{EXTENSION, Opened, file_stem, is_save};
pub use session::{EmergencySave, Options, Session, Tick};
pub use successor::{random_seed, reload};

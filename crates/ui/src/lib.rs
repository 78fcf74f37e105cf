//! The player's side of a running universe, for any renderer.
//!
//! The universe runs on another thread. A [`Player`] is shown its [`Status`], turns raw input into
//! camera moves and [`Request`]s, and composes the scenes. With the `panels` feature, [`Panels`] lays
//! egui panels over them. It knows plugins only by the names of their commands and queries.

mod keys;
mod notices;
#[cfg(feature = "panels")]
mod panels;
mod player;
mod pointer;
mod protocol;
mod story;

pub use keys::KEYS;
#[cfg(feature = "panels")]
pub use panels::Panels;
pub use player::{Capture, Player};
pub use protocol::{Future, History, Message, PACES, Request, Resumable, Status};

//! The player's side of a running universe, for any renderer.
//!
//! The universe runs on another thread. A [`Player`] receives its session's status, turns raw input into camera moves
//! and requests, and composes the scenes. With the `panels` feature, [`Panels`] draws egui panels over them. It reaches
//! plugins through the shared commands and queries of the model.

mod filming;
mod gallery;
mod game_keys;
mod keys;
mod notices;
#[cfg(feature = "panels")]
mod panels;
mod player;
mod pointer;
mod story;
mod waveform;

pub use filming::{Capture, Filming, FrameInputs};
pub use gallery::{Gallery, GalleryItem};
pub use keys::KEYS;
#[cfg(feature = "panels")]
pub use panels::Panels;
pub use player::Player;
pub use waveform::{Ringdown, Waveform, time_to_merge};

//! The machinery that every part of Nullwell plugs into. It knows nothing about wells.
//!
//! A [`Plugin`] registers [`State`], settings, [`Event`]s, [`Command`]s, [`Query`]s, [`Rule`]s and
//! systems with a [`Builder`]. A [`Simulation`] runs the systems [`Stage`] by stage on a [`World`],
//! and hands out cheap [`Snapshot`]s for drawing, saving and rewinding.

mod builtin;
mod color;
mod declared;
mod derived;
mod error;
mod event;
mod level;
mod plugin;
mod random;
mod registry;
mod request;
mod rule;
pub mod settings;
mod shared;
mod simulation;
mod snapshot;
mod stage;
mod state;
mod stored;
mod watchdog;
mod world;

pub use builtin::{Begin, Begun, Configure, Layer, ResetSetting, SettingChanged, Step};
pub use color::Color;
pub use error::{Error, Result, ensure, ensure_at_most, ensure_countable, ensure_finite, unknown};
pub use event::{Envelope, Event};
pub use level::Level;
pub use plugin::{Builder, Plugin};
pub use random::Random;
pub use registry::{Message, Registry, Report, Signature, decode};
pub use request::{AnyCommand, Command, Query};
pub use rule::{Rule, RuleCall, RuleHandle, RuleOverride, RuleWrapper, Rules};
pub use serde_json::Value;
pub use shared::{SharedCommand, SharedQuery};
pub use simulation::{Logged, Simulation};
pub use snapshot::Snapshot;
pub use stage::Stage;
pub use state::State;
pub use stored::{REVISION, Stored, StoredState};
pub use watchdog::{Overrun, Pass, Watchdog};
pub use world::{SettingsValidator, World};

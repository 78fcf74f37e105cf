//! A scenario or a save, opened while a session runs.

use crate::family::Family;
use crate::protocol::{Opening, Question};
use nullwell_core::Result;
use nullwell_script::Watcher;
use nullwell_timeline::Timeline;

/// A family that is ready to be played.
pub struct Launch {
    /// The universes.
    pub family: Family,
    /// The mods that reload when they are saved.
    pub watcher: Option<Watcher>,
    /// A future to show beside it, and the names of the two.
    pub beside: Option<(Timeline, [String; 2])>,
    /// What the scenario invites the player to try.
    pub question: Option<Question>,
    /// Notices to show the player.
    pub notices: Vec<String>,
}

/// Sets up what [`Request::Start`](crate::Request::Start) names. The session itself knows nothing of scenarios.
pub type Launcher = Box<dyn Fn(&Opening) -> Result<Launch>>;

//! A scenario or a save, opened while a session runs.

use crate::family::Family;
use crate::protocol::{Opening, Question};
use nullwell_core::Result;
use nullwell_script::Watcher;
use nullwell_timeline::Timeline;

/// A family that is ready to be played.
pub struct Launch {
    /// Its universes.
    pub family: Family,
    /// The mods that reload when they are saved.
    pub watcher: Option<Watcher>,
    /// A future to show beside it, and the names of the two.
    pub beside: Option<(Timeline, [String; 2])>,
    /// What to try in it.
    pub question: Option<Question>,
    /// What the player should know of it.
    pub notices: Vec<String>,
}

/// Sets up what [`Request::Start`](crate::Request::Start) names. Scenarios are the program's affair.
pub type Launcher = Box<dyn Fn(&Opening) -> Result<Launch>>;

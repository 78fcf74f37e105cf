//! What the player can open from the window.

use nullwell_scene::Picture;
use nullwell_session::Opening;

/// One scenario, mod or save.
#[derive(Clone, Debug, PartialEq)]
pub struct Exhibit {
    /// The heading that it stands under.
    pub section: &'static str,
    /// Its name.
    pub title: String,
    /// A line on what to try.
    pub hint: String,
    /// What opens it.
    pub opening: Opening,
}

/// Finds the exhibits and draws them.
pub trait Gallery {
    /// All of them, as the files stand now, section by section.
    fn list(&mut self) -> Vec<Exhibit>;

    /// A picture of one, or why there can be none. It never waits: ask again until there is an answer.
    fn picture(&mut self, opening: &Opening) -> Option<Result<Picture, String>>;
}

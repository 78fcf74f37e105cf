//! What the player can open from the window.

use nullwell_scene::Picture;
use nullwell_session::Opening;

/// One scenario, mod or save.
#[derive(Clone, Debug, PartialEq)]
pub struct GalleryItem {
    /// The heading that it is listed under.
    pub section: &'static str,
    /// Its name.
    pub title: String,
    /// A line on what to try.
    pub hint: String,
    /// What opens it.
    pub opening: Opening,
}

/// Lists the gallery's items and draws their previews.
pub trait Gallery {
    /// Every item, from the files as they are now, grouped by section.
    fn list(&mut self) -> Vec<GalleryItem>;

    /// An item's preview, or why it cannot be drawn. Never blocks: call again until it returns `Some`.
    fn picture(&mut self, opening: &Opening) -> Option<Result<Picture, String>>;
}

use crate::{Scene, Viewport};
use glam::Vec2;
use nullwell_core::Result;

/// Shows scenes to a user, and reports what the user did. A frame is `input`, `panels`, then `show`.
pub trait Renderer {
    /// What has happened since this was last called.
    fn input(&mut self) -> Result<Input>;

    /// Shows a scene that was composed for the viewport of the last input, with its captions. A
    /// renderer with no panels shows its readouts too.
    fn show(&mut self, scene: &Scene) -> Result;

    /// Shows two scenes side by side, each composed for half the width. By default it shows the first.
    ///
    /// Panels may leave less room than the viewport. Scenes are then smaller, and start at the upper left corner.
    fn show_both(&mut self, [first, _]: [&Scene; 2]) -> Result {
        self.show(first)
    }

    /// What was last shown, panels included.
    fn picture(&mut self) -> Picture;

    /// Gives the pointer a shape.
    fn set_cursor(&mut self, _cursor: Cursor) {}

    /// Calls `build` to draw panels over the next frame, and returns whether this renderer supports panels.
    #[cfg(feature = "egui")]
    fn panels(&mut self, _build: &mut dyn FnMut(&egui::Context)) -> bool {
        false
    }
}

/// What the user has done since the last frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// What the next scene is drawn on.
    pub viewport: Viewport,
    /// The pixel under the pointer.
    pub pointer: Option<Vec2>,
    /// What happened, in order.
    pub gestures: Vec<Gesture>,
    /// Whether the renderer reports key releases. A terminal cannot.
    pub tells_releases: bool,
    /// Whether Shift is down.
    pub shift: bool,
    /// Whether Control or Command is down.
    pub control: bool,
    /// Whether the pointer is over a panel or dragging in one. Its gestures are still reported.
    pub panels_hold_pointer: bool,
    /// Whether a panel is being typed in.
    pub panels_hold_keys: bool,
    /// Whether the user has closed the window or interrupted the terminal.
    pub closed: bool,
    /// Whether the last frame is still valid for the renderer and its panels. If nothing else has changed either, no
    /// new frame is drawn.
    pub is_quiet: bool,
    /// Whether a frame would be invisible, as in a minimised window. Then none is drawn.
    pub is_hidden: bool,
}

impl Input {
    /// An input in which nothing has happened.
    pub fn idle(viewport: Viewport) -> Self {
        Self {
            viewport,
            pointer: None,
            gestures: Vec::new(),
            tells_releases: false,
            shift: false,
            control: false,
            panels_hold_pointer: false,
            panels_hold_keys: false,
            closed: false,
            is_quiet: false,
            is_hidden: false,
        }
    }
}

/// One thing that the user did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// The pointer came to this pixel.
    Move(Vec2),
    /// A button went down at this pixel.
    Press(Button, Vec2),
    /// A button came up at this pixel.
    Release(Button, Vec2),
    /// The wheel turned this many notches away from the user, at this pixel.
    Wheel(f32, Vec2),
    /// A key went down, or repeated.
    Key(Key),
    /// A key came up.
    KeyUp(Key),
}

impl Gesture {
    /// The factor by which one notch of the wheel zooms.
    pub const ZOOM_PER_NOTCH: f32 = 1.2;
}

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Button {
    Primary,
    Secondary,
    Middle,
}

/// A key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Key {
    /// What was typed, the space included.
    Char(char),
    /// F1 to F12.
    Function(u8),
    Escape,
    Enter,
    Tab,
    Backspace,
    Home,
    Left,
    Right,
    Up,
    Down,
}

impl Key {
    /// The key's name for mods: its letter in lower case, or a word such as `left` or `f2`.
    pub fn name(self) -> String {
        match self {
            Self::Char(letter) => letter.to_lowercase().take(1).collect(),
            Self::Function(number) => format!("f{number}"),
            named => format!("{named:?}").to_lowercase(),
        }
    }
}

/// The pointer's shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    /// The usual one.
    #[default]
    Arrow,
    /// Over something that can be clicked.
    Finger,
    /// For painting and placing.
    Cross,
}

/// Pixels as they are displayed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// Red, green and blue of each, row by row from the top.
    pub rgb: Vec<u8>,
}

impl Picture {
    /// Joins pictures of the same height, from left to right.
    pub fn side_by_side(pictures: &[Self]) -> Self {
        let height = pictures.first().map_or(0, |first| first.height);
        let mut rgb = Vec::new();
        for row in 0..height as usize {
            for Self { width, rgb: own, .. } in pictures {
                rgb.extend_from_slice(&own[3 * row * *width as usize..][..3 * *width as usize]);
            }
        }
        Self { width: pictures.iter().map(|picture| picture.width).sum(), height, rgb }
    }
}

//! What lies on the screen, over the picture, and does not move with the camera. All of it is in pixels.

use crate::Ink;
use glam::Vec2;
use nullwell_core::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The things on the screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screen {
    /// Shapes, from the bottom up.
    pub figures: Vec<Figure>,
    /// Text over the shapes. It is included in the [captions](crate::Scene::captions).
    pub words: Vec<Words>,
    /// The name of each button, with its upper left and lower right corners.
    pub buttons: Vec<(String, [Vec2; 2])>,
    /// How far down the panels on the right reach.
    pub panels_bottom: f32,
}

impl Screen {
    /// The name of the button at a pixel.
    pub fn button_at(&self, pixel: Vec2) -> Option<&str> {
        let holds = |[from, to]: &[Vec2; 2]| pixel.cmpge(*from).all() && pixel.cmplt(*to).all();
        self.buttons.iter().rfind(|(_, corners)| holds(corners)).map(|(name, _)| name.as_str())
    }
}

/// A shape on the screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A filled polygon.
    Fill(Vec<Vec2>, Ink),
    /// A path, and its width.
    Stroke(Vec<Vec2>, f32, Ink),
    /// A soft light: its middle and its radius.
    Glow(Vec2, f32, Ink),
}

/// Which part of a text is at its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "schemas list undocumented variants as plain words")]
pub enum Align {
    Left,
    #[default]
    Middle,
    Right,
}

impl Align {
    /// The share of the text's width that is to the left of its place.
    pub fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

/// One line of text on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    /// The text.
    pub text: String,
    /// Its place, which is halfway up the line.
    pub at: Vec2,
    /// Which part of the text is at that place.
    pub align: Align,
    /// The font size.
    pub size: f32,
    /// The text's colour.
    pub color: Color,
}

impl Words {
    /// The largest font that a mod may ask for, in points.
    pub(crate) const MAX_SIZE: f64 = 200.0;
    /// In font sizes.
    pub(crate) const LETTER_WIDTH: f32 = 0.5;
    pub(crate) const LINE_HEIGHT: f32 = 1.35;

    /// Wraps a text into lines that are at most `width` font sizes wide.
    pub(crate) fn wrap(text: &str, width: f32) -> Vec<String> {
        let lines = textwrap::wrap(text, (width / Self::LETTER_WIDTH).max(1.0) as usize);
        lines.into_iter().filter(|_| !text.is_empty()).map(String::from).collect()
    }
}

/// The outline of a rectangle with round corners. A square that is rounded by half its side is a circle.
pub(crate) fn rounded_rect([from, to]: [Vec2; 2], radius: f32) -> Vec<Vec2> {
    let radius = radius.min((to - from).min_element() / 2.0).max(0.0);
    let pieces = (1.5 * radius.sqrt()).clamp(1.0, 24.0) as u8;
    let middles = [
        to - radius,
        Vec2::new(from.x + radius, to.y - radius),
        from + radius,
        Vec2::new(to.x - radius, from.y + radius),
    ];
    let quarter = |(turns, middle): (u8, Vec2)| {
        let angle = move |piece| {
            (f32::from(turns) + f32::from(piece) / f32::from(pieces)) * std::f32::consts::FRAC_PI_2
        };
        (0..=pieces).map(move |piece| middle + Vec2::from_angle(angle(piece)) * radius)
    };
    let mut corners: Vec<_> = (0..).zip(middles).flat_map(quarter).collect();
    corners.dedup_by(|a, b| a.distance_squared(*b) < 0.01);
    corners
}

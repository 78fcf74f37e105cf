//! The things that a scene is made of. Each is at a place of the field, so it suits both views.

use glam::{Vec2, Vec3A};
use nullwell_core::Color;
use nullwell_grid::Vector;

/// The exponent that converts a displayed colour to linear light.
pub const GAMMA: f32 = 2.2;

/// A length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// In the scene's units, as the torus is measured: it grows as the camera comes closer.
    Units(f32),
    /// In points on the screen.
    Points(f32),
}

/// A colour and its strength.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    /// The colour.
    pub color: Color,
    /// 1 shows the colour itself on black; more than 1 tends towards white.
    pub opacity: f32,
}

impl Ink {
    /// From a colour and an opacity, as settings hold them.
    pub fn new(color: Color, opacity: f64) -> Self {
        Self { color, opacity: opacity as f32 }
    }

    /// The linear light that it gives.
    pub fn light(self) -> Vec3A {
        (Vec3A::from(self.color.0.map(f32::from)) * (self.opacity.max(0.0) / 255.0)).powf(GAMMA)
    }
}

/// How a sprite's brightness falls from its middle, d = 0, to its edge, d = 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// (1 − d)²: a peak with a wide skirt.
    Glow,
    /// (1 − d²)²: a soft dot.
    Dot,
    /// A glow with four spikes.
    Flare,
    /// Even, with a soft edge.
    Ball,
}

/// A round light that faces the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// Where it is.
    pub at: Vector,
    /// Its radius.
    pub radius: Size,
    /// Its colour in the middle.
    pub ink: Ink,
    /// How its brightness falls off.
    pub profile: Profile,
}

/// A light in the middle of the screen, over all else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    /// Its radii across and down, as shares of the viewport's height.
    pub radii: Vec2,
    /// Its colour in the middle.
    pub ink: Ink,
    /// How its brightness falls off.
    pub profile: Profile,
}

/// The cheapest light, for things that come in tens of thousands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// Where it is.
    pub at: Vector,
    /// How far it is stretched each way, in cells along rows and columns.
    pub streak: Vec2,
    /// Its radius in points.
    pub radius: f32,
    /// Its linear light in the middle.
    pub light: Vec3A,
}

/// How a round shape is oriented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Flat on the skin.
    Skin,
    /// Facing the camera, as a sphere does.
    Upright,
    /// On the screen, over all else, even when the torus hides its place.
    Screen,
}

/// A circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    /// Its middle.
    pub at: Vector,
    /// Its radius.
    pub radius: Size,
    /// The width of its line.
    pub width: Size,
    /// Its colour.
    pub ink: Ink,
    /// Its orientation.
    pub orientation: Orientation,
}

/// A filled circle, drawn over every light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Core {
    /// Its middle.
    pub at: Vector,
    /// Its radius in scene units.
    pub radius: f32,
    /// Its colour.
    pub color: Color,
    /// Its orientation.
    pub orientation: Orientation,
}

/// The pattern of a [`Disk`]. Radii are shares of the disk's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spiral {
    /// How many arms it has.
    pub arms: f32,
    /// How tightly the arms wind.
    pub winding: f32,
    /// How much darker it is between the arms, from 0 to 1.
    pub contrast: f32,
    /// The radius within which it is transparent.
    pub clear: f32,
    /// The radius of its bright inner edge.
    pub edge: f32,
    /// The power by which it fades outwards.
    pub falloff: f32,
    /// The maximum number of samples round the disk.
    pub detail: u32,
}

impl Spiral {
    /// The opacity at a radius and an angle.
    pub fn opacity(&self, radius: f32, angle: f32) -> f32 {
        self.envelope(radius) * self.arm(radius.ln(), angle)
    }

    pub(crate) fn envelope(&self, radius: f32) -> f32 {
        let past = |end: f32| ((radius - self.clear) / (end - self.clear).max(1e-6)).clamp(0.0, 1.0);
        past(self.edge) * (1.0 - past(1.0)).powf(self.falloff)
    }

    pub(crate) fn arm(&self, log_radius: f32, angle: f32) -> f32 {
        1.0 - self.contrast * (0.5 - 0.5 * (self.arms * angle + self.winding * log_radius).cos())
    }
}

/// A glowing spiral, flat on the skin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disk {
    /// Its middle.
    pub at: Vector,
    /// Its radius in scene units.
    pub radius: f32,
    /// How far it has turned, in radians.
    pub turn: f32,
    /// Whether it turns and trails the other way.
    pub mirrored: bool,
    /// Its pattern.
    pub spiral: Spiral,
    /// Its colour at the inner edge.
    pub inner: Ink,
    /// Its colour further out.
    pub outer: Ink,
    /// How much it hides of the light behind it, from 0 to 1.
    pub cover: f32,
}

/// A path along the skin. Each place is joined to the next by the shortest way.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Its places.
    pub path: Vec<Vector>,
    /// Its width.
    pub width: Size,
    /// Its colour.
    pub ink: Ink,
    /// Whether it fades towards its start, as a trail does.
    pub fades: bool,
}

impl Line {
    /// A line of even strength.
    pub fn new(path: Vec<Vector>, width: Size, ink: Ink) -> Self {
        Self { path, width, ink, fades: false }
    }
}

/// A filled shape, flat on the skin.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// Where it is.
    pub at: Vector,
    /// Its corners, as offsets from `at`.
    pub corners: Vec<Vector>,
    /// Its colour, and how much it covers.
    pub ink: Ink,
}

/// Where a [`Beam`] ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tip {
    /// This many scene units along the normal, fading on the way.
    Height(f32),
    /// At the centre of the torus. The flat view has none, and leaves the beam out.
    Centre,
}

/// A straight line that leaves the skin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    /// Where it starts.
    pub at: Vector,
    /// Where it ends.
    pub tip: Tip,
    /// Its width.
    pub width: Size,
    /// Its colour.
    pub ink: Ink,
}

/// Something that a click can select, whether it is drawn or not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// Its id.
    pub id: u64,
    /// Where it is.
    pub at: Vector,
    /// Its drawn radius, in scene units.
    pub radius: f32,
    /// How far from it a click still selects it, in scene units.
    pub reach: f32,
}

/// A line of figures for the panel, such as "Void: 12 in · 3 out".
#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    /// The line.
    pub text: String,
    /// A tooltip that explains the line.
    pub tooltip: String,
}

nullwell_core::message! {
    /// One row of a well's card.
    pub struct CardRow {
        /// The row's name.
        pub name: String,
        /// The row's value, as text.
        pub value: String,
    }
}

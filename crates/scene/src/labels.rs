use crate::{Align, Projection, Scene, View, Words};
use glam::Vec2;
use nullwell_core::Color;
use nullwell_grid::Vector;

/// Text that floats beside a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The place.
    pub at: Vector,
    /// The text.
    pub text: String,
    /// The text's colour.
    pub color: Color,
    /// The radius round the place that the text keeps clear of, in scene units.
    pub clearance: f32,
    /// Priority where labels crowd: 0 always shows; next come labels that face the camera, lowest first.
    pub precedence: u32,
}

/// A label or a line of text, laid out on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption<'a> {
    /// The text.
    pub text: &'a str,
    /// The pixel at the middle of its room.
    pub middle: Vec2,
    /// The width and height that the text may take, in pixels.
    pub room: Vec2,
    /// The font size, in pixels.
    pub size: f32,
    /// The text's colour, which is dimmed on the far side of the torus.
    pub color: Color,
    /// How the text is aligned in its room.
    pub align: Align,
    /// Whether a backing plate is drawn behind the text.
    pub has_plate: bool,
    /// The plate's colour.
    pub plate: Color,
}

impl<'a> From<&'a Words> for Caption<'a> {
    fn from(&Words { ref text, at, align, size, color }: &'a Words) -> Self {
        let room = Self::room_for(text, size);
        Self {
            text,
            middle: at + Vec2::X * room.x * (0.5 - align.share()),
            room,
            size,
            color,
            align,
            has_plate: false,
            plate: Color::default(),
        }
    }
}

impl Caption<'_> {
    /// How much of what lies behind a caption its plate covers.
    pub const PLATE_OPACITY: f32 = 0.6;
    /// How much wider than its text a plate is, in font sizes.
    pub const PLATE_PADDING: f32 = 0.7;
    /// The radius of a plate's corners, in font sizes.
    pub const PLATE_ROUNDING: f32 = 0.3;
    /// No font that a renderer uses is wider than this on average, in font sizes.
    const LETTER_WIDTH: f32 = 0.56;
    const LINE_HEIGHT: f32 = 1.45;
    /// Limits on the number of captions, and on their total area in viewports. Beyond these none could be read.
    const MAX_COUNT: usize = 3000;
    const MAX_OVERDRAW: f32 = 3.0;

    /// The x at which the text starts, given its width in pixels.
    pub fn left(&self, width: f32) -> f32 {
        self.middle.x - self.room.x / 2.0 + (self.room.x - width) * self.align.share()
    }

    fn room_for(text: &str, size: f32) -> Vec2 {
        size * Vec2::new(Self::LETTER_WIDTH * (text.chars().count() as f32 + 1.0), Self::LINE_HEIGHT)
    }

    fn overlaps(&self, other: &Self) -> bool {
        (2.0 * (self.middle - other.middle).abs()).cmplt(self.room + other.room).all()
    }
}

impl Projection {
    /// Describes a place in text. On the torus, that is its side, its angles and its position.
    pub fn describe_place(&self, at: Vector) -> String {
        let at = self.surface.torus.wrap(at);
        if self.view == View::Flat {
            return format!("row {:.0}, col {:.0}", at.row.floor(), at.col.floor());
        }
        let side = if self.hides(at) { "far" } else { "near" };
        let [u, v] = self
            .surface
            .angles(at)
            .to_array()
            .map(|angle| (angle.to_degrees().round() as i32).rem_euclid(360));
        // Adding zero turns −0 into 0.
        let [x, y, z] = self.surface.position(at).to_array().map(|x| (100.0 * x).round() / 100.0 + 0.0);
        format!("{side} side · u {u}°, v {v}° · ({x:.2}, {y:.2}, {z:.2})")
    }
}

impl Scene {
    /// The screen's text, and the labels that fit. Each label is wholly in the viewport, and overlaps another only if
    /// its precedence is 0.
    pub fn captions(&self) -> Vec<Caption<'_>> {
        let projection = &self.projection;
        let viewport = self.projection.viewport;
        let mut labels: Vec<_> = (self.labels.iter().map(|label| (label, projection.project(label.at))))
            .filter(|(_, projected)| {
                projected.depth > Projection::NEAR && viewport.contains(projected.pixel, 0.0)
            })
            .collect();
        labels.sort_by_key(|(label, projected)| {
            (label.precedence > 0 && projected.facing < 0.0, label.precedence)
        });

        let size = self.label_size * viewport.scale;
        let mut area_left = Caption::MAX_OVERDRAW * viewport.size().element_product();
        let words = self
            .screen
            .words
            .iter()
            .map(Caption::from)
            .filter(|words| viewport.contains(words.middle, words.room.x));
        let has_room = |words: &Caption| {
            area_left -= words.room.element_product();
            area_left >= 0.0
        };
        let mut captions: Vec<_> = words.take(Caption::MAX_COUNT).take_while(has_room).collect();
        for (label, projected) in labels {
            if area_left < 0.0 || captions.len() == Caption::MAX_COUNT {
                break;
            }
            let room = Caption::room_for(&label.text, size);
            let rise = (label.clearance * projected.scale).max(size) + 0.7 * room.y;
            let at = |down: f32| {
                let middle =
                    (projected.pixel + Vec2::Y * down).min(viewport.size() - room / 2.0).max(room / 2.0);
                Caption {
                    text: &label.text,
                    middle,
                    room,
                    size,
                    color: label.color,
                    align: Align::Middle,
                    has_plate: true,
                    plate: Color::default(),
                }
            };
            // A label with precedence 0 tries places further off, and overlaps another rather than be dropped.
            let must_show = label.precedence == 0;
            let lines = if must_show { 4u8 } else { 1 };
            let rises = (0..lines).map(|line| rise + 1.05 * room.y * f32::from(line));
            let mut candidates = rises.flat_map(|rise| [at(-rise), at(rise)]);
            let is_free = |caption: &Caption| !captions.iter().any(|other| other.overlaps(caption));
            if let Some(mut caption) = candidates
                .find(is_free)
                .or(must_show.then(|| at(-rise)))
                .filter(|_| room.x <= viewport.size().x)
            {
                if projection.hides(label.at) {
                    caption.color.0 = caption.color.0.map(|channel| channel - channel / 3);
                }
                area_left -= room.element_product();
                captions.push(caption);
            }
        }
        for caption in captions.iter_mut().filter(|_| self.is_negative) {
            (caption.color, caption.plate) = (caption.color.flipped(), caption.plate.flipped());
        }
        captions
    }
}

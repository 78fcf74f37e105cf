use crate::{Align, Projection, Scene, View, Words};
use glam::Vec2;
use nullwell_core::Color;
use nullwell_grid::Vector;

/// Words that float by a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The place.
    pub at: Vector,
    /// The words.
    pub text: String,
    /// Their colour.
    pub color: Color,
    /// The radius that they keep clear of, in scene units.
    pub clearance: f32,
    /// Where labels crowd, those with 0 stay, and then those that face the camera, lowest first.
    pub precedence: u32,
}

/// A label with its own room on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption<'a> {
    /// The words.
    pub text: &'a str,
    /// The pixel at their middle.
    pub middle: Vec2,
    /// The width and height that they may take, in pixels.
    pub room: Vec2,
    /// The size of their font, in pixels.
    pub size: f32,
    /// Their colour, which is dimmed on the far side.
    pub color: Color,
    /// Where they stand in their room.
    pub align: Align,
    /// Whether a plate lies behind them.
    pub has_plate: bool,
    /// Its colour.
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
    /// No font that a renderer uses is wider than this on average, in font sizes.
    const LETTER_WIDTH: f32 = 0.56;
    const LINE_HEIGHT: f32 = 1.45;
    /// Past so many captions, or once they could cover the picture so many times over, none could be read.
    const MOST: usize = 3000;
    const MOST_COATS: f32 = 3.0;

    /// The pixel at which its words start, if they are so wide.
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
    /// Where a place really is, in words: on the torus, its side, its angles and its position.
    pub fn whereabouts(&self, at: Vector) -> String {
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
    /// The words on the screen, and the labels that fit: each is whole in the viewport, and none overlaps another unless both must stay.
    pub fn captions(&self) -> Vec<Caption<'_>> {
        let (projection, viewport) = (&self.projection, self.projection.viewport);
        let mut labels: Vec<_> = (self.labels.iter().map(|label| (label, projection.project(label.at))))
            .filter(|(_, seen)| seen.depth > Projection::NEAR && viewport.holds(seen.pixel, 0.0))
            .collect();
        labels.sort_by_key(|(label, seen)| (label.precedence > 0 && seen.facing < 0.0, label.precedence));

        let size = self.label_size * viewport.scale;
        let mut area_left = Caption::MOST_COATS * viewport.size().element_product();
        let words = self
            .screen
            .words
            .iter()
            .map(Caption::from)
            .filter(|words| viewport.holds(words.middle, words.room.x));
        let has_room = |words: &Caption| {
            area_left -= words.room.element_product();
            area_left >= 0.0
        };
        let mut captions: Vec<_> = words.take(Caption::MOST).take_while(has_room).collect();
        for (label, seen) in labels {
            if area_left < 0.0 || captions.len() == Caption::MOST {
                break;
            }
            let room = Caption::room_for(&label.text, size);
            let rise = (label.clearance * seen.scale).max(size) + 0.7 * room.y;
            let at = |down: f32| {
                let middle = (seen.pixel + Vec2::Y * down).min(viewport.size() - room / 2.0).max(room / 2.0);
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
            // One that must stay moves further off, and overlaps another sooner than go.
            let (stays, lines) = (label.precedence == 0, if label.precedence == 0 { 4u8 } else { 1 });
            let rises = (0..lines).map(|line| rise + 1.05 * room.y * f32::from(line));
            let mut candidates = rises.flat_map(|rise| [at(-rise), at(rise)]);
            let is_free = |caption: &Caption| !captions.iter().any(|other| other.overlaps(caption));
            if let Some(mut caption) =
                candidates.find(is_free).or(stays.then(|| at(-rise))).filter(|_| room.x <= viewport.size().x)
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

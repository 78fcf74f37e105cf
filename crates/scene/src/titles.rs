//! Titles along the top and bottom of a picture.

use crate::legend::LEGEND_HEIGHT;
use crate::palette::{FUTURES, PLATE, TEXT};
use crate::screen::rounded_rect;
use crate::{Align, Figure, Ink, Scene, Words};
use glam::Vec2;
use nullwell_core::Color;

/// The minimum and maximum font size, in points.
const FONT_SIZES: [f32; 2] = [12.5, 21.0];
const MAX_LINES: usize = 4;

impl Scene {
    /// Adds a title at the top for one of two futures, and a line that divides it from the other.
    pub fn add_title(&mut self, text: &str, future: usize) {
        self.add_words(text, FUTURES[future], |_| 0.0);
        let size = self.projection.viewport.size();
        let scale = self.projection.viewport.scale;
        let x = if future == 0 { size.x - scale } else { scale };
        let divider = vec![Vec2::new(x, 0.0), Vec2::new(x, size.y)];
        self.screen.figures.push(Figure::Stroke(divider, 1.5 * scale, Ink::new(FUTURES[future], 0.5)));
    }

    /// Adds text at the bottom, above any legend.
    pub fn add_subtitle(&mut self, text: &str) {
        let viewport = self.projection.viewport;
        let floor = viewport.size().y - if self.map.is_some() { LEGEND_HEIGHT * viewport.scale } else { 0.0 };
        self.add_words(text, TEXT, |height| floor - height);
    }

    /// Adds wrapped text on a plate. `top` gives the block's upper edge from its height, margins included.
    fn add_words(&mut self, text: &str, color: Color, top: impl Fn(f32) -> f32) {
        let width = self.projection.viewport.size().x;
        let scale = self.projection.viewport.scale;
        let size = (width / 36.0).clamp(FONT_SIZES[0] * scale, FONT_SIZES[1] * scale);
        let mut lines = Words::wrap(text, width / size - 2.5);
        lines.truncate(MAX_LINES);
        let Some(letters) = lines.iter().map(|line| line.chars().count()).max() else { return };
        let block = size
            * Vec2::new(
                Words::LETTER_WIDTH * letters as f32 + 1.4,
                Words::LINE_HEIGHT * lines.len() as f32 + 0.4,
            );
        let corner = Vec2::new((width - block.x) / 2.0, top(block.y + size) + size / 2.0);
        self.screen
            .figures
            .push(Figure::Fill(rounded_rect([corner, corner + block], 0.4 * size), Ink::new(PLATE, 0.85)));
        for (line, text) in (0u8..).zip(lines) {
            let down = size * (0.2 + Words::LINE_HEIGHT * (f32::from(line) + 0.5));
            let at = Vec2::new(width / 2.0, corner.y + down);
            self.screen.words.push(Words { text, at, align: Align::Middle, size, color });
        }
    }
}

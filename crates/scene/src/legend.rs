//! The colours of a map, and the bar that says what they mean.

use crate::palette::{DIM, PLATE, TEXT};
use crate::screen::rounded_rect;
use crate::{Align, Figure, Ink, Screen, Viewport, Words};
use glam::Vec2;
use nullwell_core::Color;

/// In points.
const PLATE_SIZE: Vec2 = Vec2::new(236.0, 58.0);
const MARGIN: f32 = 8.0;
/// How far a legend reaches above the bottom of the view.
pub(crate) const LEGEND_HEIGHT: f32 = MARGIN + PLATE_SIZE.y;
/// The legend shrinks in a view that is smaller than this.
const FULL_SIZE_VIEW: Vec2 = Vec2::new(480.0, 320.0);
/// The number of blocks in the bar.
const BLOCKS: u8 = 48;

/// A colour gradient.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ramp {
    /// From black through red to pale yellow.
    Warm,
    /// From dark violet through green to yellow.
    Cool,
    /// From blue through green and yellow to red, all bright, for a map that is dimmed where there is little.
    Rainbow,
}

impl Ramp {
    /// The colour at a fraction of the way along the gradient.
    pub fn at(self, share: f32) -> Color {
        let share = f64::from(share);
        let color = match self {
            Self::Warm => colorous::INFERNO.eval_continuous(share),
            Self::Cool => colorous::VIRIDIS.eval_continuous(share),
            Self::Rainbow => colorous::TURBO.eval_continuous(0.12 + 0.78 * share),
        };
        Color(color.into_array())
    }
}

/// A logarithmic scale of colours. It never follows the data, so that any two pictures can be compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Legend {
    /// The quantity's unit.
    pub unit: &'static str,
    /// The quantity at its low end.
    pub min: f32,
    /// The powers of ten that it spans.
    pub decades: u8,
    /// Its colours.
    pub ramp: Ramp,
}

impl Legend {
    /// How far along the scale a quantity is, from 0 to 1.
    #[inline]
    pub fn share(&self, quantity: f32) -> f32 {
        ((quantity / self.min).max(1.0).log10() / f32::from(self.decades)).min(1.0)
    }

    /// Draws the legend in the lower left corner.
    pub(crate) fn paint(&self, title: &str, viewport: Viewport, screen: &mut Screen) {
        let scale = viewport.scale
            * (viewport.size() / viewport.scale / FULL_SIZE_VIEW).min_element().clamp(0.72, 1.0);
        let corner = Vec2::new(MARGIN * scale, viewport.size().y - LEGEND_HEIGHT * scale);
        let at = |x: f32, y: f32| corner + Vec2::new(x, y) * scale;
        let along = |share: f32| 22.0 + share * (PLATE_SIZE.x - 44.0);
        let plate = rounded_rect([corner, corner + PLATE_SIZE * scale], 6.0 * scale);
        screen.figures.push(Figure::Fill(plate, Ink::new(PLATE, 0.95)));
        for block in 0..BLOCKS {
            let [from, to] = [block, block + 1].map(|edge| f32::from(edge) / f32::from(BLOCKS));
            let (left, right) = (along(from), along(to));
            let corners = vec![at(left, 25.0), at(right, 25.0), at(right, 36.0), at(left, 36.0)];
            screen.figures.push(Figure::Fill(corners, Ink::new(self.ramp.at((from + to) / 2.0), 1.0)));
        }
        let mut write = |text, at, size: f32, color| {
            screen.words.push(Words { text, at, align: Align::Middle, size: size * scale, color })
        };
        write(format!("{title}, {}", self.unit), at(along(0.5), 13.0), 12.5, TEXT);
        for decade in 0..=self.decades {
            let quantity = self.min * 10f32.powi(decade.into());
            let figures = format!("{quantity:.1e}").parse().unwrap_or(quantity).to_string();
            write(figures, at(along(f32::from(decade) / f32::from(self.decades)), 47.0), 11.0, DIM);
        }
    }
}

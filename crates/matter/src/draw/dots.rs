//! Strokes, as rows of dots on a mesh.

use super::light::moved;
use nullwell_grid::{BATCH, Places, Spot, Strip};

/// The maximum dots in a stroke. All are always computed, so that the loop vectorises.
pub(super) const MAX_DOTS: usize = 16;

/// For each dot count from 1 up: each dot's offset along the stroke, from -1 to 1, and its weight.
static PROFILES: [[[f32; MAX_DOTS]; 2]; MAX_DOTS] = {
    let mut profiles = [[[0.0; MAX_DOTS]; 2]; MAX_DOTS];
    let mut at = 0;
    while at < MAX_DOTS * MAX_DOTS {
        let last_dot = at / MAX_DOTS;
        let dot = at % MAX_DOTS;
        let count = (last_dot + 1) as f32;
        let along = (2 * dot + 1) as f32 / count - 1.0;
        profiles[last_dot][0][dot] = along;
        profiles[last_dot][1][dot] = (1.0 - along * along) * 3.0 * count / (2.0 * count * count + 1.0);
        at += 1;
    }
    profiles
};

/// A buffer of dots to deposit on a strip. Call its methods inside `widest!`.
pub(super) struct Dots<'a> {
    strip: &'a mut Strip<f32>,
    places: Places<2>,
    values: [f32; BATCH],
}

impl<'a> Dots<'a> {
    pub fn new(strip: &'a mut Strip<f32>) -> Self {
        Self { strip, places: Places::default(), values: [0.0; BATCH] }
    }

    /// Spreads `value` over dots that extend `reach` spots each way from `middle`, with `gaps` gaps between them.
    #[inline(always)]
    pub fn stroke(&mut self, middle: Spot, reach: [f32; 2], gaps: f32, value: f32) {
        if self.places.count + MAX_DOTS > BATCH {
            self.flush();
        }
        let last_dot = (gaps as usize).min(MAX_DOTS - 1);
        let slots = self.places.count..self.places.count + MAX_DOTS;
        let [offsets, weights] = &PROFILES[last_dot];
        let rows = &mut self.places.rows[slots.clone()];
        let cols = &mut self.places.cols[slots.clone()];
        let values = &mut self.values[slots];
        for dot in 0..MAX_DOTS {
            [rows[dot], cols[dot]] = moved(middle, reach[0] * offsets[dot], reach[1] * offsets[dot]);
            values[dot] = value * weights[dot];
        }
        self.places.count += last_dot + 1;
    }

    #[inline(always)]
    pub fn flush(&mut self) {
        self.strip.deposit(&mut self.places, &self.values);
        self.places.count = 0;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_strokes_weights_add_up_to_one() {
        for (last_dot, [_, weights]) in super::PROFILES.iter().enumerate() {
            assert!((weights[..=last_dot].iter().sum::<f32>() - 1.0).abs() < 1e-6, "{last_dot}");
        }
    }
}

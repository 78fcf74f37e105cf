//! Strokes, as rows of dots on a mesh.

use super::light::moved;
use nullwell_grid::{BATCH, Places, Spot, Strip};

/// The most dots in a stroke. All are worked out, which fills a vector.
pub(super) const MOST_DOTS: usize = 16;

/// For a stroke of each count of dots from 1 up: how far along it each is, from -1 to 1, and its weight.
static PROFILES: [[[f32; MOST_DOTS]; 2]; MOST_DOTS] = {
    let (mut profiles, mut at) = ([[[0.0; MOST_DOTS]; 2]; MOST_DOTS], 0);
    while at < MOST_DOTS * MOST_DOTS {
        let (more, dot) = (at / MOST_DOTS, at % MOST_DOTS);
        let count = (more + 1) as f32;
        let along = (2 * dot + 1) as f32 / count - 1.0;
        profiles[more][0][dot] = along;
        profiles[more][1][dot] = (1.0 - along * along) * 3.0 * count / (2.0 * count * count + 1.0);
        at += 1;
    }
    profiles
};

/// Dots on their way to a strip. Its methods belong inside `widest!`.
pub(super) struct Dots<'a> {
    strip: &'a mut Strip<f32>,
    places: Places<2>,
    values: [f32; BATCH],
}

impl<'a> Dots<'a> {
    pub fn new(strip: &'a mut Strip<f32>) -> Self {
        Self { strip, places: Places::default(), values: [0.0; BATCH] }
    }

    /// Shares a value among dots that reach so many spots each way, and have so many gaps between them.
    #[inline(always)]
    pub fn stroke(&mut self, middle: Spot, reach: [f32; 2], gaps: f32, value: f32) {
        if self.places.count + MOST_DOTS > BATCH {
            self.flush();
        }
        let (more, room) =
            ((gaps as usize).min(MOST_DOTS - 1), self.places.count..self.places.count + MOST_DOTS);
        let ([alongs, weights], rows) = (&PROFILES[more], &mut self.places.rows[room.clone()]);
        let (cols, values) = (&mut self.places.cols[room.clone()], &mut self.values[room]);
        for dot in 0..MOST_DOTS {
            [rows[dot], cols[dot]] = moved(middle, reach[0] * alongs[dot], reach[1] * alongs[dot]);
            values[dot] = value * weights[dot];
        }
        self.places.count += more + 1;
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
        for (more, [_, weights]) in super::PROFILES.iter().enumerate() {
            assert!((weights[..=more].iter().sum::<f32>() - 1.0).abs() < 1e-6, "{more}");
        }
    }
}

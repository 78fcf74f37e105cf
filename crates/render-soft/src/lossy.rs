//! Chooses a GIF frame's indices so that they compress well.
//!
//! A GIF is compressed by LZW, which writes one code for the longest run of indices that it has met before. So each
//! pixel takes, among the indices that are near enough to its colour, one that makes the current run longer.

use crate::palette::{UNCHANGED, quantise};

/// The codes for single indices, and the two that clear the table and end the frame. The encoder clears a full table.
const FIRST_CODES: usize = UNCHANGED as usize + 3;
const MAX_CODES: usize = 4096;
/// A pixel may be this far off its colour, plus a share of its brightness and of its contrast with its neighbours.
const MIN_TOLERANCE: f32 = 4.0;
const BRIGHTNESS_SHARE: f32 = 0.08;
const CONTRAST_SHARE: f32 = 0.5;
const MAX_CONTRAST: f32 = 80.0;

type Rgb = [u8; 3];

/// The mean square of the channels' differences, weighted as the eye weighs them.
fn distance(a: Rgb, b: Rgb) -> f32 {
    let apart = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    (3 * apart(0) + 4 * apart(1) + 2 * apart(2)) as f32 / 9.0
}

/// For each pixel, the [`distance`] that is hard to see there.
fn tolerances(pixels: &[Rgb], width: usize) -> Vec<f32> {
    let tolerance = |(at, pixel): (usize, &Rgb)| {
        let neighbours =
            [at.wrapping_sub(width), at.wrapping_sub(1), at + 1, at + width].map(|at| pixels.get(at));
        let contrast =
            neighbours.into_iter().flatten().map(|other| distance(*pixel, *other)).fold(0.0, f32::max);
        let brightness = f32::from(pixel[0].max(pixel[1]).max(pixel[2]));
        (MIN_TOLERANCE + BRIGHTNESS_SHARE * brightness + CONTRAST_SHARE * contrast.sqrt().min(MAX_CONTRAST))
            .powi(2)
    };
    pixels.iter().enumerate().map(tolerance).collect()
}

/// Returns a palette and indices that bring `shown` near enough to these pixels, and updates `shown` to match.
pub(crate) fn encode(pixels: &[Rgb], width: usize, shown: &mut [Option<Rgb>]) -> (Vec<u8>, Vec<u8>) {
    let tolerances = tolerances(pixels, width);
    let is_stale = |at: usize| shown[at].is_none_or(|shown| distance(shown, pixels[at]) > tolerances[at]);
    let (palette, mut indices) = quantise((0..pixels.len()).map(|at| is_stale(at).then_some(pixels[at])));
    let colors = palette.as_chunks().0;
    let mut runs = Runs::default();
    for (at, index) in indices.iter_mut().enumerate() {
        let color_of =
            |index: u8| if index == UNCHANGED { shown[at] } else { Some(colors[usize::from(index)]) };
        let error = |index: u8| color_of(index).map_or(f32::INFINITY, |color| distance(color, pixels[at]));
        let allowed = tolerances[at].max(error(*index));
        // Long runs of unchanged pixels are the cheapest of all.
        let cost = |index: u8| {
            Some(error(index))
                .filter(|error| *error <= allowed)
                .map(|error| if index == UNCHANGED { 0.0 } else { error })
        };
        *index = runs.extend(*index, cost);
        shown[at] = color_of(*index);
    }
    (palette, indices)
}

/// A copy of the table that the LZW encoder will build.
struct Runs {
    /// For each code, the indices that have followed its run, with the codes of those longer runs.
    table: Vec<Vec<(u8, usize)>>,
    /// The code of the run so far.
    current: Option<usize>,
}

impl Default for Runs {
    fn default() -> Self {
        Self { table: vec![Vec::new(); FIRST_CODES], current: None }
    }
}

impl Runs {
    /// Picks the cheapest index that extends the run to a known one. If `cost` allows none, starts a run with
    /// `nearest`.
    fn extend(&mut self, nearest: u8, cost: impl Fn(u8) -> Option<f32>) -> u8 {
        let known = self.current.iter().flat_map(|run| &self.table[*run]);
        let allowed = known.filter_map(|&(index, code)| Some((cost(index)?, index, code)));
        if let Some((_, index, code)) = allowed.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.current = Some(code);
            return index;
        }
        if let Some(run) = self.current {
            let code = self.table.len();
            self.table[run].push((nearest, code));
            self.table.push(Vec::new());
        }
        if self.table.len() > MAX_CODES {
            *self = Self::default();
        }
        self.current = Some(nearest.into());
        nearest
    }
}

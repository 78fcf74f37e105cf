//! A GIF frame's colours.

use color_quant::NeuQuant;

/// The index of a pixel that stays as it was. It is the palette's last: few colours compress far better than many.
pub(crate) const UNCHANGED: u8 = 63;
/// About how many samples a palette is learnt from.
const SAMPLES: f64 = 20_000.0;

/// A palette, and each pixel's index in it.
pub(crate) fn quantise(pixels: impl Iterator<Item = Option<[u8; 3]>>) -> (Vec<u8>, Vec<u8>) {
    let mut indices = Vec::new();
    let mut by_color = Vec::new();
    for (place, pixel) in pixels.enumerate() {
        indices.push(UNCHANGED);
        by_color.extend(
            pixel.map(|[red, green, blue]| (u32::from_be_bytes([red, green, blue, 255]), place as u32)),
        );
    }
    by_color.sort_unstable_by_key(|(color, _)| *color);
    let colors: Vec<_> = by_color.chunk_by(|a, b| a.0 == b.0).collect();

    // Weight a colour by the square root of its area, or the dark background would crowd out the small lights.
    let weight = |pixels: &[(u32, u32)]| (pixels.len() as f64).sqrt();
    let each = SAMPLES / colors.iter().copied().map(weight).sum::<f64>();
    let mut samples = Vec::new();
    let mut due = 0.0;
    for pixels in &colors {
        due += each * weight(pixels);
        samples.extend(pixels[0].0.to_be_bytes().repeat(due as usize));
        due = due.fract();
    }
    let learnt = NeuQuant::new(1, UNCHANGED.into(), &samples);
    for pixels in colors {
        let index = learnt.index_of(&pixels[0].0.to_be_bytes()) as u8;
        pixels.iter().for_each(|(_, place)| indices[*place as usize] = index);
    }
    ([learnt.color_map_rgb(), vec![0; 3]].concat(), indices)
}

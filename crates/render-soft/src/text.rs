//! Captions, written into a picture.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use glam::{Vec2, Vec3};
use nullwell_scene::palette::{DIM, PLATE, TEXT};
use nullwell_scene::{Align, Caption, Picture, Words};
use std::sync::LazyLock;

/// A letter is taken from the first of these that has it.
static FONTS: LazyLock<[FontRef; 4]> = LazyLock::new(|| {
    use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};
    [UBUNTU_LIGHT, HACK_REGULAR, NOTO_EMOJI_REGULAR, EMOJI_ICON]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the bundled fonts are sound"))
});

/// Adds a band of this height below a picture, with a caption in its middle and an aside on its right.
pub fn add_band(picture: &mut Picture, height: u32, caption: &str, aside: &str) {
    /// In font sizes: the width that a letter may take, and the width reserved for the aside.
    const LETTER: f32 = 0.52;
    const ASIDE: f32 = 5.5;
    let width = picture.width as f32;
    let y = picture.height as f32 + height as f32 / 2.0;
    picture.height += height;
    picture.rgb.extend(PLATE.0.repeat(picture.width as usize * height as usize));
    let size = 0.5 * height as f32;
    let letters = LETTER * caption.chars().count() as f32;
    let room = width - size * if aside.is_empty() { 1.0 } else { ASIDE + 1.0 };
    let fitted = size.min(room / letters).max(0.0);
    let middle = (width / 2.0).min(size / 2.0 + room - fitted * letters / 2.0);
    for (text, x, align, size, color) in [
        (caption, middle, Align::Middle, fitted, TEXT),
        (aside, width - size / 2.0, Align::Right, 0.8 * size, DIM),
    ] {
        write(
            picture,
            &Caption::from(&Words { text: text.to_owned(), at: Vec2::new(x, y), align, size, color }),
        );
    }
}

pub(crate) fn write(picture: &mut Picture, caption: &Caption) {
    let letters = caption.text.chars().map(|letter| {
        let font = FONTS.iter().find(|font| font.glyph_id(letter).0 != 0).unwrap_or(&FONTS[0]);
        let font =
            font.as_scaled(caption.size * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0));
        (font, font.scaled_glyph(letter))
    });
    let width: f32 = letters.clone().map(|(font, glyph)| font.h_advance(glyph.id)).sum();
    if caption.has_plate {
        plate(picture, caption, width);
    }

    let mut pen = point(caption.left(width), (caption.middle.y + 0.35 * caption.size).round());
    let color = Vec3::from(caption.color.0.map(f32::from));
    for (font, mut glyph) in letters {
        glyph.position = pen;
        pen.x += font.h_advance(glyph.id);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        // The exponent thickens a light font's strokes, which would fade on a dark background.
        outline.draw(|x, y, cover| {
            blend(picture, Vec2::new(corner.x + x as f32, corner.y + y as f32), color, cover.powf(0.65));
        });
    }
}

fn plate(picture: &mut Picture, caption: &Caption, width: f32) {
    let half = Vec2::new(width + Caption::PLATE_PADDING * caption.size, caption.room.y) / 2.0;
    let rounding = Caption::PLATE_ROUNDING * caption.size;
    let color = Vec3::from(caption.plate.0.map(f32::from));
    let (from, to) = ((caption.middle - half).as_ivec2(), (caption.middle + half).as_ivec2());
    for pixel in (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| Vec2::new(x as f32, y as f32))) {
        let outside =
            ((pixel + 0.5 - caption.middle).abs() - half + rounding).max(Vec2::ZERO).length() - rounding;
        blend(picture, pixel, color, Caption::PLATE_OPACITY * (0.5 - outside).clamp(0.0, 1.0));
    }
}

fn blend(picture: &mut Picture, pixel: Vec2, color: Vec3, cover: f32) {
    if (0.0..picture.width as f32).contains(&pixel.x) && (0.0..picture.height as f32).contains(&pixel.y) {
        let first = 3 * (pixel.y as usize * picture.width as usize + pixel.x as usize);
        for (shown, channel) in picture.rgb[first..].iter_mut().zip(color.to_array()) {
            *shown = (f32::from(*shown) + (channel - f32::from(*shown)) * cover.min(1.0)).round() as u8;
        }
    }
}

//! Pictures, as lit cells or as paint.

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, ImageReader, Rgba, RgbaImage};
use nullwell_model::{BitGrid, Torus};
use std::path::Path;

const MAX_PIXELS: u64 = 1 << 28;
/// Deflate packs at most 1,032 bytes into one, and a pixel takes at least a bit.
const MAX_PIXELS_PER_BYTE: u64 = 8 * 1032;

fn read(path: &Path) -> Result<RgbaImage> {
    let read = || {
        let mut reader = ImageReader::open(path)?.with_guessed_format()?;
        reader.no_limits();
        let decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        let pixels = u64::from(width) * u64::from(height);
        ensure!(pixels <= MAX_PIXELS, "{width} × {height} is more than the limit of {MAX_PIXELS} pixels");
        // Memory for every pixel is allocated before any is read. A pipe has no length to check against.
        let file = path.metadata()?;
        ensure!(
            !file.is_file() || pixels / MAX_PIXELS_PER_BYTE <= file.len(),
            "it is too short to hold {width} × {height} pixels"
        );
        Ok(DynamicImage::from_decoder(decoder)?.into_rgba8())
    };
    read().with_context(|| path.display().to_string())
}

fn is_solid(&Rgba([.., alpha]): &Rgba<u8>) -> bool {
    alpha >= 128
}

/// Far from black: any channel is at least half.
fn is_bright(pixel: &Rgba<u8>) -> bool {
    is_solid(pixel) && pixel.0[..3].iter().any(|channel| *channel >= 128)
}

/// Far from white: any channel is under half.
fn is_ink(pixel: &Rgba<u8>) -> bool {
    is_solid(pixel) && pixel.0[..3].iter().any(|channel| *channel < 128)
}

/// Reads a picture as one cell per pixel, lit where the pixel is bright.
pub(crate) fn read_lit(path: &Path) -> Result<BitGrid> {
    let image = read(path)?;
    let torus = Torus { rows: image.height(), cols: image.width() };
    Ok(BitGrid::from_fn(torus, |[row, col]| is_bright(image.get_pixel(col, row))))
}

/// Reads a picture's foreground as paint, stretched over the field. A cell is painted if any of its pixels is, so that
/// thin lines survive.
pub(crate) fn read_paint(path: &Path, torus: Torus) -> Result<BitGrid> {
    let image = read(path)?;
    let most_are = |test: fn(&Rgba<u8>) -> bool| {
        2 * image.pixels().filter(|pixel| test(pixel)).count() > image.pixels().len()
    };
    let is_paint = match () {
        () if !most_are(is_solid) => is_solid,
        () if most_are(|pixel| is_solid(pixel) && !is_ink(pixel)) => is_ink,
        () => is_bright,
    };
    let pixels_of = |cell: u32, cells: u32, pixels: u32| {
        let [first, next] =
            [cell, cell + 1].map(|cell| (u64::from(cell) * u64::from(pixels) / u64::from(cells)) as u32);
        first..next.max(first + 1)
    };
    let cells = BitGrid::from_fn(torus, |[row, col]| {
        pixels_of(row, torus.rows, image.height())
            .any(|y| pixels_of(col, torus.cols, image.width()).any(|x| is_paint(image.get_pixel(x, y))))
    });
    ensure!(
        cells.count() > 0,
        "{}: nothing stands out from its background, so there is nothing to paint",
        path.display()
    );
    Ok(cells)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_too_short_for_its_pixels_is_refused_before_they_get_room() {
        let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
        image::GrayImage::new(2048, 1024).save(file.path()).unwrap();
        assert!(super::read(file.path()).is_ok());
        file.as_file().set_len(100).unwrap();
        let refusal = format!("{:#}", super::read(file.path()).unwrap_err());
        assert!(refusal.contains("too short to hold 2048 × 1024 pixels"), "{refusal}");
    }
}

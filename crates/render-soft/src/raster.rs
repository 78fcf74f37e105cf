//! A scanline rasteriser for a scene's triangles.

use glam::{Vec2, Vec3, Vec4};
use nullwell_core::Color;
use nullwell_scene::{Batch, GAMMA, Picture, Texture, Triangles, Vertex, Viewport};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::LazyLock;

/// The rows that one thread draws at a time: few enough to stay in its cache.
const BAND: usize = 32;

pub(crate) fn rasterise(triangles: &Triangles, Viewport { width, height, .. }: Viewport) -> Picture {
    let mut rgb = vec![0; 3 * width as usize * height as usize];
    let (skin, marks) = (by_band(&triangles.skin, height), by_band(&triangles.marks, height));
    let atlas = Texture::atlas();
    rgb.par_chunks_mut(3 * BAND * width.max(1) as usize).enumerate().for_each(|(index, rgb)| {
        let pixels = vec![Pixel { light: triangles.background.extend(1.0), depth: 1.0 }; rgb.len() / 3];
        let rows = BAND * index..BAND * index + pixels.len() / width as usize;
        let mut band = Band { pixels, width: width as usize, rows };
        for corners in &skin[index] {
            band.fill(*corners, |pixel, depth, uv, color| {
                *pixel = Pixel { light: color + sample(&triangles.skin_texture, uv), depth };
            });
        }
        for corners in &marks[index] {
            band.fill(*corners, |pixel, _, uv, color| {
                let over = color * sample(atlas, uv);
                pixel.light = over + pixel.light * (1.0 - over.w);
            });
        }
        for (shown, pixel) in rgb.as_chunks_mut::<3>().0.iter_mut().zip(&band.pixels) {
            let color = Color(display(pixel.light));
            *shown = if triangles.is_negative { color.flipped() } else { color }.0;
        }
    });
    Picture { width, height, rgb }
}

/// The triangles that reach into each band, in order.
fn by_band(batch: &Batch, height: u32) -> Vec<Vec<[&Vertex; 3]>> {
    let mut bands = vec![Vec::new(); (height as usize).div_ceil(BAND)];
    for triangle in &batch.triangles {
        let mut corners = triangle.map(|corner| &batch.vertices[corner as usize]);
        corners.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        let rows = covered(corners[0].position[1], corners[2].position[1], 0..height as usize);
        if !rows.is_empty() {
            bands[rows.start / BAND..rows.end.div_ceil(BAND)].iter_mut().for_each(|band| band.push(corners));
        }
    }
    bands
}

/// The pixels whose middles lie between two edges. Triangles that share an edge share no pixel.
#[inline]
fn covered(from: f32, to: f32, within: Range<usize>) -> Range<usize> {
    ((from + 0.5) as usize).max(within.start)..((to + 0.5) as usize).min(within.end)
}

#[derive(Clone, Copy)]
struct Pixel {
    light: Vec4,
    depth: f32,
}

struct Band {
    pixels: Vec<Pixel>,
    width: usize,
    rows: Range<usize>,
}

impl Band {
    /// Shades each pixel of a triangle that passes the depth test. The corners are sorted from top to bottom.
    #[inline]
    fn fill(&mut self, corners: [&Vertex; 3], shade: impl Fn(&mut Pixel, f32, Vec2, Vec4)) {
        let [top, middle, bottom] = corners.map(|corner| Vec3::from(corner.position).truncate());
        let (first, second) = (middle - top, bottom - top);
        let area = first.perp_dot(second);
        if !area.is_normal() {
            return;
        }
        let plane = |[a, b, c]: [Vec4; 3]| {
            (
                a,
                ((b - a) * second.y - (c - a) * first.y) / area,
                ((c - a) * first.x - (b - a) * second.x) / area,
            )
        };
        let color = plane(corners.map(|corner| corner.color.into()));
        let uv_depth =
            plane(corners.map(|corner| Vec4::new(corner.uv[0], corner.uv[1], corner.position[2], 0.0)));
        for row in covered(top.y, bottom.y, self.rows.clone()) {
            let y = row as f32 + 0.5;
            let edge = |from: Vec2, to: Vec2| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
            let (long, short) =
                (edge(top, bottom), if y <= middle.y { edge(top, middle) } else { edge(middle, bottom) });
            for col in covered(long.min(short), long.max(short), 0..self.width) {
                let offset = Vec2::new(col as f32 + 0.5, y) - top;
                let at =
                    |(start, across, down): (Vec4, Vec4, Vec4)| start + across * offset.x + down * offset.y;
                let pixel = &mut self.pixels[(row - self.rows.start) * self.width + col];
                let uv_depth = at(uv_depth);
                if uv_depth.z <= pixel.depth {
                    shade(pixel, uv_depth.z, Vec2::new(uv_depth.x, uv_depth.y), at(color));
                }
            }
        }
    }
}

#[inline]
fn sample(texture: &Texture, uv: Vec2) -> Vec4 {
    let split = |share: f32, size: u32| {
        // In 256ths of a texel, as graphics adapters count.
        let fixed = (share * (256 * size) as f32) as i32 - 128;
        let wrap =
            |texel: i32| if (texel as u32) < size { texel } else { texel.rem_euclid(size as i32) } as usize;
        (wrap(fixed >> 8), wrap((fixed >> 8) + 1), (fixed & 255) as f32 / 256.0)
    };
    let ((left, right, across), (upper, lower, down)) =
        (split(uv.x, texture.width), split(uv.y, texture.height));
    let texel = |row: usize, col: usize| {
        Vec4::from(texture.texels[row * texture.width as usize + col].map(f32::from))
    };
    let line = |row: usize| texel(row, left).lerp(texel(row, right), across);
    let root = line(upper).lerp(line(lower), down) * (1.0 / 255.0);
    root * root
}

#[inline]
fn display(light: Vec4) -> [u8; 3] {
    /// Steps of the light's square root, which are nearly even to the eye.
    const STEPS: usize = 2047;
    static SHOWN: LazyLock<[u8; STEPS + 1]> = LazyLock::new(|| {
        std::array::from_fn(|step| ((step as f32 / STEPS as f32).powf(2.0 / GAMMA) * 255.0).round() as u8)
    });
    let shown = &*SHOWN;
    light
        .truncate()
        .to_array()
        .map(|channel| shown[((channel.sqrt() * STEPS as f32 + 0.5) as usize).min(STEPS)])
}

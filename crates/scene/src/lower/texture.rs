//! The skin's texture: its own light and its nebula's, as the lenses bend them.

use super::Texture;
use crate::nebula::{fast_max, shade};
use crate::{Chart, ChartRows, Ink, Lens, Map, Nebula, Projection, Scene, Skin};
use glam::{Vec2, Vec4};
use nullwell_grid::widest;
use rayon::prelude::*;

/// The rows that one thread shades at a time.
const BAND: usize = 32;

pub(super) fn skin(scene: &Scene, chart: &Chart) -> Texture {
    let (width, height) = (chart.shape().cols, chart.shape().rows);
    let texels = match (&scene.nebula, &scene.map) {
        (Some(nebula), _) => with_nebula(nebula, &scene.skin),
        (None, Some(map)) => false_colors(map, chart),
        (None, None) => scene.skin.0.nodes().iter().map(|light| texel(light.to_array())).collect(),
    };
    let mut texture = Texture { width, height, texels };
    scene.lenses.iter().for_each(|lens| bend(&mut texture, chart, lens, &scene.projection));
    texture
}

#[inline(always)]
fn texel(light: [f32; 3]) -> [u8; 4] {
    /// Adding this to a float leaves the nearest integer in its low bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    let byte = |light: f32| (-fast_max(-fast_max(light, 0.0), -1.0)).sqrt() * 255.0 + ROUNDER;
    let [red, green, blue] =
        [byte(light[0]).to_bits() & 255, byte(light[1]).to_bits() & 255, byte(light[2]).to_bits() & 255];
    (red | green << 8 | blue << 16).to_le_bytes()
}

fn with_nebula(nebula: &Nebula, skin: &Skin) -> Vec<[u8; 4]> {
    let reader = nebula.chart.reader(Skin::SHAPE);
    let cols = nebula.density.shape().cols as usize;
    let lights = skin.0.nodes();
    let hazes = nebula.haze.nodes();
    let dusts = nebula.dust.nodes();
    let crests = nebula.crests.to_array();
    let node = |at: usize| bytemuck::cast::<_, [f32; 8]>([lights[at].extend(dusts[at]), hazes[at]]);
    let mut texels = vec![[0; 4]; nebula.density.nodes().len()];
    texels.par_chunks_mut(BAND * cols).enumerate().for_each_init(
        ChartRows::default,
        |rows, (band, texels)| {
            for (row, texels) in (band * BAND..).zip(texels.chunks_mut(cols)) {
                let line = texels.iter_mut().zip(nebula.density.row(row)).zip(reader.row(row, rows, node));
                widest!(for (
                    (shown, density),
                    &[red, green, blue, dust, haze_red, haze_green, haze_blue, mean],
                ) in line
                {
                    *shown = texel(shade(
                        *density,
                        [red, green, blue],
                        [haze_red, haze_green, haze_blue, mean],
                        dust,
                        crests,
                    ));
                });
            }
        },
    );
    texels
}

fn false_colors(map: &Map, chart: &Chart) -> Vec<[u8; 4]> {
    let lights: [_; 256] =
        std::array::from_fn(|entry| Ink::new(map.legend.ramp.at(entry as f32 / 255.0), 1.0).light());
    let reader = chart.reader(map.nodes.shape());
    let cols = chart.shape().cols as usize;
    let mut texels = vec![[0; 4]; chart.shape().cells() as usize];
    let lines = texels.par_chunks_mut(cols).enumerate().with_min_len(BAND);
    lines.for_each_init(ChartRows::default, |rows, (row, texels)| {
        let line = reader.row(row, rows, |node| map.nodes.nodes()[node].to_array());
        for (shown, [share, brightness]) in texels.iter_mut().zip(line) {
            let light = lights[usize::from((255.0 * share + 0.5) as u8)] * (brightness * brightness);
            *shown = texel(light.to_array());
        }
    });
    texels
}

/// Replaces each texel near a lens with the light that the lens bends there.
fn bend(texture: &mut Texture, chart: &Chart, lens: &Lens, projection: &Projection) {
    let size = projection.surface.torus.size();
    let cells = lens.cells(projection);
    // Along an axis: each texel in reach, and how many Einstein radii it is from the lens.
    let near = |places: &[f32], at: f64, radius: f64| {
        let radii = |place: &f32| ((f64::from(*place) - at + 1.5).fract() - 0.5) / radius;
        let all = places.iter().map(radii).map(|radii| radii as f32).enumerate();
        all.filter(|(_, radii)| radii.abs() < Lens::REACH as f32).collect::<Vec<_>>()
    };
    let rows = near(&chart.rows.places, lens.at.row / size.row, cells.row / size.row);
    let cols = near(&chart.cols.places, lens.at.col / size.col, cells.col / size.col);
    let middle = projection.surface.torus.spot(lens.at);
    let turn = projection.surface.torus.spots_per_cell();
    let spots = Vec2::new((cells.row * turn.row) as f32, (cells.col * turn.col) as f32);
    let bent = rows.par_iter().with_min_len(BAND).map(|(_, down)| {
        let texels = cols.iter().map(|(_, across)| {
            let step = (Lens::source(Vec2::new(*down, *across)) * spots).as_ivec2();
            let row = chart.rows.warp(middle[0].wrapping_add_signed(step.x)).0;
            texture.sample(row, chart.cols.warp(middle[1].wrapping_add_signed(step.y)).0)
        });
        texels.collect::<Vec<_>>()
    });
    for ((row, _), texels) in rows.iter().zip(bent.collect::<Vec<_>>()) {
        let line = &mut texture.texels[row * texture.width as usize..];
        cols.iter().zip(texels).for_each(|((col, _), texel)| line[*col] = texel);
    }
}

impl Texture {
    /// The blend of the four texels round a spot.
    #[inline(always)]
    fn sample(&self, row: u32, col: u32) -> [u8; 4] {
        let split = |x: u32, texels: u32| {
            let scaled = u64::from(x) * u64::from(texels);
            let first = (scaled >> 32) as usize;
            (
                first,
                if first + 1 == texels as usize { 0 } else { first + 1 },
                (scaled as u32 >> 8) as f32 / (1 << 24) as f32,
            )
        };
        let ((upper, lower, down), (left, right, across)) = (split(row, self.height), split(col, self.width));
        let at =
            |row: usize, col: usize| Vec4::from(self.texels[row * self.width as usize + col].map(f32::from));
        let line = |row: usize| at(row, left).lerp(at(row, right), across);
        (line(upper).lerp(line(lower), down) + (1 << 23) as f32).to_array().map(|value| value.to_bits() as u8)
    }
}

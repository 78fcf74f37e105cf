//! A texture mapping of the whole skin that concentrates its texels where the camera looks.
//!
//! Each axis is cut into bands, and a band's width on the chart is its greatest width on the screen. So a close view is
//! as sharp as a far one at the same cost, and a renderer still has one texture.

use crate::{Projection, View};
use glam::Vec2;
use nullwell_grid::{Mesh, Shape, Spot, Vector, widest};

/// The bands round the tube and the ring. The skin's facets are cut along their edges.
pub(crate) const BANDS: Shape = Shape::with_rows(64);
/// The minimum and maximum texels per band.
const TEXELS_PER_BAND: [f32; 2] = [1.0, 44.0];
/// The limit along one axis, which every graphics adapter supports.
const MAX_TEXELS: f32 = 2048.0;
/// The texture's budget, relative to the pixels of the picture.
const MAX_TEXELS_PER_PIXEL: f32 = 0.85;
const TURN: f64 = (1u64 << 32) as f64;

/// One axis of a [`Chart`].
#[derive(Clone, Debug)]
pub struct Axis {
    /// Where the first band starts, as a spot's coordinate.
    origin: u32,
    /// Where each band starts on the chart, and its width there, in the same units.
    bands: Vec<[u32; 2]>,
    /// The place of each texel, in turns.
    pub(crate) places: Vec<f32>,
}

impl Axis {
    fn new(origin: u32, widths: &[f32], texels: u32) -> Self {
        let unit = TURN / widths.iter().copied().map(f64::from).sum::<f64>();
        let mut end = 0.0;
        let band = |width: &f32| {
            let width = f64::from(*width) * unit;
            end += width;
            [(end - width) as u32, width as u32]
        };
        let bands: Vec<_> = widths.iter().map(band).collect();
        let place = |texel: u32| {
            let at = f64::from(texel) / f64::from(texels) * TURN;
            let band = bands.partition_point(|[start, _]| f64::from(*start) <= at) - 1;
            let [start, width] = bands[band].map(f64::from);
            (f64::from(origin) / TURN + (band as f64 + (at - start) / width) / bands.len() as f64).fract()
                as f32
        };
        Self { origin, places: (0..texels).map(place).collect(), bands }
    }

    /// A spot's coordinate on the chart, and the chart's magnification there.
    #[inline(always)]
    pub fn warp(&self, x: u32) -> (u32, f32) {
        let scaled = u64::from(x.wrapping_sub(self.origin)) * self.bands.len() as u64;
        let [start, width] = self.bands[(scaled >> 32) as usize];
        let within = ((u64::from(scaled as u32) * u64::from(width)) >> 32) as u32;
        (start.wrapping_add(within), width as f32 * (self.bands.len() as f32 / TURN as f32))
    }

    /// The chart coordinate of a place. Both are in turns, and need not be wrapped.
    pub(crate) fn turns(&self, turns: f64) -> f32 {
        let bands = (turns - f64::from(self.origin) / TURN) * self.bands.len() as f64;
        let band = bands.floor() as i64;
        let count = self.bands.len() as i64;
        let [start, width] = self.bands[band.rem_euclid(count) as usize].map(f64::from);
        (band.div_euclid(count) as f64 + (start + width * (bands - bands.floor())) / TURN) as f32
    }

    /// For each texel, the first of three nodes of a mesh's axis, and their weights in a quadratic spline.
    fn splines(&self, nodes: u32) -> Vec<(usize, [f32; 3])> {
        let spline = |place: &f32| {
            let at = place * nodes as f32 + 0.5;
            let (past, short) = (at.fract(), 1.0 - at.fract());
            ((at as u32 + nodes - 1) % nodes, [0.5 * short * short, 0.5 + short * past, 0.5 * past * past])
        };
        self.places.iter().map(spline).map(|(first, weights)| (first as usize, weights)).collect()
    }
}

/// A texture mapping of the whole skin, whose texels are the nodes of a mesh.
#[derive(Clone, Debug)]
pub struct Chart {
    /// Round the tube.
    pub rows: Axis,
    /// Round the ring.
    pub cols: Axis,
    /// For each row band and column band, the pixels per turn of the tube, or 0 where nothing is visible.
    sharpness: Mesh<f32>,
}

impl Chart {
    /// A uniform chart, whose texels are the nodes of a plain mesh.
    pub(crate) fn even(shape: Shape) -> Self {
        let (rows, cols) = (Axis::new(0, &[1.0; 2], shape.rows), Axis::new(0, &[1.0; 2], shape.cols));
        Self { rows, cols, sharpness: Mesh::new(BANDS) }
    }

    /// The chart for a view. It changes smoothly as the camera moves.
    pub fn new(projection: &Projection) -> Self {
        let torus = projection.surface.torus;
        let screen = projection.viewport.size();
        let side = torus.size().row / BANDS.size().row;
        let origin =
            if projection.view == View::Flat { projection.centre - torus.size() / 2.0 } else { Vector::ZERO };
        let mut sharpness = Mesh::new(BANDS);
        let (mut row_bands, mut col_bands) = ([0f32; BANDS.rows as usize], [0f32; BANDS.cols as usize]);
        for (row, down) in (0..).zip(&mut row_bands) {
            let units = projection.cell_size(origin.row + (f64::from(row) + 0.5) * side) * side as f32;
            for (col, across) in (0..).zip(&mut col_bands) {
                let projected = projection.project(origin + Vector::centre_of([row, col]) * side);
                let outside = (-projected.pixel).max(projected.pixel - screen).max_element()
                    / (units.length() * projected.scale);
                let shows =
                    (1.6 - outside).clamp(0.0, 1.0) * (projected.facing + 0.15).clamp(0.0, 1.0).sqrt();
                let pixels = if projected.depth > Projection::NEAR {
                    units * projected.scale * shows
                } else {
                    Vec2::ZERO
                };
                (*down, *across) = (down.max(pixels.x), across.max(pixels.y));
                sharpness[[row, col]] = pixels.min_element() * BANDS.rows as f32;
            }
        }
        let [row_bands, col_bands] = [&row_bands[..], &col_bands].map(band_widths);
        let wanted = Vec2::new(row_bands.iter().sum(), col_bands.iter().sum());
        let budget_scale =
            (MAX_TEXELS_PER_PIXEL * screen.element_product() / wanted.element_product()).sqrt().min(1.0);
        // Sizes change in steps, so that a renderer seldom needs a new texture.
        let [rows, cols] = (wanted * budget_scale)
            .to_array()
            .map(|texels| (texels.min(MAX_TEXELS) / 32.0).ceil() as u32 * 32);
        let [first_row, first_col] = torus.spot(origin);
        Self {
            rows: Axis::new(first_row, &row_bands, rows),
            cols: Axis::new(first_col, &col_bands, cols),
            sharpness,
        }
    }

    /// Its rows and columns of texels.
    pub fn shape(&self) -> Shape {
        Shape { rows: self.rows.places.len() as u32, cols: self.cols.places.len() as u32 }
    }

    /// How many pixels a turn of the tube would cover at a spot's scale on screen, or 0 if the spot is not visible.
    #[inline(always)]
    pub fn sharpness(&self, [row, col]: Spot) -> f32 {
        const BITS: u32 = BANDS.rows.ilog2();
        self.sharpness[[
            row.wrapping_sub(self.rows.origin) >> (32 - BITS),
            col.wrapping_sub(self.cols.origin) >> (31 - BITS),
        ]]
    }

    /// Like [`sharpness`](Self::sharpness), but blended between bands, so that it never jumps as a thing moves.
    #[inline(always)]
    pub fn blended_sharpness(&self, [row, col]: Spot) -> f32 {
        let half = |bands: u32| (1 << 31) / bands;
        self.sharpness.sample([
            row.wrapping_sub(self.rows.origin).wrapping_sub(half(BANDS.rows)),
            col.wrapping_sub(self.cols.origin).wrapping_sub(half(BANDS.cols)),
        ])
    }

    /// A reader that samples plain meshes of this shape at the chart's texels.
    pub fn reader(&self, shape: Shape) -> ChartReader {
        ChartReader { shape, rows: self.rows.splines(shape.rows), cols: self.cols.splines(shape.cols) }
    }
}

/// The texels of each band, from the pixels that it covers. Neighbours are kept similar, so that no seam shows.
fn band_widths(pixels: &[f32]) -> Vec<f32> {
    let width = |band: usize| pixels[band % pixels.len()].clamp(TEXELS_PER_BAND[0], TEXELS_PER_BAND[1]);
    let beside = |band: usize| width(band + pixels.len() - 1).max(width(band + 1));
    (0..pixels.len()).map(|band| width(band).max(0.5 * beside(band))).collect()
}

/// Samples plain meshes at a [`Chart`]'s texels with a spline, so that the mesh's grid does not show.
pub struct ChartReader {
    shape: Shape,
    rows: Vec<(usize, [f32; 3])>,
    cols: Vec<(usize, [f32; 3])>,
}

/// One thread's cache of rows of a mesh with `N` numbers at each node, stretched to a chart's columns.
pub struct ChartRows<const N: usize> {
    /// The last few rows of the mesh that were needed, each with its index.
    stretched: [(usize, Vec<[f32; N]>); 4],
    blended: Vec<[f32; N]>,
    nodes: Vec<[f32; N]>,
}

impl<const N: usize> Default for ChartRows<N> {
    fn default() -> Self {
        Self {
            stretched: std::array::from_fn(|_| (usize::MAX, Vec::new())),
            blended: Vec::new(),
            nodes: Vec::new(),
        }
    }
}

impl ChartReader {
    /// A mesh's numbers along one row of texels. `node` gives them for the index of a node.
    pub fn row<'a, const N: usize>(
        &self,
        texel_row: usize,
        ChartRows { stretched, blended, nodes }: &'a mut ChartRows<N>,
        node: impl Fn(usize) -> [f32; N],
    ) -> &'a [[f32; N]] {
        let (first, weights) = self.rows[texel_row];
        let cols = self.shape.cols as usize;
        for row in first..first + 3 {
            let (held, line) = &mut stretched[row % 4];
            if std::mem::replace(held, row) != row {
                let start = row % self.shape.rows as usize * cols;
                nodes.clear();
                nodes.extend((start..start + cols).map(&node));
                nodes.extend_from_within(..2);
                line.resize(self.cols.len(), [0.0; N]);
                widest!(for (texel, (first, weights)) in line.iter_mut().zip(&self.cols) {
                    let three = &nodes[*first..first + 3];
                    let mut sums = [0.0; N];
                    blend(&mut sums, [&three[0], &three[1], &three[2]], *weights);
                    *texel = sums;
                });
            }
        }
        blended.resize(self.cols.len(), [0.0; N]);
        let lines = [0, 1, 2].map(|row| stretched[(first + row) % 4].1.as_flattened());
        widest!(blend(blended.as_flattened_mut(), lines, weights));
        blended
    }
}

#[inline(always)]
fn blend(sums: &mut [f32], [first, second, third]: [&[f32]; 3], weights: [f32; 3]) {
    for (((sum, first), second), third) in sums.iter_mut().zip(first).zip(second).zip(third) {
        *sum = first * weights[0] + second * weights[1] + third * weights[2];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_relative_eq;

    #[test]
    fn each_texel_stands_where_its_place_is_warped_to() {
        let axis = Axis::new(3 << 30, &[1.0, 9.0, 2.0, 4.0], 32);
        for (texel, place) in axis.places.iter().enumerate().skip(1) {
            let share = texel as f32 / 32.0;
            assert_relative_eq!(
                axis.warp((f64::from(*place) * TURN) as u32).0 as f32 / TURN as f32,
                share,
                epsilon = 1e-5
            );
            assert_relative_eq!(axis.turns(f64::from(*place) - 2.0).rem_euclid(1.0), share, epsilon = 1e-5);
        }
        assert_eq!(axis.warp(5).1, 2.25);
    }
}

//! The density of gas, as finely as the screen and the parcels allow.
//!
//! Each parcel is drawn as a short stroke: along its filament where gas is dense, and along its own path where gas is
//! thin. Where parcels are crowded, strokes go on the view's chart. Elsewhere they go on a plain, uniform mesh and are
//! blurred. Where parcels are too few even for that, the smooth density estimate is used instead.
//!
//! Lengths are in nodes of the skin's mesh. The density constants assume the default parcel count.

use super::dots::{Dots, MAX_DOTS};
use super::emission::Emission;
use super::guide::Guide;
use super::light::{Advance, Light, moved, sigmoid};
use glam::{Vec2, Vec4};
use nullwell_grid::{BATCH, Mesh, Places, Shape, Strips, eased, smoothed, widest};
use nullwell_model::Parcels;
use nullwell_scene::{Chart, ChartRows, Skin};
use rayon::prelude::*;
use std::ops::Range;

/// How many times finer the plain mesh is than the skin's, along each axis.
const PLAIN_REFINEMENT: u32 = 2;
const PLAIN: Shape = Shape::with_rows(PLAIN_REFINEMENT * Skin::SHAPE.rows);
/// Spots per node, along rows and columns.
const SPOTS_PER_NODE: [f32; 2] =
    [(1u64 << 32) as f32 / Skin::SHAPE.rows as f32, (1u64 << 32) as f32 / Skin::SHAPE.cols as f32];

/// The density at which half of a parcel is drawn as a stroke.
const STROKE_DENSITY: f32 = 0.45;
/// The density at which a stroke is half aligned with the filament.
const RIDGE_DENSITY: f32 = 0.55;
/// The density at which half of a stroke goes on the chart.
const CHART_DENSITY: f32 = 1.6;
/// A stroke's half-length along a dense filament, along a thin one, and at most along the parcel's path.
const HALF_LENGTHS: [f32; 3] = [0.4, 1.7, 6.0];
/// The gap between dots: in nodes on the plain mesh, and in texels on the chart.
const PLAIN_GAP: f32 = 1.0;
const CHART_GAP: f32 = 1.5;

/// All that strokes depend on.
pub(super) struct Brush<'a> {
    pub parcels: &'a Parcels,
    pub light: &'a Light,
    pub chart: &'a Chart,
    pub advance: Advance,
    pub guide: Guide,
    /// The half-length of a stroke of thin gas, per unit of speed in cells a step.
    pub trail: f32,
}

/// A batch of parcels that are in view. `gather` fills the fields, and `shape` then rewrites them in place.
struct Strokes {
    places: Places<2>,
    /// After `gather`, the velocity. After `shape`, the offset from the stroke's middle to one end.
    downs: [f32; BATCH],
    acrosses: [f32; BATCH],
    /// After `gather`, the parcel's whole cloud density. After `shape`, the part that goes on the plain mesh.
    plain: [f32; BATCH],
    /// After `gather`, the on-screen sharpness, from 0 to 1. After `shape`, the density that goes on the chart.
    charted: [f32; BATCH],
}

impl Brush<'_> {
    /// The density at each texel of the chart, in units of the mean.
    pub fn density(&self, emissions: &[Emission]) -> Mesh<f32> {
        let (mut charted, mut plain) = (Strips::default(), Strips::default());
        let share = Strips::<f32>::share(self.parcels.len());
        let shares = self.parcels.len().div_ceil(share);
        let strips = (charted.cleared(self.chart.shape(), shares), plain.cleared(PLAIN, shares));
        strips.into_par_iter().enumerate().for_each(|(index, (charted, plain))| {
            let (mut charted, mut plain) = (Dots::new(charted), Dots::new(plain));
            for emission in emissions.iter().filter(|emission| emission.cloud > 0.0) {
                let mut remaining =
                    emission.run.start.max(index * share)..emission.run.end.min((index + 1) * share);
                widest!(while !remaining.is_empty() {
                    let mut strokes = self.gather(&mut remaining, emission.cloud);
                    self.shape(&mut strokes);
                    self.draw(&strokes, &mut charted, &mut plain);
                });
            }
            charted.flush();
            plain.flush();
        });

        let mut dotted = Mesh::default();
        let mut density = Mesh::default();
        charted.sum(&mut dotted);
        dotted.filter(
            &mut density,
            #[inline(always)]
            |node, around| *node = eased(around),
        );
        let rest = self.with_smooth_part(&plain);
        let reader = self.chart.reader(PLAIN);
        let rows =
            density.nodes_mut().par_chunks_mut(self.chart.shape().cols as usize).enumerate().with_min_len(32);
        rows.for_each_init(ChartRows::default, |rows, (row, texels)| {
            let line = reader.row(row, rows, |node| [rest.nodes()[node]]);
            texels.iter_mut().zip(line).for_each(|(texel, [rest])| *texel += rest);
        });
        density
    }

    /// The strokes on the plain mesh, plus the density that is not drawn as strokes.
    fn with_smooth_part(&self, strokes: &Strips<f32>) -> Mesh<f32> {
        let mut smooth = Mesh::default();
        let mut dotted = Mesh::default();
        let mut blurred = Mesh::default();
        smooth.fill_rows(Skin::SHAPE, |row, nodes| {
            for (node, density) in nodes.iter_mut().zip(self.guide.densities.row(row)) {
                *node = density.x * (1.0 - sigmoid(density.y * self.light.fineness, STROKE_DENSITY));
            }
        });
        dotted.fill_rows(PLAIN, |row, nodes| {
            widest!({
                strokes.sum_row(row, nodes);
                smooth.add_refined_row(row, nodes);
            })
        });
        dotted.filter(
            &mut blurred,
            #[inline(always)]
            |node, around| *node = smoothed(around),
        );
        blurred
    }

    /// Takes parcels from `remaining` until a batch of visible ones is full.
    #[inline(always)]
    fn gather(&self, remaining: &mut Range<usize>, cloud: f32) -> Strokes {
        /// The pixels per node at which half of dense gas goes on the chart. Detail finer than a pixel would flicker.
        const HALF_SHARP_PIXELS: f32 = 2.0;
        let [downs, acrosses, plain, charted] = [[0.0; BATCH]; 4];
        let mut strokes = Strokes { places: Places::default(), downs, acrosses, plain, charted };
        let mut count = 0;
        for (spot, velocity, mass) in self.parcels.each(remaining.clone()) {
            if count >= BATCH {
                break;
            }
            [strokes.places.rows[count], strokes.places.cols[count]] = spot;
            (strokes.downs[count], strokes.acrosses[count]) = velocity.into();
            let sharpness = self.chart.sharpness(spot);
            (strokes.plain[count], strokes.charted[count]) = (mass, sharpness);
            count += usize::from(sharpness > 0.0);
            remaining.start += 1;
        }
        let Strokes { places, downs, acrosses, plain, charted } = &mut strokes;
        places.count = count;
        for at in 0..BATCH {
            [places.rows[at], places.cols[at]] =
                self.advance.spot([places.rows[at], places.cols[at]], [downs[at], acrosses[at]]);
            plain[at] *= cloud * self.light.unit;
            charted[at] = sigmoid(charted[at], HALF_SHARP_PIXELS * Skin::SHAPE.rows as f32);
        }
        strokes
    }

    #[inline(always)]
    fn shape(&self, Strokes { places, downs, acrosses, plain, charted }: &mut Strokes) {
        let mut ridges = [Vec4::ZERO; BATCH];
        let mut densities = [Vec2::ZERO; BATCH];
        places.read(&self.guide.ridges, &mut ridges);
        places.read(&self.guide.densities, &mut densities);
        let trail = self.trail;
        let fineness = self.light.fineness;
        for (at, [shift_down, shift_across, cos, sin]) in
            bytemuck::cast::<_, [[f32; 4]; BATCH]>(ridges).iter().enumerate()
        {
            let (near, wide) = (densities[at].x * fineness, densities[at].y * fineness);
            [places.rows[at], places.cols[at]] = moved(
                [places.rows[at], places.cols[at]],
                shift_down * SPOTS_PER_NODE[0],
                shift_across * SPOTS_PER_NODE[1],
            );

            // Strokes are undirected, so the two directions are blended at doubled angles, weighted by squared length.
            let down = downs[at] * trail;
            let across = acrosses[at] * trail;
            let on_ridge = sigmoid(wide, RIDGE_DENSITY);
            let on_path =
                (1.0 - on_ridge) / (1.0 + (down * down + across * across) / HALF_LENGTHS[2].powi(2));
            let on_ridge = on_ridge
                * (HALF_LENGTHS[1]
                    + (HALF_LENGTHS[0] - HALF_LENGTHS[1]) * sigmoid(wide, 2.0 * RIDGE_DENSITY))
                .powi(2);
            let cos = cos * on_ridge + (down * down - across * across) * on_path;
            let sin = sin * on_ridge + 2.0 * down * across * on_path;
            let square = (cos * cos + sin * sin).sqrt();
            downs[at] = ((square + cos) / 2.0).abs().sqrt();
            acrosses[at] = ((square - cos) / 2.0).abs().sqrt().copysign(sin);

            // Near 0 or 1 this clamps, so that the stroke goes on one mesh only, which halves the work.
            let sharp = (1.4 * sigmoid(near, CHART_DENSITY) * charted[at] - 0.2).clamp(0.0, 1.0);
            let stroked = plain[at] * sigmoid(wide, STROKE_DENSITY);
            (charted[at], plain[at]) = (stroked * sharp, stroked - stroked * sharp);
        }
    }

    #[inline(always)]
    fn draw(&self, strokes: &Strokes, charted: &mut Dots, plain: &mut Dots) {
        let texels = self.chart.shape().size().narrow() / Skin::SHAPE.size().narrow();
        for at in 0..strokes.places.count.min(BATCH) {
            let middle = [strokes.places.rows[at], strokes.places.cols[at]];
            let reach = Vec2::new(strokes.downs[at], strokes.acrosses[at]);
            if strokes.plain[at] > 0.0 {
                let gaps = 2.0 * reach.length() / PLAIN_GAP;
                let value = strokes.plain[at] * PLAIN_REFINEMENT.pow(2) as f32;
                plain.stroke(middle, (reach * Vec2::from(SPOTS_PER_NODE)).into(), gaps, value);
            }
            if strokes.charted[at] > 0.0 {
                let ((row, tall), (col, wide)) =
                    (self.chart.rows.warp(middle[0]), self.chart.cols.warp(middle[1]));
                let reach = reach * Vec2::new(tall, wide);
                let stretch = texels * Vec2::new(tall, wide);
                // A stroke that would come apart into dots is cut short.
                let gaps = 2.0 * (reach * texels).length() / CHART_GAP;
                let reach = reach * Vec2::from(SPOTS_PER_NODE) * (MAX_DOTS as f32 / gaps).min(1.0);
                charted.stroke(
                    [row, col],
                    reach.into(),
                    gaps,
                    strokes.charted[at] * stretch.element_product(),
                );
            }
        }
    }
}

//! The density of gas, as finely as the screen and the parcels allow.
//!
//! Each parcel is a short stroke: along its filament where gas is dense, and along its own path where that is thin.
//! Where parcels crowd, strokes go on the view's own chart. Elsewhere they go on a plain mesh and are blurred, and where
//! they are too few even for that, the smooth estimate stands in.
//!
//! Lengths are in nodes of the skin's mesh. Densities that are constants hold for the usual count of parcels.

use super::dots::{Dots, MOST_DOTS};
use super::guide::Guide;
use super::light::{Advance, Light, moved, rise};
use super::shine::Shine;
use glam::{Vec2, Vec4};
use nullwell_grid::{BATCH, Mesh, Places, Shape, Strips, eased, smoothed, widest};
use nullwell_model::Parcels;
use nullwell_scene::{Chart, ChartRows, Skin};
use rayon::prelude::*;
use std::ops::Range;

/// The plain mesh has so many nodes to a node of the skin's, each way.
const PLAIN_SIDE: u32 = 2;
const PLAIN: Shape = Shape::with_rows(PLAIN_SIDE * Skin::SHAPE.rows);
/// The spots to a node, along rows and columns.
const NODE: [f32; 2] =
    [(1u64 << 32) as f32 / Skin::SHAPE.rows as f32, (1u64 << 32) as f32 / Skin::SHAPE.cols as f32];

/// The densities at which half of a parcel is drawn as a stroke, half of that lies along the filament, and half of it
/// goes on the chart.
const STROKED: f32 = 0.45;
const ON_RIDGE: f32 = 0.55;
const CHARTED: f32 = 1.6;
/// How far a stroke reaches each way along a dense filament, along a thin one, and at most along its path.
const REACHES: [f32; 3] = [0.4, 1.7, 6.0];
/// The gap between dots on the plain mesh, and that on the chart in texels.
const PLAIN_GAP: f32 = 1.0;
const CHART_GAP: f32 = 1.5;

/// All that strokes depend on.
pub(super) struct Brush<'a> {
    pub parcels: &'a Parcels,
    pub light: &'a Light,
    pub chart: &'a Chart,
    pub advance: Advance,
    pub guide: Guide,
    /// How far a stroke of thin gas reaches each way, for each cell a step of its speed.
    pub trail: f32,
}

/// A batch of parcels that are in view.
struct Strokes {
    places: Places<2>,
    /// First their velocities, and then the way from a stroke's middle to one end.
    downs: [f32; BATCH],
    acrosses: [f32; BATCH],
    /// First all their cloud, and then what goes on the plain mesh.
    plain: [f32; BATCH],
    /// First how sharply they are seen, from 0 to 1, and then what goes on the chart.
    charted: [f32; BATCH],
}

impl Brush<'_> {
    /// At each texel of the chart, in units of the mean.
    pub fn density(&self, shines: &[Shine]) -> Mesh<f32> {
        let (mut charted, mut plain) = (Strips::default(), Strips::default());
        let share = Strips::<f32>::share(self.parcels.len());
        let shares = self.parcels.len().div_ceil(share);
        let strips = (charted.cleared(self.chart.shape(), shares), plain.cleared(PLAIN, shares));
        strips.into_par_iter().enumerate().for_each(|(index, (charted, plain))| {
            let (mut charted, mut plain) = (Dots::new(charted), Dots::new(plain));
            for shine in shines.iter().filter(|shine| shine.cloud > 0.0) {
                let mut left = shine.run.start.max(index * share)..shine.run.end.min((index + 1) * share);
                widest!(while !left.is_empty() {
                    let mut strokes = self.gather(&mut left, shine.cloud);
                    self.shape(&mut strokes);
                    self.draw(&strokes, &mut charted, &mut plain);
                });
            }
            charted.flush();
            plain.flush();
        });

        let (mut dotted, mut density) = (Mesh::default(), Mesh::default());
        charted.sum(&mut dotted);
        dotted.filter(
            &mut density,
            #[inline(always)]
            |node, around| *node = eased(around),
        );
        let (rest, reader) = (self.with_smooth_part(&plain), self.chart.reader(PLAIN));
        let rows =
            density.nodes_mut().par_chunks_mut(self.chart.shape().cols as usize).enumerate().with_min_len(32);
        rows.for_each_init(ChartRows::default, |rows, (row, texels)| {
            let line = reader.row(row, rows, |node| [rest.nodes()[node]]);
            texels.iter_mut().zip(line).for_each(|(texel, [rest])| *texel += rest);
        });
        density
    }

    /// The strokes on the plain mesh, with all that is not drawn in strokes.
    fn with_smooth_part(&self, strokes: &Strips<f32>) -> Mesh<f32> {
        let (mut smooth, mut dotted, mut blurred) = (Mesh::default(), Mesh::default(), Mesh::default());
        smooth.fill_rows(Skin::SHAPE, |row, nodes| {
            for (node, density) in nodes.iter_mut().zip(self.guide.densities.row(row)) {
                *node = density.x * (1.0 - rise(density.y * self.light.fineness, STROKED));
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

    /// Takes parcels until it has a batch of those that are in view.
    #[inline(always)]
    fn gather(&self, left: &mut Range<usize>, cloud: f32) -> Strokes {
        /// The pixels to a node at which half of a crowd goes on the chart. Finer light than a pixel would twinkle.
        const SEEN: f32 = 2.0;
        let [downs, acrosses, plain, charted] = [[0.0; BATCH]; 4];
        let (mut strokes, mut count) =
            (Strokes { places: Places::default(), downs, acrosses, plain, charted }, 0);
        for (spot, velocity, mass) in self.parcels.each(left.clone()) {
            if count >= BATCH {
                break;
            }
            [strokes.places.rows[count], strokes.places.cols[count]] = spot;
            (strokes.downs[count], strokes.acrosses[count]) = velocity.into();
            let sharpness = self.chart.sharpness(spot);
            (strokes.plain[count], strokes.charted[count]) = (mass, sharpness);
            count += usize::from(sharpness > 0.0);
            left.start += 1;
        }
        let Strokes { places, downs, acrosses, plain, charted } = &mut strokes;
        places.count = count;
        for at in 0..BATCH {
            [places.rows[at], places.cols[at]] =
                self.advance.spot([places.rows[at], places.cols[at]], [downs[at], acrosses[at]]);
            plain[at] *= cloud * self.light.unit;
            charted[at] = rise(charted[at], SEEN * Skin::SHAPE.rows as f32);
        }
        strokes
    }

    #[inline(always)]
    fn shape(&self, Strokes { places, downs, acrosses, plain, charted }: &mut Strokes) {
        let (mut ridges, mut densities) = ([Vec4::ZERO; BATCH], [Vec2::ZERO; BATCH]);
        places.read(&self.guide.ridges, &mut ridges);
        places.read(&self.guide.densities, &mut densities);
        let (trail, fineness) = (self.trail, self.light.fineness);
        for (at, [shift_down, shift_across, cos, sin]) in
            bytemuck::cast::<_, [[f32; 4]; BATCH]>(ridges).iter().enumerate()
        {
            let (near, wide) = (densities[at].x * fineness, densities[at].y * fineness);
            [places.rows[at], places.cols[at]] =
                moved([places.rows[at], places.cols[at]], shift_down * NODE[0], shift_across * NODE[1]);

            // Strokes have no head or tail, so the two are blended at twice their angles, and by their lengths' squares.
            let (down, across, on_ridge) = (downs[at] * trail, acrosses[at] * trail, rise(wide, ON_RIDGE));
            let on_path = (1.0 - on_ridge) / (1.0 + (down * down + across * across) / REACHES[2].powi(2));
            let on_ridge =
                on_ridge * (REACHES[1] + (REACHES[0] - REACHES[1]) * rise(wide, 2.0 * ON_RIDGE)).powi(2);
            let cos = cos * on_ridge + (down * down - across * across) * on_path;
            let sin = sin * on_ridge + 2.0 * down * across * on_path;
            let square = (cos * cos + sin * sin).sqrt();
            downs[at] = ((square + cos) / 2.0).abs().sqrt();
            acrosses[at] = ((square - cos) / 2.0).abs().sqrt().copysign(sin);

            // Near either end a stroke goes on one mesh alone, which halves the work.
            let sharp = (1.4 * rise(near, CHARTED) * charted[at] - 0.2).clamp(0.0, 1.0);
            let stroked = plain[at] * rise(wide, STROKED);
            (charted[at], plain[at]) = (stroked * sharp, stroked - stroked * sharp);
        }
    }

    #[inline(always)]
    fn draw(&self, strokes: &Strokes, charted: &mut Dots, plain: &mut Dots) {
        let texels = self.chart.shape().size().narrow() / Skin::SHAPE.size().narrow();
        for at in 0..strokes.places.count.min(BATCH) {
            let (middle, reach) = (
                [strokes.places.rows[at], strokes.places.cols[at]],
                Vec2::new(strokes.downs[at], strokes.acrosses[at]),
            );
            if strokes.plain[at] > 0.0 {
                let (gaps, value) =
                    (2.0 * reach.length() / PLAIN_GAP, strokes.plain[at] * PLAIN_SIDE.pow(2) as f32);
                plain.stroke(middle, (reach * Vec2::from(NODE)).into(), gaps, value);
            }
            if strokes.charted[at] > 0.0 {
                let ((row, tall), (col, wide)) =
                    (self.chart.rows.warp(middle[0]), self.chart.cols.warp(middle[1]));
                let (reach, stretch) = (reach * Vec2::new(tall, wide), texels * Vec2::new(tall, wide));
                // A stroke that would come apart into dots is cut short.
                let gaps = 2.0 * (reach * texels).length() / CHART_GAP;
                let reach = reach * Vec2::from(NODE) * (MOST_DOTS as f32 / gaps).min(1.0);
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

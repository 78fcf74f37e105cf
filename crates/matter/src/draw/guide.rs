//! The shift and direction of each cloud parcel's stroke, from the density round it.
//!
//! Blurring parcels into a smooth cloud would thicken its filaments. So each parcel is stretched along its filament,
//! and moved a fraction of a cell up the density gradient, which undoes the blur of the estimate (a mean shift).

use super::light::{Light, sigmoid};
use glam::{Vec2, Vec4, Vec4Swizzles};
use nullwell_grid::{Mesh, smoothed};

/// The variance of the estimate's blur where the cloud is thin and where it is dense, in nodes squared.
const BLUR_VARIANCES: [f32; 2] = [2.0, 0.55];
/// The density at which the variance is half way between those two, at the default parcel count.
const MID_DENSITY: f32 = 1.3;

/// Lengths are in nodes of the skin's mesh.
pub(super) struct Guide {
    /// The shift along rows and columns; and the filament's direction, as a vector at twice its angle whose length
    /// is how well defined that direction is.
    pub ridges: Mesh<Vec4>,
    /// The density nearby and over a wider reach.
    pub densities: Mesh<Vec2>,
}

impl Guide {
    pub fn new(light: &Light) -> Self {
        let shape = light.near.shape();
        let mut densities = Mesh::default();
        let mut ridges = Mesh::<Vec4>::default();
        densities.fill_rows(shape, |row, nodes| {
            for ((node, near), wide) in nodes.iter_mut().zip(light.near.row(row)).zip(light.wide.row(row)) {
                *node = Vec2::new(near.w, wide.w);
            }
        });
        densities.filter(
            &mut ridges,
            #[inline(always)]
            |node, [above, [left, here, right], below]| {
                let variance = BLUR_VARIANCES[0]
                    + (BLUR_VARIANCES[1] - BLUR_VARIANCES[0]) * sigmoid(here.y * light.fineness, MID_DENSITY);
                let shift =
                    Vec2::new(below[1].x - above[1].x, right.x - left.x) * (0.5 * variance / (here.x + 0.3));
                // Limit the shift, which would be large at a sharp edge.
                let shift = shift / (1.0 + 0.3 * shift.length_squared()).sqrt();
                *node = Vec4::new(shift.x, shift.y, 0.0, 0.0);
            },
        );

        // The gradients on the two sides of a filament are opposite, so they agree once their angles are doubled.
        let mut slopes = Mesh::<Vec4>::default();
        let mut half = Mesh::default();
        let mut around = Mesh::default();
        slopes.fill_rows(shape, |row, nodes| {
            for (node, Vec2 { x, y }) in nodes.iter_mut().zip(ridges.row(row).iter().map(|node| node.xy())) {
                *node = Vec4::new(x * x + y * y, 0.0, y * y - x * x, -2.0 * x * y);
            }
        });
        slopes.halve(&mut half);
        half.filter(&mut around, |node: &mut Vec4, around| {
            let sum = smoothed(around);
            *node = Vec4::new(0.0, 0.0, sum.z, sum.w) / (sum.x + 1e-4);
        });
        ridges.fill_rows(shape, |row, nodes| around.add_refined_row(row, nodes));
        Self { ridges, densities }
    }
}

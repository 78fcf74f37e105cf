//! The skin's triangles.

use super::{Batch, depth, quad_grid};
use crate::chart::BANDS;
use crate::{Chart, Ink, Projected, Projection, Scene, View};
use glam::{Vec2, Vec3};
use nullwell_grid::Vector;

/// The direction of the lamp that shades the torus: right, up and towards the camera.
const LAMP: Vec3 = Vec3::new(-0.4, 0.75, 0.53);

/// The whole skin, cut into triangles.
pub(super) struct Facets {
    /// Each corner's place, unwrapped, and how it is seen.
    pub corners: Vec<(Vector, Projected)>,
    pub triangles: Vec<[u32; 3]>,
}

impl Facets {
    pub fn new(projection: &Projection) -> Self {
        let size = projection.surface.torus.size();
        let shape = BANDS;
        let middle = if projection.view == View::Flat { projection.centre } else { size / 2.0 };
        let corners =
            (0..=shape.rows).flat_map(|row| (0..=shape.cols).map(move |col| (row, col))).map(|(row, col)| {
                let step = Vector::new(row.into(), col.into()) * (size.row / shape.size().row) - size / 2.0;
                (middle + step, projection.project_beside(middle, step, 0.0))
            });
        Self { corners: corners.collect(), triangles: quad_grid(0, shape.rows + 1, shape.cols + 1).collect() }
    }

    /// The facets that may be visible, shaded.
    pub fn batch(&self, scene: &Scene, chart: &Chart) -> Batch {
        let projection = &scene.projection;
        let mut batch = Batch::default();
        let ground = Ink::new(scene.ground, 1.0).light();
        let rim = scene.rim.light();
        let size = projection.surface.torus.size();
        let lamp = projection.right * LAMP.x + projection.up * LAMP.y + projection.back * LAMP.z;
        let half_texel = 0.5 / Vec2::new(chart.shape().cols as f32, chart.shape().rows as f32);
        for (at, projected) in &self.corners {
            let lit = match projection.view {
                View::Torus => 0.5 + 0.5 * projection.surface.point(*at).1.dot(lamp),
                View::Flat => 0.2,
            };
            let light = ground * (0.12 + 1.5 * scene.mark_scale * lit.powi(3))
                + rim * (0.35 * scene.mark_scale.powi(2) * lit * (1.0 - projected.facing.max(0.0)).powi(5));
            let uv = Vec2::new(chart.cols.turns(at.col / size.col), chart.rows.turns(at.row / size.row))
                + half_texel;
            batch.push_vertex(projected.pixel, depth(projected.depth), uv, light.extend(1.0));
        }
        batch.triangles.extend(self.triangles.iter().filter(|triangle| {
            let [a, b, c] = triangle.map(|corner| self.corners[corner as usize].1);
            let faces_camera = (b.pixel - a.pixel).perp_dot(c.pixel - a.pixel) > 0.0;
            let reach = a.pixel.distance(b.pixel).max(a.pixel.distance(c.pixel));
            faces_camera
                && a.depth.min(b.depth).min(c.depth) > Projection::NEAR
                && projection.viewport.contains(a.pixel, reach)
        }));
        batch
    }
}

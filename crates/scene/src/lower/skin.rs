//! The skin's triangles and texture.

use super::{Batch, Texture, depth, sheet};
use crate::{Ink, Projected, Projection, Scene, Skin, View};
use glam::{Vec2, Vec3, Vec3A};
use nullwell_grid::{Shape, Vector};

const FACETS: Shape = Shape::with_rows(56);
/// Where the light that models the torus comes from: right, up and towards the camera.
const LAMP: Vec3 = Vec3::new(-0.4, 0.75, 0.53);

pub(super) fn texture(skin: &Skin) -> Texture {
    let texel = |light: &Vec3A| {
        let [red, green, blue] = light
            .clamp(Vec3A::ZERO, Vec3A::ONE)
            .to_array()
            .map(|channel| (channel.sqrt() * 255.0 + 0.5) as u8);
        [red, green, blue, 0]
    };
    Texture {
        width: skin.0.shape().cols,
        height: skin.0.shape().rows,
        texels: skin.0.nodes().iter().map(texel).collect(),
    }
}

/// The whole skin, cut into triangles.
pub(super) struct Facets {
    /// Each corner's place, unwrapped, and how it is seen.
    pub corners: Vec<(Vector, Projected)>,
    pub triangles: Vec<[u32; 3]>,
}

impl Facets {
    pub fn new(projection: &Projection) -> Self {
        let size = projection.surface.torus.size();
        let (shape, middle) = match projection.view {
            View::Torus => (FACETS, size / 2.0),
            View::Flat => (Shape::with_rows(1), projection.centre),
        };
        let corners =
            (0..=shape.rows).flat_map(|row| (0..=shape.cols).map(move |col| (row, col))).map(|(row, col)| {
                let step = Vector::new(row.into(), col.into()) * (size.row / shape.size().row) - size / 2.0;
                (middle + step, projection.project_beside(middle, step, 0.0))
            });
        Self { corners: corners.collect(), triangles: sheet(0, shape.rows + 1, shape.cols + 1).collect() }
    }

    /// Those that may show, shaded.
    pub fn batch(&self, scene: &Scene) -> Batch {
        let (projection, mut batch) = (&scene.projection, Batch::default());
        let (ground, rim, size) =
            (Ink::new(scene.ground, 1.0).light(), scene.rim.light(), projection.surface.torus.size());
        let lamp = projection.right * LAMP.x + projection.up * LAMP.y + projection.back * LAMP.z;
        let half_texel = 0.5 / Vec2::new(scene.skin.0.shape().cols as f32, scene.skin.0.shape().rows as f32);
        for (at, seen) in &self.corners {
            let lit = match projection.view {
                View::Torus => 0.5 + 0.5 * projection.surface.point(*at).1.dot(lamp),
                View::Flat => 0.6,
            };
            let light = ground * (0.25 + 1.5 * lit.powi(3))
                + rim * (0.35 * lit * (1.0 - seen.facing.max(0.0)).powi(5));
            let uv = Vec2::new((at.col / size.col) as f32, (at.row / size.row) as f32) + half_texel;
            batch.corner(seen.pixel, depth(seen.depth), uv, light.extend(1.0));
        }
        batch.triangles.extend(self.triangles.iter().filter(|triangle| {
            let [a, b, c] = triangle.map(|corner| self.corners[corner as usize].1);
            let faces_camera = (b.pixel - a.pixel).perp_dot(c.pixel - a.pixel) > 0.0;
            let reach = a.pixel.distance(b.pixel).max(a.pixel.distance(c.pixel));
            faces_camera
                && a.depth.min(b.depth).min(c.depth) > Projection::NEAR
                && projection.viewport.holds(a.pixel, reach)
        }));
        batch
    }
}

//! The skin, and the light along its outline.

use super::strokes::Knot;
use super::{Batch, Pen, Texture, atlas, depth};
use crate::{Ink, Profile, Projected, Projection, Scene, Skin, View};
use glam::{Vec2, Vec3, Vec3A};
use nullwell_grid::{Shape, Vector};
use std::f32::consts::TAU;

const FACETS: Shape = Shape::with_rows(48);
/// Where the light that models the torus comes from: right, up and towards the camera.
const LAMP: Vec3 = Vec3::new(-0.4, 0.75, 0.53);

pub(super) fn texture(skin: &Skin) -> Texture {
    let texel = |light: &Vec3A| {
        let root = light
            .clamp(Vec3A::ZERO, Vec3A::ONE)
            .to_array()
            .map(|channel| (channel.sqrt() * 255.0 + 0.5) as u8);
        [root[0], root[1], root[2], 0]
    };
    Texture {
        width: Skin::SHAPE.cols,
        height: Skin::SHAPE.rows,
        texels: skin.0.nodes().iter().map(texel).collect(),
    }
}

pub(super) fn mesh(scene: &Scene) -> Batch {
    let (projection, mut batch) = (&scene.projection, Batch::default());
    let (ground, rim) = (Ink::new(scene.ground, 1.0).light(), scene.rim.light());
    let size = projection.surface.torus.size();
    let flat = projection.view == View::Flat;
    let (facets, middle) = if flat { (Shape::with_rows(1), projection.centre) } else { (FACETS, size / 2.0) };
    let lamp = projection.right * LAMP.x + projection.up * LAMP.y + projection.back * LAMP.z;
    let mut corners = Vec::new();
    for (row, col) in (0..=facets.rows).flat_map(|row| (0..=facets.cols).map(move |col| (row, col))) {
        let step = Vector::new(row.into(), col.into()) * (size.row / facets.size().row) - size / 2.0;
        let (seen, at) = (projection.project_beside(middle, step, 0.0), middle + step);
        let lit = if flat { 0.6 } else { 0.5 + 0.5 * projection.surface.point(at).1.dot(lamp) };
        let light =
            ground * (0.25 + 1.5 * lit.powi(3)) + rim * (0.35 * lit * (1.0 - seen.facing.max(0.0)).powi(5));
        let half_texel = 0.5 / Vec2::new(Skin::SHAPE.cols as f32, Skin::SHAPE.rows as f32);
        let uv = Vec2::new((at.col / size.col) as f32, (at.row / size.row) as f32) + half_texel;
        batch.corner(seen.pixel, depth(seen.depth), uv, light.extend(1.0));
        corners.push(seen);
    }
    batch.sheet(facets.rows + 1, facets.cols + 1);
    batch.triangles.retain(|triangle| {
        let [a, b, c] = triangle.map(|corner| corners[corner as usize]);
        let faces_camera = (b.pixel - a.pixel).perp_dot(c.pixel - a.pixel) > 0.0;
        let reach = a.pixel.distance(b.pixel).max(a.pixel.distance(c.pixel));
        faces_camera
            && a.depth.min(b.depth).min(c.depth) > Projection::NEAR
            && projection.viewport.holds(a.pixel, reach)
    });
    batch
}

impl Pen<'_> {
    /// Covers what hangs over the flat view's edges.
    pub(super) fn matte(&mut self, ink: Ink) {
        let (projection, half) = (self.projection, self.projection.surface.torus.size() / 2.0);
        if projection.view == View::Torus {
            return;
        }
        let size = projection.viewport.size();
        let [from, to] = [-half, half].map(|step| {
            projection.project_beside(projection.centre, step, 0.0).pixel.clamp(Vec2::ZERO, size)
        });
        for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO] {
            for pixel in [corner * size, from + corner * (to - from)] {
                self.batch.corner(pixel, 0.0, atlas::solid(), ink.light().extend(1.0));
            }
        }
        self.batch.sheet(5, 2);
    }

    /// A haze and a fine line along the outline, which also hide its steps.
    pub(super) fn rim(&mut self, ink: Ink) {
        const SIDES: u32 = 256;
        let projection = self.projection;
        let (tube, fine) = (projection.surface.tube, 2.0 * projection.viewport.scale);
        let widest = 0.08 * projection.viewport.size().y;
        for branch in [-1.0, 1.0].into_iter().filter(|_| projection.view == View::Torus) {
            let angles = (0..=SIDES).map(|side| TAU * (side % SIDES) as f32 / SIDES as f32);
            let outline: Vec<_> = angles.map(|u| outline(projection, u, branch)).collect();
            for run in outline.split(Option::is_none) {
                let (haze, line): (Vec<_>, Vec<_>) = (run.iter().flatten())
                    .map(|(seen, strength)| {
                        let knot = |lift: f32, width: f32, share: f32| Knot {
                            pixel: seen.pixel,
                            depth: depth(seen.depth - lift * tube),
                            width,
                            color: (ink.light() * strength * share).extend(0.0),
                        };
                        (knot(0.0, (0.5 * tube * seen.scale).min(widest), 0.4), knot(0.15, fine, 0.4))
                    })
                    .unzip();
                self.ribbon(&haze, Profile::Glow);
                self.ribbon(&line, Profile::Dot);
            }
        }
    }
}

/// One of the two points at which lines from the eye touch the cut through the tube at the angle `u`,
/// and how strongly the outline shows there.
fn outline(projection: &Projection, u: f32, branch: f32) -> Option<(Projected, f32)> {
    const STEP: f32 = 0.01;
    let (surface, eye) = (projection.surface, projection.eye());
    let [here, next] = [u, u + STEP].map(|u| {
        let eye = Vec2::new(eye.dot(Vec3::Z.rotate_y(u)) - surface.ring(), eye.y);
        surface.place(Vec2::new(u, eye.to_angle() + branch * (surface.tube / eye.length()).acos()))
    });
    let (seen, length) = (projection.project(here), surface.point(here).0.distance(surface.point(next).0));
    // Where the outline runs towards the eye it doubles back, and would show as a burr.
    let sideways = seen.pixel.distance(projection.project(next).pixel) / (length * seen.scale);
    (sideways.is_finite() && seen.depth > 4.0 * Projection::NEAR)
        .then_some((seen, (2.0 * sideways).min(1.0).powi(4)))
}

//! The edges of the skin: the light along the torus's outline, and the flat view's border.

use super::skin::Facets;
use super::{Pen, atlas, depth};
use crate::{Ink, Profile, Projection, View};
use glam::Vec2;
use nullwell_grid::Vector;

impl Pen<'_> {
    /// Draws a haze outside the torus's outline, and a thin line on the outline to anti-alias it.
    pub(super) fn rim(&mut self, facets: &Facets, ink: Ink) {
        for triangle in &facets.triangles {
            let [a, b, c] = triangle.map(|corner| &facets.corners[corner as usize]);
            // The outline runs where the skin turns from facing the camera to facing away.
            let mut crossings =
                [(a, b), (b, c), (c, a)].into_iter().filter_map(|((from, here), (to, there))| {
                    let share = here.facing / (here.facing - there.facing);
                    ((here.facing > 0.0) != (there.facing > 0.0))
                        .then(|| *from + (*to - *from) * f64::from(share))
                });
            if let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
                self.outline([from, to], ink);
            }
        }
    }

    fn outline(&mut self, ends: [Vector; 2], ink: Ink) {
        let projection = self.projection;
        let tube = self.projection.surface.tube;
        let ends = ends.map(|at| {
            let projected = projection.project(at);
            let above = projection.project_beside(at, Vector::ZERO, 0.02 * tube);
            // Where the skin barely curves away from the eye, the outline doubles back. Fade it, or it would show as a
            // spike.
            let strength =
                0.4 * (4.0 * projection.surface.bend(at, projection.eye()) * tube).clamp(0.0, 1.0).powi(2);
            (
                projected,
                (above.pixel - projected.pixel).normalize_or_zero(),
                (ink.light() * strength).extend(0.0),
            )
        });
        if ends.iter().any(|(projected, ..)| projected.depth < 4.0 * Projection::NEAR) {
            return;
        }
        let widest = 0.08 * projection.viewport.size().y;
        let fine = 2.0 * projection.viewport.scale;

        for (projected, outward, color) in ends {
            let width = (0.5 * tube * projected.scale).min(widest);
            // The haze starts just inside the outline, behind the skin, so that no crack opens between the two.
            for (reach, across) in [(-2.0 * fine, 0.0), (0.0, 0.0), (width, 1.0)] {
                let uv = Profile::Glow.uv(Vec2::Y * across);
                self.batch.push_vertex(
                    projected.pixel + outward * reach,
                    depth(projected.depth + 0.1 * tube),
                    uv,
                    color,
                );
            }
        }
        self.batch.quad_grid(2, 3);
        for (projected, outward, color) in ends {
            for across in [-1.0, 1.0] {
                let pixel = projected.pixel + outward * fine * across;
                let uv = Profile::Dot.uv(Vec2::Y * across);
                self.batch.push_vertex(pixel, depth(projected.depth - 0.15 * tube), uv, color);
            }
        }
        self.batch.quad_grid(2, 2);
    }

    /// Covers what hangs over the flat view's edges.
    pub(super) fn matte(&mut self, ink: Ink) {
        let projection = self.projection;
        let half = self.projection.surface.torus.size() / 2.0;
        if projection.view == View::Torus {
            return;
        }
        let size = projection.viewport.size();
        let [from, to] = [-half, half].map(|step| {
            projection.project_beside(projection.centre, step, 0.0).pixel.clamp(Vec2::ZERO, size)
        });
        for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO] {
            for pixel in [corner * size, from + corner * (to - from)] {
                self.batch.push_vertex(pixel, 0.0, atlas::solid(), ink.light().extend(1.0));
            }
        }
        self.batch.quad_grid(5, 2);
    }
}

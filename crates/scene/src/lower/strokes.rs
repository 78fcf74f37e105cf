//! Lines, as ribbons that face the camera.

use super::{Kind, Pen, depth, horizon_fade};
use crate::{Beam, Line, Profile, Projected, Projection, Tip, View};
use glam::{Vec2, Vec3, Vec4};
use nullwell_grid::Vector;

/// A point on a ribbon's centre line.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub pixel: Vec2,
    pub depth: f32,
    /// The full width at half brightness, in pixels.
    pub width: f32,
    pub color: Vec4,
}

/// A thinner ribbon would break up, so it is drawn this wide and dimmer.
const MIN_WIDTH: f32 = 1.5;
/// A line up to this wide, in points, is drawn without a haze.
const FINE_WIDTH: f32 = 2.0;

impl Pen<'_> {
    /// Joins knots. With a `Glow` profile the ribbon is a haze, and with a `Dot` a line.
    pub(super) fn ribbon(&mut self, knots: &[Knot], profile: Profile) {
        let Some(last) = knots.len().checked_sub(1).filter(|last| *last > 0) else { return };
        // Each piece may cover all of the picture, but no more.
        let screen = self.projection.viewport.size();
        let pixels = knots.windows(2).map(|piece| {
            let width = piece[0].width;
            let length = piece[0].pixel.distance(piece[1].pixel).min(screen.length());
            (2.0 * width * (length + width)).min(screen.element_product())
        });
        if !self.charge_overdraw(Kind::Ribbon, pixels.sum()) {
            return;
        }
        let closed = knots[0].pixel.distance_squared(knots[last].pixel) < 0.01;
        for (index, knot) in knots.iter().enumerate() {
            let before = index.checked_sub(1).unwrap_or(if closed { last - 1 } else { 0 });
            let after = if index < last {
                index + 1
            } else if closed {
                1
            } else {
                last
            };
            let width = knot.width.max(MIN_WIDTH);
            let side = (knots[after].pixel - knots[before].pixel).normalize_or_zero().perp() * width;
            for sign in [-1.0, 1.0] {
                let uv = profile.uv(Vec2::Y * sign);
                self.batch.push_vertex(
                    knot.pixel + side * sign,
                    knot.depth,
                    uv,
                    knot.color * (knot.width / width),
                );
            }
        }
        self.batch.quad_grid(knots.len() as u32, 2);
    }

    /// Draws a line. A wide one is a thin bright core in a haze, like a neon tube.
    pub(super) fn stroke(&mut self, knots: &mut [Knot]) {
        let fine = FINE_WIDTH * self.projection.viewport.scale;
        if knots.iter().any(|knot| knot.width > fine) {
            let haze = |knot: &Knot| {
                // The haze is more saturated than the core, and fainter the wider it is.
                let light = knot.color.truncate();
                let share = (fine / knot.width).min(1.0);
                let pure = light * (light / light.max_element().max(1e-9)).powf(2.0);
                let color = (pure * (0.7 * (1.0 - share) * share.powf(0.7))).extend(0.0);
                Knot { width: 1.6 * knot.width, color, ..*knot }
            };
            self.ribbon(&knots.iter().map(haze).collect::<Vec<_>>(), Profile::Glow);
            knots.iter_mut().for_each(|knot| knot.width = knot.width.min(fine + 0.05 * (knot.width - fine)));
        }
        self.ribbon(knots, Profile::Dot);
    }

    pub(super) fn line(&mut self, line: &Line, places: Vec<(f32, Vector)>) {
        let projection = self.projection;
        let light = line.ink.light();
        let viewport = projection.viewport;
        let mut run: Vec<Knot> = Vec::new();
        let mut last: Option<(Vector, Projected, Knot)> = None;
        for (along, at) in places {
            let projected = projection.project(at);
            let width = projection.pixels(line.width, &projected);
            let strength = horizon_fade(&projected) * if line.fades { along * along } else { 1.0 };
            let knot = Knot {
                pixel: projected.pixel,
                depth: self.depth_over(&projected, width),
                width,
                color: (light * strength).extend(0.0),
            };
            if let Some((from, previous, start)) = last.replace((at, projected, knot)) {
                // In the flat view a piece that leaves by one edge comes in by the other.
                let onward = match projection.view {
                    View::Flat => projection.project_beside(from, at - from, 0.0).pixel,
                    View::Torus => projected.pixel,
                };
                let length = previous.pixel.distance(onward);
                let wrap_offset = projected.pixel - onward;
                let shows = previous.depth.min(projected.depth) > Projection::NEAR
                    && previous.facing.max(projected.facing) > -0.05;
                if shows && viewport.contains(onward, length + width) {
                    run.extend(
                        run.is_empty().then_some(start).into_iter().chain([Knot { pixel: onward, ..knot }]),
                    );
                } else {
                    self.stroke(&mut run);
                    run.clear();
                }
                if wrap_offset.length() > 0.5 * projection.points_per_cell() + 1.0 {
                    self.stroke(&mut run);
                    run = vec![Knot { pixel: start.pixel + wrap_offset, ..start }, knot];
                }
            }
        }
        self.stroke(&mut run);
    }

    pub(super) fn beam(&mut self, beam: &Beam) {
        let projection = self.projection;
        let light = beam.ink.light();
        let foot = projection.project(beam.at);
        let knot = |projected: Projected, depth: f32, strength: f32, spread: f32| {
            let width = projection.pixels(beam.width, &projected) * spread;
            (projected.depth > Projection::NEAR).then_some(Knot {
                pixel: projected.pixel,
                depth,
                width,
                color: (light * strength).extend(0.0),
            })
        };
        let knots: Option<Vec<Knot>> = match beam.tip {
            Tip::Centre if projection.view == View::Flat => None,
            Tip::Centre => {
                let ends = [foot, projection.project_point(Vec3::ZERO, Vec3::Y)];
                ends.into_iter().map(|projected| knot(projected, 0.0, 1.0, 1.0)).collect()
            }
            Tip::Height(height) => (0..=6u8)
                .map(|sixth| {
                    let along = f32::from(sixth) / 6.0;
                    let projected = projection.project_beside(beam.at, Vector::ZERO, height * along);
                    // A beam that points into the torus shows dimly through the skin at its foot.
                    let (distance, strength) = match height < 0.0 && projection.view == View::Torus {
                        true => (foot.depth + height, 0.15 * horizon_fade(&foot)),
                        false => (projected.depth - 0.05 * projection.surface.tube, 1.0),
                    };
                    knot(projected, depth(distance), strength * (1.0 - along).powi(3), 0.8 + along)
                })
                .collect(),
        };
        self.ribbon(&knots.unwrap_or_default(), Profile::Dot);
    }
}

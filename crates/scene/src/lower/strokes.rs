//! Lines, as ribbons that face the camera.

use super::{Kind, Pen, depth, horizon_fade};
use crate::{Beam, Line, Profile, Projected, Projection, Tip, View};
use glam::{Vec2, Vec3, Vec4};
use nullwell_grid::Vector;

/// A point of a ribbon's middle.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub pixel: Vec2,
    pub depth: f32,
    /// In pixels, between the two sides at which it is half as bright.
    pub width: f32,
    pub color: Vec4,
}

/// A thinner ribbon would break up, so it is drawn this wide and dimmer.
const LEAST_WIDTH: f32 = 1.5;
/// The points of width up to which a line is drawn plainly.
const FINE_WIDTH: f32 = 2.0;

impl Pen<'_> {
    /// Joins knots. With a `Glow` profile the ribbon is a haze, and with a `Dot` a line.
    pub(super) fn ribbon(&mut self, knots: &[Knot], profile: Profile) {
        let Some(last) = knots.len().checked_sub(1).filter(|last| *last > 0) else { return };
        // Each piece may cover all of the picture, but no more.
        let screen = self.projection.viewport.size();
        let pixels = knots.windows(2).map(|piece| {
            let (width, length) =
                (piece[0].width, piece[0].pixel.distance(piece[1].pixel).min(screen.length()));
            (2.0 * width * (length + width)).min(screen.element_product())
        });
        if !self.has_ink_for(Kind::Ribbon, pixels.sum()) {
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
            let width = knot.width.max(LEAST_WIDTH);
            let side = (knots[after].pixel - knots[before].pixel).normalize_or_zero().perp() * width;
            for sign in [-1.0, 1.0] {
                let uv = profile.uv(Vec2::Y * sign);
                self.batch.corner(
                    knot.pixel + side * sign,
                    knot.depth,
                    uv,
                    knot.color * (knot.width / width),
                );
            }
        }
        self.batch.sheet(knots.len() as u32, 2);
    }

    /// A line that, where it is wide, is a fine bright thread in a haze, as a tube of light is.
    pub(super) fn stroke(&mut self, knots: &mut [Knot]) {
        let fine = FINE_WIDTH * self.projection.viewport.scale;
        if knots.iter().any(|knot| knot.width > fine) {
            let haze = |knot: &Knot| {
                // The haze is the purer in colour, and the wider the fainter.
                let (light, share) = (knot.color.truncate(), (fine / knot.width).min(1.0));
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
        let (projection, light) = (self.projection, line.ink.light());
        let viewport = projection.viewport;
        let (mut run, mut last): (Vec<Knot>, Option<(Vector, Projected, Knot)>) = (Vec::new(), None);
        for (along, at) in places {
            let seen = projection.project(at);
            let width = projection.pixels(line.width, &seen);
            let strength = horizon_fade(&seen) * if line.fades { along * along } else { 1.0 };
            let knot = Knot {
                pixel: seen.pixel,
                depth: self.depth_over(&seen, width),
                width,
                color: (light * strength).extend(0.0),
            };
            if let Some((from, was, start)) = last.replace((at, seen, knot)) {
                // In the flat view a piece that leaves by one edge comes in by the other.
                let onward = match projection.view {
                    View::Flat => projection.project_beside(from, at - from, 0.0).pixel,
                    View::Torus => seen.pixel,
                };
                let (length, leap) = (was.pixel.distance(onward), seen.pixel - onward);
                let shows =
                    was.depth.min(seen.depth) > Projection::NEAR && was.facing.max(seen.facing) > -0.05;
                if shows && viewport.holds(onward, length + width) {
                    run.extend(
                        run.is_empty().then_some(start).into_iter().chain([Knot { pixel: onward, ..knot }]),
                    );
                } else {
                    self.stroke(&mut run);
                    run.clear();
                }
                if leap.length() > 0.5 * projection.points_per_cell() + 1.0 {
                    self.stroke(&mut run);
                    run = vec![Knot { pixel: start.pixel + leap, ..start }, knot];
                }
            }
        }
        self.stroke(&mut run);
    }

    pub(super) fn beam(&mut self, beam: &Beam) {
        let (projection, light) = (self.projection, beam.ink.light());
        let foot = projection.project(beam.at);
        let knot = |seen: Projected, depth: f32, strength: f32, spread: f32| {
            let width = projection.pixels(beam.width, &seen) * spread;
            (seen.depth > Projection::NEAR).then_some(Knot {
                pixel: seen.pixel,
                depth,
                width,
                color: (light * strength).extend(0.0),
            })
        };
        let knots: Option<Vec<Knot>> = match beam.tip {
            Tip::Centre if projection.view == View::Flat => None,
            Tip::Centre => {
                let ends = [foot, projection.project_point(Vec3::ZERO, Vec3::Y)];
                ends.into_iter().map(|seen| knot(seen, 0.0, 1.0, 1.0)).collect()
            }
            Tip::Height(height) => (0..=6u8)
                .map(|sixth| {
                    let along = f32::from(sixth) / 6.0;
                    let seen = projection.project_beside(beam.at, Vector::ZERO, height * along);
                    // What points into the torus shows through the skin at its foot, dimly.
                    let (distance, strength) = match height < 0.0 && projection.view == View::Torus {
                        true => (foot.depth + height, 0.15 * horizon_fade(&foot)),
                        false => (seen.depth - 0.05 * projection.surface.tube, 1.0),
                    };
                    knot(seen, depth(distance), strength * (1.0 - along).powi(3), 0.8 + along)
                })
                .collect(),
        };
        self.ribbon(&knots.unwrap_or_default(), Profile::Dot);
    }
}

//! Rings, cores and disks.

use super::strokes::Knot;
use super::{Kind, Pen, atlas};
use crate::{Core, Disk, GAMMA, Ink, Orientation, Profile, Projected, Ring, Size};
use glam::{Vec2, Vec4};
use nullwell_grid::Vector;
use std::f32::consts::TAU;

/// How a circle about a place appears.
struct Circle {
    at: Vector,
    projected: Projected,
    orientation: Orientation,
    /// Its radius in pixels, if it faced the camera.
    radius: f32,
    /// Its radius in cells, along rows and along columns.
    cells: Vec2,
    /// How much of it shows, as it fades over the horizon.
    fade: f32,
    /// Whether it is small and one of very many, and so is drawn roughly.
    rough: bool,
}

impl Circle {
    fn pixels(&self) -> f32 {
        TAU / 2.0 * self.radius * self.radius
    }

    /// The directions of its corners: enough to look round, with the first repeated at the end.
    fn directions(&self) -> impl Iterator<Item = Vec2> + use<> {
        let sides = if self.rough { 6 } else { (5.0 * self.radius.sqrt()).clamp(6.0, 128.0) as u32 };
        (0..=sides).map(move |side| Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32))
    }
}

impl Pen<'_> {
    fn circle(&self, at: Vector, radius: Size, orientation: Orientation) -> Option<Circle> {
        let projected = self.projection.project(at);
        let radius = self.projection.pixels(radius, &projected);
        let half_field = self.projection.surface.torus.size() / 2.0;
        let cells = (radius / projected.scale / self.projection.cell_size(at.row))
            .min(Vec2::new(half_field.row as f32, half_field.col as f32));
        let fade =
            if orientation == Orientation::Screen { 1.0 } else { (1.0 + 12.0 * projected.facing).min(1.0) };
        let shows = fade > 0.0 && radius > 0.0 && self.reaches_view(&projected, 1.5 * radius + 2.0);
        let rough = self.crowded
            && orientation != Orientation::Screen
            && radius < 12.0 * self.projection.viewport.scale;
        shows.then_some(Circle { at, projected, orientation, radius, cells, fade, rough })
    }

    /// The pixel and depth of a point of the circle, given as a point of the unit disc.
    fn point_on(&self, circle: &Circle, point: Vec2) -> (Vec2, f32) {
        let upright = circle.projected.pixel + point * circle.radius;
        match circle.orientation {
            Orientation::Screen => (upright, 0.0),
            Orientation::Upright => (upright, self.depth_over(&circle.projected, 4.0 * circle.radius)),
            Orientation::Skin => {
                let step = Vector::new((point.y * circle.cells.x).into(), (point.x * circle.cells.y).into());
                let projected = self.projection.project_beside(circle.at, step, 0.0);
                (projected.pixel, self.depth_over(&projected, 0.2 * circle.radius))
            }
        }
    }

    pub(super) fn ring(&mut self, ring: &Ring) {
        let Some(circle) = self.circle(ring.at, ring.radius, ring.orientation) else { return };
        let width = self.projection.pixels(ring.width, &circle.projected);
        let color = ring.ink.light().extend(ring.ink.opacity.clamp(0.0, 1.0).powf(GAMMA)) * circle.fade;
        let knot = |(pixel, depth)| Knot { pixel, depth, width, color };
        let mut knots: Vec<_> =
            circle.directions().map(|direction| knot(self.point_on(&circle, direction))).collect();
        self.stroke(&mut knots);
    }

    pub(super) fn core(&mut self, core: &Core) {
        let Some(circle) = self.circle(core.at, Size::Units(core.radius), core.orientation) else { return };
        if !self.charge_overdraw(Kind::Core, circle.pixels()) {
            return;
        }
        let color = Ink::new(core.color, 1.0).light().extend(1.0) * circle.fade;
        if circle.rough {
            let (middle, depth) = self.point_on(&circle, Vec2::ZERO);
            return self.square(middle, Vec2::splat(1.3 * circle.radius), depth, Profile::Ball, color);
        }
        // The last pixel fades out, with a bias, since a little linear light looks bright.
        let (inner, outer) = ((1.0 - 0.2 / circle.radius).max(0.0), 1.0 + 1.2 / circle.radius);
        let mut rows = 0;
        for direction in circle.directions() {
            for (reach, color) in [(0.0, color), (inner, color), (outer, Vec4::ZERO)] {
                let (pixel, depth) = self.point_on(&circle, direction * reach);
                self.batch.push_vertex(pixel, depth, atlas::solid(), color);
            }
            rows += 1;
        }
        self.batch.quad_grid(rows, 3);
    }

    pub(super) fn disk(&mut self, disk: &Disk) {
        let Some(circle) =
            self.circle(disk.at, Size::Units(disk.radius), Orientation::Skin).filter(|circle| !circle.rough)
        else {
            return;
        };
        if !self.charge_overdraw(Kind::Disk, circle.pixels()) {
            return;
        }
        let spiral = disk.spiral;
        let inner = disk.inner.light();
        let outer = disk.outer.light();
        let sides = ((0.6 * circle.radius + 12.0) as u32).min(spiral.detail.max(3));
        let layers = sides / 4 + 2;
        for layer in 0..=layers {
            // The first layer is the clear middle; the rest are closer together inwards, where the arms wind fastest.
            let out = (layer.saturating_sub(1) as f32 / (layers - 1) as f32).powf(1.4);
            let radius = if layer == 0 { spiral.clear } else { spiral.edge + (1.0 - spiral.edge) * out };
            let light = outer.lerp(inner, (1.0 - out).powi(6)) * circle.fade;
            let envelope = spiral.envelope(radius);
            let log_radius = radius.max(1e-6).ln();
            for angle in (0..=sides).map(|side| TAU * side as f32 / sides as f32) {
                let opacity = envelope * spiral.arm(log_radius, angle - disk.turn);
                let direction = Vec2::from_angle(if disk.mirrored { -angle } else { angle });
                let (pixel, depth) = self.point_on(&circle, direction * radius);
                let color = (light * opacity.powf(GAMMA))
                    .extend(disk.cover * (1.5 * envelope).min(1.0) * circle.fade);
                self.batch.push_vertex(pixel, depth, atlas::solid(), color);
            }
        }
        self.batch.quad_grid(layers + 1, sides + 1);
    }
}

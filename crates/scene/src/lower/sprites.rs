//! Lights that face the camera.

use super::{Kind, Pen, horizon_fade};
use crate::{Flash, Point, Profile, Projected, Sprite};
use glam::{Vec2, Vec4};
use nullwell_grid::Vector;

/// A smaller light would twinkle as it crossed pixels, so it is drawn this large and dimmer.
const MIN_RADIUS: f32 = 1.5;

/// A dimmer point is left out. Only a crowd of them could show, and crowds are drawn as a glow.
const MIN_LIGHT: f32 = 0.004;

impl Pen<'_> {
    pub(super) fn point(&mut self, point: &Point) {
        /// The triangle round the part of a dot that shows.
        const CORNERS: [Vec2; 3] = [Vec2::new(1.7, 0.0), Vec2::new(-0.85, 1.472), Vec2::new(-0.85, -1.472)];
        let projected = self.projection.project(point.at);
        let wanted = point.radius * self.projection.viewport.scale;
        let radius = wanted.max(MIN_RADIUS);
        let fade = horizon_fade(&projected);
        if point.light.max_element() * fade * (wanted / radius).powi(2) < MIN_LIGHT
            || !self.reaches_view(&projected, 8.0 * radius)
        {
            return;
        }
        let mut along = Vec2::X * radius;
        if point.streak != Vec2::ZERO {
            let step = Vector::new(point.streak.x.into(), point.streak.y.into());
            let streak = self.projection.project_beside(point.at, step, 0.0).pixel - projected.pixel;
            along = streak.normalize_or(Vec2::X) * (radius + streak.length());
        }
        let length = along.length();
        let across = along.perp() * (radius / length);
        let depth = self.depth_over(&projected, length);
        let color = (point.light * (fade * wanted * wanted / (radius * radius))).extend(0.0);
        let corners = CORNERS.map(|corner| {
            let pixel = projected.pixel + along * corner.x + across * corner.y;
            self.batch.push_vertex(pixel, depth, Profile::Dot.uv(corner), color)
        });
        self.batch.triangles.push(corners);
    }

    pub(super) fn sprite(&mut self, sprite: &Sprite) {
        let projection = self.projection;
        let cell = projection.points_per_cell() * projection.viewport.scale;
        let reach = projection.pixels(sprite.radius, &projection.project(sprite.at)) / cell;
        for step in self.copies(sprite.at, reach.into()) {
            self.sprite_at(sprite, projection.project_beside(sprite.at, step, 0.0));
        }
    }

    fn sprite_at(&mut self, sprite: &Sprite, projected: Projected) {
        let wanted = self.projection.pixels(sprite.radius, &projected);
        let radius = wanted.max(MIN_RADIUS);
        let fade = (1.0 + 5.0 * projected.facing).min(1.0);
        if fade > 0.0
            && self.reaches_view(&projected, radius)
            && self.charge_overdraw(Kind::Sprite, 4.0 * radius * radius)
        {
            let light = sprite.ink.light() * (fade * (wanted / radius).powi(2));
            self.square(
                projected.pixel,
                Vec2::splat(radius),
                self.depth_over(&projected, 2.0 * radius),
                sprite.profile,
                light.extend(0.0),
            );
        }
    }

    pub(super) fn flash(&mut self, flash: &Flash) {
        let radii = flash.radii * self.projection.viewport.size().y;
        self.square(self.projection.middle, radii, 0.0, flash.profile, flash.ink.light().extend(0.0));
    }

    pub(super) fn square(&mut self, middle: Vec2, radii: Vec2, depth: f32, profile: Profile, color: Vec4) {
        for corner in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(Vec2::from) {
            self.batch.push_vertex(middle + corner * radii, depth, profile.uv(corner), color);
        }
        self.batch.quad_grid(2, 2);
    }
}

//! Lights that face the camera.

use super::{Kind, Pen, horizon_fade};
use crate::{Flash, Point, Profile, Projected, Sprite};
use glam::{Vec2, Vec4};
use nullwell_grid::Vector;

/// A smaller light would twinkle as it crossed pixels, so it is drawn this large and dimmer.
const LEAST_RADIUS: f32 = 1.5;

/// A point with less light than this is left out: only a crowd of them could show, and a crowd glows.
const FAINTEST: f32 = 0.004;

impl Pen<'_> {
    pub(super) fn point(&mut self, point: &Point) {
        /// The triangle round the part of a dot that shows.
        const CORNERS: [Vec2; 3] = [Vec2::new(1.7, 0.0), Vec2::new(-0.85, 1.472), Vec2::new(-0.85, -1.472)];
        let seen = self.projection.project(point.at);
        let wanted = point.radius * self.projection.viewport.scale;
        let (radius, fade) = (wanted.max(LEAST_RADIUS), horizon_fade(&seen));
        if point.light.max_element() * fade * (wanted / radius).powi(2) < FAINTEST
            || !self.reaches_view(&seen, 8.0 * radius)
        {
            return;
        }
        let mut along = Vec2::X * radius;
        if point.streak != Vec2::ZERO {
            let step = Vector::new(point.streak.x.into(), point.streak.y.into());
            let streak = self.projection.project_beside(point.at, step, 0.0).pixel - seen.pixel;
            along = streak.normalize_or(Vec2::X) * (radius + streak.length());
        }
        let length = along.length();
        let (across, depth) = (along.perp() * (radius / length), self.depth_over(&seen, length));
        let color = (point.light * (fade * wanted * wanted / (radius * radius))).extend(0.0);
        let corners = CORNERS.map(|corner| {
            let pixel = seen.pixel + along * corner.x + across * corner.y;
            self.batch.corner(pixel, depth, Profile::Dot.uv(corner), color)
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

    fn sprite_at(&mut self, sprite: &Sprite, seen: Projected) {
        let wanted = self.projection.pixels(sprite.radius, &seen);
        let (radius, fade) = (wanted.max(LEAST_RADIUS), (1.0 + 5.0 * seen.facing).min(1.0));
        if fade > 0.0
            && self.reaches_view(&seen, radius)
            && self.has_ink_for(Kind::Sprite, 4.0 * radius * radius)
        {
            let light = sprite.ink.light() * (fade * (wanted / radius).powi(2));
            self.square(
                seen.pixel,
                Vec2::splat(radius),
                self.depth_over(&seen, 2.0 * radius),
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
            self.batch.corner(middle + corner * radii, depth, profile.uv(corner), color);
        }
        self.batch.sheet(2, 2);
    }
}

use crate::Projection;
use glam::{Vec2, Vec3};
use nullwell_core::{Error, Result};
use nullwell_grid::Vector;
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;

/// How the field is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    /// On the torus: `3d`.
    #[default]
    Torus,
    /// Laid flat: `2d`.
    Flat,
}

impl std::str::FromStr for View {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        match word.to_ascii_lowercase().as_str() {
            "3d" => Ok(Self::Torus),
            "2d" => Ok(Self::Flat),
            _ => Err(Error(format!("the view must be 3d or 2d, not `{word}`"))),
        }
    }
}

/// From where a universe is seen. The default shows all of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    /// The torus or the flat field.
    pub view: View,
    /// How many times larger than in the whole view things appear.
    pub zoom: f32,
    /// The horizontal angle of the view, in radians.
    pub yaw: f32,
    /// The elevation, in radians: above the ring's plane or, when following, above the skin.
    pub pitch: f32,
    /// The place to keep in the middle, as the torus turns and grows.
    pub follow: Option<Vector>,
    /// The point to orbit when zoomed in. While it is set, the camera turns with the torus.
    pub pivot: Option<[f32; 3]>,
    /// How far the flat view is panned, as shares of the field's rows and columns.
    pub shift: [f32; 2],
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            view: View::Torus,
            zoom: 1.0,
            yaw: 0.0,
            pitch: 0.72,
            follow: None,
            pivot: None,
            shift: [0.0; 2],
        }
    }
}

impl Camera {
    /// The allowed range of `zoom`.
    pub const ZOOMS: std::ops::RangeInclusive<f32> = 0.25..=1000.0;
    /// The zoom from which nothing stands between the camera and a place that it follows.
    pub const CLOSE_UP: f32 = 4.0;
    const CLOSE_UP_PITCH: f32 = 0.9;
    const MAX_PITCH: f32 = 1.55;

    /// Keeps a place in the middle; call it every frame for one that moves. The first call also zooms in.
    pub fn follow(&mut self, place: Vector) {
        if self.follow.replace(place).is_none() {
            (self.zoom, self.yaw, self.pitch) = (self.zoom.max(Self::CLOSE_UP), 0.0, Self::CLOSE_UP_PITCH);
        }
    }

    /// Stops following, and stays where it is.
    pub fn release(&mut self, projection: &Projection) {
        let Some(place) = self.follow.take() else { return };
        let size = projection.surface.torus.size();
        self.shift = [place.row / size.row - 0.5, place.col / size.col - 0.5].map(|share| share as f32);
        self.pivot = Some(projection.surface.point(place).0.into());
        (self.yaw, self.pitch) =
            (projection.back.x.atan2(projection.back.z), projection.back.y.clamp(-1.0, 1.0).asin());
    }

    /// Shows the whole universe again, in the same view.
    pub fn reset(&mut self) {
        *self = Self { view: self.view, ..Self::default() };
    }

    /// Handles a drag by this many pixels: orbits the torus, or pans the flat view.
    pub fn drag(&mut self, projection: &Projection, pixels: Vec2) {
        if self.view == View::Flat {
            return self.pan(projection, pixels);
        }
        let turn = pixels * (PI / projection.viewport.size().y);
        let min_pitch = if self.follow.is_some() { 0.1 } else { -Self::MAX_PITCH };
        self.yaw -= turn.x;
        self.pitch = (self.pitch + turn.y).clamp(min_pitch, Self::MAX_PITCH);
    }

    /// Slides the picture by this many pixels. This ends following.
    pub fn pan(&mut self, projection: &Projection, pixels: Vec2) {
        self.release(projection);
        let units = pixels / projection.pixels_per_unit();
        if self.view == View::Flat {
            self.slide_flat(projection, -units);
        } else {
            self.orbit_about(
                projection,
                Some(projection.through(self).pivot - projection.right * units.x + projection.up * units.y),
            );
        }
    }

    /// Zooms by a factor, keeping the point under the pixel fixed. Zooming out recentres the universe.
    pub fn zoom_at(&mut self, projection: &Projection, pixel: Vec2, factor: f32) {
        let before = self.zoom;
        let projection = &projection.through(self);
        self.zoom = (before * factor).clamp(*Self::ZOOMS.start(), *Self::ZOOMS.end());
        let approach = 1.0 - before / self.zoom;
        if self.follow.is_some() {
            return;
        }
        let pivot = self.pivot.map_or(Vec3::ZERO, Vec3::from);
        if self.zoom <= 1.0 {
            self.orbit_about(projection, None);
            self.shift = [0.0; 2];
        } else if self.view == View::Flat {
            self.slide_flat(
                projection,
                (pixel - projection.middle) / projection.pixels_per_unit() * approach,
            );
        } else if approach > 0.0 {
            let anchor = projection.point_under(pixel);
            self.orbit_about(projection, Some(pivot.lerp(anchor, approach)));
            let nearer = projection.through(self);
            let slipped = nearer.project_point(anchor, Vec3::Y);
            self.pan(&nearer, (pixel - slipped.pixel) * nearer.pixels_per_unit() / slipped.scale);
        } else {
            self.orbit_about(projection, Some(pivot * (1.0 - 1.0 / self.zoom) / (1.0 - 1.0 / before)));
        }
    }

    /// The zoom, yaw and pitch, made finite and clamped to their ranges.
    pub(crate) fn pose(&self) -> (f32, f32, f32) {
        let finite = |value: f32| if value.is_finite() { value } else { 1.0 };
        let zoom = finite(self.zoom).clamp(*Self::ZOOMS.start(), *Self::ZOOMS.end());
        (zoom, finite(self.yaw), finite(self.pitch).clamp(-Self::MAX_PITCH, Self::MAX_PITCH))
    }

    fn slide_flat(&mut self, projection: &Projection, units: Vec2) {
        let cells = units / projection.surface.cell_width();
        let torus = projection.surface.torus;
        self.shift[0] += cells.y / torus.rows as f32;
        self.shift[1] += cells.x / torus.cols as f32;
    }

    /// Sets the pivot. With one the camera turns with the torus, so the yaw is adjusted to avoid a jump.
    fn orbit_about(&mut self, projection: &Projection, pivot: Option<Vec3>) {
        self.yaw += projection.surface.turn * (f32::from(self.pivot.is_some()) - f32::from(pivot.is_some()));
        self.pivot = pivot.map(|pivot| pivot.clamp_length_max(projection.surface.span()).into());
    }
}

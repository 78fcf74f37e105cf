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
    /// The bearing from which it looks, in radians.
    pub yaw: f32,
    /// How high it stands, in radians: above the ring's plane or, when following, above the skin.
    pub pitch: f32,
    /// The place that it keeps in the middle, through the torus's turning and growth.
    pub follow: Option<Vector>,
    /// The point that it orbits when zoomed in. It then turns with the torus.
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
    /// The zooms that it can have.
    pub const ZOOMS: std::ops::RangeInclusive<f32> = 0.25..=1000.0;
    /// The zoom from which nothing stands between the camera and a place that it follows.
    pub const CLOSE_UP: f32 = 4.0;
    const CLOSE_UP_PITCH: f32 = 0.9;
    const STEEPEST: f32 = 1.55;

    /// Keeps a place in the middle; call it every frame for one that moves. The first call moves in.
    pub fn follow(&mut self, place: Vector) {
        if self.follow.replace(place).is_none() {
            (self.zoom, self.yaw, self.pitch) = (self.zoom.max(Self::CLOSE_UP), 0.0, Self::CLOSE_UP_PITCH);
        }
    }

    /// Stops following, and stays where it is.
    pub fn release(&mut self, seen: &Projection) {
        let Some(place) = self.follow.take() else { return };
        let size = seen.surface.torus.size();
        self.shift = [place.row / size.row - 0.5, place.col / size.col - 0.5].map(|share| share as f32);
        self.pivot = Some(seen.surface.point(place).0.into());
        (self.yaw, self.pitch) = (seen.back.x.atan2(seen.back.z), seen.back.y.clamp(-1.0, 1.0).asin());
    }

    /// Goes back to the whole of the same view.
    pub fn reset(&mut self) {
        *self = Self { view: self.view, ..Self::default() };
    }

    /// Answers a drag by so many pixels: orbits the torus, or pans the flat view.
    pub fn drag(&mut self, seen: &Projection, pixels: Vec2) {
        if self.view == View::Flat {
            return self.pan(seen, pixels);
        }
        let turn = pixels * (PI / seen.viewport.size().y);
        let lowest = if self.follow.is_some() { 0.1 } else { -Self::STEEPEST };
        self.yaw -= turn.x;
        self.pitch = (self.pitch + turn.y).clamp(lowest, Self::STEEPEST);
    }

    /// Slides the picture by so many pixels. This ends following.
    pub fn pan(&mut self, seen: &Projection, pixels: Vec2) {
        self.release(seen);
        let units = pixels / seen.pixels_per_unit();
        if self.view == View::Flat {
            self.slide_flat(seen, -units);
        } else {
            self.orbit_about(seen, Some(seen.through(self).pivot - seen.right * units.x + seen.up * units.y));
        }
    }

    /// Zooms by a factor, and keeps what is under the pixel there. Zooming out centres the whole again.
    pub fn zoom_at(&mut self, seen: &Projection, pixel: Vec2, factor: f32) {
        let (before, seen) = (self.zoom, &seen.through(self));
        self.zoom = (before * factor).clamp(*Self::ZOOMS.start(), *Self::ZOOMS.end());
        let approach = 1.0 - before / self.zoom;
        if self.follow.is_some() {
            return;
        }
        let pivot = self.pivot.map_or(Vec3::ZERO, Vec3::from);
        if self.zoom <= 1.0 {
            self.orbit_about(seen, None);
            self.shift = [0.0; 2];
        } else if self.view == View::Flat {
            self.slide_flat(seen, (pixel - seen.middle) / seen.pixels_per_unit() * approach);
        } else if approach > 0.0 {
            let held = seen.point_under(pixel);
            self.orbit_about(seen, Some(pivot.lerp(held, approach)));
            let nearer = seen.through(self);
            let slipped = nearer.project_point(held, Vec3::Y);
            self.pan(&nearer, (pixel - slipped.pixel) * nearer.pixels_per_unit() / slipped.scale);
        } else {
            self.orbit_about(seen, Some(pivot * (1.0 - 1.0 / self.zoom) / (1.0 - 1.0 / before)));
        }
    }

    /// The zoom, bearing and height, each made safe to compute with.
    pub(crate) fn pose(&self) -> (f32, f32, f32) {
        let finite = |value: f32| if value.is_finite() { value } else { 1.0 };
        let zoom = finite(self.zoom).clamp(*Self::ZOOMS.start(), *Self::ZOOMS.end());
        (zoom, finite(self.yaw), finite(self.pitch).clamp(-Self::STEEPEST, Self::STEEPEST))
    }

    fn slide_flat(&mut self, seen: &Projection, units: Vec2) {
        let (cells, torus) = (units / seen.surface.cell_width(), seen.surface.torus);
        self.shift[0] += cells.y / torus.rows as f32;
        self.shift[1] += cells.x / torus.cols as f32;
    }

    /// Gets on or off the turning torus without a jolt.
    fn orbit_about(&mut self, seen: &Projection, pivot: Option<Vec3>) {
        self.yaw += seen.surface.turn * (f32::from(self.pivot.is_some()) - f32::from(pivot.is_some()));
        self.pivot = pivot.map(|pivot| pivot.clamp_length_max(seen.surface.span()).into());
    }
}

use crate::{Camera, Size, Surface, View};
use glam::{Mat3, Vec2, Vec3};
use nullwell_grid::{Mesh, Shape, Spot, Vector};

/// What a scene is drawn on. Pixels count from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// Pixels per point: 2 on a dense display.
    pub scale: f32,
}

impl Viewport {
    /// A viewport with one pixel per point.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height, scale: 1.0 }
    }

    /// Its width and height, each at least 1.
    pub fn size(self) -> Vec2 {
        Vec2::new(self.width.max(1) as f32, self.height.max(1) as f32)
    }

    /// Whether a pixel is inside the viewport, or within `margin` of it.
    #[inline]
    pub fn contains(self, pixel: Vec2, margin: f32) -> bool {
        pixel.cmpge(Vec2::splat(-margin)).all() && pixel.cmple(self.size() + margin).all()
    }
}

/// A point as the camera sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projected {
    /// Its pixel.
    pub pixel: Vec2,
    /// How far it is in front of the camera.
    pub depth: f32,
    /// The pixels that a scene unit covers there.
    pub scale: f32,
    /// How squarely the skin there faces the camera, from 1 to -1 for its back.
    pub facing: f32,
}

/// A camera's view of the surface: from places to pixels and back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The surface that is seen.
    pub surface: Surface,
    /// What the scene is drawn on.
    pub viewport: Viewport,
    /// The torus or the flat field.
    pub view: View,
    /// The camera's zoom.
    pub zoom: f32,
    pub(crate) middle: Vec2,
    pub(crate) pivot: Vec3,
    pub(crate) right: Vec3,
    pub(crate) up: Vec3,
    pub(crate) back: Vec3,
    /// The place in the middle of the flat view.
    pub(crate) centre: Vector,
    distance: f32,
    /// h / (2·tan(fov/2)).
    focal: f32,
    span: f32,
    field_of_view: f32,
}

impl Projection {
    /// Nothing nearer to the camera than this is drawn.
    pub(crate) const NEAR: f32 = 0.05;
    /// The screen offset of a unit of height in the flat view, which would otherwise show it end on.
    const FLAT_UP: Vec2 = Vec2::new(0.3, -0.8);

    /// `span` is the outer radius of the grown torus, which the whole view frames. `field_of_view` is in radians.
    pub fn new(surface: Surface, camera: &Camera, viewport: Viewport, span: f32, field_of_view: f32) -> Self {
        let size = viewport.size();
        let torus = surface.torus;
        let (zoom, yaw, pitch) = camera.pose();
        let (pivot, frame, yaw) = match (camera.follow, camera.pivot) {
            (Some(place), _) => {
                let (point, normal) = surface.point(place);
                let u = surface.angles(place).x;
                let east = Vec3::X.rotate_y(u);
                (point, Mat3::from_cols(east, normal, east.cross(normal)), yaw)
            }
            (None, Some(pivot)) => (pivot.into(), Mat3::IDENTITY, yaw),
            (None, None) => (Vec3::ZERO, Mat3::IDENTITY, yaw - surface.turn),
        };
        let axes = frame * Mat3::from_rotation_y(yaw) * Mat3::from_rotation_x(-pitch);
        let half_height = span * (1.2 * size.y / size.x).max(0.93);
        let whole = half_height / (field_of_view / 2.0).tan();
        // The camera moves closer until it would fit in the hole, and from there zooms by narrowing its field of view.
        let distance = (whole / zoom).max(whole.min(1.8 * surface.hole));
        let mut middle = size / 2.0;
        let pixels_per_unit = if camera.view == View::Flat {
            (size.x / torus.cols as f32).min(size.y / torus.rows as f32) / surface.cell_width()
        } else {
            // Perspective enlarges the near side, which would hang low in the frame.
            if camera.follow.is_none() {
                middle.y -= 0.13 * (2.0 * pitch).sin() * middle.y * span / half_height / zoom.max(1.0);
            }
            size.y / 2.0 / half_height
        };
        let [down, across] = camera.shift.map(|share| f64::from(share) + 0.5);
        let panned = Vector::new(down * torus.size().row, across * torus.size().col);
        let centre = torus.wrap(camera.follow.unwrap_or(panned));
        let focal = pixels_per_unit * zoom * distance;
        let Mat3 { x_axis: right, y_axis: up, z_axis: back } = axes;
        Self {
            surface,
            viewport,
            view: camera.view,
            zoom,
            middle,
            pivot,
            right,
            up,
            back,
            centre,
            distance,
            focal,
            span,
            field_of_view,
        }
    }

    /// The same surface at the same moment, through another camera.
    pub fn through(&self, camera: &Camera) -> Self {
        Self::new(self.surface, camera, self.viewport, self.span, self.field_of_view)
    }

    /// The pixels that a scene unit covers in the middle of the view.
    pub fn pixels_per_unit(&self) -> f32 {
        self.focal / self.distance
    }

    /// The points that a cell's width covers in the middle of the view.
    pub fn points_per_cell(&self) -> f32 {
        self.pixels_per_unit() * self.surface.cell_width() / self.viewport.scale
    }

    /// The drawn lengths of a cell's sides in this row, along rows and along columns.
    pub fn cell_size(&self, row: f64) -> Vec2 {
        match self.view {
            View::Torus => self.surface.cell_size(row),
            View::Flat => Vec2::splat(self.surface.cell_width()),
        }
    }

    /// Where a place appears.
    #[inline]
    pub fn project(&self, at: Vector) -> Projected {
        self.project_beside(at, Vector::ZERO, 0.0)
    }

    /// Where the point appears that is `step` from a place and `height` above the skin. In the flat
    /// view it stays beside the place, even across the edge.
    #[inline]
    pub fn project_beside(&self, at: Vector, step: Vector, height: f32) -> Projected {
        if self.view == View::Torus {
            let (point, normal) = self.surface.point(at + step);
            return self.project_point(point + normal * height, normal);
        }
        let torus = self.surface.torus;
        let scale = self.pixels_per_unit();
        let cells = torus.offset(self.centre, torus.wrap(at)) + step;
        let units = Vec2::new(cells.col as f32, cells.row as f32) * self.surface.cell_width();
        let pixel = self.middle + (units + Self::FLAT_UP * height) * scale;
        Projected { pixel, depth: self.distance, scale, facing: 1.0 }
    }

    #[inline]
    pub(crate) fn project_point(&self, point: Vec3, normal: Vec3) -> Projected {
        let ray = point - self.eye();
        let depth = -ray.dot(self.back);
        let scale = self.focal / depth.max(Self::NEAR);
        let pixel = self.middle + Vec2::new(ray.dot(self.right), -ray.dot(self.up)) * scale;
        Projected { pixel, depth, scale, facing: -ray.dot(normal) / ray.length() }
    }

    /// How many pixels a size covers at a point.
    #[inline]
    pub fn pixels(&self, size: Size, at: &Projected) -> f32 {
        match size {
            Size::Units(units) => units * at.scale,
            Size::Points(points) => points * self.viewport.scale,
        }
    }

    /// The place under a pixel, if the skin is there.
    pub fn unproject(&self, pixel: Vec2) -> Option<Vector> {
        if self.view == View::Torus {
            return self.surface.hit(self.eye(), self.ray(pixel)).map(|point| self.surface.nearest(point));
        }
        let cells = (pixel - self.middle) / (self.pixels_per_unit() * self.surface.cell_width());
        let step = Vector::new(cells.y.into(), cells.x.into());
        let torus = self.surface.torus;
        let inside = 2.0 * step.row.abs() <= torus.size().row && 2.0 * step.col.abs() <= torus.size().col;
        inside.then(|| torus.wrap(self.centre + step))
    }

    /// Whether the torus hides a place: it is on the far side, or behind another part.
    pub fn hides(&self, at: Vector) -> bool {
        let (point, normal) = self.surface.point(at);
        let lifted = point + normal * 0.01 * self.surface.tube;
        let projected = self.project(at);
        let blocked = || {
            let hit = self.surface.hit(lifted, (self.eye() - lifted).normalize());
            hit.is_some_and(|hit| hit.distance(lifted) < self.eye().distance(lifted))
        };
        self.view == View::Torus && (projected.facing < 0.0 || projected.depth < Self::NEAR || blocked())
    }

    /// Which parts of the field may be in the picture.
    pub fn visibility(&self) -> Visibility {
        let mut tiles = Mesh::new(Visibility::TILES);
        let shape = Visibility::TILES;
        let side = self.surface.torus.size().row / shape.size().row;
        for row in 0..shape.rows {
            let reach = self.cell_size((f64::from(row) + 0.5) * side).length() * side as f32 * 0.6;
            for col in 0..shape.cols {
                let projected = self.project(Vector::centre_of([row, col]) * side);
                let shows = projected.facing > -0.1 && projected.depth > Self::NEAR;
                tiles[[row, col]] =
                    f32::from(shows && self.viewport.contains(projected.pixel, reach * projected.scale));
            }
        }
        Visibility(tiles)
    }

    #[inline]
    pub(crate) fn eye(&self) -> Vec3 {
        self.pivot + self.back * self.distance
    }

    /// The point of the skin under a pixel or, failing that, the one as far away as the pivot.
    pub(crate) fn point_under(&self, pixel: Vec2) -> Vec3 {
        self.surface.hit(self.eye(), self.ray(pixel)).unwrap_or(self.eye() + self.ray(pixel) * self.distance)
    }

    fn ray(&self, pixel: Vec2) -> Vec3 {
        let slope = (pixel - self.middle) / self.focal;
        (self.right * slope.x - self.up * slope.y - self.back).normalize()
    }
}

/// A quick test for the many things that are surely out of the picture.
pub struct Visibility(Mesh<f32>);

impl Visibility {
    const TILES: Shape = Shape::with_rows(1 << Self::BITS);
    const BITS: u32 = 6;

    /// Whether a spot may be in the picture.
    #[inline]
    pub fn may_show(&self, [row, col]: Spot) -> bool {
        self.0[[row >> (32 - Self::BITS), col >> (31 - Self::BITS)]] > 0.0
    }
}

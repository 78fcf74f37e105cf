//! From a scene to triangles: every shape is made here, once for all renderers.

mod atlas;
mod paths;
mod polygons;
mod rim;
mod round;
mod skin;
mod sprites;
mod strokes;
mod texture;

use crate::{Chart, Ink, Orientation, Projected, Projection, Scene, Skin, View};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3A, Vec4};
use nullwell_grid::Vector;

/// With more rings or cores than this, the small ones are drawn roughly.
const CROWD: usize = 4000;
/// The large shapes of one kind may cover the picture this many times over. Further ones are left out, so that no
/// setting, mod or zoom can make a frame take minutes.
const MAX_OVERDRAW: f32 = 40.0;
/// The share of the picture from which a shape counts as large.
const LARGE: f32 = 0.002;

/// A corner of a triangle. All its fields are interpolated linearly in screen space.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Its pixel, and its depth from 0 (nearest) to 1.
    pub position: [f32; 3],
    /// Its place in the texture, which repeats beyond 0 to 1.
    pub uv: [f32; 2],
    /// Its linear light, premultiplied, and its alpha.
    pub color: [f32; 4],
}

/// Triangles that are drawn in one call, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three corners for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

/// An image to sample bilinearly. A sample is squared before use, which keeps dim light smooth.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// Texels across.
    pub width: u32,
    /// Texels down.
    pub height: u32,
    /// Red, green, blue and alpha of each, row by row.
    pub texels: Vec<[u8; 4]>,
}

/// A scene for a rasteriser: two draw calls, whatever it holds.
///
/// Light adds up linearly, and is clamped and raised to 1 / [`GAMMA`](crate::GAMMA) for display.
#[derive(Clone, Debug, PartialEq)]
pub struct Triangles {
    /// The light that the frame is cleared to.
    pub background: Vec3A,
    /// Drawn first: opaque, testing and writing depth. A pixel is its colour plus its texture sample.
    pub skin: Batch,
    /// The texture that `skin` samples.
    pub skin_texture: Texture,
    /// Drawn second: premultiplied blending, testing depth. A pixel is its colour times its sample of the
    /// [atlas](Texture::atlas).
    pub marks: Batch,
    /// Applied last: whether each displayed pixel is [flipped](nullwell_core::Color::flipped).
    pub is_negative: bool,
}

impl Scene {
    /// Everything except the captions, as triangles.
    pub fn lower(&self) -> Triangles {
        let facets = skin::Facets::new(&self.projection);
        let chart = match (&self.nebula, &self.map) {
            (Some(nebula), _) => &nebula.chart,
            (None, Some(_)) => &Chart::new(&self.projection),
            (None, None) => &Chart::even(Skin::SHAPE),
        };
        let (marks, (skin, skin_texture)) =
            rayon::join(|| self.marks(&facets), || (facets.batch(self, chart), texture::skin(self, chart)));
        let background = Ink::new(self.background, 1.0).light();
        Triangles { background, skin, skin_texture, marks, is_negative: self.is_negative }
    }

    fn marks(&self, facets: &skin::Facets) -> Batch {
        let mut pen = Pen {
            projection: &self.projection,
            crowded: self.rings.len().max(self.cores.len()) > CROWD,
            overdraw: [0.0; Kind::COUNT],
            batch: Batch::default(),
        };
        pen.batch.vertices.reserve(3 * self.points.len() + (1 << 16));
        pen.rim(facets, self.rim);
        let paths = paths::Paths::new(self);
        self.lines.iter().for_each(|line| pen.line(line, paths.places(line)));
        self.points.iter().for_each(|point| pen.point(point));
        self.sprites.iter().for_each(|sprite| pen.sprite(sprite));
        self.disks.iter().for_each(|disk| pen.disk(disk));
        self.beams.iter().for_each(|beam| pen.beam(beam));
        self.rings
            .iter()
            .filter(|ring| ring.orientation != Orientation::Screen)
            .for_each(|ring| pen.ring(ring));
        self.cores.iter().for_each(|core| pen.core(core));
        self.rings
            .iter()
            .filter(|ring| ring.orientation == Orientation::Screen)
            .for_each(|ring| pen.ring(ring));
        self.polygons.iter().for_each(|polygon| pen.polygon(polygon));
        pen.matte(Ink::new(self.background, 1.0));
        self.flashes.iter().for_each(|flash| pen.flash(flash));
        self.screen.figures.iter().for_each(|figure| pen.figure(figure));
        pen.batch
    }
}

/// Adds shapes to a batch.
struct Pen<'a> {
    projection: &'a Projection,
    /// Whether there are so many rings or cores that the small ones are drawn roughly.
    crowded: bool,
    /// How many times over the large shapes of each kind have covered the picture.
    overdraw: [f32; Kind::COUNT],
    batch: Batch,
}

#[derive(Clone, Copy)]
enum Kind {
    Ribbon,
    Sprite,
    Disk,
    Core,
    Fill,
}

impl Kind {
    const COUNT: usize = 5;
}

impl Pen<'_> {
    /// Charges a shape of this many pixels to its kind's overdraw budget, and returns whether to draw it.
    #[inline]
    fn charge_overdraw(&mut self, kind: Kind, pixels: f32) -> bool {
        let share = pixels / self.projection.viewport.size().element_product();
        // A ribbon can cross itself.
        let share = if matches!(kind, Kind::Ribbon) { share } else { share.min(1.0) };
        // Fills come in small pieces, so even the small ones count.
        let (min_share, max_overdraw) =
            if matches!(kind, Kind::Fill) { (0.0, MAX_OVERDRAW / 4.0) } else { (LARGE, MAX_OVERDRAW) };
        share < min_share || {
            self.overdraw[kind as usize] += share;
            self.overdraw[kind as usize] <= max_overdraw
        }
    }

    /// Whether anything within this many pixels of a point can be in the picture.
    #[inline]
    fn reaches_view(&self, projected: &Projected, pixels: f32) -> bool {
        projected.depth > Projection::NEAR && self.projection.viewport.contains(projected.pixel, pixels)
    }

    /// The offsets from a place to each copy to draw. In the flat view, a shape whose `reach`, in cells, crosses one
    /// edge also appears at the opposite edge.
    fn copies(&self, at: Vector, reach: f64) -> impl Iterator<Item = Vector> + use<> {
        let torus = self.projection.surface.torus;
        let is_flat = self.projection.view == View::Flat;
        let size = torus.size();
        let out = torus.offset(self.projection.centre, torus.wrap(at));
        let along = move |out: f64, size: f64| {
            [0.0].into_iter().chain((is_flat && out.abs() + reach > size / 2.0).then(|| -size.copysign(out)))
        };
        along(out.row, size.row)
            .flat_map(move |row| along(out.col, size.col).map(move |col| Vector::new(row, col)))
    }

    /// The depth at which a shape that reaches this many pixels from a point is in front of the skin there.
    #[inline]
    fn depth_over(&self, projected: &Projected, pixels: f32) -> f32 {
        depth(projected.depth - 0.03 * self.projection.surface.tube - 1.5 * pixels / projected.scale)
    }
}

impl Batch {
    /// Adds a vertex, and returns its index.
    #[inline]
    fn push_vertex(&mut self, pixel: Vec2, depth: f32, uv: Vec2, color: Vec4) -> u32 {
        self.vertices.push(Vertex {
            position: [pixel.x, pixel.y, depth],
            uv: uv.into(),
            color: color.into(),
        });
        self.vertices.len() as u32 - 1
    }

    /// Joins the last vertices into a [`quad_grid`].
    fn quad_grid(&mut self, rows: u32, across: u32) {
        self.triangles.extend(quad_grid(self.vertices.len() as u32 - rows * across, rows, across));
    }
}

/// The triangles of a grid of vertices that starts at `first`, and has `rows` rows of `across` vertices.
fn quad_grid(first: u32, rows: u32, across: u32) -> impl Iterator<Item = [u32; 3]> {
    let corners =
        (0..rows - 1).flat_map(move |row| (0..across - 1).map(move |col| first + row * across + col));
    corners.flat_map(move |at| [[at, at + 1, at + across], [at + 1, at + across + 1, at + across]])
}

/// Converts a distance from the camera to a depth, which is linear in screen space.
#[inline]
fn depth(distance: f32) -> f32 {
    1.0 - Projection::NEAR / distance.max(Projection::NEAR)
}

/// How much of a light on the skin shows. It fades towards the horizon, where lights would pile up.
#[inline]
fn horizon_fade(projected: &Projected) -> f32 {
    (0.1 + 3.0 * projected.facing).clamp(0.0, 1.0)
}

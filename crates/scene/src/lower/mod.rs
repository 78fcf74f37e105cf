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

use crate::{Chart, Ink, Lie, Projected, Projection, Scene, Skin, View};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3A, Vec4};
use nullwell_grid::Vector;

/// More rings or cores than this are a crowd.
const CROWD: usize = 4000;
/// The large shapes of one kind may cover the picture this many times over. Further ones are left out, so that no
/// setting, mod or zoom can make a frame take minutes.
const MOST_COATS: f32 = 40.0;
/// The share of the picture from which a shape is large.
const LARGE: f32 = 0.002;

/// A corner of a triangle. All its parts vary evenly across the screen.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Its pixel, and its depth from 0 (nearest) to 1.
    pub position: [f32; 3],
    /// Its place in the texture, which repeats beyond 0 to 1.
    pub uv: [f32; 2],
    /// Its linear light, and how much of what lies behind it covers.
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
/// Light adds up linearly, and is displayed as its clamped root of degree [`GAMMA`](crate::GAMMA).
#[derive(Clone, Debug, PartialEq)]
pub struct Triangles {
    /// The light that the frame is cleared to.
    pub background: Vec3A,
    /// First: opaque, testing and writing depth. A pixel is its colour plus its sample.
    pub skin: Batch,
    /// What `skin` samples.
    pub skin_texture: Texture,
    /// Then: blended as premultiplied, testing depth. A pixel is its colour times its sample of the
    /// [atlas](Texture::atlas).
    pub marks: Batch,
    /// Last: whether each displayed pixel is [flipped](nullwell_core::Color::flipped).
    pub is_negative: bool,
}

impl Scene {
    /// All but the captions, as triangles.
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
            coats: [0.0; Kind::COUNT],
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
        self.rings.iter().filter(|ring| ring.lie != Lie::Screen).for_each(|ring| pen.ring(ring));
        self.cores.iter().for_each(|core| pen.core(core));
        self.rings.iter().filter(|ring| ring.lie == Lie::Screen).for_each(|ring| pen.ring(ring));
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
    /// Whether small round things are so many that they are drawn roughly.
    crowded: bool,
    /// How many times over the large shapes of each kind have covered the picture.
    coats: [f32; Kind::COUNT],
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
    /// Counts a shape of so many pixels, and says whether it is to be drawn.
    #[inline]
    fn has_ink_for(&mut self, kind: Kind, pixels: f32) -> bool {
        let share = pixels / self.projection.viewport.size().element_product();
        // A ribbon can cross itself.
        let share = if matches!(kind, Kind::Ribbon) { share } else { share.min(1.0) };
        // Fills come in small pieces, so each counts.
        let (least, most) =
            if matches!(kind, Kind::Fill) { (0.0, MOST_COATS / 4.0) } else { (LARGE, MOST_COATS) };
        share < least || {
            self.coats[kind as usize] += share;
            self.coats[kind as usize] <= most
        }
    }

    /// Whether anything within so many pixels of a point can be in the picture.
    #[inline]
    fn reaches_view(&self, seen: &Projected, pixels: f32) -> bool {
        seen.depth > Projection::NEAR && self.projection.viewport.holds(seen.pixel, pixels)
    }

    /// The steps from a place to each of its copies. In the flat view, what reaches so many cells past one edge
    /// comes in by the other.
    fn copies(&self, at: Vector, reach: f64) -> impl Iterator<Item = Vector> + use<> {
        let (torus, is_flat) = (self.projection.surface.torus, self.projection.view == View::Flat);
        let (size, out) = (torus.size(), torus.offset(self.projection.centre, torus.wrap(at)));
        let along = move |out: f64, size: f64| {
            [0.0].into_iter().chain((is_flat && out.abs() + reach > size / 2.0).then(|| -size.copysign(out)))
        };
        along(out.row, size.row)
            .flat_map(move |row| along(out.col, size.col).map(move |col| Vector::new(row, col)))
    }

    /// The depth at which a thing that reaches so many pixels from a point is clear of the skin there.
    #[inline]
    fn depth_over(&self, seen: &Projected, pixels: f32) -> f32 {
        depth(seen.depth - 0.03 * self.projection.surface.tube - 1.5 * pixels / seen.scale)
    }
}

impl Batch {
    /// Adds a corner, and gives its index.
    #[inline]
    fn corner(&mut self, pixel: Vec2, depth: f32, uv: Vec2, color: Vec4) -> u32 {
        self.vertices.push(Vertex {
            position: [pixel.x, pixel.y, depth],
            uv: uv.into(),
            color: color.into(),
        });
        self.vertices.len() as u32 - 1
    }

    /// Joins the last corners into a [`sheet`].
    fn sheet(&mut self, rows: u32, across: u32) {
        self.triangles.extend(sheet(self.vertices.len() as u32 - rows * across, rows, across));
    }
}

/// The triangles that join corners from the `first` on: `rows` of them, each `across` long.
fn sheet(first: u32, rows: u32, across: u32) -> impl Iterator<Item = [u32; 3]> {
    let corners =
        (0..rows - 1).flat_map(move |row| (0..across - 1).map(move |col| first + row * across + col));
    corners.flat_map(move |at| [[at, at + 1, at + across], [at + 1, at + across + 1, at + across]])
}

/// A distance from the camera as a depth, which varies evenly across a triangle's pixels.
#[inline]
fn depth(distance: f32) -> f32 {
    1.0 - Projection::NEAR / distance.max(Projection::NEAR)
}

/// How much of a light on the skin shows. It sets over the horizon, where lights would pile up.
#[inline]
fn horizon_fade(seen: &Projected) -> f32 {
    (0.1 + 3.0 * seen.facing).clamp(0.0, 1.0)
}

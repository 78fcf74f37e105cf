//! Filled shapes on the skin, and all that lies on the screen.

use super::strokes::Knot;
use super::{Kind, Pen, atlas};
use crate::{Figure, GAMMA, Ink, Polygon, Profile, Projection};
use glam::{Vec2, Vec4};
use nullwell_grid::Vector;

/// A triangle is cut until no edge is longer than this share of the rows, so that it hugs the skin.
const MAX_EDGE_LENGTH: f64 = 1.0 / 64.0;
const MAX_CUTS: f64 = 48.0;
/// Once a frame has this many vertices, further polygons are left out.
const MAX_VERTICES: usize = 2_000_000;

/// An ink's light, with the alpha that covers the background about as paint of that opacity would.
fn premultiplied(ink: Ink) -> Vec4 {
    ink.light().extend(1.0 - (1.0 - ink.opacity.clamp(0.0, 1.0)).powf(GAMMA))
}

/// The triangles that fill a polygon, as indices of its corners.
fn triangles(corners: impl Iterator<Item = [f64; 2]>) -> Vec<[u32; 3]> {
    let mut indices = Vec::new();
    earcut::Earcut::new().earcut(corners, &[], &mut indices);
    indices.as_chunks().0.to_vec()
}

impl Pen<'_> {
    pub(super) fn polygon(&mut self, polygon: &Polygon) {
        let reach = polygon.corners.iter().map(|corner| corner.length()).fold(0.0, f64::max);
        self.copies(polygon.at, reach).for_each(|shift| self.polygon_at(polygon, shift));
    }

    fn polygon_at(&mut self, Polygon { at, corners, ink }: &Polygon, shift: Vector) {
        let projection = self.projection;
        let color = premultiplied(*ink);
        let max_length = MAX_EDGE_LENGTH * projection.surface.torus.size().row;
        let knot = |pen: &Self, step: Vector| {
            let projected = projection.project_beside(*at, shift + step, 0.0);
            (projected.depth > Projection::NEAR).then(|| Knot {
                pixel: projected.pixel,
                depth: pen.depth_over(&projected, 2.0),
                width: 1.0,
                color,
            })
        };
        let cuts = |length: f64| (length / max_length).ceil().clamp(1.0, MAX_CUTS) as u32;
        for triangle in triangles(corners.iter().map(|corner| [corner.row, corner.col])) {
            if self.batch.vertices.len() > MAX_VERTICES {
                return;
            }
            let [a, b, c] = triangle.map(|corner| corners[corner as usize]);
            let count = cuts([b - a, c - b, a - c].map(Vector::length).into_iter().fold(0.0, f64::max));
            let node = |(along, across): (u32, u32)| {
                a + ((b - a) * f64::from(along) + (c - a) * f64::from(across)) / f64::from(count)
            };
            for (i, j) in (0..count).flat_map(|i| (0..count - i).map(move |j| (i, j))) {
                let pieces = [[(i, j), (i + 1, j), (i, j + 1)], [(i + 1, j), (i + 1, j + 1), (i, j + 1)]];
                for piece in &pieces[..if i + j + 1 < count { 2 } else { 1 }] {
                    if let [Some(a), Some(b), Some(c)] = piece.map(|place| knot(self, node(place))) {
                        self.triangle([a, b, c]);
                    }
                }
            }
        }
        // A thin outline anti-aliases the edges.
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let outline = edges.flat_map(|(from, to)| {
            let count = cuts((*to - *from).length());
            (0..=count).map(move |piece| *from + (*to - *from) * (f64::from(piece) / f64::from(count)))
        });
        let knots: Option<Vec<_>> = outline.map(|step| knot(self, step)).collect();
        self.ribbon(&knots.unwrap_or_default(), Profile::Dot);
    }

    pub(super) fn figure(&mut self, figure: &Figure) {
        let knot =
            |pixel: Vec2, width: f32, ink: Ink| Knot { pixel, depth: 0.0, width, color: premultiplied(ink) };
        match *figure {
            Figure::Fill(ref corners, ink) => {
                let mut knots: Vec<_> = corners.iter().map(|pixel| knot(*pixel, 1.0, ink)).collect();
                for triangle in triangles(corners.iter().map(|pixel| pixel.as_dvec2().into())) {
                    self.triangle(triangle.map(|corner| knots[corner as usize]));
                }
                knots.extend(knots.first().copied());
                self.ribbon(&knots, Profile::Dot);
            }
            Figure::Stroke(ref path, width, ink) => self
                .ribbon(&path.iter().map(|pixel| knot(*pixel, width, ink)).collect::<Vec<_>>(), Profile::Dot),
            Figure::Glow(middle, radius, ink)
                if self.charge_overdraw(Kind::Sprite, 4.0 * radius * radius) =>
            {
                self.square(middle, Vec2::splat(radius), 0.0, Profile::Glow, ink.light().extend(0.0))
            }
            Figure::Glow(..) => {}
        }
    }

    fn triangle(&mut self, knots: [Knot; 3]) {
        let [a, b, c] = knots.map(|knot| knot.pixel);
        let (from, to) =
            (a.min(b).min(c).max(Vec2::ZERO), a.max(b).max(c).min(self.projection.viewport.size()));
        // Even a sliver costs a little in each row that it crosses.
        let pixels = ((b - a).perp_dot(c - a).abs() / 2.0).min((to - from).element_product()) + (to - from).y;
        if from.cmplt(to).all() && self.charge_overdraw(Kind::Fill, pixels) {
            let corners =
                knots.map(|knot| self.batch.push_vertex(knot.pixel, knot.depth, atlas::solid(), knot.color));
            self.batch.triangles.push(corners);
        }
    }
}

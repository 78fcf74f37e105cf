//! Filled shapes on the skin, and all that lies on the screen.

use super::strokes::Knot;
use super::{Kind, Pen, atlas};
use crate::{Figure, GAMMA, Ink, Polygon, Profile, Projection};
use glam::{Vec2, Vec4};
use nullwell_grid::Vector;

/// A triangle is cut until no edge is longer than this share of the rows, so that it hugs the skin.
const LONGEST_EDGE: f64 = 1.0 / 64.0;
const MOST_CUTS: f64 = 48.0;
/// Once a frame has so many corners, further polygons are left out.
const MOST_CORNERS: usize = 2_000_000;

/// Light that also covers what is behind it, about as paint of that opacity would.
fn paint_of(ink: Ink) -> Vec4 {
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
        let (projection, color) = (self.projection, paint_of(*ink));
        let longest = LONGEST_EDGE * projection.surface.torus.size().row;
        let knot = |pen: &Self, step: Vector| {
            let seen = projection.project_beside(*at, shift + step, 0.0);
            (seen.depth > Projection::NEAR).then(|| Knot {
                pixel: seen.pixel,
                depth: pen.depth_over(&seen, 2.0),
                width: 1.0,
                color,
            })
        };
        let cuts = |length: f64| (length / longest).ceil().clamp(1.0, MOST_CUTS) as u32;
        for triangle in triangles(corners.iter().map(|corner| [corner.row, corner.col])) {
            if self.batch.vertices.len() > MOST_CORNERS {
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
        // A fine edge hides the steps of the pixels.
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
            |pixel: Vec2, width: f32, ink: Ink| Knot { pixel, depth: 0.0, width, color: paint_of(ink) };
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
            Figure::Glow(middle, radius, ink) if self.has_ink_for(Kind::Sprite, 4.0 * radius * radius) => {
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
        if from.cmplt(to).all() && self.has_ink_for(Kind::Fill, pixels) {
            let corners =
                knots.map(|knot| self.batch.corner(knot.pixel, knot.depth, atlas::solid(), knot.color));
            self.batch.triangles.push(corners);
        }
    }
}

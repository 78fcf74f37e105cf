//! The places that a line is drawn through.

use crate::{Lens, Line, Scene};
use nullwell_grid::{Torus, Vector};

/// A line is cut into pieces no longer than this share of the rows, so that it hugs the skin.
const MAX_PIECE_LENGTH: f64 = 1.0 / 48.0;
/// How many times a piece may be halved to follow a lens's bending.
const MAX_HALVINGS: u32 = 9;

pub(super) struct Paths {
    torus: Torus,
    /// Each lens's place, and its Einstein radius in cells.
    lenses: Vec<(Vector, Vector)>,
    /// How far a piece may stray from the bent line, in cells.
    tolerance: f64,
}

impl Paths {
    pub fn new(scene: &Scene) -> Self {
        let projection = &scene.projection;
        Self {
            torus: projection.surface.torus,
            lenses: scene.lenses.iter().map(|lens| (lens.at, lens.cells(projection))).collect(),
            tolerance: f64::from(0.2 / projection.points_per_cell()),
        }
    }

    /// The places along a line, unwrapped and close together, each with how far along it is.
    pub fn places(&self, line: &Line) -> Vec<(f32, Vector)> {
        let Some(&first) = line.path.first() else { return Vec::new() };
        let torus = self.torus;
        let mut at = self.torus.wrap(first);
        let max_length = MAX_PIECE_LENGTH * torus.size().row;
        let legs = (line.path.len() - 1) as f64;
        let mut places = vec![(0.0, at)];
        for (leg, next) in line.path[1..].iter().enumerate() {
            let step = torus.offset(torus.wrap(at), torus.wrap(*next));
            let count = (step.length() / max_length).ceil();
            for share in (1..=count as u32).map(|piece| f64::from(piece) / count) {
                places.push((((leg as f64 + share) / legs) as f32, at + step * share));
            }
            at += step;
        }
        // A trail is a guide to the eye, not light, and must end at its well.
        if line.fades || self.lenses.is_empty() { places } else { self.bent(&places) }
    }

    fn bent(&self, places: &[(f32, Vector)]) -> Vec<(f32, Vector)> {
        let mut last = (places[0].1, self.image(places[0].1));
        let mut images = vec![(0.0, last.1)];
        for &(along, at) in &places[1..] {
            let next = (at, self.image(at));
            self.subdivide(std::mem::replace(&mut last, next), next, MAX_HALVINGS, &mut |image| {
                images.push((along, image))
            });
        }
        images
    }

    /// Emits the images along a piece, after `from` and up to `to`. Each end is a place and its image.
    fn subdivide(
        &self,
        from: (Vector, Vector),
        to: (Vector, Vector),
        halvings: u32,
        emit: &mut impl FnMut(Vector),
    ) {
        if halvings > 0 && (from.0 != from.1 || to.0 != to.1) {
            let at = (from.0 + to.0) / 2.0;
            let middle = (at, self.image(at));
            if (middle.1 - (from.1 + to.1) / 2.0).length() > self.tolerance {
                self.subdivide(from, middle, halvings - 1, emit);
                return self.subdivide(middle, to, halvings - 1, emit);
            }
        }
        emit(to.1);
    }

    fn image(&self, at: Vector) -> Vector {
        let wrapped = self.torus.wrap(at);
        at + self
            .lenses
            .iter()
            .map(|(lens, cells)| Lens::deflection(*cells, self.torus.offset(*lens, wrapped)))
            .sum()
    }
}

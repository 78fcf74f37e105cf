use glam::{Vec2, Vec3};
use nullwell_grid::{Torus, Vector};
use std::f32::consts::{PI, TAU};

/// The field wrapped on the drawn torus, whose axis is y. Row 0 faces the hole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The field.
    pub torus: Torus,
    /// The radius of the hole.
    pub hole: f32,
    /// The radius of the tube, as far as it has grown.
    pub tube: f32,
    /// How far the torus has turned about its axis, in radians.
    pub turn: f32,
}

impl Surface {
    /// The radius of the ring through the middle of the tube.
    pub fn ring(&self) -> f32 {
        self.hole + self.tube
    }

    /// The outer radius.
    pub fn span(&self) -> f32 {
        self.hole + 2.0 * self.tube
    }

    /// The width of a cell along the ring: cellW.
    pub fn cell_width(&self) -> f32 {
        TAU * self.ring() / self.torus.cols as f32
    }

    /// The lengths of a cell's sides in this row, along rows and along columns.
    pub fn cell_size(&self, row: f64) -> Vec2 {
        let around = self.ring() + self.tube * self.angles(Vector::new(row, 0.0)).y.cos();
        TAU * Vec2::new(self.tube / self.torus.rows as f32, around / self.torus.cols as f32)
    }

    /// A place's angles u, round the ring, and v, round the tube from its outer equator.
    #[inline]
    pub fn angles(&self, at: Vector) -> Vec2 {
        let turns = |x: f64, cells: u32| x as f32 / cells as f32;
        Vec2::new(TAU * turns(at.col, self.torus.cols) - PI, PI - TAU * turns(at.row, self.torus.rows))
    }

    /// The place with these [angles](Self::angles).
    pub fn place(&self, angles: Vec2) -> Vector {
        let cells = |angle: f32, cells: u32| f64::from(angle / TAU) * f64::from(cells);
        self.torus
            .wrap(Vector::new(cells(PI - angles.y, self.torus.rows), cells(PI + angles.x, self.torus.cols)))
    }

    /// A place's point and outward normal, in the frame that turns with the torus.
    #[inline]
    pub fn point(&self, at: Vector) -> (Vec3, Vec3) {
        let angles = self.angles(at);
        let ((sin_u, cos_u), (sin_v, cos_v)) = (angles.x.sin_cos(), angles.y.sin_cos());
        let outward = Vec3::new(sin_u, 0.0, cos_u);
        let normal = outward * cos_v + Vec3::Y * sin_v;
        (outward * self.ring() + normal * self.tube, normal)
    }

    /// A place's position in the scene, after the torus's rotation.
    pub fn position(&self, at: Vector) -> Vec3 {
        self.point(at).0.rotate_y(self.turn)
    }

    /// How sharply the skin at a place bends away along a line of sight that grazes it.
    pub(crate) fn bend(&self, at: Vector, eye: Vec3) -> f32 {
        let angles = self.angles(at);
        let sight = (self.point(at).0 - eye).normalize();
        let along_ring = sight.dot(Vec3::X.rotate_y(angles.x)).powi(2);
        let outward = angles.y.cos();
        (1.0 - along_ring) / self.tube + along_ring * outward / (self.ring() + self.tube * outward)
    }

    /// The first point of the skin on a ray, whose direction has length 1.
    pub(crate) fn hit(&self, from: Vec3, direction: Vec3) -> Option<Vec3> {
        let mut point = from;
        for _ in 0..400 {
            let gap = self.meridian(point).length() - self.tube;
            if gap.abs() < 1e-5 * self.span() {
                return Some(point);
            }
            if point.length() > 2.0 * self.span() && point.dot(direction) > 0.0 {
                break;
            }
            point += direction * gap.abs();
        }
        None
    }

    /// The place that is nearest to a point.
    pub(crate) fn nearest(&self, point: Vec3) -> Vector {
        self.place(Vec2::new(point.x.atan2(point.z), self.meridian(point).to_angle()))
    }

    /// A point's coordinates in the tube's cross-section: outwards and up from the ring.
    fn meridian(&self, point: Vec3) -> Vec2 {
        Vec2::new(Vec2::new(point.x, point.z).length() - self.ring(), point.y)
    }
}

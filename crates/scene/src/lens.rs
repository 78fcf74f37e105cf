//! Point lenses, which bend the picture of the skin.

use crate::Projection;
use glam::Vec2;
use nullwell_grid::Vector;

/// A mass that bends the skin's light and lines round it. Objects on the skin are not bent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Where it is, wrapped.
    pub at: Vector,
    /// The radius of its Einstein ring, in scene units.
    pub radius: f32,
}

impl Lens {
    /// The bending fades to nothing at this many Einstein radii, which keeps it cheap.
    pub(crate) const REACH: f64 = 8.0;

    /// The fraction of the bending left at a distance, given that distance squared, in Einstein radii.
    #[inline(always)]
    fn ease(square: f64) -> f64 {
        (1.0 - (square * Self::REACH.powi(-2)).powi(2)).max(0.0).powi(2)
    }

    /// Its Einstein radius in cells, along rows and along columns.
    pub(crate) fn cells(&self, projection: &Projection) -> Vector {
        let cells = (self.radius / projection.cell_size(self.at.row)).as_dvec2();
        let max_radius = projection.surface.torus.size().row / 2.0 / Self::REACH;
        Vector::new(cells.x.min(max_radius), cells.y.min(max_radius))
    }

    /// The offset from a place to its outer image, θ = (β + √(β² + 4)) / 2. `step` is from the lens to the place.
    #[inline]
    pub(crate) fn deflection(cells: Vector, step: Vector) -> Vector {
        if step.row.abs() >= Self::REACH * cells.row || step.col.abs() >= Self::REACH * cells.col {
            return Vector::ZERO;
        }
        let beta = in_radii(step, cells).max(1e-9);
        step * (Self::ease(beta * beta) * ((beta * beta + 4.0).sqrt() - beta) / (2.0 * beta))
    }

    /// The source of the light seen at `image`, both in Einstein radii from the lens: β = θ − 1/θ.
    #[inline(always)]
    pub(crate) fn source(image: Vec2) -> Vec2 {
        let square = image.length_squared().max(0.01);
        image * (1.0 - Self::ease(square.into()) as f32 / square)
    }
}

fn in_radii(step: Vector, cells: Vector) -> f64 {
    Vector::new(step.row / cells.row, step.col / cells.col).length()
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_relative_eq;

    #[test]
    fn an_image_stands_where_the_lens_equation_puts_it() {
        let image = |beta: f64| {
            beta + Lens::deflection(Vector::new(2.0, 2.0), Vector::new(0.0, 2.0 * beta)).col / 2.0
        };
        assert_relative_eq!(image(1e-6), 1.0, epsilon = 1e-5);
        assert_relative_eq!(image(1.5), 2.0, epsilon = 2e-3);
        assert_eq!(image(9.0), 9.0);
    }
}

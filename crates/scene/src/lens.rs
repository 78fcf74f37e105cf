//! Point lenses, which bend the picture of the skin.

use crate::{Projection, Skin};
use nullwell_grid::Vector;

/// A mass that bends the skin's light and lines round it. What stands on the skin is not bent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Where it is, wrapped.
    pub at: Vector,
    /// The radius of its Einstein ring, in scene units.
    pub radius: f32,
}

impl Lens {
    /// The bending is eased off to nothing at so many Einstein radii, which keeps it cheap.
    const REACH: f64 = 8.0;

    /// How much of the bending is left at so many Einstein radii.
    fn ease(distance: f64) -> f64 {
        (1.0 - (distance / Self::REACH).powi(4)).max(0.0).powi(2)
    }

    /// Its Einstein radius in cells, along rows and along columns.
    pub(crate) fn cells(&self, seen: &Projection) -> Vector {
        let cells = (self.radius / seen.cell_size(self.at.row)).as_dvec2();
        let most = seen.surface.torus.size().row / 2.0 / Self::REACH;
        Vector::new(cells.x.min(most), cells.y.min(most))
    }

    /// The step from a place to its outer image, θ = (β + √(β² + 4)) / 2, given the step to it from the lens.
    #[inline]
    pub(crate) fn deflection(cells: Vector, step: Vector) -> Vector {
        if step.row.abs() >= Self::REACH * cells.row || step.col.abs() >= Self::REACH * cells.col {
            return Vector::ZERO;
        }
        let beta = in_radii(step, cells).max(1e-9);
        step * (Self::ease(beta) * ((beta * beta + 4.0).sqrt() - beta) / (2.0 * beta))
    }

    /// Has each node near it show the light from β = θ − 1/θ.
    pub(crate) fn bend(&self, skin: &mut Skin, seen: &Projection) {
        let (torus, cells, mut bent) = (seen.surface.torus, self.cells(seen), Vec::new());
        torus.nodes_within(skin.0.shape(), self.at, Self::REACH * cells.row.max(cells.col), |node, step| {
            let theta = in_radii(step, cells).max(0.1);
            let source = self.at + step * (1.0 - Self::ease(theta) / (theta * theta));
            bent.push((node, skin.0.sample(torus.spot(source))));
        });
        bent.into_iter().for_each(|(node, light)| skin.0[node] = light);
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

//! Any radial law of gravity, as a multiple of the inverse square.

use crate::{Curve, Green, Solver, hankel};
use nullwell_grid::{Shape, Torus};
use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

/// The pull of a unit mass at a distance by Plummer's law, with G = 1.
pub fn inverse_square(distance: f64, softening: f64) -> f64 {
    let square = distance * distance + softening * softening;
    distance / (square * square.sqrt())
}

/// How the pull of a mass falls off.
#[derive(Clone, Debug, PartialEq)]
pub enum Law {
    /// The inverse square, fading beyond a distance of 1 ÷ this value.
    Fading(f64),
    /// The inverse square, multiplied by a factor that depends on the distance.
    Scaled(Arc<Curve>),
}

impl Law {
    /// The factor for a short-range correction to the pull at this distance. Fading is negligible at such ranges.
    #[inline]
    pub fn factor(&self, distance: f64) -> f64 {
        match self {
            Self::Fading(_) => 1.0,
            Self::Scaled(factors) => factors.at(distance),
        }
    }

    /// The potential's depth as a function of wave number, within `waves`, for a body made of Plummer `spheres`. Each
    /// sphere is a mass and a radius.
    pub fn depth<'a>(
        &self,
        spheres: &'a [(f64, f64)],
        waves: Range<f64>,
    ) -> Box<dyn Fn(f64) -> f64 + Sync + 'a> {
        let Self::Fading(fading) = *self else {
            let plummer_pull = |distance| {
                spheres.iter().map(|(mass, radius)| mass * inverse_square(distance, *radius)).sum::<f64>()
            };
            return Box::new(depth_of(&|distance| plummer_pull(distance) * self.factor(distance), waves));
        };
        Box::new(move |k| {
            spheres.iter().map(|&(mass, softening)| mass * Green { softening, fading }.depth(k)).sum()
        })
    }

    /// The [solver](Solver::new) for bodies made of Plummer `spheres`, whose masses must add up to 1.
    pub fn solver(&self, torus: Torus, shape: Shape, width: usize, spheres: &[(f64, f64)]) -> Solver {
        Solver::new(torus, shape, width, self.depth(spheres, wave_number_range(torus, shape)))
    }
}

/// The potential's depth as a function of wave number, within `waves`, given the `pull` at each distance.
fn depth_of(pull: &(dyn Fn(f64) -> f64 + Sync), waves: Range<f64>) -> impl Fn(f64) -> f64 + Sync + use<> {
    let transform = Curve::of(waves, |k| hankel::transform(pull, k));
    move |k| TAU * transform.at(k) / k
}

/// The range of wave numbers that a solver evaluates, including aliases.
fn wave_number_range(torus: Torus, shape: Shape) -> Range<f64> {
    TAU / torus.size().col..1.5 * TAU * shape.size().row / torus.size().row
}

impl Solver {
    /// Like [`new`](Self::new), given the `pull` of a unit mass at each distance.
    pub fn for_pull(torus: Torus, shape: Shape, width: usize, pull: impl Fn(f64) -> f64 + Sync) -> Self {
        Self::new(torus, shape, width, depth_of(&pull, wave_number_range(torus, shape)))
    }
}

impl Green {
    /// The share of the inverse square that fading leaves at each of these distances.
    pub fn factors(self, distances: Range<f64>) -> Curve {
        let removed = |k: f64| k * (Self { fading: 0.0, ..self }.depth(k) - self.depth(k)) / TAU;
        Curve::of(distances, |distance| match self.fading {
            0.0 => 1.0,
            _ => 1.0 - hankel::transform(removed, distance) / inverse_square(distance, self.softening),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plummers_law_has_its_known_waves_and_unsoftened_fading_is_yukawas() {
        for k in [0.01, 0.3, 2.0] {
            let error = hankel::transform(|distance| inverse_square(distance, 2.0), k) - libm::exp(-2.0 * k);
            assert!(error.abs() < 1e-4, "{k}: {error}");
        }
        let factors = Green { softening: 0.001, fading: 0.05 }.factors(1.0..500.0);
        for distance in [2.0, 20.0, 64.0, 400.0] {
            let error = factors.at(distance) - (1.0 + 0.05 * distance) * libm::exp(-0.05 * distance);
            assert!(error.abs() < 1e-3, "{distance}: {error}");
        }
    }
}

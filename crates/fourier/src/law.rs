//! Any round law of gravity, as a multiple of the inverse square.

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
    /// The inverse square, which fades beyond the reciprocal of this.
    Fading(f64),
    /// At each distance, what the inverse square is multiplied by.
    Scaled(Arc<Curve>),
}

impl Law {
    /// What a correction to the pull at this distance is multiplied by. Fading is too gentle to count there.
    #[inline]
    pub fn factor(&self, distance: f64) -> f64 {
        match self {
            Self::Fading(_) => 1.0,
            Self::Scaled(factors) => factors.at(distance),
        }
    }

    /// The depth of the potential of a body that is made of Plummer `spheres`, each a mass and a radius, at any of
    /// these wave numbers.
    pub fn depth<'a>(
        &self,
        spheres: &'a [(f64, f64)],
        waves: Range<f64>,
    ) -> Box<dyn Fn(f64) -> f64 + Sync + 'a> {
        let Self::Fading(fading) = *self else {
            let plain = |distance| {
                spheres.iter().map(|(mass, radius)| mass * inverse_square(distance, *radius)).sum::<f64>()
            };
            return Box::new(depth_of(&|distance| plain(distance) * self.factor(distance), waves));
        };
        Box::new(move |k| {
            spheres.iter().map(|&(mass, softening)| mass * Green { softening, fading }.depth(k)).sum()
        })
    }

    /// The [solver](Solver::new) for such bodies, whose spheres' masses add up to 1.
    pub fn solver(&self, torus: Torus, shape: Shape, width: usize, spheres: &[(f64, f64)]) -> Solver {
        Solver::new(torus, shape, width, self.depth(spheres, waves_of(torus, shape)))
    }
}

/// The depth of a potential at any of these wave numbers, from its `pull` at each distance.
fn depth_of(pull: &(dyn Fn(f64) -> f64 + Sync), waves: Range<f64>) -> impl Fn(f64) -> f64 + Sync + use<> {
    let transform = Curve::of(waves, |k| hankel::transform(pull, k));
    move |k| TAU * transform.at(k) / k
}

/// The wave numbers that a solver asks about, aliases included.
fn waves_of(torus: Torus, shape: Shape) -> Range<f64> {
    TAU / torus.size().col..1.5 * TAU * shape.size().row / torus.size().row
}

impl Solver {
    /// The same as [`new`](Self::new), for the `pull` of a unit mass at each distance.
    pub fn for_pull(torus: Torus, shape: Shape, width: usize, pull: impl Fn(f64) -> f64 + Sync) -> Self {
        Self::new(torus, shape, width, depth_of(&pull, waves_of(torus, shape)))
    }
}

impl Green {
    /// The share of the inverse square that fading leaves at each of these distances.
    pub fn factors(self, distances: Range<f64>) -> Curve {
        let taken = |k: f64| k * (Self { fading: 0.0, ..self }.depth(k) - self.depth(k)) / TAU;
        Curve::of(distances, |distance| match self.fading {
            0.0 => 1.0,
            _ => 1.0 - hankel::transform(taken, distance) / inverse_square(distance, self.softening),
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

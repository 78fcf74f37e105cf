//! From a periodic mesh of mass to a mesh of pulls, for any radial force law, with the same bits on every machine.

mod curve;
mod hankel;
mod influence;
mod lanes;
mod law;
mod solver;

pub use curve::Curve;
pub use law::{Law, inverse_square};
pub use solver::Solver;

use std::f64::consts::TAU;

/// The inverse square in a plane, with G = 1, softened at short range and fading at long range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Green {
    /// The Plummer softening, in cells.
    pub softening: f64,
    /// The reciprocal of the distance beyond which it fades.
    pub fading: f64,
}

impl Green {
    /// The depth of a unit mass's potential at wave number `k`: 2π·e^(−kε) ÷ √(k² + fading²).
    pub fn depth(self, k: f64) -> f64 {
        // Past this the term is lost in a float's rounding.
        if k * self.softening > 30.0 {
            return 0.0;
        }
        TAU * libm::exp(-k * self.softening) / (k * k + self.fading * self.fading).sqrt()
    }
}

/// Caches a solver or table that is slow to build, with the key that it was built for.
pub struct Cached<Key, T>(Option<(Key, T)>);

impl<Key, T> Default for Cached<Key, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Key: PartialEq, T> Cached<Key, T> {
    /// The cached value if it was built for this key, and otherwise a new one from `make`.
    pub fn get_or_make(&mut self, key: Key, make: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|(cached_key, _)| *cached_key != key);
        &mut self.0.get_or_insert_with(|| (key, make())).1
    }
}

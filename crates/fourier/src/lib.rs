//! From a periodic mesh of mass to a mesh of pulls, for any round law, with the same bits on every machine.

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

/// The inverse square in a plane, with G = 1, softened nearby and fading far off.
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

/// A solver or table that is slow to make, with the job that it was made for.
pub struct Kept<Job, T>(Option<(Job, T)>);

impl<Job, T> Default for Kept<Job, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Job: PartialEq, T> Kept<Job, T> {
    /// The one that it holds if that was made for this job, and otherwise a new one.
    pub fn for_job(&mut self, job: Job, make: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|(made_for, _)| *made_for != job);
        &mut self.0.get_or_insert_with(|| (job, make())).1
    }
}

//! Lookup tables that span many octaves, indexed by a float's bits instead of a logarithm.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The bits of a float above this many give its node's number, which makes 32 nodes per octave.
const FRACTION_BITS: u32 = 47;

/// A tabulated function of a positive number. Outside its range it takes the value at the nearer end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    first: u32,
    values: Vec<f64>,
}

fn node_below(x: f64) -> u32 {
    (x.to_bits() >> FRACTION_BITS) as u32
}

fn argument_of(node: u32) -> f64 {
    f64::from_bits(u64::from(node) << FRACTION_BITS)
}

impl Curve {
    /// The arguments at which a curve over this range is tabulated.
    pub fn places(range: Range<f64>) -> Vec<f64> {
        (node_below(range.start)..=node_below(range.end) + 1).map(argument_of).collect()
    }

    /// From its values at its [places](Self::places).
    pub fn new(places: &[f64], values: Vec<f64>) -> Self {
        Self { first: node_below(places[0]), values }
    }

    /// Tabulates a function over a range.
    pub fn of(range: Range<f64>, function: impl Fn(f64) -> f64 + Sync) -> Self {
        let places = Self::places(range);
        Self::new(&places, places.par_iter().map(|place| function(*place)).collect())
    }

    /// The tabulated values.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The value at `x`, by linear interpolation.
    #[inline]
    pub fn at(&self, x: f64) -> f64 {
        let node = node_below(x.abs()).wrapping_sub(self.first) as usize;
        let last = self.values.len() - 1;
        if node >= last {
            return self.values[if node_below(x.abs()) < self.first { 0 } else { last }];
        }
        let fraction =
            (x.to_bits() & ((1 << FRACTION_BITS) - 1)) as i64 as f64 / (1u64 << FRACTION_BITS) as f64;
        self.values[node] + (self.values[node + 1] - self.values[node]) * fraction
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_is_exact_for_a_line_and_level_beyond_its_ends() {
        let curve = super::Curve::of(0.5..64.0, |x| 3.0 * x);
        assert_eq!([0.0, 0.1, 0.75, 33.25, 1e9].map(|x| curve.at(x)), [1.5, 1.5, 2.25, 99.75, 198.0]);
    }
}

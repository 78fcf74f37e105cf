//! The Hankel transform of order 1, which converts a radial pull to its spectrum and back.

use std::sync::LazyLock;

/// The integral is taken in steps of this size in the logarithm of the Bessel function's argument.
const STEP: f64 = 1.0 / 128.0;
const ARGUMENTS: [f64; 2] = [1e-4, 64.0];
/// The centre and width of the taper that ends the integral. It makes a long tail converge, and smooths a sharp edge in
/// a law over a few per cent of its distance.
const TAPER: [f64; 2] = [32.0, 8.0];

/// Each argument, with its weight.
static NODES: LazyLock<Vec<(f64, f64)>> = LazyLock::new(|| {
    let arguments = (0..).map(|node| ARGUMENTS[0] * libm::exp(STEP * f64::from(node)));
    let weight = |x: f64| libm::j1(x) * x * x * STEP * libm::erfc((x - TAPER[0]) / TAPER[1]) / 2.0;
    arguments.take_while(|x| *x < ARGUMENTS[1]).map(|x| (x, weight(x))).collect()
});

/// ∫ function(t) · J₁(y·t) · t dt, from 0 to infinity.
pub(crate) fn transform(function: impl Fn(f64) -> f64, y: f64) -> f64 {
    NODES.iter().map(|(x, weight)| function(x / y) * weight).sum::<f64>() / (y * y)
}

//! Passages between wells that are too quick for a step.
//!
//! The default reach softens every pull so that a step can follow it. With less, a close pair is followed in
//! small steps of its own, and both wells get the difference from the one whole step.

use crate::{HeavyBody, Torus, Vector, plummer};
use nullwell_grid::{Disc, PairSearch};

/// A pull is sharp if an orbit within its softening can turn by the root of this, in radians a step.
const SHARP: f64 = 0.125;
/// The most that a pair's orbit may turn in one step or small step, in radians.
const RESOLVED: f64 = 0.01;
/// No small step is shorter than this share of a step, which bounds the work.
const SHORTEST: f64 = 1e-4;
/// In a crowd, a well is followed past this many others.
const PARTNERS: usize = 4;

/// Corrects wells that stand in the middle of a step and have been pulled. They had the velocities `before`.
pub(crate) fn follow(torus: Torus, g: f64, before: &[Vector], bodies: &mut [HeavyBody]) {
    let is_sharp =
        |body: &HeavyBody| g * body.mass > SHARP * body.softening * body.softening * body.softening;
    if !bodies.iter().any(is_sharp) {
        return;
    }
    let start = bodies.to_vec();
    let disc = |index: usize| {
        let body = &start[index];
        let radius = if is_sharp(body) { libm::cbrt(g * body.mass / (RESOLVED * RESOLVED)) } else { 0.0 };
        Disc { at: body.at, radius }
    };
    let either_is_sharp = |a: usize, b: usize| is_sharp(&start[a]) || is_sharp(&start[b]);
    for pair in PairSearch::default().find(torus, start.len(), disc, PARTNERS, either_is_sharp) {
        let [a, b] = pair.map(|index| index as usize);
        let (mass, softening) = (start[a].mass + start[b].mass, start[a].softening.max(start[b].softening));
        let (arm, velocity) = (torus.offset(start[a].at, start[b].at), before[b] - before[a]);
        let (end, speed) = orbit(g * mass, softening, arm - velocity * 0.5, velocity);
        let (shift, kick) =
            (end - speed * 0.5 - arm, speed - velocity + plummer(arm, softening) * (g * mass));
        for (index, share) in [(a, -start[b].mass / mass), (b, start[a].mass / mass)] {
            bodies[index].at = torus.wrap(bodies[index].at + shift * share);
            bodies[index].velocity += kick * share;
        }
    }
}

/// Where one body is from another after a step, and its velocity, by Runge and Kutta's rule.
fn orbit(pull: f64, softening: f64, mut arm: Vector, mut velocity: Vector) -> (Vector, Vector) {
    let (acceleration, mut left) = (|arm: Vector| plummer(arm, softening) * -pull, 1.0);
    while left > 0.0 {
        let square = arm.length_squared() + softening * softening;
        let rate = ((velocity.length_squared() + pull / square.sqrt()) / square).sqrt();
        let time = (RESOLVED / rate).max(SHORTEST).min(left);
        let first = acceleration(arm);
        let middle = acceleration(arm + (velocity + first * (time / 4.0)) * (time / 2.0));
        let last = acceleration(arm + (velocity + middle * (time / 2.0)) * time);
        arm += (velocity + (first + middle * 2.0) * (time / 6.0)) * time;
        velocity += (first + middle * 4.0 + last) * (time / 6.0);
        left -= time;
    }
    (arm, velocity)
}

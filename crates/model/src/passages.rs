//! Close encounters between wells that are too fast for one step to resolve.
//!
//! The default reach softens every pull enough for a step to resolve it. With a smaller reach, a close pair is
//! integrated in substeps, and both wells are corrected by the difference from the single full step.

use crate::{HeavyBody, Torus, Vector, plummer};
use nullwell_grid::{Disc, PairSearch};

/// A pull is sharp if an orbit within its softening can exceed this squared angular speed, in (radians a step)².
const SHARP_RATE_SQUARED: f64 = 0.125;
/// The largest angle that a pair's orbit may turn through in one step or substep, in radians.
const MAX_ANGLE: f64 = 0.01;
/// The shortest substep, as a share of a step. It bounds the work.
const MIN_SUBSTEP: f64 = 1e-4;
/// In a dense cluster, a well is corrected for at most this many others.
const MAX_PARTNERS: usize = 4;

/// Corrects wells at the midpoint of a step, after gravity was applied. `before` holds their earlier velocities.
pub(crate) fn correct(torus: Torus, g: f64, before: &[Vector], bodies: &mut [HeavyBody]) {
    let is_sharp = |body: &HeavyBody| {
        g * body.mass > SHARP_RATE_SQUARED * body.softening * body.softening * body.softening
    };
    if !bodies.iter().any(is_sharp) {
        return;
    }
    let start = bodies.to_vec();
    let disc = |index: usize| {
        let body = &start[index];
        let radius = if is_sharp(body) { libm::cbrt(g * body.mass / (MAX_ANGLE * MAX_ANGLE)) } else { 0.0 };
        Disc { at: body.at, radius }
    };
    let either_is_sharp = |a: usize, b: usize| is_sharp(&start[a]) || is_sharp(&start[b]);
    for pair in PairSearch::default().find(torus, start.len(), disc, MAX_PARTNERS, either_is_sharp) {
        let [a, b] = pair.map(|index| index as usize);
        let mass = start[a].mass + start[b].mass;
        let softening = start[a].softening.max(start[b].softening);
        let separation = torus.offset(start[a].at, start[b].at);
        let velocity = before[b] - before[a];
        let (end, end_velocity) = orbit(g * mass, softening, separation - velocity * 0.5, velocity);
        let shift = end - end_velocity * 0.5 - separation;
        let kick = end_velocity - velocity + plummer(separation, softening) * (g * mass);
        for (index, share) in [(a, -start[b].mass / mass), (b, start[a].mass / mass)] {
            bodies[index].at = torus.wrap(bodies[index].at + shift * share);
            bodies[index].velocity += kick * share;
        }
    }
}

/// A pair's separation and relative velocity after one step, by Runge–Kutta substeps.
fn orbit(gm: f64, softening: f64, mut separation: Vector, mut velocity: Vector) -> (Vector, Vector) {
    let acceleration = |separation: Vector| plummer(separation, softening) * -gm;
    let mut remaining = 1.0;
    while remaining > 0.0 {
        let square = separation.length_squared() + softening * softening;
        let rate = ((velocity.length_squared() + gm / square.sqrt()) / square).sqrt();
        let dt = (MAX_ANGLE / rate).max(MIN_SUBSTEP).min(remaining);
        let first = acceleration(separation);
        let middle = acceleration(separation + (velocity + first * (dt / 4.0)) * (dt / 2.0));
        let last = acceleration(separation + (velocity + middle * (dt / 2.0)) * dt);
        separation += (velocity + (first + middle * 2.0) * (dt / 6.0)) * dt;
        velocity += (first + middle * 4.0 + last) * (dt / 6.0);
        remaining -= dt;
    }
    (separation, velocity)
}

//! A spinning hole: its innermost orbit, and how a disc feeds it. G = c = 1.
//!
//! A spin here is along the disc's axis, and negative against it.

/// The share of a meal that leaves as light at [Thorne's limit](nullwell_model::Well::MAX_SPIN), rounded up.
pub const MAX_EFFICIENCY: f64 = 0.321;
/// The innermost orbit at that spin.
const MIN_ORBIT: f64 = 1.236_970_655;

/// The radius of the innermost stable orbit, over the hole's mass (Bardeen, Press & Teukolsky 1972).
pub fn innermost_orbit(spin: f64) -> f64 {
    let (with, against) = (libm::cbrt(1.0 + spin), libm::cbrt(1.0 - spin));
    let z1 = 1.0 + with * against * (with + against);
    let z2 = (3.0 * spin * spin + z1 * z1).sqrt();
    3.0 + z2 - ((3.0 - z1).max(0.0) * (3.0 + z1 + 2.0 * z2)).sqrt().copysign(spin)
}

/// The share of a disc's mass that leaves as light on its way to an innermost orbit of this radius.
pub fn efficiency(orbit: f64) -> f64 {
    1.0 - (1.0 - 2.0 / (3.0 * orbit)).sqrt()
}

/// The factor by which a hole grows, and its new spin, once it has eaten `meal` times its own mass
/// from a thin disc (Bardeen 1970, Nature 226, 64).
pub fn feed(spin: f64, meal: f64) -> (f64, f64) {
    let orbit = innermost_orbit(spin.clamp(-1.0, 1.0)).max(MIN_ORBIT);
    // This angle grows linearly with the mass eaten, until the spin reaches its limit.
    let angle_at = |orbit: f64| libm::asin((2.0 / (3.0 * orbit)).sqrt());
    let angle = angle_at(orbit);
    let meal_per_radian = (1.5 * orbit).sqrt();
    let spinning_up = meal.min((angle_at(MIN_ORBIT) - angle) * meal_per_radian);
    let sine = libm::sin(angle + spinning_up / meal_per_radian);
    let new_orbit = 2.0 / (3.0 * sine * sine);
    let growth = (orbit / new_orbit).sqrt() + (1.0 - efficiency(MIN_ORBIT)) * (meal - spinning_up);
    (growth, new_orbit.sqrt() / 3.0 * (4.0 - (3.0 * new_orbit - 2.0).sqrt()))
}

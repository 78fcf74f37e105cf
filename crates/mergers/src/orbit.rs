//! Finds the circular orbit from which a pair merges after a given number of turns.

use crate::{MergerSettings, wave_power};
use nullwell_core::{Query, Snapshot};
use nullwell_model::{Constants, Life};
use std::f64::consts::TAU;

nullwell_core::message! {
    /// Two masses, and how long their inspiral should be.
    pub struct SolveOrbit {
        /// One mass.
        pub m1: f64,
        /// The other mass.
        pub m2: f64,
        /// How many times they should go round before they merge.
        pub orbits: f64,
    }

    /// A circular orbit.
    pub struct Orbit {
        /// The distance between the two, in cells.
        pub separation: f64,
        /// Their relative speed, in cells a step.
        pub speed: f64,
        /// The steps until they merge.
        pub steps: f64,
    }
}

impl Query for SolveOrbit {
    const NAME: &'static str = "inspiral_orbit";
    const HELP: &'static str =
        "The circular orbit from which two masses merge after some turns, if the field has room for it.";
    type Answer = Option<Orbit>;

    /// Works outwards from where the pair merges, under the softened pull that the simulation uses.
    fn answer(self, snapshot: &Snapshot) -> Option<Orbit> {
        const GROWTH: f64 = 1.001;
        let constants = snapshot.settings::<Constants>();
        let settings = snapshot.settings::<MergerSettings>();
        let Self { m1, m2, orbits } = self;
        let max_separation = f64::from(snapshot.read::<Life>().torus.rows) / 2.0;
        let mass = m1 + m2;
        let softening = constants.softening_of(m1.max(m2));
        let potential_depth = |a: f64| constants.g * mass / (a * a + softening * softening).sqrt();
        let speed = |a: f64| (potential_depth(a) * a * a / (a * a + softening * softening)).sqrt();
        let energy = |a: f64| m1 * m2 / mass * (0.5 * speed(a) * speed(a) - potential_depth(a));

        let mut a =
            settings.touch.max(constants.horizon(mass)).max(constants.reach(m1) + constants.reach(m2));
        let (mut turns, mut steps) = (0.0, 0.0);
        // A subnormal separation might never grow, and the loop would not end.
        while turns < orbits && (f64::MIN_POSITIVE..max_separation).contains(&a) {
            snapshot.spend(1);
            let time = (energy(a * GROWTH) - energy(a))
                / (settings.inspiral_scale * wave_power(&constants, m1, m2, a));
            (turns, steps, a) = (turns + time * speed(a) / (TAU * a), steps + time, a * GROWTH);
        }
        (turns >= orbits && steps.is_finite()).then(|| Orbit { separation: a, speed: speed(a), steps })
    }
}

//! Another physics, in which only wells pull, and only nearby:
//! `cargo run --release --example short_range -- --physics short`.

use nullwell::core::World;
use nullwell::model::{Gravity, HeavyBody, Pulls, Vector, plummer};

/// In softenings.
const RANGE: f64 = 20.0;

struct ShortRange;

impl Gravity for ShortRange {
    fn accelerate(&self, _: &World, Pulls { torus, constants, light, heavy }: Pulls<'_>) {
        // The pull at a place towards a unit mass where the well is.
        let towards = |well: &HeavyBody, at: Vector, softening: f64| {
            let step = torus.offset(at, well.at);
            let left = (1.0 - step.length() / (RANGE * constants.softening)).max(0.0);
            plummer(step, softening.max(well.softening)) * (constants.g * left)
        };

        let wells = heavy.to_vec();
        for body in heavy.iter_mut() {
            body.velocity +=
                wells.iter().map(|well| towards(well, body.at, body.softening) * well.mass).sum();
        }
        for ((spot, mass), velocity) in light.spots.iter().zip(light.masses).zip(light.velocities) {
            let mut total = Vector::ZERO;
            for well in heavy.iter_mut() {
                let pull = towards(well, torus.place(*spot), constants.softening);
                total += pull * well.mass;
                // The parcel pulls back, so momentum is kept.
                well.velocity -= pull * f64::from(*mass);
            }
            *velocity = [velocity[0] + total.row as f32, velocity[1] + total.col as f32];
        }
    }
}

fn main() -> std::process::ExitCode {
    nullwell::app().physics("short", ShortRange).main()
}

#[test]
fn it_conforms_and_is_not_newtonian() {
    nullwell::model::conformance::check(ShortRange).unwrap();
    assert!(nullwell::model::conformance::check_newtonian(ShortRange).is_err());
}

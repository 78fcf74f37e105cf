use crate::support::*;
use approx::assert_relative_eq;
use nullwell::matter::Spray;
use nullwell::model::Parcels;
use serde_json::json;

const G: f64 = 8.0 / 30_000.0;

fn plummer(mass: f64, distance: f64, softening: f64) -> f64 {
    G * mass * distance / (distance * distance + softening * softening).powf(1.5)
}

#[test]
fn wells_pull_by_plummers_law_softened_by_the_heavier() {
    // ∛(10·G·81,000) = 6.
    for (mass, softening) in [(100.0, 2.0), (81_000.0, 6.0)] {
        for distance in [0.7, 3.0, 9.0, 20.0] {
            let mut simulation = bare(
                json!({ "mergers.most_a_step": 0, "mergers.inspiral_scale": 0 }),
                [at(50.3, 511.0, mass), at(50.3, 511.0 + distance, 1.0)],
            );
            simulation.step();
            assert_relative_eq!(
                -well(&simulation, 2).velocity.col,
                plummer(mass, distance, softening),
                max_relative = 0.02
            );
            assert_books_close(simulation.snapshot());
        }
    }
}

#[test]
fn gas_feels_a_giants_wider_softening() {
    let mut simulation =
        bare(json!({ "wells.feeding": 0, "gravity.accuracy": 2 }), [at(50.0, 50.0, 81_000.0)]);
    simulation.apply(Spray { row: 50.0, col: 58.0, mass: 1.0, ..Spray::default() }).unwrap();
    simulation.step();
    let pull = -f64::from(simulation.snapshot().read::<Parcels>().velocities[0][1]);
    assert_relative_eq!(pull, plummer(81_000.0, 8.0, 6.0), max_relative = 0.03);
    assert_books_close(simulation.snapshot());
}

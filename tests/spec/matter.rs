use crate::support::*;
use approx::assert_relative_eq;
use nullwell::core::Simulation;
use nullwell::matter::Spray;
use nullwell::model::{Epoch, Lit, Parcels, Torus, Vector, WellKind};
use nullwell::wells::SpawnWell;
use serde_json::{Value, json};

/// A bare universe with no pressure, whose parcels each weigh 1.
fn coarse(settings: Value, wells: impl IntoIterator<Item = SpawnWell>) -> Simulation {
    let mut all = json!({ "matter.parcels": 30_000, "matter.resolution": 2, "matter.sound_speed": 0 });
    all.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    bare(all, wells)
}

fn puff(col: f64, radius: f64, mass: f64, v_col: f64) -> Spray {
    Spray { row: 100.0, col, radius, mass, v_row: 0.0, v_col }
}

fn star_mass(simulation: &Simulation) -> f64 {
    let parcels = simulation.snapshot().read::<Parcels>();
    parcels.amount(parcels.stars()).mass
}

#[test]
fn the_nova_brings_its_gas_four_tenths_along_the_web() {
    let mut simulation = universe(
        1,
        6,
        json!({ "matter.parcels": 30_000, "matter.sound_speed": 0, "matter.web_blur": 0, "matter.swirl": 0, "gravity.g": 0 }),
    );
    run_until(&mut simulation, Epoch::Physical);
    let parcels = simulation.snapshot().read::<Parcels>();
    let lit = simulation.snapshot().read::<Lit>();
    assert_eq!(parcels.gas().len(), 30_000);
    assert_relative_eq!(parcels.amount(parcels.gas()).mass, 30_000.0, max_relative = 1e-4);
    let places = parcels.spots.iter().map(|spot| Torus::with_rows(256).place(*spot));
    let on_web = places.filter(|at| lit.0.get([at.row as u32, at.col as u32])).count() as f64 / 30_000.0;
    assert_relative_eq!(on_web, 0.4 + 0.6 * lit.0.count() as f64 / 131_072.0, epsilon = 0.01);
}

#[test]
fn gas_relaxes_to_its_flow_and_keeps_its_momentum() {
    let mut simulation = coarse(json!({ "gravity.g": 0, "matter.drag": 0.02 }), []);
    simulation.apply(puff(99.75, 0.0, 1.0, 0.5)).unwrap();
    simulation.apply(puff(100.05, 0.0, 1.0, -0.1)).unwrap();
    simulation.step();
    // The flow is 0.2, and each closes 0.02 of its gap to that.
    let speeds: Vec<_> =
        simulation.snapshot().read::<Parcels>().velocities.iter().map(|velocity| velocity[1]).collect();
    assert_relative_eq!(&speeds[..], &[0.494, -0.094][..], epsilon = 1e-6);
}

#[test]
fn only_dense_gas_forms_stars() {
    // The mean is 30,000 ÷ 131,072 = 0.229 a cell, so gas is dense above 1.83.
    for (radius, expected) in [(10.0, 10_000.0 * (1.0 - 0.999f64.powi(100))), (80.0, 0.0)] {
        let mut simulation = coarse(
            json!({ "gravity.g": 0, "matter.death_rate": 0, "matter.dense": 8, "matter.star_rate": 0.001, "matter.star_power": 0 }),
            [],
        );
        simulation.apply(puff(100.0, radius, 10_000.0, 0.0)).unwrap();
        steps(&mut simulation, 100);
        assert_relative_eq!(star_mass(&simulation), expected, epsilon = 3.0 * expected.sqrt() + 5.0);
    }
}

#[test]
fn with_no_threshold_and_no_rate_no_star_forms() {
    let mut simulation = coarse(json!({ "matter.dense": 0, "matter.star_rate": 0 }), []);
    simulation.apply(puff(100.0, 10.0, 1000.0, 0.0)).unwrap();
    steps(&mut simulation, 10);
    assert_eq!(star_mass(&simulation), 0.0);
}

#[test]
fn the_pressure_of_the_densest_gas_is_finite() {
    let mut simulation = bare(json!({ "gravity.g": 0, "matter.mass": 1, "matter.parcels": 1 }), []);
    simulation.apply(puff(100.0, 0.5, 1e15, 0.0)).unwrap();
    simulation.step();
    assert!(
        simulation
            .snapshot()
            .read::<Parcels>()
            .velocities
            .as_flattened()
            .iter()
            .all(|speed| speed.is_finite())
    );
}

#[test]
fn dying_stars_give_gas_back_and_leave_stellar_wells() {
    let mut simulation = coarse(
        json!({ "gravity.g": 0, "matter.star_rate": 1, "matter.dense": 0, "mergers.most_a_step": 0, "matter.stellar_wells": 0.008 }),
        [],
    );
    simulation.apply(puff(100.0, 40.0, 5000.0, 0.0)).unwrap();
    steps(&mut simulation, 10);
    assert_eq!(star_mass(&simulation), 5000.0);
    tune(&mut simulation, json!({ "matter.death_rate": 1 }));
    steps(&mut simulation, 10);
    let left = wells(&simulation);
    assert_eq!(star_mass(&simulation), 0.0);
    assert!((21..=59).contains(&left.len()), "{} and not about 0.008 × 5,000", left.len());
    assert!(left.iter().all(|well| (well.kind, well.mass, well.suns) == (WellKind::Stellar, 0.5, 500.0)));
    assert_books_close(simulation.snapshot());
}

#[test]
fn thirty_parcels_of_stars_make_a_galaxy_whose_heart_is_its_heaviest_well() {
    let settings =
        json!({ "gravity.g": 0, "matter.star_rate": 1, "matter.dense": 0, "matter.death_rate": 0 });
    let mut simulation = coarse(
        settings,
        [at(100.0, 97.0, 2.0), at(100.0, 102.0, 5.0), at(100.0, 200.0, 9.0), at(100.0, 312.0, 9.0)],
    );
    for (col, mass) in [(100.0, 31.0), (200.0, 29.0), (300.0, 500.0)] {
        simulation.apply(puff(col, 1.0, mass, 0.0)).unwrap();
    }
    steps(&mut simulation, 10);
    let found: Vec<_> = wells(&simulation).iter().map(|well| (well.galaxy.round(), well.heart)).collect();
    assert_eq!(found, [(31.0, false), (31.0, true), (0.0, false), (0.0, false)]);
    assert_eq!(well(&simulation, 2).suns, 5e6);
}

#[test]
fn expansion_brakes_a_drift_and_spares_an_orbit() {
    let mut simulation = coarse(
        json!({ "gravity.g": 0, "matter.drag": 0, "matter.star_rate": 0, "field.lifetime": 1, "matter.expansion": 0.02 }),
        [],
    );
    simulation.apply(puff(100.0, 0.0, 1.0, 0.03)).unwrap();
    simulation.apply(puff(100.0, 0.0, 1.0, -0.01)).unwrap();
    steps(&mut simulation, 10);
    let [a, b] = [0, 1].map(|index| simulation.snapshot().read::<Parcels>().get(index).amount().momentum);
    assert_relative_eq!((a + b).dot(Vector::new(0.0, 0.5)), 0.01 * 0.98f64.powi(10), max_relative = 1e-3);
    assert_relative_eq!((a - b).length(), 0.04, max_relative = 1e-3);
    assert_books_close(simulation.snapshot());
}

#[test]
fn gas_four_times_as_dense_as_dense_forms_stars_twice_as_fast() {
    let settings =
        json!({ "gravity.g": 0, "matter.death_rate": 0, "matter.star_rate": 0.005, "matter.dense": 4 });
    let mut simulation = coarse(settings, []);
    let radius = (10_000.0 / (16.0 * 30_000.0 / 131_072.0) / std::f64::consts::PI).sqrt();
    simulation.apply(puff(100.0, radius, 10_000.0, 0.0)).unwrap();
    steps(&mut simulation, 10);
    assert_relative_eq!(
        star_mass(&simulation),
        2.0 * 10_000.0 * (1.0 - 0.995f64.powi(10)),
        max_relative = 0.1
    );
}

#[test]
fn young_stars_and_quasars_drive_the_fountain_and_its_gas_rains_down_at_rest() {
    let rained = |star_rate: f64, wells: Vec<SpawnWell>| {
        let settings = json!({ "gravity.g": 1e-9, "wells.feeding": 1e6, "matter.quasar_drive": 10, "matter.drag": 0, "matter.star_rate": star_rate, "matter.death_rate": 0, "matter.fountain": 0.01 });
        let mut simulation = coarse(settings, wells);
        simulation.apply(puff(100.0, 6.0, 3000.0, 0.01)).unwrap();
        steps(&mut simulation, 30);
        assert_books_close(simulation.snapshot());
        let parcels = simulation.snapshot().read::<Parcels>();
        let is_far = |spot| {
            Torus::with_rows(256).distance(Torus::with_rows(256).place(spot), Vector::new(100.0, 100.0)) > 8.0
        };
        let far: Vec<_> = parcels.each(parcels.gas()).filter(|(spot, ..)| is_far(*spot)).collect();
        assert!(far.iter().all(|(_, velocity, _)| velocity.length() < 1e-4));
        far.len()
    };
    assert_eq!(rained(0.0, vec![]), 0);
    assert!(rained(0.002, vec![]) > 300 && rained(0.0, vec![at(100.0, 100.0, 100.0)]) > 300);
}

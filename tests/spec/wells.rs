use crate::support::*;
use approx::assert_relative_eq;
use nullwell::core::Simulation;
use nullwell::core::settings::SettingsGroup;
use nullwell::matter::Spray;
use nullwell::model::events::WellBorn;
use nullwell::model::{
    Activity, Census, Constants, Ledger, Thresholds, Vector, Well, WellId, WellKind, Wells,
};
use nullwell::wells::{ChangeWell, PushWell, SpawnWell};
use serde_json::json;

/// Puts a mass of gas on the mesh node at row 100 and this column, which covers 4 cells.
fn gas(simulation: &mut Simulation, col: f64, mass: f64) {
    simulation.apply(Spray { row: 100.0, col, mass, ..Spray::default() }).unwrap();
}

#[test]
fn constants_scale_with_the_level() {
    let [six, eight] = [6, 8].map(Constants::at_level);
    assert_eq!((six.g, six.light_speed, six.softening), (8.0 / 30_000.0, 1.5, 2.0));
    assert_eq!((eight.g, eight.light_speed, eight.softening), (64.0 * six.g, 6.0, 8.0));
}

#[test]
fn a_horizon_is_2gm_over_c_squared_and_a_reach_the_cube_root_of_10gm() {
    let constants = Constants::at_level(6);
    assert_relative_eq!(constants.horizon(30_000.0), 16.0 / 2.25);
    assert_relative_eq!(constants.reach(24_000.0), 4.0);
    assert_relative_eq!(&[100.0, 24_000.0].map(|mass| constants.softening_of(mass))[..], &[2.0, 4.0][..]);
}

#[test]
fn a_well_feeds_at_bondis_rate_up_to_eddingtons() {
    // 0.3·G·m·Σ = 0.008·Σ against a limit of 100 ÷ 500 = 0.2, and at no spin 5.72% leaves as light.
    for (mass_of_gas, ratio) in [(20.0, 0.2), (400.0, 1.0)] {
        let mut simulation =
            bare(json!({ "wells.feeding": 0.3, "matter.resolution": 2 }), [at(100.0, 100.0, 100.0)]);
        gas(&mut simulation, 100.0, mass_of_gas);
        simulation.step();
        assert_relative_eq!(well(&simulation, 1).eddington, ratio, max_relative = 1e-3);
        assert_relative_eq!(well(&simulation, 1).mass - 100.0, 0.2 * 0.9428 * ratio, max_relative = 1e-3);
        assert_relative_eq!(
            simulation.snapshot().read::<Ledger>().light.mass,
            0.2 * 0.0572 * ratio,
            max_relative = 5e-3
        );
        assert_books_close(simulation.snapshot());
    }
}

#[test]
fn a_seyfert_starts_at_a_hundredth_and_a_quasar_at_a_tenth() {
    let activity = |eddington| Thresholds::at_level(6).activity(&Well { eddington, ..Well::default() });
    assert_eq!(
        [0.0099, 0.01, 0.099, 0.1].map(activity),
        [Activity::Dark, Activity::Seyfert, Activity::Seyfert, Activity::Quasar]
    );
}

#[test]
fn only_a_site_in_dense_gas_becomes_a_well() {
    let mut simulation = bare(
        json!({ "gravity.g": 0, "wells.birth_rate": 1, "matter.resolution": 2, "matter.dense": 8 }),
        [at(100.0, 100.0, 5.0), at(100.0, 200.0, 5.0)],
    );
    simulation.world().write::<Wells>().update(|well| (well.kind, well.suns) = (WellKind::Site, 0.0));
    // Dense is 1.83 a cell, or 7.32 a node.
    gas(&mut simulation, 100.0, 8.0);
    gas(&mut simulation, 200.0, 7.0);
    simulation.step();
    assert_eq!(
        heard::<WellBorn>(&mut simulation).iter().map(|(_, born)| born.id).collect::<Vec<_>>(),
        [WellId(1)]
    );
    let born = well(&simulation, 1);
    assert_eq!((born.suns, born.rank), (5e6, 1));
    assert!(born.spin[0] != 0.0 && born.spin[2] > 0.0, "its spin is tilted: {:?}", born.spin);
}

#[test]
fn wells_are_ranked_heaviest_first_and_a_stellar_well_by_a_thousandth() {
    let mut simulation = bare(
        json!({ "gravity.g": 0 }),
        [10.0, 5000.0, 30.0, 10.0]
            .into_iter()
            .zip(1..)
            .map(|(mass, place)| at(10.0, 20.0 * f64::from(place), mass)),
    );
    simulation.world().write::<Wells>().get_mut(WellId(2)).unwrap().kind = WellKind::Stellar;
    simulation.step();
    assert_eq!(wells(&simulation).iter().map(|well| well.rank).collect::<Vec<_>>(), [2, 4, 1, 3]);
}

#[test]
fn past_the_model_level_each_well_stands_for_many() {
    let mut simulation = universe(1, 7, json!({ "universe.model_level": 4 }));
    simulation.step();
    let Census { law, well_mult } = *simulation.snapshot().read::<Census>();
    assert_eq!((law, well_mult), (256.0, 8.0));
}

#[test]
fn a_mass_place_or_speed_that_is_not_finite_is_refused_and_changes_nothing() {
    let mut simulation = bare(json!({}), [at(1.0, 1.0, 1.0)]);
    let hash = simulation.snapshot().hash();
    let id = WellId(1);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        for well in [at(1.0, 1.0, bad), at(bad, 1.0, 1.0), SpawnWell { v_col: bad, ..at(1.0, 1.0, 1.0) }] {
            assert!(simulation.apply(well).is_err());
        }
        assert!(
            simulation
                .apply(ChangeWell { id, row: Some(9.0), mass: Some(bad), ..ChangeWell::default() })
                .is_err()
        );
        assert!(simulation.apply(PushWell { id, v_row: bad, v_col: 0.0 }).is_err());
    }
    assert_eq!((simulation.snapshot().hash(), well(&simulation, 1).at), (hash, Vector::new(1.0, 1.0)));
}

#[test]
fn a_giant_feeds_on_gas_that_a_lighter_well_cannot_reach() {
    // 2·G·m ÷ 0.45² is 2.6 cells for the one, and 7.9 for the other.
    let feeds = |mass: f64| {
        let mut simulation = bare(json!({}), [at(100.0, 100.0, mass)]);
        gas(&mut simulation, 105.0, 20.0);
        simulation.step();
        assert_books_close(simulation.snapshot());
        well(&simulation, 1).eddington > 0.0
    };
    assert_eq!([1000.0, 3000.0].map(feeds), [false, true]);
}

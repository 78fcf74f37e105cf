//! How bodies move: the step, the turning, halos, fading gravity, close passages and inspirals.

use crate::desk::Desk;
use crate::support::*;
use approx::{assert_abs_diff_eq, assert_relative_eq};
use nullwell::core::{Configure, Simulation, Value, World};
use nullwell::halos::Halos;
use nullwell::matter::Spray;
use nullwell::model::commands::AddHalo;
use nullwell::model::{
    Epoch, Gravity, Ledger, Parcels, Pulls, Torus, UsePhysics, Vector, WellId, WellKind, Wells,
};
use nullwell::script::{LoadMod, ModSource};
use nullwell::wells::SpawnWell;
use serde_json::json;

const G: f64 = 8.0 / 30_000.0;

fn load(simulation: &mut Simulation, text: &str) {
    simulation.apply(LoadMod { source: ModSource::single("test", text) }).unwrap();
}

fn speck(v_col: f64) -> Spray {
    Spray { row: 200.0, col: 100.0, radius: 0.0, mass: 1e-6, v_row: 0.0, v_col }
}

/// The step from well 1 to well 2, and its rate.
fn pair(simulation: &Simulation) -> (Vector, Vector) {
    let [a, b] = [1, 2].map(|id| well(simulation, id));
    (Torus::with_rows(256).offset(a.at, b.at), b.velocity - a.velocity)
}

fn exact(settings: Value, wells: [SpawnWell; 2]) -> Simulation {
    let mut simulation = bare(settings, wells);
    tune(&mut simulation, json!({ "gravity.reach_factor": 0 }));
    simulation.apply(UsePhysics { name: "direct".into() }).unwrap();
    simulation
}

#[test]
fn places_and_velocities_are_of_one_moment() {
    let mut simulation = bare(json!({ "gravity.g": 0, "matter.resolution": 16 }), [at(100.0, 100.0, 1.0)]);
    simulation.apply(speck(0.0)).unwrap();
    load(
        &mut simulation,
        "for _, on in { 'wells', 'gas' } do forces[on] = { on = on, field = function() return 0, 0.001 end } end",
    );
    steps(&mut simulation, 100);
    let well = well(&simulation, 1);
    let parcel = simulation.snapshot().read::<Parcels>().get(0);
    assert_relative_eq!(&[well.at.col, well.velocity.col][..], &[105.0, 0.1][..], epsilon = 1e-9);
    assert_abs_diff_eq!(Torus::with_rows(256).place(parcel.spot).col, 105.0, epsilon = 1e-3);
}

#[test]
fn a_placed_well_is_neither_turned_nor_braked_whatever_else_exists() {
    let laws = json!({ "gravity.g": 0, "matter.turning": 0.01, "matter.expansion": 0.5, "field.lifetime": 1, "matter.resolution": 16 });
    let mut simulation = bare(laws, [SpawnWell { v_col: 0.1, ..at(100.0, 100.0, 1.0) }]);
    simulation.apply(speck(0.0)).unwrap();
    simulation.apply(AddHalo { id: WellId(1), matter: 5.0 }).unwrap();
    steps(&mut simulation, 100);
    assert_eq!(well(&simulation, 1).velocity, Vector::new(0.0, 0.1));
}

#[test]
fn the_expansion_brakes_a_born_well_with_no_parcel_about() {
    let mut simulation = bare(
        json!({ "matter.expansion": 0.02, "field.lifetime": 1 }),
        [SpawnWell { v_col: 0.1, ..at(96.0, 96.0, 1.0) }],
    );
    simulation.world().write::<Wells>().update(|well| well.placed = false);
    steps(&mut simulation, 10);
    assert_relative_eq!(well(&simulation, 1).velocity.col, 0.1 * 0.98f64.powi(10), max_relative = 1e-5);
}

#[test]
fn velocities_turn_by_the_setting_and_keep_their_speed() {
    let mut simulation = bare(json!({ "gravity.g": 0, "matter.turning": 0.01, "matter.resolution": 16 }), []);
    simulation.apply(Spray { mass: 0.05, ..speck(0.5) }).unwrap();
    steps(&mut simulation, 100);
    let [row, col] = simulation.snapshot().read::<Parcels>().velocities[0];
    assert_abs_diff_eq!(&[row, col][..], &[-0.5 * 1f32.sin(), 0.5 * 1f32.cos()][..], epsilon = 1e-5);
    assert_books_close(simulation.snapshot());
}

#[test]
fn a_bare_start_has_no_turning_fountain_or_fading_unless_they_are_set() {
    let laws = |simulation: &Simulation| {
        let settings = simulation.snapshot().all_settings();
        ["matter.turning", "matter.fountain", "gravity.fading"]
            .map(|law| settings.get(law).unwrap().value != 0.0)
    };
    assert_eq!(laws(&small(1)), [true; 3]);
    assert_eq!(laws(&bare(json!({}), [])), [false; 3]);
    assert_eq!(laws(&bare(json!({ "matter.fountain": 0.1 }), [])), [false, true, false]);
}

#[test]
fn gravity_fades_alike_under_both_physics() {
    let desk = Desk::new();
    desk.write("two.csv", "row,col,mass\n100,100,1\n124,132,1\n");
    let pull = |options: &str| {
        let table = desk.run(0, &format!("probe forces two.csv --rows 256 --set gravity.g=1 {options}")).0;
        table
            .lines()
            .nth(1)
            .unwrap()
            .split(',')
            .map(|cell| cell.parse::<f64>().unwrap().powi(2))
            .sum::<f64>()
            .sqrt()
    };
    // The pull of 1 ÷ √(k² + κ²) in a plane is that of the potential e^(−κr) ÷ r, which the softening lowers a little.
    let expected = (1.0 + 0.025 * 40.0) * (-0.025 * 40.0f64).exp() / 1600.0;
    let [mesh, direct] = ["mesh", "direct"].map(|physics| {
        pull(&format!("--set gravity.fading=0.025 --set gravity.softening=0.5 --physics {physics}"))
    });
    assert_relative_eq!(direct, expected, max_relative = 0.02);
    assert_relative_eq!(mesh, direct, max_relative = 0.005);
    assert_relative_eq!(pull(""), 1.0 / 1600.0, max_relative = 0.02);
}

#[test]
fn a_physics_that_cannot_fade_goes_without_and_refuses_the_law_by_name() {
    struct Still;
    impl Gravity for Still {
        fn accelerate(&self, _: &World, _: Pulls<'_>) {}
    }
    let start = || nullwell::app().physics("still", Still).simulation(1, 3).unwrap();
    let pick = UsePhysics { name: "still".into() };
    let fade = Configure::live("gravity.fading", 0.1);
    let mut picked = start();
    let mut fading = start();
    picked.apply(pick.clone()).unwrap();
    fading.apply(fade.clone()).unwrap();
    assert_eq!(picked.snapshot().all_settings().get("gravity.fading").unwrap().value, 0.0);
    for refusal in [picked.apply(fade), fading.apply(pick)] {
        assert!(refusal.unwrap_err().0.contains("`still` cannot honour gravity.fading"));
    }
}

#[test]
fn a_halo_pulls_as_its_three_spheres_and_is_no_part_of_the_universes_mass() {
    let mut simulation = bare(json!({ "halos.mass": 2 }), [at(128.0, 256.0, 1e-9), at(128.0, 276.0, 1e-9)]);
    simulation.apply(AddHalo { id: WellId(1), matter: 5000.0 }).unwrap();
    simulation.step();
    let spheres = [(0.1, 3.0), (0.35, 8.0), (0.55, 20.0)]
        .map(|(share, radius): (f64, f64)| share * 20.0 / (400.0 + radius * radius).powf(1.5));
    assert_relative_eq!(
        -well(&simulation, 2).velocity.col,
        G * 10_000.0 * spheres.iter().sum::<f64>(),
        max_relative = 0.01
    );
    assert_eq!(simulation.snapshot().read::<Ledger>().reference_mass(), 2e-9);
}

#[test]
fn halos_bring_their_wells_together_and_join_with_their_momentum() {
    let wells = [
        SpawnWell { v_row: 0.1, ..at(128.0, 246.0, 50.0) },
        SpawnWell { v_row: -0.1, ..at(128.0, 266.0, 10.0) },
    ];
    let mut simulation = bare(json!({ "halos.mass": 2, "mergers.kick_scale": 0 }), wells);
    for (id, matter) in [(1, 975.0), (2, 2995.0)] {
        simulation.apply(AddHalo { id: WellId(id), matter }).unwrap();
    }
    steps(&mut simulation, 600);
    let [remnant] = &crate::support::wells(&simulation)[..] else { panic!("they have not merged") };
    assert_eq!(simulation.snapshot().read::<Halos>().0[&remnant.id].matter, 3970.0);
    assert_abs_diff_eq!(remnant.velocity.row, (2000.0 - 6000.0) * 0.1 / 8000.0, epsilon = 1e-3);
    assert_books_close(simulation.snapshot());
}

#[test]
fn a_force_on_wells_reaches_sites() {
    let mut simulation = universe(
        1,
        3,
        json!({ "matter.parcels": 100, "gravity.g": 0, "matter.turning": 0, "halos.brake": 0, "wells.birth_rate": 0 }),
    );
    run_until(&mut simulation, Epoch::Physical);
    load(&mut simulation, "forces.tide = { on = 'wells', field = function() return 0.25, 0 end }");
    simulation.step();
    let sites = wells(&simulation);
    assert!(
        sites.len() > 9 && sites.iter().all(|site| site.is_site() && (site.velocity.row - 0.25).abs() < 1e-9)
    );
}

#[test]
fn a_stellar_well_that_takes_in_a_site_stays_stellar() {
    let mut simulation = bare(json!({}), [at(9.0, 9.0, 1.0), at(9.0, 9.5, 5.0)]);
    simulation
        .world()
        .write::<Wells>()
        .update(|well| well.kind = if well.mass == 1.0 { WellKind::Stellar } else { WellKind::Site });
    simulation.step();
    assert_eq!((well(&simulation, 1).kind, well(&simulation, 1).mass), (WellKind::Stellar, 6.0));
}

#[test]
fn a_well_that_feeds_past_an_eighth_is_ascendant() {
    let mut simulation = bare(
        json!({ "wells.feeding": 1000, "wells.e_fold": 100, "matter.parcels": 3000, "matter.resolution": 4 }),
        [at(100.0, 100.0, 100.0)],
    );
    simulation.apply(Spray { row: 100.0, col: 100.0, radius: 1.0, mass: 900.0, ..Spray::default() }).unwrap();
    steps(&mut simulation, 40);
    let [(_, ascendant)] = &heard::<nullwell::model::events::Ascendant>(&mut simulation)[..] else {
        panic!("not once")
    };
    assert!(well(&simulation, 1).ascendant && (1.0..1.011).contains(&(8.1 * ascendant.share)));
}

#[test]
fn a_passage_too_quick_for_a_step_is_followed() {
    let settings = json!({ "gravity.light_speed": 1000, "gravity.softening": 0.25, "mergers.touch": 0.01, "mergers.bound_floor": 0.01 });
    let mut simulation =
        exact(settings, [at(128.0, 256.0, 30_000.0), SpawnWell { v_row: 0.0972, ..at(128.0, 296.0, 1e-6) }]);
    steps(&mut simulation, 2600);
    let mut farthest = 0.0f64;
    for _ in 0..300 {
        simulation.step();
        farthest = farthest.max(pair(&simulation).0.length());
    }
    assert_abs_diff_eq!(farthest, 40.0, epsilon = 0.05);
}

#[test]
fn an_eccentric_orbit_shrinks_and_grows_rounder_as_peters_found() {
    let elements = |scale: f64| {
        let settings =
            json!({ "gravity.light_speed": 4, "gravity.softening": 0.01, "mergers.inspiral_scale": scale });
        let wells = [(232.0, -0.1291), (280.0, 0.1291)]
            .map(|(col, v_row)| SpawnWell { v_row, ..at(128.0, col, 15_000.0) });
        let mut simulation = exact(settings, wells);
        steps(&mut simulation, 1780);
        let (arm, velocity) = pair(&simulation);
        let axis = (2.0 / arm.length() - velocity.length_squared() / 8.0).recip();
        (axis, (1.0 - arm.cross(velocity).powi(2) / (8.0 * axis)).sqrt())
    };
    let ((axis, eccentricity), (shrunk, rounder)) = (elements(0.0), elements(1.0));
    assert_abs_diff_eq!(axis - shrunk, 1.08, epsilon = 0.03);
    // de/da = (19/12)·(e/a)·(1 − e²)·(1 + 121e²/304) ÷ (1 + 73e²/24 + 37e⁴/96), which is 0.0108 at a = 30, e = 0.6.
    // The two runs end at other phases, where the tides of their images differ.
    assert_relative_eq!((eccentricity - rounder) / (axis - shrunk), 0.0108, max_relative = 0.2);
}

//! Matter against known answers. docs/model.md gives the errors, which `--nocapture` prints.

use crate::support::*;
use nullwell::core::{Simulation, Value};
use nullwell::field::SkipToMatter;
use nullwell::matter::SpawnGalaxy;
use nullwell::model::queries::{AskGalaxies, GalaxyKind};
use nullwell::model::{Ledger, Parcel, Parcels, Torus, UsePhysics, Vector};
use nullwell::wells::SpawnWell;
use serde_json::json;
use std::f64::consts::{PI, TAU};

const TORUS: Torus = Torus::with_rows(32);

/// A level 3 universe of gas at its mean density of 1 a cell, with `nodes` to a cell and parcels on a lattice.
/// `stir` gives the shift along columns, and the speed, of those in a column.
fn sheet(nodes: u32, settings: Value, stir: impl Fn(f64) -> (f64, f64)) -> Simulation {
    let mut simulation = universe(
        1,
        3,
        json!({ "matter.mass": 2048, "matter.resolution": 1.0 / f64::from(nodes), "matter.star_rate": 0 }),
    );
    tune(&mut simulation, settings);
    simulation.apply(SkipToMatter::default()).unwrap();
    let across = 256 * nodes;
    let fine = f64::from(nodes);
    let parcel = |index: u32| {
        let (row, col) = (f64::from(index / across) / fine, (f64::from(index % across) + 0.5) / 4.0 / fine);
        let (shift, speed) = stir(col);
        let spot = TORUS.spot(TORUS.wrap(Vector::new(row, col + shift)));
        Parcel { spot, velocity: [0.0, speed as f32], mass: (0.25 / fine / fine) as f32, since: 0 }
    };
    let added = simulation.world().write::<Parcels>().add("gas", (0..32 * nodes * across).map(parcel));
    simulation.world().write::<Ledger>().added += added;
    simulation
}

/// The mean over all mass of something about a parcel's column and its speed along columns.
fn mean(simulation: &Simulation, of: impl Fn(f64, f64) -> f64) -> f64 {
    let parcels = simulation.snapshot().read::<Parcels>();
    let each = parcels.each(0..parcels.len());
    each.map(|(spot, velocity, _)| of(TORUS.place(spot).col, velocity.y.into())).sum::<f64>()
        / parcels.len() as f64
}

#[test]
fn waves_in_a_turning_self_gravitating_sheet_keep_to_their_dispersion_relation() {
    let softening = 2.0;
    for (length, turning, sound, g, fading) in [
        (64.0, 0.0, 0.2, 0.0, 0.0),
        (32.0, 0.0, 0.2, 0.0, 0.0),
        (64.0, 0.03, 0.0, 5e-4, 0.0),
        (64.0, 0.02, 0.2, 6e-4, 0.0),
        (32.0, 0.02, 0.1, 3e-4, 0.0),
        (64.0, 0.02, 0.2, 1e-3, 0.1),
    ] {
        let k = TAU / length;
        let settings = json!({ "matter.turning": turning, "matter.sound_speed": sound, "gravity.g": g, "gravity.softening": softening, "gravity.fading": fading, "matter.stiff_above": 1e9 });
        let mut simulation = sheet(1, settings, |col| (0.01 / k * (k * col).sin(), 0.0));
        // From rest the speed goes as sin ωt, and is zero again after half a period.
        let mut before = 0.0;
        let mut half_period = 0.0;
        while half_period == 0.0 {
            simulation.step();
            let speed = mean(&simulation, |col, speed| speed * (k * col).sin());
            if speed * before < 0.0 {
                half_period = simulation.snapshot().step() as f64 - speed / (speed - before);
            }
            before = speed;
        }
        let gravity = TAU * g * k * k * (-k * softening).exp() / k.hypot(fading);
        let error = (PI / half_period).powi(2) / (turning * turning + sound * sound * k * k - gravity) - 1.0;
        println!("wave of {length} nodes, f {turning}, c {sound}, G {g}: ω² is off by {:.2}%", 100.0 * error);
        assert!(error.abs() < 0.03);
        assert_books_close(simulation.snapshot());
    }
}

#[test]
fn an_isothermal_shock_raises_the_density_by_the_square_of_its_mach_number() {
    for mach in [1.5f64, 2.0] {
        // Two streams meet at column 32, and a shock runs back into each at c ÷ Mach.
        let sound = 0.064;
        let time = 140;
        let speed = sound * (mach - 1.0 / mach);
        let settings = json!({ "gravity.g": 0, "matter.sound_speed": sound, "matter.drag": 0.3, "matter.stiff_above": 1e9 });
        let mut simulation = sheet(2, settings, |col| (0.0, speed * (32.0 - col).signum()));
        steps(&mut simulation, time);
        let density = 64.0 / 4.0 * mean(&simulation, |col, _| (1.0 - (col - 32.0).abs() / 4.0).max(0.0));
        let error = density / (mach * mach) - 1.0;
        println!("shock at Mach {mach}: the jump is off by {:.1}%", 100.0 * error);
        assert!(error.abs() < 0.05);
    }
}

/// A level 4 universe with a cold disc of stars in a halo. Its lengths are a quarter of level 6's.
fn disc(settings: Value, galaxy: SpawnGalaxy) -> Simulation {
    let mut simulation = universe(1, 4, json!({ "matter.sound_speed": 0, "matter.death_rate": 0 }));
    tune(&mut simulation, settings);
    simulation.apply(SkipToMatter::default()).unwrap();
    simulation.apply(SpawnGalaxy { gas: Some(0.0), ..galaxy }).unwrap();
    simulation
}

#[test]
fn a_cold_disc_keeps_its_rotation_curve_for_ten_turns_under_both_physics() {
    for (physics, parcels) in [("mesh", 100_000), ("direct", 8000)] {
        let galaxy =
            SpawnGalaxy { row: 32.0, col: 64.0, mass: 1000.0, v_col: 0.002, ..SpawnGalaxy::default() };
        let settings = json!({ "halos.mass": 100, "matter.parcels": parcels, "gravity.fading": 0.1, "field.lifetime": 2000 });
        let mut simulation = disc(settings, galaxy);
        simulation.apply(UsePhysics { name: physics.into() }).unwrap();
        let measure =
            |simulation: &Simulation| simulation.snapshot().query(AskGalaxies::default()).unwrap().remove(0);
        let first = measure(&simulation);
        // The ring that holds the half-mass radius.
        let [radius, speed] = first.curve[4];
        steps(&mut simulation, (10.0 * TAU * radius / speed).ceil() as u64);
        let last = measure(&simulation);
        let errors = first
            .curve
            .iter()
            .zip(&last.curve)
            .take(9)
            .skip(2)
            .map(|(first, last)| (last[1] / first[1] - 1.0).abs());
        let worst = errors.fold(0.0, f64::max);
        println!(
            "cold disc under {physics}: the curve is off by {:.1}%, with rotation {:.3}",
            100.0 * worst,
            last.rotation
        );
        assert!(worst < 0.03 && last.rotation > 0.98 && last.kind == GalaxyKind::Spiral);
        assert_eq!((last.halo, last.masses["stars"].round() > 900.0), (100_000.0, true));
        assert_books_close(simulation.snapshot());
    }
}

/// As in Toomre & Toomre 1972: an equal point mass passes a disc of light stars on a parabola.
#[test]
fn a_prograde_passage_raises_tails_where_a_retrograde_one_does_not() {
    let torn_out = |retrograde: bool| {
        let galaxy = SpawnGalaxy {
            row: 32.0,
            col: 64.0,
            mass: 300.0,
            radius: Some(1.5),
            retrograde,
            ..SpawnGalaxy::default()
        };
        let mut simulation =
            disc(json!({ "halos.mass": 100, "halos.size": 0.5, "matter.parcels": 200_000 }), galaxy);
        let pull = 2.0 * 30_300.0 * 8.0 / 30_000.0 / 64.0f64;
        let closest = 7.0;
        let start = 25.0;
        let speed = (2.0 * pull / start).sqrt();
        let across = (2.0 * pull * closest).sqrt() / start;
        let v_row = -across;
        let v_col = -(speed * speed - across * across).sqrt();
        simulation.apply(SpawnWell { v_row, v_col, ..at(32.0, 64.0 + start, 30_300.0) }).unwrap();
        steps(&mut simulation, 330);
        let heart = well(&simulation, 1).at;
        let torus = Torus::with_rows(64);
        let parcels = simulation.snapshot().read::<Parcels>();
        let far = parcels.spots.iter().filter(|spot| torus.distance(heart, torus.place(**spot)) > 7.0);
        far.count() as f64 / parcels.len() as f64
    };
    let prograde = torn_out(false);
    let retrograde = torn_out(true);
    println!("torn out: {:.1}% prograde, {:.1}% retrograde", 100.0 * prograde, 100.0 * retrograde);
    assert!(prograde > 0.08 && retrograde < prograde / 5.0);
}

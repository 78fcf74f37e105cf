//! Whole lives.

use crate::desk::Desk;
use crate::support::*;
use nullwell::core::{Report, Value};
use nullwell::model::queries::{AskGalaxies, GalaxyKind};
use nullwell::model::{Epoch, Life};
use serde_json::json;
use std::collections::BTreeSet;

/// Each count's highest in a life, and how the life ended.
fn live(seed: u64, level: u32) -> (Report, Report) {
    // `benches/galaxies.rs` lives them with the default gas.
    let coarse = json!({ "matter.parcels": 30_000, "matter.resolution": f64::from(1 << level) / 32.0 });
    let mut simulation = universe(seed, level, coarse);
    let mut most = Report::new();
    while simulation.snapshot().read::<Life>().epoch != Epoch::Source {
        steps(&mut simulation, 50);
        for (name, count) in simulation.snapshot().report() {
            let most = most.entry(name).or_insert(Value::Null);
            *most = most.as_u64().max(count.as_u64()).into();
        }
    }
    assert_books_close(simulation.snapshot());
    (most, simulation.snapshot().report())
}

#[track_caller]
fn assert_at_least(report: &Report, floors: &[(&str, u64)]) {
    for (name, least) in floors {
        assert!(report[*name].as_u64() >= Some(*least), "fewer than {least} {name}: {report:?}");
    }
}

#[test]
fn the_first_ten_seeds_have_everything_and_stay_worth_watching() {
    let mut ascended = 0;
    for seed in 1..=10 {
        let (most, end) = on_threads(1, || live(seed, 6));
        assert_at_least(
            &most,
            &["protos", "protos_failed", "quasars", "seyferts", "dark_wells", "stellar_wells"]
                .map(|name| (name, 1)),
        );
        assert_at_least(&end, &[("mergers", 100), ("strings", 40), ("galaxies", 3), ("quasars", 1)]);
        ascended += u32::from(end["ascendants"] != 0);
    }
    assert!(ascended > 5, "only {ascended} of 10 have an Ascendant");
}

#[test]
fn levels_4_and_8_have_wells_mergers_and_strings() {
    for level in [4, 8] {
        assert_at_least(
            &on_threads(1, || live(1, level)).1,
            &[("wells", 1), ("mergers", 10), ("strings", 3)],
        );
    }
}

fn events(line: &str, name: &str) -> Vec<Value> {
    let lines = Desk::new().run(0, &format!("run {line} --events -")).0;
    lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|event| event["event"] == name)
        .collect()
}

#[test]
fn the_tiers_scenario_shows_all_five() {
    let tiers: BTreeSet<_> =
        events("tiers --steps 800", "string_found").iter().map(|string| string["tier"].to_string()).collect();
    assert_eq!(tiers.len(), 5, "{tiers:?}");
}

#[test]
fn the_binary_merges_within_half_a_minute() {
    let [merger] = &events("binary", "merger")[..] else { panic!("not one merger") };
    assert!((300..900).contains(&merger["step"].as_u64().unwrap()));
    approx::assert_relative_eq!(merger["q"].as_f64().unwrap(), 0.8, epsilon = 1e-12);
}

#[test]
fn a_life_grows_cold_discs_and_far_fewer_if_the_lattice_stands_still() {
    let spirals = |turning: f64| {
        let mut simulation = universe(1, 4, json!({ "matter.turning": turning }));
        steps(&mut simulation, 1800);
        let galaxies = simulation.snapshot().query(AskGalaxies::default()).unwrap();
        galaxies.iter().filter(|galaxy| galaxy.kind == GalaxyKind::Spiral && galaxy.rotation > 0.85).count()
    };
    let (turning, still) = on_threads(1, || (spirals(0.007), spirals(0.0)));
    assert!(turning >= 4 && still <= turning / 2, "{turning} and {still}");
}

#[test]
fn the_antennae_pass_as_two_spirals_and_merge() {
    let desk = Desk::new();
    let after = |steps: u32| {
        desk.json(&format!(
            "run antennae --set matter.parcels=20000 --set matter.resolution=2 --steps {steps}"
        ))
    };
    assert_eq!(after(20)["spiral_galaxies"], 2);
    assert_eq!(after(1500)["wells"], 1);
}

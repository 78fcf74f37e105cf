use crate::support::*;
use approx::assert_relative_eq;
use nullwell::core::settings::SettingsGroup;
use nullwell::core::{Random, Simulation, Value};
use nullwell::field::{EndLife, Void};
use nullwell::model::events::StringFound;
use nullwell::model::{BitGrid, Lit, Torus};
use nullwell::strings::{FilamentInfo, Finder, StringSettings, Strings};
use serde_json::json;

fn classic() -> Value {
    json!({ "strings.wrap": false, "strings.measure": "box" })
}

fn find(settings: Value, cells: impl IntoIterator<Item = (i64, i64)>) -> Vec<FilamentInfo> {
    let simulation = bare(settings, []);
    light(&simulation, cells);
    let found = Finder::default().find(simulation.world(), &simulation.snapshot().read::<Lit>().0);
    found.into_iter().map(|filament| filament.info).collect()
}

fn bar(row: i64, cols: std::ops::Range<i64>) -> impl Iterator<Item = (i64, i64)> + Clone {
    cols.map(move |col| (row, col))
}

/// A universe with one well, far from its lit cells.
fn with_one_well() -> Simulation {
    bare(json!({}), [at(200.0, 200.0, 1.0)])
}

fn live_ids(simulation: &Simulation) -> Vec<u64> {
    simulation.snapshot().read::<Strings>().live().filter_map(|string| string.id).collect()
}

#[test]
fn the_minimum_length_is_a_twelfth_of_the_field_and_at_least_ten() {
    let settings = StringSettings::at_level(6);
    assert_eq!(
        [64, 128, 256, 1024].map(|rows| settings.length_threshold(Torus::with_rows(rows))),
        [10.0, 11.0, 21.0, 85.0]
    );
    assert_eq!([20, 21].map(|length| find(json!({}), bar(5, 0..length)).len()), [0, 1]);
}

#[test]
fn the_tiers_start_at_16_24_48_and_96_and_the_last_two_pop() {
    let tiers = StringSettings::at_level(6).tiers;
    let named = [15.9, 16.0, 23.9, 24.0, 48.0, 85.0, 95.9, 96.0]
        .map(|length| tiers.get(tiers.grade(length)).name.as_str());
    assert_eq!(named, ["Common", "Uncommon", "Uncommon", "Rare", "Epic", "Epic", "Epic", "Legendary"]);
    assert_eq!([0, 1, 2, 3, 4].map(|grade| tiers.get(grade).pops), [false, false, false, true, true]);
}

#[test]
fn a_string_is_at_most_2_2_cells_wide() {
    for settings in [json!({}), classic()] {
        let found =
            [2, 3].map(|rows| find(settings.clone(), (0..rows).flat_map(|row| bar(9 + row, 10..60))).len());
        assert_eq!(found, [1, 0]);
    }
}

#[test]
fn a_row_across_the_seam_is_one_string_centred_on_it() {
    let [string] = find(json!({}), bar(7, -20..20)).try_into().unwrap();
    assert_eq!((string.cells, string.length, string.row, string.col), (40, 40.0, 7.0, 511.5));
    assert_eq!((string.col_a, string.col_b), (19.0, 492.0));
    assert_eq!(
        find(classic(), bar(7, -30..25)).iter().map(|string| string.length).collect::<Vec<_>>(),
        [25.0, 30.0]
    );
}

#[test]
fn a_straight_string_at_any_angle_is_as_long_as_its_boxs_diagonal() {
    for rise in -60..=60 {
        let line = (0..=60).map(|col| (100 + (2 * rise * col + 60i64).div_euclid(120), 100 + col));
        let ([path], [corners]) =
            (find(json!({}), line.clone()).try_into().unwrap(), find(classic(), line).try_into().unwrap());
        assert_relative_eq!(corners.length, (rise as f64).hypot(60.0) + 1.0);
        assert_relative_eq!(path.length, corners.length, max_relative = 0.005);
        let first_col = if rise < 0 { 160.0 } else { 100.0 };
        assert_eq!((path.col_a, corners.col_a), (first_col, 100.0), "true ends, and box corners");
    }
}

#[test]
fn a_bent_string_is_measured_along_its_longest_branch() {
    let bent = bar(10, 10..41).chain((11..51).map(|row| (row, 40))).chain((5..10).map(|row| (row, 30)));
    assert_relative_eq!(find(json!({}), bent.clone())[0].length, 71.0, max_relative = 0.04);
    assert_relative_eq!(find(classic(), bent)[0].length, 45f64.hypot(30.0) + 1.0);
}

#[test]
fn a_loop_is_measured_once_round() {
    assert_relative_eq!(find(json!({}), bar(9, 0..512))[0].length, 512.0);
    let circle = || {
        (0..2000)
            .map(|part| f64::from(part) * std::f64::consts::TAU / 2000.0)
            .map(|angle| ((30.0 * angle.sin()).round() as i64, (30.0 * angle.cos()).round() as i64))
    };
    assert_relative_eq!(find(json!({}), circle())[0].length, 188.5, max_relative = 0.02);
    assert_relative_eq!(
        find(json!({}), circle().chain(bar(0, 30..45)))[0].length,
        188.5,
        max_relative = 0.03
    );
}

#[test]
fn a_string_is_the_same_wherever_the_seam_falls() {
    let mut random = Random::keyed("walks", &[]);
    for case in 0..40 {
        let mut row = 0;
        let walk: Vec<_> = (0..60)
            .map(|col| {
                (
                    *{
                        row += random.index(3) as i64 - 1;
                        &row
                    },
                    col,
                )
            })
            .collect();
        let shifted =
            |down: i64, right: i64| find(json!({}), walk.iter().map(|(row, col)| (row + down, col + right)));
        let ([inside], [across]) =
            (shifted(100, 100).try_into().unwrap(), shifted(0, -30).try_into().unwrap());
        assert_relative_eq!(inside.length, across.length, max_relative = 1e-12);
        assert_relative_eq!((inside.col - across.col).rem_euclid(512.0), 130.0, epsilon = 1e-9);
        assert_eq!(inside.cells, across.cells, "case {case}");
    }
}

#[test]
fn the_classic_search_matches_brute_force() {
    let mut random = Random::keyed("noise", &[]);
    let simulation = universe(1, 6, classic());
    for case in 0..30 {
        let torus = Torus { rows: 20 + random.index(30) as u32, cols: 20 + random.index(90) as u32 };
        let density = 0.2 + 0.2 * random.unit();
        let grid = BitGrid::from_fn(torus, |_| random.chance(density));
        let (mut left, mut expected): (Vec<_>, Vec<_>) = (grid.cells().collect(), Vec::new());
        while !left.is_empty() {
            let mut piece = vec![left.remove(0)];
            while let Some(next) = left
                .iter()
                .position(|a| piece.iter().any(|b| a[0].abs_diff(b[0]) <= 1 && a[1].abs_diff(b[1]) <= 1))
            {
                piece.push(left.remove(next));
            }
            let extent = |axis: usize| {
                f64::from(
                    piece.iter().map(|cell| cell[axis]).max().unwrap()
                        - piece.iter().map(|cell| cell[axis]).min().unwrap(),
                )
            };
            let cells = piece.len() as f64;
            let length = (extent(0).powi(2) + extent(1).powi(2)).sqrt() + 1.0;
            expected.extend(
                (cells >= 10.0 && length >= 10.0 && cells / length <= 2.2).then_some((cells as u64, length)),
            );
        }
        let found = Finder::default()
            .find(simulation.world(), &grid)
            .into_iter()
            .map(|filament| (filament.info.cells, filament.info.length));
        assert_eq!(found.collect::<Vec<_>>(), expected, "case {case}");
    }
}

#[test]
fn a_string_is_announced_once_when_seen_twice_and_dropped_when_missed_twice() {
    let mut simulation = with_one_well();
    light(&simulation, bar(7, 0..50));
    steps(&mut simulation, 10);
    let [(4, found)] = &heard::<StringFound>(&mut simulation)[..] else {
        panic!("not one string, at the second search")
    };
    assert_eq!(
        (found.length, found.tier.as_str(), simulation.snapshot().read::<Void>().strings),
        (50.0, "Epic", 1)
    );
    light(&simulation, []);
    steps(&mut simulation, 2);
    assert_eq!(live_ids(&simulation), [1]);
    steps(&mut simulation, 2);
    assert_eq!(live_ids(&simulation), [0; 0]);
}

#[test]
fn a_string_stays_itself_within_4_cells_plus_15_percent_of_its_length_across_the_seam() {
    // 4 + 0.15·40 = 10.
    for (moved, id) in [(-10, 1), (-11, 2)] {
        let mut simulation = with_one_well();
        for row in [3, 3 + moved] {
            light(&simulation, bar(row, 0..40));
            steps(&mut simulation, 4);
        }
        assert_eq!(live_ids(&simulation), [id]);
    }
}

#[test]
fn strings_are_sought_from_the_first_well_until_the_return_to_the_source() {
    let mut simulation = bare(json!({}), []);
    light(&simulation, bar(7, 0..50));
    let mut live_after = |command: nullwell::core::AnyCommand| {
        simulation.apply(command).unwrap();
        steps(&mut simulation, 8);
        live_ids(&simulation).len()
    };
    assert_eq!(
        [
            live_after(command("ripple", json!({ "row": 0, "col": 0 }))),
            live_after(at(200.0, 200.0, 1.0).into()),
            live_after(EndLife {}.into())
        ],
        [0, 1, 0]
    );
    assert_eq!(wells(&simulation).len(), 1);
}

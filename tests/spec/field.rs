use crate::support::*;
use nullwell::core::Simulation;
use nullwell::field::{Erase, Fronts, Paint, Painted, Void};
use nullwell::model::events::{DataNova, PhysicalNova, ReturnToSource};
use nullwell::model::{Epoch, Life, Lit, Torus, Vector};
use nullwell::wells::SpawnWell;
use serde_json::json;

fn dot(row: f64, col: f64) -> Paint {
    Paint { points: vec![Vector::new(row, col)], radius: 0.0 }
}

fn with_web(strokes: impl IntoIterator<Item = Paint>) -> Simulation {
    let mut simulation = universe(1, 4, json!({ "wells.birth_rate": 0 }));
    strokes.into_iter().for_each(|stroke| _ = simulation.apply(stroke).unwrap());
    steps(&mut simulation, 85);
    simulation
}

fn lit(simulation: &Simulation) -> Vec<[u32; 2]> {
    simulation.snapshot().read::<Lit>().0.cells().collect()
}

#[test]
fn a_level_sets_the_field_up_to_the_model_level() {
    for (level, rows) in [(3, 32), (6, 256), (8, 1024), (12, 1024)] {
        let mut simulation = universe(1, level, json!({}));
        simulation.begin();
        assert_eq!(simulation.snapshot().read::<Life>().torus, Torus { rows, cols: 2 * rows });
    }
}

#[test]
fn the_novas_come_when_the_data_overflows() {
    // χ = 131,072: 363² is the first square past it, and 512² − χ = χ.
    let mut simulation = universe(1, 6, json!({ "matter.parcels": 10, "field.lifetime": 20 }));
    run_until(&mut simulation, Epoch::Source);
    let transitions = simulation.take_events().into_iter().filter(|(_, event)| {
        event.get::<DataNova>().is_some()
            || event.get::<PhysicalNova>().is_some()
            || event.get::<ReturnToSource>().is_some()
    });
    assert_eq!(transitions.map(|(step, _)| step).collect::<Vec<_>>(), [362, 511, 531]);
}

#[test]
fn a_front_is_round_and_spreads_a_cell_a_pulse() {
    let mut simulation = universe(1, 4, json!({}));
    simulation.apply(dot(30.5, 60.5)).unwrap();
    steps(&mut simulation, 20);
    let mut newest: Vec<_> = simulation
        .snapshot()
        .read::<Fronts>()
        .crests
        .iter()
        .filter(|crest| crest.entered == 20)
        .map(|crest| crest.cell)
        .collect();
    newest.sort_unstable();
    let in_ring = |[row, col]: &[u32; 2]| {
        (19 * 19 + 1..=20 * 20).contains(&(row.abs_diff(30).pow(2) + col.abs_diff(60).pow(2)))
    };
    assert_eq!(
        newest,
        (0..64).flat_map(|row| (0..128).map(move |col| [row, col])).filter(in_ring).collect::<Vec<_>>()
    );
}

#[test]
fn a_front_that_meets_itself_leaves_one_fold_each_way_round() {
    let cells = lit(&with_web([dot(10.5, 20.5)]));
    assert_eq!(cells.len(), 64 + 128 - 1);
    assert!(cells.iter().all(|[row, col]| (42..=43).contains(row) || (84..=85).contains(col)));
}

#[test]
fn folds_lie_where_two_sources_are_equally_near() {
    let sources =
        [Vector::new(5.5, 9.5), Vector::new(31.5, 40.5), Vector::new(50.5, 100.5), Vector::new(20.5, 77.5)];
    let simulation = with_web(sources.map(|at| dot(at.row, at.col)));
    let torus = Torus::with_rows(64);
    let gap_between_nearest_two = |at: Vector| {
        let shifts = (-1..=1).flat_map(|down| {
            (-1..=1).map(move |right| Vector::new(64.0 * f64::from(down), 128.0 * f64::from(right)))
        });
        let mut apart: Vec<_> =
            shifts.flat_map(|shift| sources.map(|source| (source + shift - at).length())).collect();
        apart.sort_by(f64::total_cmp);
        apart[1] - apart[0]
    };
    let cells = lit(&simulation);
    assert!(
        cells.iter().all(|cell| gap_between_nearest_two(Vector::centre_of(*cell)) <= 2.0),
        "a fold strays"
    );
    let on_an_edge = (0..64)
        .flat_map(|row| (0..128).map(move |col| Vector::centre_of([row, col])))
        .filter(|at| gap_between_nearest_two(*at) < 0.2);
    for at in on_an_edge {
        assert!(
            cells.iter().any(|cell| torus.distance(Vector::centre_of(*cell), at) <= 1.5),
            "no fold near {at:?}"
        );
    }
    assert!(simulation.snapshot().read::<Fronts>().crests.is_empty());
}

#[test]
fn later_paint_adds_folds_to_a_finished_web() {
    let mut simulation = with_web([dot(10.5, 20.5)]);
    simulation.apply(dot(30.5, 50.5)).unwrap();
    steps(&mut simulation, 80);
    assert_eq!(lit(&simulation).len(), 2 * (64 + 128 - 1) - 2);
}

#[test]
fn with_no_paint_the_seed_scatters_forty_sources() {
    assert_eq!(with_web([]).snapshot().read::<Fronts>().sources, 40);
    assert_eq!(with_web([dot(1.0, 1.0)]).snapshot().read::<Fronts>().sources, 1);
}

#[test]
fn the_smallest_brush_paints_and_erases_one_cell() {
    let mut simulation = universe(1, 4, json!({}));
    for col in [7.5, 8.5] {
        simulation.apply(dot(3.9, col)).unwrap();
    }
    simulation.apply(Erase { points: vec![Vector::new(3.1, 8.9)], radius: 0.0 }).unwrap();
    assert_eq!(simulation.snapshot().read::<Painted>().0.cells().collect::<Vec<_>>(), [[3, 7]]);
}

#[test]
fn a_well_folds_the_cells_round_its_birth_and_those_that_it_crosses() {
    let mut simulation = bare(json!({ "gravity.g": 0 }), []);
    light(&simulation, (0..100).map(|col| (10, col)));
    simulation.apply(SpawnWell { v_col: 3.0, ..at(10.5, 20.5, 1.0) }).unwrap();
    assert_eq!(simulation.snapshot().read::<Void>().folded, 5, "columns 18 to 22 are within 2.5 cells");
    steps(&mut simulation, 4);
    assert_eq!(simulation.snapshot().read::<Void>().folded, 15, "and it has run on to column 32");
}

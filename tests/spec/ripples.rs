use crate::support::*;
use approx::assert_relative_eq;
use nullwell::ripples::{Cause, Ripple, Ripples, SendRipple};
use serde_json::json;

#[test]
fn an_ascendant_merger_rings_twice_400_ms_apart_with_its_share_of_the_matter() {
    let mut simulation = bare(json!({}), [at(10.0, 20.0, 1.0), at(10.0, 21.0, 1.0)]);
    steps(&mut simulation, 30);
    let [(1, first), (13, second)] = &heard::<Ripple>(&mut simulation)[..] else {
        panic!("not two ripples, 12 steps apart")
    };
    assert_eq!((first.cause, second.cause), (Cause::Merger, Cause::Ascendant));
    assert_relative_eq!(first.share, 0.048_388 / (1.0 - 0.048_388), max_relative = 1e-5);
}

#[test]
fn a_train_lasts_3_6_seconds_or_until_light_has_crossed_half_the_rows() {
    for (at_light_speed, lifetime) in [(false, 108), (true, 86)] {
        let mut simulation = bare(json!({ "ripples.at_light_speed": at_light_speed }), []);
        simulation.apply(SendRipple::default()).unwrap();
        while !simulation.snapshot().read::<Ripples>().running.is_empty() {
            simulation.step();
        }
        assert_eq!(simulation.snapshot().step(), lifetime);
    }
}

#[test]
fn an_eleventh_train_replaces_the_oldest() {
    let mut simulation = bare(json!({}), []);
    (0..11).for_each(|row| {
        _ = simulation.apply(SendRipple { row: row.into(), ..SendRipple::default() }).unwrap()
    });
    let rows: Vec<_> =
        simulation.snapshot().read::<Ripples>().running.iter().map(|train| train.ripple.row as u32).collect();
    assert_eq!(rows, Vec::from_iter(1..=10));
}

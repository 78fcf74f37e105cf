//! Saves with a true checksum, whose state no life could reach.

use nullwell::chronicle::Finds;
use nullwell::core::{Result, Simulation, World};
use nullwell::field::{Fronts, Void};
use nullwell::mergers::MergerCount;
use nullwell::model::{Epoch, Life, Well, WellId, Wells};
use nullwell::protos::Protos;
use nullwell::strings::Strings;
use nullwell::timeline::{Saved, Timeline};

fn fresh() -> Timeline {
    Timeline::new(nullwell::app().simulation(1, 3).unwrap(), &[])
}

fn forged(forge: fn(&World)) -> Saved {
    let mut timeline = fresh();
    timeline.edit(Simulation::begin);
    let mut saved = timeline.save().encode();
    forge(timeline.simulation().world());
    saved.moments[0].state = timeline.snapshot().store();
    saved
}

fn opened(saved: Saved) -> Result<Timeline> {
    let mut timeline = fresh();
    timeline.load(saved).map(|_| timeline)
}

#[test]
fn a_count_that_would_overflow_is_refused() {
    let states: [fn(&World); 7] = [
        |world| world.write::<Fronts>().sources = u32::MAX,
        |world| world.write::<Void>().folded = u64::MAX,
        |world| world.write::<Protos>().formed = u64::MAX,
        |world| world.write::<Wells>().reserve_id(WellId(u64::MAX)),
        |world| world.write::<MergerCount>().0 = u64::MAX,
        |world| world.write::<Strings>().announced = u64::MAX,
        |world| world.write::<Finds>().births = u64::MAX,
    ];
    let mut streams = forged(|_| {});
    streams.moments[0].state.streams.insert("field".into(), u64::MAX);
    for saved in states.map(forged).into_iter().chain([streams]) {
        let refusal = opened(saved).err().unwrap().0;
        assert!(refusal.contains("counts is impossibly large"), "{refusal}");
    }
}

#[test]
fn a_data_nova_with_no_physical_nova_ahead_runs_on() {
    let saved = forged(|world| {
        let mut life = world.write::<Life>();
        (life.data_nova, life.physical_nova) = (0, 0);
    });
    let mut timeline = opened(saved).unwrap();
    timeline.step();
    assert_eq!(timeline.snapshot().read::<Life>().epoch, Epoch::Proto);
}

#[test]
fn a_well_that_would_merge_to_nan_is_refused() {
    let states: [fn(&World); 2] = [
        |world| world.write::<Wells>().insert(Well { mass: 1e270, ..Well::default() }),
        |world| {
            world.write::<Wells>().insert(Well { mass: 1.0, spin: [-3e154, 0.0, 0.0], ..Well::default() })
        },
    ];
    for saved in states.map(forged) {
        assert!(opened(saved).err().unwrap().0.contains("more mass or spin"));
    }
}

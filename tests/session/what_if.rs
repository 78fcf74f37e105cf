//! Forks of the present, and the looks that are no part of either future.

use super::*;
use nullwell::core::{ResetSetting, Snapshot, Value};
use nullwell::script::{LoadMod, ModSource};

fn what_if(change: impl Into<Order>) -> Request {
    Request::WhatIf(Box::new(Request::Order(change.into())))
}

fn hashes(rig: &Rig) -> Vec<u64> {
    rig.session.futures().map(|timeline| timeline.snapshot().hash()).collect()
}

fn value(snapshot: &Snapshot, name: &str) -> Value {
    snapshot.all_settings().get(name).unwrap().value.clone()
}

#[test]
fn what_if_runs_the_change_beside_the_universe_as_it_was_and_each_side_says_how_it_differs() {
    let [mut forked, mut changed, mut unchanged] = [(); 3].map(|()| Rig::with_wells(Options::default()));
    let change = || Configure::live("gravity.g", 0.5);
    for rig in [&mut forked, &mut changed, &mut unchanged] {
        rig.order(Configure::live("gravity.g", 0.0123456));
        rig.steps(5);
    }
    forked.ask(what_if(change()));
    assert!(!forked.session.status().paused);
    changed.order(change());
    [&mut forked, &mut changed, &mut unchanged].into_iter().for_each(|rig| rig.steps(5));
    assert_eq!(hashes(&forked), [changed.moment().1, unchanged.moment().1]);
    assert_eq!(
        forked.session.titles().unwrap(),
        ["What if · gravity.g = 0.5", "As it was · gravity.g = 0.0123"]
    );
    assert_eq!(forked.session.status().history.parting, Some(5));

    let source = ModSource::single("calm", "settings.wells.feeding = 0");
    forked.ask(what_if(LoadMod { source }));
    forked.order(at(9.0, 9.0, 5.0));
    assert_eq!(
        forked.session.titles().unwrap(),
        ["What if · with calm · 1 edit by hand", "As it was · without calm"]
    );
}

#[test]
fn two_futures_come_back_from_a_save_and_either_can_be_gone_on_with() {
    let (app, desk) = (nullwell::app(), Desk::new());
    let mut rig = Rig::with_wells(saving_in(&desk));
    rig.steps(3);
    rig.ask(what_if(Configure::live("gravity.g", 0.5)));
    rig.steps(4);
    let (both, titles) = (hashes(&rig), rig.session.titles());
    for _ in 0..2 {
        rig.session.close().unwrap();
        drop(rig);
        rig = reopened(&app, &desk);
        rig.wait(20);
        assert_eq!((hashes(&rig), rig.session.titles()), (both.clone(), titles.clone()));
    }
    rig.ask(Request::TakeOther);
    assert_eq!((hashes(&rig), rig.session.timeline().kept().len()), (vec![both[1]], 1));
    rig.ask(Request::Switch(0));
    assert_eq!(hashes(&rig), [both[0]], "the one that was left is kept");
}

#[test]
fn a_change_that_is_refused_forks_nothing() {
    let mut rig = Rig::with_wells(Options::default());
    assert!(matches!(rig.try_to(what_if(Configure::live("gravity.g", -1)))[..], [Message::Problem(_)]));
    assert!(rig.session.titles().is_none() && rig.session.status().paused);
}

#[test]
fn what_if_lives_the_past_again_for_a_setting_whose_time_is_over() {
    for (name, count) in [("matter.parcels", 150), ("protos.count", 3)] {
        let mut rig = Rig::new(&nullwell::app(), 1, Options::default());
        rig.steps(100);
        let before = rig.moment();
        rig.ask(what_if(Configure::live(name, count)));

        let mut afresh = nullwell::app().simulation(1, 3).unwrap();
        tune(&mut afresh, rough(300));
        afresh.apply(Configure::live(name, count)).unwrap();
        (0..100).for_each(|_| afresh.step());
        assert_ne!(afresh.snapshot().hash(), before.1, "{name}");
        assert_eq!(hashes(&rig), [afresh.snapshot().hash(), before.1], "{name}");
        assert_eq!(rig.session.timeline().kept()[0].end, 100, "the old future is kept");
    }
}

#[test]
fn a_change_of_look_starts_no_branch_holds_in_both_futures_and_is_saved() {
    let (app, desk) = (nullwell::app(), Desk::new());
    let mut rig = Rig::with_wells(saving_in(&desk));
    rig.steps(6);
    rig.order(Configure::live("look.rings", false));
    rig.steps(4);
    rig.ask(Request::Seek(2));
    rig.order(Configure::live("look.map", "gravity"));
    rig.steps(8);
    let status = rig.session.status();
    assert!(status.history.kept.is_empty() && status.history.edits.is_empty());

    rig.ask(Request::Compare(Some(Future::Unchanged)));
    rig.order(Configure::live("look.labels", true));
    assert_eq!(value(&rig.session.status().other.unwrap(), "look.labels"), true);
    rig.order(ResetSetting { name: "look.labels".into() });
    assert!(matches!(
        rig.try_to(Request::Order(Configure::live("look.map", "x").into()))[..],
        [Message::Problem(_)]
    ));
    rig.session.close().unwrap();
    drop(rig);
    let seen = reopened(&app, &desk).session.status().snapshot;
    let looks = ["look.rings", "look.map", "look.labels"].map(|name| value(&seen, name));
    assert_eq!(looks, [false.into(), "gravity".into(), Value::from(false)]);
}

#[test]
fn a_mod_that_is_saved_later_beats_a_chosen_look() {
    let mut rig = Rig::with_wells(Options::default());
    rig.order(Configure::live("look.label_size", 20));
    rig.order(LoadMod { source: ModSource::single("a", "settings.look.label_size = 9") });
    assert_eq!(value(&rig.session.status().snapshot, "look.label_size"), 9.0);
}

//! Forks of the present, and the looks that are no part of either future.

use super::*;
use nullwell::core::{ResetSetting, Snapshot, Value};
use nullwell::script::{LoadMod, ModSource};
use nullwell::session::{Autosaves, Launch, Launcher, Opening};

fn what_if(change: impl Into<AnyCommand>) -> Request {
    Request::WhatIf(Box::new(Request::Command(change.into())))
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
        rig.command(Configure::live("gravity.g", 0.0123456));
        rig.steps(5);
    }
    forked.ask(what_if(change()));
    assert!(!forked.session.status().paused);
    changed.command(change());
    [&mut forked, &mut changed, &mut unchanged].into_iter().for_each(|rig| rig.steps(5));
    assert_eq!(hashes(&forked), [changed.moment().1, unchanged.moment().1]);
    assert_eq!(
        forked.session.titles().unwrap(),
        ["What if · gravity.g = 0.5", "As it was · gravity.g = 0.0123"]
    );
    assert_eq!(forked.session.status().history.parting, Some(5));

    let source = ModSource::single("calm", "settings.wells.feeding = 0");
    forked.ask(what_if(LoadMod { source }));
    forked.command(at(9.0, 9.0, 5.0));
    assert_eq!(
        forked.session.titles().unwrap(),
        ["What if · with calm · 1 edit by hand", "As it was · without calm"]
    );
}

#[test]
fn two_futures_come_back_from_a_save_and_either_can_be_gone_on_with() {
    let app = nullwell::app();
    let desk = Desk::new();
    let mut rig = Rig::with_wells(saving_in(&desk));
    rig.steps(3);
    rig.ask(what_if(Configure::live("gravity.g", 0.5)));
    rig.steps(4);
    let both = hashes(&rig);
    let titles = rig.session.titles();
    for _ in 0..2 {
        rig.session.close().unwrap();
        drop(rig);
        rig = reopened(&app, &desk);
        rig.wait(20);
        assert_eq!((hashes(&rig), rig.session.titles()), (both.clone(), titles.clone()));
    }
    let outcome = desk.json("compare game.nullwell --steps 0");
    assert_eq!(
        ["first", "second"].map(|side| outcome[side]["hash"].clone()).to_vec(),
        both.iter().map(|hash| format!("{hash:016x}")).collect::<Vec<_>>()
    );
    rig.ask(Request::TakeOther);
    assert_eq!((hashes(&rig), rig.session.timeline().kept().len()), (vec![both[1]], 1));
    rig.ask(Request::Switch(0));
    assert_eq!(hashes(&rig), [both[0]], "the one that was left is kept");
}

#[test]
fn a_change_that_is_refused_forks_nothing() {
    let mut rig = Rig::with_wells(Options::default());
    assert!(matches!(rig.try_to(what_if(Configure::live("gravity.g", -1)))[..], [Notification::Problem(_)]));
    assert!(rig.session.titles().is_none() && rig.session.status().paused);
}

#[test]
fn what_if_lives_the_past_again_for_a_setting_whose_time_is_over() {
    for (name, count) in [("matter.parcels", 150), ("protos.count", 3)] {
        let mut rig = Rig::new(&nullwell::app(), 1, Options::default());
        rig.steps(5);
        rig.command(Configure::live(name, 2 * count));
        rig.steps(95);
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
    let app = nullwell::app();
    let desk = Desk::new();
    let mut rig = Rig::with_wells(saving_in(&desk));
    rig.steps(6);
    rig.command(Configure::live("look.rings", false));
    rig.steps(4);
    rig.ask(Request::Seek(2));
    rig.command(Configure::live("look.map", "gravity"));
    rig.steps(8);
    let status = rig.session.status();
    assert!(status.history.kept.is_empty() && status.history.edits.is_empty());

    rig.ask(Request::Compare(Some(Future::Unchanged)));
    rig.command(Configure::live("look.labels", true));
    assert_eq!(value(&rig.session.status().other.unwrap(), "look.labels"), true);
    rig.command(ResetSetting { name: "look.labels".into() });
    assert!(matches!(
        rig.try_to(Request::Command(Configure::live("look.map", "x").into()))[..],
        [Notification::Problem(_)]
    ));
    rig.session.close().unwrap();
    drop(rig);
    let seen = reopened(&app, &desk).session.status().snapshot;
    let looks = ["look.rings", "look.map", "look.labels"].map(|name| value(&seen, name));
    let draw = |options: &str| {
        desk.run(0, &format!("run game.nullwell --steps 0 --size 64x36 --png a.png {options}"));
        std::fs::read(desk.path("a.png")).unwrap()
    };
    assert!(
        draw("") == draw("--map gravity")
            && draw("--set look.map=none") == draw("--map none")
            && draw("") != draw("--map none")
    );
    assert_eq!(looks, [false.into(), "gravity".into(), Value::from(false)]);
}

#[test]
fn a_mod_that_is_saved_later_beats_a_chosen_look() {
    let mut rig = Rig::with_wells(Options::default());
    rig.command(Configure::live("look.label_size", 20));
    rig.command(LoadMod { source: ModSource::single("a", "settings.look.label_size = 9") });
    assert_eq!(value(&rig.session.status().snapshot, "look.label_size"), 9.0);
}

#[test]
fn what_if_of_a_look_leaves_the_chosen_one_on_the_right() {
    let mut rig = Rig::with_wells(Options::default());
    rig.command(Configure::live("look.map", "gravity"));
    rig.ask(what_if(Configure::live("look.map", "none")));
    let status = rig.session.status();
    assert_eq!(
        [value(&status.snapshot, "look.map"), value(&status.other.unwrap(), "look.map")],
        ["none", "gravity"]
    );
}

#[test]
fn an_exhibit_is_autosaved_only_once_it_has_been_changed() {
    let desk = Desk::new();
    let launcher: Launcher = Box::new(|_| {
        let family = Family::new(nullwell::app().maker(), 5, 3)?;
        Ok(Launch { family, watcher: None, beside: None, question: None, notices: Vec::new() })
    });
    let autosaves = Some(Autosaves { folder: desk.path(""), every: Some(Autosaves::EVERY) });
    let mut rig = Rig::with_wells(Options { launcher: Some(launcher), autosaves, ..Options::default() });
    let open = || Request::Start(Opening { start: "any".into(), mods: Vec::new() });
    let saves = || desk.list("").iter().filter(|name| name.ends_with(".nullwell")).count();
    for _ in 0..3 {
        rig.ask(open());
        rig.steps(2);
    }
    assert_eq!(saves(), 1);
    rig.command(Configure::live("gravity.g", 1));
    rig.ask(open());
    assert_eq!(saves(), 2);
}

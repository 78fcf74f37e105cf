use super::Rig;
use crate::desk::Desk;
use nullwell::core::{Builder, Plugin, State};
use nullwell::session::{Autosaves, Options, Request};
use serde::{Deserialize, Serialize};
use std::sync::Mutex;

fn autosaving_in(desk: &Desk) -> Options {
    Options {
        autosaves: Some(Autosaves { folder: desk.path("auto"), every: Some(Autosaves::EVERY) }),
        ..Options::default()
    }
}

fn saves(desk: &Desk) -> Vec<String> {
    desk.list("auto").into_iter().filter(|name| name.ends_with(".nullwell")).collect()
}

fn played(desk: &Desk, seed: u64) -> Rig {
    let mut rig = Rig::new(&nullwell::app(), seed, autosaving_in(desk));
    rig.steps(1);
    rig
}

#[test]
fn steps_go_on_while_an_autosave_is_stuck_and_it_holds_the_step_at_which_it_fell_due() {
    static GATE: Mutex<()> = Mutex::new(());
    #[derive(Clone, Default, Deserialize)]
    struct Slow;
    impl Serialize for Slow {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            drop(GATE.lock());
            serializer.serialize_unit()
        }
    }
    impl State for Slow {
        const NAME: &'static str = "slow";

        // So that only a save encodes it.
        fn plain_bytes(&self) -> Option<Vec<std::borrow::Cow<'_, [u8]>>> {
            Some(Vec::new())
        }
    }
    impl Plugin for Slow {
        fn name(&self) -> &'static str {
            "slow"
        }

        fn build(&self, builder: &mut Builder) {
            builder.state::<Self>();
        }
    }
    let desk = Desk::new();
    let mut rig = Rig::new(&nullwell::app().plugin(Slow), 1, autosaving_in(&desk));
    rig.steps(3);
    rig.wait(1);
    let gate = GATE.lock();
    rig.now += Autosaves::EVERY;
    rig.wait(1);
    rig.steps(9);
    assert_eq!((rig.session.timeline().snapshot().step(), saves(&desk).len()), (12, 0));
    drop(gate);
    assert!(
        (0..6000).any(|_| (
            std::thread::sleep(std::time::Duration::from_millis(10)),
            !saves(&desk).is_empty()
        )
            .1)
    );
    assert_eq!(desk.json("run auto/seed-1.nullwell --steps 0")["step"], 3);
    rig.session.close().unwrap();
    assert_eq!(desk.json("run auto/seed-1.nullwell --steps 0")["step"], 12);
}

#[test]
fn two_windows_on_one_seed_have_an_autosave_each() {
    let desk = Desk::new();
    let mut rigs = [played(&desk, 7), played(&desk, 7)];
    for rig in &mut rigs {
        rig.wait(1);
        rig.now += Autosaves::EVERY;
        rig.wait(1);
    }
    rigs.iter_mut().for_each(|rig| rig.session.close().unwrap());
    assert_eq!(saves(&desk), ["seed-7-2.nullwell", "seed-7.nullwell"]);
}

#[test]
fn only_the_oldest_autosaves_are_dropped_and_none_of_the_users_own() {
    let desk = Desk::new();
    let mut still_open = played(&desk, 100);
    still_open.session.close().unwrap();
    played(&desk, 101).session.close().unwrap();
    std::fs::copy(desk.path("auto/seed-101.nullwell"), desk.path("auto/copied.nullwell")).unwrap();
    desk.run(0, "run auto/seed-101.nullwell --steps 1 --save auto/seed-101.nullwell");
    desk.run(0, "run --level 3 --steps 1 --save auto/seed-102.nullwell");

    let mut rig = played(&desk, 1);
    for seed in 2..=15 {
        // Apart by more than a tick of the files' clock.
        std::thread::sleep(std::time::Duration::from_millis(15));
        rig.ask(Request::NewUniverse { seed: Some(seed), level: 3 });
        rig.steps(1);
    }
    let mut expected: Vec<_> =
        (3..=14).chain(100..=102).map(|seed| format!("seed-{seed}.nullwell")).collect();
    expected.push("copied.nullwell".into());
    expected.sort();
    assert_eq!(saves(&desk), expected);
    assert_eq!(rig.session.status().resumable.len(), 16);
}

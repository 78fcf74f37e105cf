//! A run in two parts gives what it does in one.

use crate::desk::{Desk, SMALL};
use std::fs;

const DOUBLES: &str = r#"on("step", function(now) if now.step == 200 then settings.gravity.g *= 2 end end)"#;

fn outputs(name: &str) -> String {
    let options = ["events", "wells-out", "mergers-out", "series-out", "png"];
    options.map(|option| format!("--{option} {name}.{option} ")).concat() + "--size 64x36"
}

#[test]
fn every_output_is_that_of_one_part_however_often_the_second_is_run() {
    let desk = Desk::new();
    let whole = desk
        .write("doubles.lua", DOUBLES)
        .outcome(&format!("--mod doubles.lua --steps 600 {}", outputs("one")));
    desk.outcome(&format!("--mod doubles.lua --steps 300 --save mid.nullwell {}", outputs("two")));
    desk.json(&format!("run mid.nullwell --steps 400 --set wells.feeding=0 {}", outputs("two")));
    assert_eq!(
        desk.json(&format!("run mid.nullwell --mod doubles.lua --steps 300 {}", outputs("two"))),
        whole
    );
    for name in desk.list("").iter().filter(|name| name.starts_with("one.")) {
        let [one, two] =
            [name.clone(), name.replace("one", "two")].map(|name| fs::read(desk.path(&name)).unwrap());
        assert!(one == two, "{name}");
    }
    let watched = desk.json("run mid.nullwell --mod ./doubles.lua --watch --steps 2");
    assert_eq!(watched, desk.json("run mid.nullwell --steps 2"));
}

#[test]
fn events_that_the_save_does_not_know_of_are_kept_if_they_are_its_own_and_moved_aside_if_not() {
    let desk = Desk::new();
    desk.outcome("--steps 600 --events whole.jsonl");
    desk.outcome("--steps 500 --events own.jsonl");
    desk.outcome("--steps 450 --save mid.nullwell");
    desk.run(0, "run mid.nullwell --steps 150 --events own.jsonl");
    assert_eq!(desk.read("own.jsonl"), desk.read("whole.jsonl"));

    desk.run(0, &format!("run {} --steps 450 --events other.jsonl", SMALL.replace("seed 1", "seed 2")));
    let other = desk.read("other.jsonl");
    assert!(desk.run(0, "run mid.nullwell --steps 150 --events other.jsonl").1.contains("other-2.jsonl"));
    assert_eq!(desk.read("other-2.jsonl"), other);
    let second_part = desk.read("other.jsonl");
    assert!(!second_part.is_empty() && desk.read("whole.jsonl").ends_with(&second_part));
    assert_eq!(desk.run(0, "run mid.nullwell --steps 150 --events other.jsonl").1, "");
    assert_eq!(desk.read("other.jsonl"), second_part);
}

#[test]
fn a_film_goes_on_from_its_first_part_unless_it_is_framed_anew() {
    let desk = Desk::new();
    let frames = |name: &str| {
        let decoder = gif::Decoder::new(fs::File::open(desk.path(name)).unwrap()).unwrap();
        decoder
            .into_iter()
            .map(|frame| frame.unwrap())
            .map(|frame| (frame.delay, frame.buffer.into_owned()))
            .collect::<Vec<_>>()
    };
    desk.outcome("--steps 40 --gif one.gif --size 64x36");
    desk.outcome("--steps 20 --gif two.gif --size 64x36 --save mid.nullwell");
    desk.run(0, "run mid.nullwell --steps 20 --gif two.gif --size 64x36");
    let one = frames("one.gif");
    let two = frames("two.gif");
    assert!((one.len(), two.len()) == (14, 14) && one[..7] == two[..7]);
    desk.run(0, "run mid.nullwell --steps 20 --gif two.gif --size 32x36");
    assert_eq!((frames("two.gif").len(), frames("two-2.gif").len()), (7, 14));
}

#[test]
fn a_run_that_was_saved_within_its_after_ends_on_the_same_step() {
    let desk = Desk::new();
    for until in ["physical-nova", "first-merger"] {
        desk.outcome(&format!("--until {until} --after 10 --save mid.nullwell"));
        let length = format!("--until {until} --after 30");
        assert_eq!(desk.json(&format!("run mid.nullwell {length}")), desk.outcome(&length));
    }
}

#[test]
fn a_run_that_awaited_a_later_merger_ends_on_the_same_step_too() {
    let desk = Desk::new();
    desk.outcome("--until first-merger --after 40 --save early.nullwell");
    desk.json("run early.nullwell --until first-merger --after 5 --save mid.nullwell");
    let [one, two] = ["early", "mid"]
        .map(|save| desk.json(&format!("run {save}.nullwell --until first-merger --after 30")));
    assert_eq!(one, two);
}

#[test]
fn no_events_are_lost_to_a_save_that_is_too_young_to_know_them_or_that_is_relived() {
    let desk = Desk::new();
    desk.run(0, &format!("run {} --steps 450 --events other.jsonl", SMALL.replace("seed 1", "seed 2")));
    let other = desk.read("other.jsonl");
    desk.outcome("--steps 5 --save silent.nullwell --events none.jsonl");
    desk.outcome("--steps 70 --save young.nullwell");
    for save in ["silent", "young"] {
        desk.write(&format!("{save}.jsonl"), &other);
        desk.run(0, &format!("run {save}.nullwell --steps 1 --events {save}.jsonl"));
        assert_eq!(desk.read(&format!("{save}-2.jsonl")), other);
        assert!(desk.read(&format!("{save}.jsonl")).lines().count() < 20);
    }

    desk.outcome("--steps 300 --save mid.nullwell --events own.jsonl");
    desk.outcome("--steps 400 --events whole.jsonl");
    desk.run(0, "run mid.nullwell --relive --steps 100 --events own.jsonl");
    assert_eq!(desk.read("own.jsonl"), desk.read("whole.jsonl"));
}

#[test]
fn a_copy_of_a_mod_that_is_in_force_is_not_written_over() {
    let desk = Desk::new();
    desk.write("doubles.lua", DOUBLES).outcome("--mod doubles.lua --steps 5 --save mid.nullwell");
    fs::create_dir(desk.path("copy")).unwrap();
    desk.write("copy/doubles.lua", DOUBLES);
    desk.run(1, "run mid.nullwell --steps 1 --mod copy/doubles.lua --wells-out copy/doubles.lua");
    assert_eq!(desk.read("copy/doubles.lua"), DOUBLES);
}

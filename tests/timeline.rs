//! Saves, replay and rewind.

mod forged;

use crate::desk::{Desk, SMALL};
use crate::support::*;
use nullwell::App;
use nullwell::core::{AnyCommand, Configure, Random, Simulation, Snapshot, Value};
use nullwell::script::{Console, LoadMod, ModSource, SwitchMod};
use nullwell::timeline::{self, Branch, Caveat, Save, Saved, Timeline};
use serde_json::json;

fn started(app: &App, seed: u64) -> Timeline {
    let mut timeline = Timeline::new(app.simulation(seed, 3).unwrap(), &["merger"]);
    timeline.set_budget(64 << 20);
    timeline.edit(|simulation| tune(simulation, rough(1500)));
    timeline.edit(Simulation::begin);
    timeline
}

/// All of a branch that does not depend on how it was come by.
fn history(branch: &Branch) -> Value {
    json!([branch.log, branch.end, branch.left_at, branch.checkpoints, branch.marks, branch.first_step()])
}

fn through_a_file(saved: Saved<Snapshot>) -> Saved {
    let save = Save { universes: vec![saved.encode()], notes: Value::Null };
    timeline::read(&timeline::write(&save).unwrap()).unwrap().universes.remove(0)
}

fn blank_like(app: &App, saved: &Saved) -> Timeline {
    Timeline::new(app.simulation(saved.state().seed, saved.state().level).unwrap(), &["merger"])
}

fn reloaded(app: &App, timeline: &Timeline) -> Timeline {
    let saved = through_a_file(timeline.save());
    let mut loaded = blank_like(app, &saved);
    loaded.load(saved).unwrap();
    loaded
}

fn run(timeline: &mut Timeline, steps: u64) {
    (0..steps).for_each(|_| assert_eq!(timeline.step(), None));
}

fn stroke(row: f64) -> AnyCommand {
    command("paint", json!({ "points": [{ "row": row, "col": 3 }, { "row": 20, "col": 17.5 }] }))
}

/// Anything that a player might do. Some are refused, as a player's are.
fn whim(random: &mut Random) -> AnyCommand {
    const MODS: [&str; 3] = [
        r#"on("merger", function(merger) store.seen = (store.seen or 0) + 1 world.push_well({ id = merger.id, v_col = math.random() / 50 }) end)"#,
        r#"function rules.wells.feeding(meal, default) return 2 * default(meal) end settings.matter.drag *= 2"#,
        r#"setting("wind.push", { default = 1e-4, min = 0, max = 1, help = "Push." }) forces.wind = { on = "gas", field = function(row) return 0, settings.wind.push * math.sin(row) end }"#,
    ];
    let row = 32.0 * random.unit();
    let col = 64.0 * random.unit();
    let name = ["a", "b"][random.index(2)];
    match random.index(9) {
        0 => stroke(row),
        1 => command("erase", json!({ "points": [{ "row": row, "col": col }], "radius": 4 })),
        2 => command("spray", json!({ "row": row, "col": col, "radius": 2, "mass": 300 })),
        3 => at(row, col, 500.0).into(),
        4 => Configure::live("gravity.softening", 0.2 + random.unit()).into(),
        5 => SwitchMod { name: name.into(), on: random.chance(0.5) }.into(),
        6 => Console { line: "count = (count or 0) + math.random()".into() }.into(),
        _ => LoadMod { source: ModSource::single(name, MODS[random.index(3)]) }.into(),
    }
}

#[test]
fn a_run_is_the_same_across_a_save_a_replay_and_a_rewind_at_any_step() {
    let app = nullwell::app();
    for seed in 0..12 {
        let mut random = Random::keyed("whims", &[seed]);
        let mut straight = started(&app, seed);
        let mut broken = started(&app, seed);
        let mut hashes = Vec::new();
        for _ in 0..14 {
            let wait = random.index(30) as u64;
            let whim = whim(&mut random);
            for timeline in [&mut straight, &mut broken] {
                run(timeline, wait);
                _ = timeline.edit(|simulation| simulation.apply(whim.clone()));
            }
            broken = reloaded(&app, &broken);
            assert_eq!(broken.snapshot().digests(), straight.snapshot().digests(), "seed {seed}");
            hashes.retain(|(step, _)| *step != straight.snapshot().step());
            hashes.push((straight.snapshot().step(), straight.snapshot().hash()));
        }
        assert_eq!(history(broken.branch()), history(straight.branch()));

        let mut replayed = reloaded(&app, &broken);
        replayed.replay(|_| {}).unwrap();
        assert_eq!(replayed.snapshot().hash(), straight.snapshot().hash(), "seed {seed}");
        for _ in 0..6 {
            let (step, hash) = hashes[random.index(hashes.len())];
            for timeline in [&mut straight, &mut broken] {
                timeline.seek(step).unwrap();
                assert_eq!(timeline.snapshot().hash(), hash, "seed {seed}, step {step}");
            }
        }
    }
}

#[test]
fn stepping_on_from_before_a_stroke_is_a_run_never_painted_and_the_old_future_is_kept() {
    let app = nullwell::app();
    let paint_at = 20;
    let mut never = started(&app, 1);
    let mut painted = started(&app, 1);
    run(&mut never, 150);
    run(&mut painted, paint_at);
    painted.edit(|simulation| simulation.apply(stroke(2.0))).unwrap();
    run(&mut painted, 150 - paint_at);
    let old_future = painted.snapshot().hash();
    assert_ne!(old_future, never.snapshot().hash());

    painted.seek(10).unwrap();
    run(&mut painted, 140);
    assert_eq!(
        (painted.snapshot().hash(), history(painted.branch())),
        (never.snapshot().hash(), history(never.branch()))
    );
    painted.switch_to(0).unwrap();
    assert_eq!((painted.snapshot().hash(), painted.kept().len()), (old_future, 1));
}

#[test]
fn an_edit_in_the_past_starts_a_branch_and_mere_stepping_does_not() {
    let mut timeline = started(&nullwell::app(), 1);
    run(&mut timeline, 200);
    timeline.seek(70).unwrap();
    run(&mut timeline, 10);
    assert_eq!((timeline.branch().end, timeline.kept().len()), (200, 0));
    timeline.edit(|simulation| simulation.apply(at(1.0, 1.0, 99.0))).unwrap();
    assert_eq!(
        (timeline.branch().end, timeline.kept()[0].end, timeline.kept()[0].left_at),
        (80, 200, Some(80))
    );
}

#[test]
fn keyframes_keep_within_their_budget() {
    let mut timeline = started(&nullwell::app(), 1);
    timeline.set_budget(400_000);
    run(&mut timeline, 1000);
    assert!((100_000..=400_000).contains(&timeline.keyframe_bytes()), "{}", timeline.keyframe_bytes());
}

#[test]
fn with_a_backfill_between_them_each_step_back_replays_only_a_few() {
    let (app, mut timeline) = (nullwell::app(), started(&nullwell::app(), 1));
    let mut hashes = vec![0];
    while timeline.snapshot().step() < 520 {
        timeline.step();
        timeline.set_budget(24 * timeline.snapshot().memory());
        hashes.push(timeline.snapshot().hash());
    }
    for step in (360..520).rev() {
        if timeline.needs_backfill_nearby() {
            timeline.start_backfill(app.simulation(1, 3).unwrap());
            while timeline.advance_backfill().unwrap() {}
        }
        let ticks = (1..).find(|_| timeline.advance_seek(step).unwrap()).unwrap();
        assert!(ticks <= 8 && timeline.snapshot().hash() == hashes[step as usize], "{ticks} to {step}");
    }
}

#[test]
fn a_backfill_hands_over_the_keyframes_of_the_past_that_is_still_shared() {
    let (app, mut lived) = (nullwell::app(), started(&nullwell::app(), 1));
    run(&mut lived, 200);
    let mut loaded = reloaded(&app, &lived);
    loaded.set_budget(Timeline::BUDGET);
    assert!(loaded.needs_backfill());
    loaded.start_backfill(app.simulation(1, 3).unwrap());
    (0..190).for_each(|_| assert_eq!(loaded.advance_backfill(), Ok(true)));
    for timeline in [&mut loaded, &mut lived] {
        timeline.seek(100).unwrap();
        timeline.edit(|simulation| simulation.apply(at(1.0, 1.0, 99.0))).unwrap();
        run(timeline, 90);
    }
    while loaded.advance_backfill().unwrap() {}
    assert!(!loaded.needs_backfill());
    for step in [170, 70] {
        loaded.seek(step).and(lived.seek(step)).unwrap();
        assert_eq!(loaded.snapshot().hash(), lived.snapshot().hash());
    }
}

#[test]
fn a_kept_future_is_saved_with_its_last_state() {
    let (app, mut lived) = (nullwell::app(), started(&nullwell::app(), 1));
    run(&mut lived, 200);
    let old_future = lived.snapshot().hash();
    lived.seek(50).unwrap();
    lived.edit(|simulation| simulation.apply(stroke(2.0))).unwrap();
    let new_future = lived.snapshot().hash();

    let mut loaded = reloaded(&app, &lived);
    for expected in [(200, old_future), (50, new_future)] {
        loaded.switch_to(0).unwrap();
        assert_eq!((loaded.snapshot().step(), loaded.snapshot().hash()), expected);
    }
}

#[test]
fn a_save_opened_without_a_plugin_keeps_that_plugins_data_and_is_the_root_of_exact_history() {
    let mut whole = started(&nullwell::app(), 1);
    run(&mut whole, 200);
    let app = nullwell::app().without("chronicle");
    let saved = through_a_file(whole.save());
    let mut without = blank_like(&app, &saved);
    let caveats = without.load(saved).unwrap();
    assert!(matches!(&caveats[..], [Caveat::OtherRules(how)] if how.contains("`chronicle`")));
    assert!(without.seek(10).unwrap_err().0.contains("other rules"));
    assert!(!without.snapshot().digests().contains_key("life_lines"));
    assert_eq!(reloaded(&nullwell::app(), &without).snapshot().digests(), whole.snapshot().digests());

    let loaded = without.snapshot().hash();
    run(&mut without, 100);
    let mut again = reloaded(&app, &without);
    again.replay(|_| {}).unwrap();
    again.seek(200).unwrap();
    assert_eq!(again.snapshot().hash(), loaded);
}

/// One that was saved at step 270, and whose log no longer gives what was saved from step 70 on.
fn with_another_past() -> (Timeline, u64) {
    let mut timeline = started(&nullwell::app(), 1);
    run(&mut timeline, 70);
    timeline.edit(|simulation| simulation.apply(command("ripple", json!({ "row": 1, "col": 1 })))).unwrap();
    run(&mut timeline, 200);
    let mut saved = timeline.save().encode();
    saved.branch.log.last_mut().unwrap().order.arguments["row"] = 2.into();
    let mut loaded = blank_like(&nullwell::app(), &saved);
    assert_eq!(loaded.load(saved).unwrap(), []);
    (loaded, timeline.snapshot().hash())
}

#[test]
fn a_past_that_differs_is_never_shown_and_the_loaded_state_stays() {
    let (mut sought, saved) = with_another_past();
    sought.seek(60).unwrap();
    assert!(sought.seek(75).unwrap_err().0.contains("cannot be run again"));
    assert_eq!(
        (sought.snapshot().hash(), sought.branch().first_step(), sought.kept().len()),
        (saved, Some(270), 0)
    );

    let (mut backfilled, _) = with_another_past();
    backfilled.start_backfill(nullwell::app().simulation(1, 3).unwrap());
    let difference = (0..300).find_map(|_| backfilled.advance_backfill().err()).unwrap();
    assert!(difference.0.contains("step 128"));
    assert_eq!((backfilled.snapshot().hash(), backfilled.branch().first_step()), (saved, Some(270)));
}

#[test]
fn stepping_into_a_past_that_differs_starts_a_future_and_keeps_the_loaded_one() {
    let mut lived = started(&nullwell::app(), 1);
    run(&mut lived, 200);
    let mut saved = lived.save().encode();
    saved.branch.checkpoints[1].digests.insert("wells".into(), 0);
    let mut loaded = blank_like(&nullwell::app(), &saved);
    loaded.load(saved).unwrap();
    loaded.seek(10).unwrap();
    assert!((0..150).find_map(|_| loaded.step()).unwrap().0.contains("step 128"));
    assert_eq!((loaded.branch().end, loaded.kept()[0].first_step()), (128, Some(200)));
    loaded.switch_to(0).unwrap();
    assert_eq!(loaded.snapshot().hash(), lived.snapshot().hash());
}

#[test]
fn a_replay_names_the_first_checkpoint_and_the_plugin_that_differ() {
    let error = with_another_past().0.replay(|_| {}).unwrap_err();
    assert_eq!(
        error.0,
        "the replay first differs at the checkpoint of step 128, in plugin `ripples` (state `ripples`)"
    );
}

#[test]
fn state_that_has_been_tampered_with_is_refused_or_runs_and_never_panics() {
    let app = nullwell::app();
    let mut random = Random::keyed("tamper", &[]);
    let mut timeline = started(&app, 1);
    timeline
        .edit(|simulation| {
            simulation.apply(LoadMod {
                source: ModSource::single("a", r#"on("step", function() store.list = { 1, "two" } end)"#),
            })
        })
        .unwrap();
    for steps in [5, 45, 60] {
        run(&mut timeline, steps);
        for _ in 0..400 {
            let mut saved = timeline.save().encode();
            let state = random.index(saved.state().states.len());
            let bytes = &mut saved.moments[0].state.states[state].bytes;
            // Lengths and counts stand near the start.
            let place = (bytes.len() as f64 * random.unit().powi(3)) as usize;
            bytes[place] = random.bits() as u8;
            let mut loaded = blank_like(&app, &saved);
            if loaded.load(saved).is_ok() {
                run(&mut loaded, 2);
                assert_eq!(loaded.snapshot().report()["step"], timeline.snapshot().step() + 2);
            }
        }
    }
}

#[test]
fn a_store_that_nests_without_end_is_refused() {
    let mut saved = started(&nullwell::app(), 1).save().encode();
    // One store, `a`, and then a table of one entry whose key is a table of one entry, and so on.
    let stores = saved.moments[0]
        .state
        .states
        .iter_mut()
        .find(|state| state.name == <nullwell::script::Stores as nullwell::core::State>::NAME)
        .unwrap();
    stores.bytes = [&[1, 1, b'a'][..], &[3, 1].repeat(500_000)].concat();
    assert!(blank_like(&nullwell::app(), &saved).load(saved).unwrap_err().0.contains("damaged"));
}

#[test]
fn a_save_goes_on_and_replays_where_none_of_its_mods_are() {
    let desk = Desk::new();
    desk.write(
        "count.lua",
        r#"on("merger", function() store.seen = (store.seen or 0) + 1 end) settings.gravity.g *= 1.3"#,
    );
    let straight = desk.outcome("--mod count.lua --steps 900");
    let half = desk.outcome("--mod count.lua --steps 600 --save half.nullwell");
    std::fs::remove_file(desk.path("count.lua")).unwrap();
    assert_eq!(desk.run(0, "replay half.nullwell").0.trim(), half["hash"]);
    assert_eq!(desk.json("run half.nullwell --steps 300 --save half.nullwell"), straight);
    assert_eq!(desk.json("replay half.nullwell"), straight);
}

#[test]
fn a_cut_damaged_or_newer_save_is_refused_by_name() {
    let desk = Desk::new();
    desk.run(0, &format!("run {SMALL} --steps 140 --save good.nullwell"));
    let good = std::fs::read(desk.path("good.nullwell")).unwrap();
    let changed = |place: usize, byte: u8| [&good[..place], &[byte], &good[place + 1..]].concat();
    let cuts = [0, 5, 12, 30, good.len() / 2, good.len() - 1]
        .map(|length| (good[..length].to_vec(), "damaged or cut short"));
    let others = [
        (changed(99, !good[99]), "damaged"),
        (changed(8, 3), "a newer release"),
        (b"row,col,mass\n".into(), "not a Nullwell save"),
    ];
    for (bytes, cause) in cuts.into_iter().chain(others) {
        std::fs::write(desk.path("bad.nullwell"), bytes).unwrap();
        let error = desk.run(1, "run bad.nullwell").1;
        assert!(error.contains("bad.nullwell") && error.contains(cause), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_or_is_killed_leaves_the_old_save_whole() {
    let desk = Desk::new();
    desk.run(0, &format!("run {SMALL} --steps 5 --save kept.nullwell"));
    let kept = std::fs::read(desk.path("kept.nullwell")).unwrap();
    // Past the file size limit the process is killed in mid-write or, with the signal ignored, finds the disk full.
    for trap in ["", "trap '' XFSZ;"] {
        let script = format!("{trap} ulimit -f 8; exec \"$0\" run {SMALL} --steps 200 --save kept.nullwell");
        let output = desk.shell(&script).output().unwrap();
        assert_eq!(output.status.code(), (!trap.is_empty()).then_some(1));
        assert_eq!(std::fs::read(desk.path("kept.nullwell")).unwrap(), kept);
        if cfg!(target_os = "linux") {
            assert_eq!(desk.list(""), ["kept.nullwell"], "no draft is left");
        }
    }
}

#[test]
fn two_futures_are_the_runs_that_they_stand_for() {
    let desk = Desk::new();
    let compared = desk.json("compare --seed 1 --level 4 --from 200 --steps 300 --set gravity.g*=1.2 --png both.png --size 200x100",
    );
    let base = "run --seed 1 --level 4";
    desk.run(0, &format!("{base} --steps 200 --save fork.nullwell"));
    assert_eq!(compared["first"], desk.json(&format!("{base} --steps 500")));
    assert_eq!(compared["second"], desk.json("run fork.nullwell --steps 300 --set gravity.g*=1.2"));
    assert!(
        compared["first_difference"]
            .as_array()
            .unwrap()
            .iter()
            .any(|event| event["step"].as_u64() > Some(200))
    );
    assert_eq!(image::image_dimensions(desk.path("both.png")).unwrap(), (200, 100));
    assert!(
        desk.run(0, "compare --seed 1 --level 3 --from 9 --steps 90 --set look.rings=false")
            .0
            .contains("No event differs")
    );
}

#[test]
fn a_binary_is_solved_for_each_futures_own_gravity() {
    let desk = Desk::new();
    let compared = desk.json("compare binary --seed 1 --from 0 --set gravity.g*=1.2 --until first-merger");
    assert_eq!(
        compared["second"],
        desk.json("run binary --seed 1 --set gravity.g*=1.2 --until first-merger")
    );
    assert_ne!(compared["first"]["step"], compared["second"]["step"]);
}

#[test]
fn a_sweep_goes_on_where_it_stopped_and_its_shards_add_up() {
    let desk = Desk::new();
    let sweep = "sweep --level 3 --set matter.parcels=500 --steps 200 --vary wells.feeding=1,9 --seeds 3";
    let read = |name: &str| desk.read(name);
    let means = desk.json(&format!("{sweep} --out whole.csv --png plot.png"));
    let whole = read("whole.csv");
    let lives: Vec<_> = (1..=3)
        .map(|seed| {
            desk.json(&format!(
                "run --level 3 --set matter.parcels=500 --steps 200 --set wells.feeding=9 --seed {seed}"
            ))
        })
        .collect();
    assert!(
        whole.lines().count() == 7 && lives.iter().all(|life| whole.contains(life["hash"].as_str().unwrap()))
    );
    let mean = means
        .as_array()
        .unwrap()
        .iter()
        .find(|mean| mean["outcome"] == "top_share" && mean["value"] == "9")
        .unwrap();
    assert_eq!(mean["mean"], lives.iter().map(|life| life["top_share"].as_f64().unwrap()).sum::<f64>() / 3.0);
    assert!(image::open(desk.path("plot.png")).is_ok());

    // A row that is there is trusted and not lived again; one that was cut short is.
    let marked = whole.replacen(",physical,", ",marked,", 1);
    desk.write("stopped.csv", &marked[..marked.len() / 2]);
    desk.run(0, &format!("{sweep} --out stopped.csv"));
    assert_eq!(read("stopped.csv"), marked);

    let mut rows: Vec<_> = (1..=4)
        .flat_map(|part| {
            desk.run(0, &format!("{sweep} --shard {part}/4 --out -"))
                .0
                .lines()
                .skip(1)
                .map(String::from)
                .collect::<Vec<_>>()
        })
        .collect();
    rows.sort();
    assert_eq!(rows, whole.lines().skip(1).collect::<Vec<_>>());

    assert!(
        desk.run(1, &format!("{sweep} --set matter.drag=0.5 --out whole.csv"))
            .1
            .contains("not this sweep's table")
    );
    assert_eq!(read("whole.csv"), whole);
}

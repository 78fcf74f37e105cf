//! A mod that takes too long is set aside by a command, so that the run replays with no clock.

use crate::comets::{Marks, Universe};
use nullwell_core::{Configure, Pass};
use nullwell_script::{Console, LookRules, ModStatus, Mods};

/// It does little counted work, and would take hours.
const STALL: &str = "local text = string.rep('a', 2e7) for _ = 1, 1e6 do local _ = text:upper() end";
/// It overruns at once.
const HOARD: &str = "table.create(6e7, 1)";
const BUSY: &str = "on('step', function() store.n = (store.n or 0) + math.random() world.throw(store.n) end)";

fn commands(universe: &Universe) -> Vec<(u64, &str)> {
    universe.0.log().iter().map(|logged| (logged.step, logged.order.command.as_str())).collect()
}

fn statuses(universe: &Universe) -> Vec<ModStatus> {
    universe.0.snapshot().read::<Mods>().iter().map(|entry| entry.status).collect()
}

fn replayed(universe: &Universe) -> u64 {
    let mut again = Universe::new();
    let run_to = |again: &mut Universe, step| {
        (again.0.snapshot().step()..step).for_each(|_| again.0.try_step(Pass::Repeat).unwrap());
    };
    for logged in universe.0.log() {
        run_to(&mut again, logged.step);
        again.0.try_apply(logged.order.clone(), Pass::Repeat).unwrap().unwrap();
    }
    run_to(&mut again, universe.0.snapshot().step());
    again.hash()
}

#[test]
fn the_step_is_taken_again_without_the_mod_and_nothing_of_the_first_try_is_left() {
    let mut universe = Universe::with(BUSY);
    let slow = format!(
        "on('step', function(now) world.throw(1) print(now.step) if now.step == 5 then\n{STALL} end end)"
    );
    universe.load("slow", &slow).unwrap();
    universe.run(2).0.apply(Configure::live("gravity.g", 1)).unwrap();
    universe.run(6);

    assert_eq!(commands(&universe)[3..], [(2, "configure"), (4, "set_mods_aside")]);
    assert_eq!(
        (statuses(&universe), universe.sky().comets.len()),
        (vec![ModStatus::On, ModStatus::Failed], 8 + 4)
    );
    let problem =
        universe.0.snapshot().read::<Mods>().iter().find_map(|entry| entry.problem.clone()).unwrap();
    assert!(problem.starts_with("slow.lua:2: the mod was stopped: it took too long"), "{problem}");
    assert_eq!(replayed(&universe), universe.hash());
    assert_eq!(universe.printed(), ["1", "2", "3", "4"]);
}

#[test]
fn a_version_that_overruns_as_it_comes_in_is_refused_and_the_last_one_stays() {
    for text in [HOARD.to_owned(), format!("on('mod_loaded', function() world.throw(1) {HOARD} end)")] {
        let mut universe = Universe::with(BUSY);
        assert!(universe.run(2).load("a", &text).unwrap_err().0.starts_with("a.lua:1: the mod was stopped"));
        assert_eq!(universe.run(2).sky().comets.len(), 4);
        assert_eq!(replayed(&universe), universe.hash());
    }
}

#[test]
fn a_console_line_that_overruns_leaves_no_trace() {
    let mut universe = Universe::with(BUSY);
    let before = (universe.run(3).hash(), commands(&universe).len());
    let refusal = universe.0.apply(Console { line: format!("world.throw(1) x = 1 {HOARD}") }).unwrap_err();
    assert!(refusal.0.starts_with("console:1: "), "{refusal}");
    assert_eq!((universe.hash(), commands(&universe).len()), before);
}

#[test]
fn a_command_goes_through_once_the_mod_that_held_it_up_is_aside() {
    let mut universe = Universe::with(&format!("on('setting_changed', function() {HOARD} end)"));
    universe.run(1).0.apply(Configure::live("gravity.g", 1)).unwrap();
    assert_eq!(commands(&universe)[2..], [(1, "set_mods_aside"), (1, "configure")]);
}

#[test]
fn mods_that_overrun_on_hearing_of_each_other_go_together() {
    let mut universe = Universe::new();
    for name in ["a", "b"] {
        universe
            .load(
                name,
                &format!(
                    "for _, event in {{ 'step', 'mod_failed' }} do on(event, function() {HOARD} end) end"
                ),
            )
            .unwrap();
    }
    universe.load("c", BUSY).unwrap();
    assert_eq!(statuses(universe.run(2)), [ModStatus::Failed, ModStatus::Failed, ModStatus::On]);
    assert_eq!(replayed(&universe), universe.hash());
}

#[test]
fn a_rule_that_overruns_gives_way_to_the_one_before_it() {
    let mut universe =
        Universe::with("function rules.comets.glow(comet, default) return 2 * default(comet) end");
    universe.load("b", &format!("function rules.comets.glow() {HOARD} end")).unwrap();
    assert_eq!(universe.run(1).sky().glow, 22.0);
}

#[test]
fn a_look_that_overruns_stops_drawing_and_its_mod_runs_on() {
    let mut universe = Universe::with(&format!("{BUSY} function rules.look.marks() {STALL} end"));
    let mut looks = LookRules::default();
    let snapshot = universe.run(1).0.snapshot().clone();
    for failures in [1, 0] {
        assert_eq!(looks.rules(&snapshot).get::<Marks>(&snapshot).apply(&vec![0.5], Clone::clone), [0.5]);
        assert_eq!(looks.take_failures().len(), failures);
    }
    assert_eq!(statuses(universe.run(1)), [ModStatus::On]);
}

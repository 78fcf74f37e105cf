use crate::comets::{Universe, assert_fails};
use nullwell_core::Configure;
use nullwell_script::{ModLoaded, ModStatus, Mods, SwitchMod};

const RATIO: &str = "wells.quasar_ratio";

#[test]
fn a_setting_knows_its_file_and_line_and_goes_back_when_the_line_is_deleted() {
    let mut universe = Universe::with("\nsettings.wells.quasar_ratio = 0.2");
    assert_eq!(universe.0.snapshot().all_settings().get(RATIO).unwrap().source, "a.lua:2");
    universe.run(1).load("a", "settings.wells.quasar_ratio = 0.3").unwrap();
    assert_eq!(universe.setting(RATIO), 0.3);
    universe.load("a", "").unwrap();
    assert_eq!(universe.setting(RATIO), 0.1);
    assert_eq!(universe.events::<ModLoaded>().len(), 3);
}

#[test]
fn faults_name_their_line_and_the_nearest_name() {
    assert_fails("\nsettings.wells.quasar_ration = 0.2", 2, "did you mean `wells.quasar_ratio`?");
    assert_fails("settings.wels.quasar_ratio = 0.2", 1, "did you mean `wells`?");
    assert_fails("settings.gravity.g = -1", 1, "from 0 to 1000");
    assert_fails("settings.gravity.g = 0 / 0", 1, "finite");
    assert_fails("settings = {}", 1, "cannot be replaced");
    assert_fails("\n\nlocal = 3", 3, "Expected");
    assert_fails("on('stpe', print)", 1, "did you mean `step`?");
    assert_fails("on('joystick', print)", 1, "the names are ascendant, begun,");
    assert_fails("setting('wind.speed', { default = 2, min = 0, max = 1 })", 1, "from 0 to 1");
    assert_fails("setting('wind.speed', { default = 2, mxa = 1 })", 1, "mxa");
    assert_fails("setting('gravity.g', { default = 2 })", 1, "twice");
    assert_fails("setting('gravity.g.x', { default = 2 })", 1, "clashes");
}

#[test]
fn a_broken_version_leaves_the_last_good_one_whole() {
    let mut universe =
        Universe::with("settings.wells.quasar_ratio = 0.2 on('step', function() print(1) end)");
    universe.run(1).load("a", "settings.wells.quasar_ratio = 0.5 store.x = 1 error('no')").unwrap_err();
    assert_eq!(universe.failures().len(), 1);
    assert_eq!(universe.run(1).printed(), ["1"]);
    assert_eq!(universe.setting(RATIO), 0.2);
    assert!(universe.store("a").get("x").is_none());
}

#[test]
fn scaling_never_compounds_and_follows_the_mod_below() {
    let mut universe = Universe::with("settings.wells.quasar_ratio = 1");
    for _ in 0..3 {
        universe.load("b", "settings.wells.quasar_ratio *= 2").unwrap();
        assert_eq!(universe.run(1).setting(RATIO), 2.0);
    }
    universe.0.apply(SwitchMod { name: "a".into(), on: false }).unwrap();
    assert_eq!(universe.setting(RATIO), 0.2);
}

#[test]
fn only_a_new_value_in_a_saved_mod_beats_a_slider() {
    let mut universe = Universe::with("settings.wells.quasar_ratio = 0.2");
    universe.run(1).0.apply(Configure::live(RATIO, 0.7)).unwrap();
    universe.load("a", "settings.wells.quasar_ratio = 0.2 -- the same").unwrap();
    assert_eq!(universe.setting(RATIO), 0.7);
    universe.load("a", "settings.wells.quasar_ratio = 0.3").unwrap();
    assert_eq!(universe.setting(RATIO), 0.3);
}

#[test]
fn a_handler_reads_the_slider_of_its_own_setting() {
    let mut universe = Universe::with(
        "setting('wind.speed', { default = 1, min = 0, max = 9 })
        local wind = settings.wind
        on('step', function() print(wind.speed) end)",
    );
    universe.run(1).0.apply(Configure::live("wind.speed", 4)).unwrap();
    assert_eq!(universe.run(1).printed(), ["1", "4"]);
    universe.load("a", "setting('wind.speed', { default = 2, min = 0, max = 3 })").unwrap();
    assert_eq!(universe.setting("wind.speed"), 2.0, "the slider's place is no longer in range");
}

#[test]
fn what_a_handler_sets_goes_with_its_mod() {
    let mut universe = Universe::with("on('step', function(now) settings.wells.quasar_ratio = now.step end)");
    assert_eq!(universe.run(3).setting(RATIO), 3.0);
    universe.0.apply(SwitchMod { name: "a".into(), on: false }).unwrap();
    assert_eq!(universe.run(1).setting(RATIO), 0.1);
    universe.0.apply(SwitchMod { name: "a".into(), on: true }).unwrap();
    assert_eq!(universe.run(1).setting(RATIO), 5.0);
}

#[test]
fn a_mod_that_fails_later_is_set_aside_with_a_traceback_until_it_is_saved() {
    let text = "settings.wells.quasar_ratio = 0.2\nlocal function slip() return nil + 1 end\non('step', function()\nslip()\nend)";
    let mut universe = Universe::with(text);
    let failures = universe.run(3).failures();
    assert!(
        matches!(&failures[..], [one] if one.starts_with("a.lua:2: ") && one.contains("a.lua:4")),
        "{failures:?}"
    );
    assert_eq!(universe.setting(RATIO), 0.1);
    let status = |universe: &Universe| universe.0.snapshot().read::<Mods>().iter().next().unwrap().status;
    assert_eq!(status(&universe), ModStatus::Failed);
    universe.load("a", "").unwrap();
    assert_eq!(status(&universe), ModStatus::On);
}

#[test]
fn a_mod_loads_after_those_it_names() {
    let mut universe = Universe::with("after('b') settings.wells.quasar_ratio = 1");
    universe.load("b", "settings.wells.quasar_ratio = 2").unwrap();
    assert_eq!(universe.setting(RATIO), 1.0);
    assert!(universe.load("b", "after 'a'").unwrap_err().0.contains("wait for each other"));
}

use crate::desk::{Desk, ROUGH, live, universe_with};
use nullwell::core::Simulation;
use nullwell::scene::{Scene, Shot, Viewport};
use nullwell::script::{Console, LookRules, Stores};

fn frame(simulation: &Simulation) -> Scene {
    let snapshot = simulation.snapshot();
    let mut looks = LookRules::default();
    let scene = Scene::compose(&Shot::new(snapshot, looks.rules(snapshot), Viewport::new(640, 360)));
    assert_eq!(looks.take_failures(), []);
    scene
}

#[test]
fn every_bundled_mod_passes_its_tests_or_else_checks() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        Desk::new().run(
            0,
            &if path.is_dir() { format!("test {name} --threads 1") } else { format!("check {name} {ROUGH}") },
        );
    }
}

#[test]
fn laws_change_the_universe_and_looks_do_not() {
    let hash = |option: &str| Desk::new().outcome(&format!("--steps 400 {option}"))["hash"].clone();
    let plain = hash("");
    for (name, is_law) in
        [("wind", true), ("evaporation", true), ("tethers", true), ("embers", false), ("tuning", false)]
    {
        assert_eq!(hash(&format!("--mod {name}")) != plain, is_law, "{name}");
    }
}

#[test]
fn embers_restyles_the_wells() {
    let [embers, plain] = [include_str!("../../scripts/embers.lua"), ""].map(|text| {
        let mut simulation = universe_with(text);
        live(&mut simulation, 500);
        frame(&simulation).rings
    });
    assert_ne!(embers, plain);
}

#[test]
fn the_examples_in_the_tuning_file_work() {
    let is_code = |rest: &&str| rest.starts_with("settings.") || rest.starts_with(['\t', '}']);
    let lines = include_str!("../../scripts/tuning.lua").lines();
    let code: Vec<&str> = lines.filter_map(|line| line.strip_prefix("-- ").filter(is_code)).collect();
    let settings = universe_with(&code.join("\n")).snapshot().all_settings();
    assert_eq!(settings.get("strings.tiers").unwrap().value[1]["name"], "Cable");
    assert_eq!(settings.get("look.matter.gas_color").unwrap().value, "#2fff9a");
}

#[test]
fn golf_can_be_won_but_not_by_dropping_a_well_in_the_ring() {
    let mut simulation =
        universe_with(&format!("settings.gravity.g = 0 {}", include_str!("../../scripts/golf.lua")));
    live(&mut simulation, 130);
    let mut shoot = |distance: f64| {
        let ring = simulation.snapshot().read::<Stores>().to_json("a")["ring"].clone();
        let line = format!(
            "world.spawn_well({}, {} - {distance}, 1000, 0, {distance} / 8)",
            ring["row"], ring["col"]
        );
        assert_eq!(simulation.apply(Console { line }).unwrap()["failed"], false);
        live(&mut simulation, 10);
        simulation
            .apply(Console { line: "for _, well in world.wells() do world.remove_well(well.id) end".into() })
            .unwrap();
        frame(&simulation).readouts.pop().unwrap().text
    };
    assert_eq!(shoot(0.0), "Golf: ring 1 of 5 · shots: 1");
    assert_eq!((0..5).map(|_| shoot(11.0)).collect::<Vec<_>>()[4], "Golf: ring 5 of 5 · shots: 6");
    let finds = simulation.snapshot().ask("finds", &serde_json::json!({})).unwrap();
    assert!(finds.to_string().contains("5 rings in 6 shots."), "{finds}");
}

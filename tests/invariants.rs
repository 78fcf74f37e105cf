//! The invariants of docs/architecture.md, in its order.

use crate::support::*;
use nullwell::core::settings::Kind;
use nullwell::core::{Builder, Configure, Plugin, Result, Rules, Simulation, Stage, Value, event};
use nullwell::matter::Spray;
use nullwell::model::{Epoch, Ledger, Parcels, Wells};
use nullwell::scene::{Input, Picture, Renderer, Scene, Shot, Viewport};
use nullwell::script::{LoadMod, ModSource, Stores};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

const BASE: [&str; 5] = ["core", "grid", "fourier", "model", "scene"];
const PLUGINS: [&str; 9] =
    ["field", "protos", "halos", "matter", "wells", "mergers", "strings", "ripples", "chronicle"];

fn crates() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("crates")
}

fn physics_crates() -> Vec<String> {
    crates()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name.starts_with("gravity-"))
        .collect()
}

/// The workspace's crates that a crate needs, tests aside.
fn dependencies(name: &str) -> Vec<String> {
    let manifest = std::fs::read_to_string(crates().join(name).join("Cargo.toml")).unwrap();
    let lines = manifest.split("[dev-dependencies]").next().unwrap().lines();
    lines
        .filter_map(|line| Some(line.strip_prefix("nullwell-")?.split(['.', ' ']).next()?.to_owned()))
        .collect()
}

/// Each line of the code that steps a universe, with its place: no tests, comments or drawing.
fn simulation_code() -> Vec<(String, String)> {
    let names = ["core", "grid", "fourier", "model", "timeline"]
        .into_iter()
        .chain(PLUGINS)
        .map(String::from)
        .chain(physics_crates());
    let (mut paths, mut code): (Vec<_>, _) =
        (names.map(|name| crates().join(name).join("src")).collect(), Vec::new());
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(
                path.read_dir()
                    .unwrap()
                    .map(|entry| entry.unwrap().path())
                    .filter(|path| path.file_stem().unwrap() != "draw"),
            );
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]").next().unwrap().lines().zip(1..);
        code.extend(lines.map(|(line, number)| {
            (format!("{}:{number}", path.display()), line.split("//").next().unwrap().to_owned())
        }));
    }
    code
}

#[test]
fn plugins_and_physics_depend_on_base_crates_only_and_only_the_app_on_them() {
    let parts: Vec<_> = PLUGINS.map(String::from).into_iter().chain(physics_crates()).collect();
    for name in crates()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name != "app" && crates().join(name).is_dir())
    {
        for needed in dependencies(&name) {
            let is_low = parts.contains(&name) || BASE.contains(&name.as_str());
            assert!(
                !parts.contains(&needed) && (!is_low || BASE.contains(&needed.as_str())),
                "{name} depends on {needed}"
            );
        }
    }
}

#[test]
fn a_life_runs_and_is_drawn_with_any_one_chapter_left_out() {
    for name in ["protos", "halos", "mergers", "strings", "ripples", "chronicle"] {
        let mut simulation = nullwell::app().without(name).simulation(1, 4).unwrap();
        tune(&mut simulation, json!({ "matter.parcels": 3000, "field.lifetime": 900 }));
        run_until(&mut simulation, Epoch::Source);
        assert!(!simulation.snapshot().registry().plugins().contains(&name));
        assert!(!frame(&simulation).points.is_empty());
        assert_books_close(simulation.snapshot());
    }
}

event! {
    /// A numbered fact.
    struct Ping as "ping" {
        /// Its number.
        number: u32,
    }
}

/// Notes the pings that it hears. The first also sends two, and answers the first with a third.
struct Listener(&'static str, Arc<Mutex<Vec<(&'static str, u32)>>>);

impl Plugin for Listener {
    fn name(&self) -> &'static str {
        self.0
    }

    fn build(&self, builder: &mut Builder) {
        let name = self.0;
        let heard = self.1.clone();
        if name == "first" {
            builder
                .event::<Ping>()
                .system(Stage::Observe, |world| (1..=2).for_each(|number| world.emit(Ping { number })));
        }
        builder.on(move |world, ping: &Ping| {
            heard.lock().unwrap().push((name, ping.number));
            if (name, ping.number) == ("first", 1) {
                world.emit(Ping { number: 3 });
            }
        });
    }
}

#[test]
fn every_subscriber_rust_or_lua_hears_each_fact_once_in_one_order() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let mut simulation = nullwell::app()
        .plugin(Listener("first", heard.clone()))
        .plugin(Listener("second", heard.clone()))
        .simulation(1, 3)
        .unwrap();
    let source = ModSource::single(
        "ear",
        r#"on("ping", function(ping) store.heard = (store.heard or "") .. ping.number end)"#,
    );
    simulation.apply(LoadMod { source }).unwrap();
    simulation.step();
    assert_eq!(
        *heard.lock().unwrap(),
        [("first", 1), ("second", 1), ("first", 2), ("second", 2), ("first", 3), ("second", 3)]
    );
    assert_eq!(simulation.snapshot().read::<Stores>().to_json("ear"), json!({ "heard": "123" }));
}

#[test]
#[should_panic(expected = "`model` and `intruder` both write `parcels` in Move")]
fn bulk_state_has_one_writer_in_a_stage() {
    struct Intruder;
    impl Plugin for Intruder {
        fn name(&self) -> &'static str {
            "intruder"
        }

        fn build(&self, builder: &mut Builder) {
            builder.system(Stage::Move, |world| world.write::<Parcels>().masses.fill(1.0));
        }
    }
    run_until(&mut nullwell::app().plugin(Intruder).simulation(1, 3).unwrap(), Epoch::Physical);
}

/// A life in which the player paints, tunes, sprays, loads a mod and meddles with wells.
fn played(parcels: u32) -> Simulation {
    let mut simulation = universe(7, 4, json!({ "matter.parcels": parcels }));
    let source = ModSource::single(
        "dice",
        r#"on("merger", function(merger) world.push_well({ id = merger.id, v_row = math.sin(math.random()) / 100 }) end)"#,
    );
    let commands = [
        (3, command("paint", json!({ "points": [{ "row": 3, "col": 4 }, { "row": 30, "col": 20 }] }))),
        (150, Configure::live("gravity.g", 6e-6).into()),
        (20, Spray { row: 9.0, col: 9.0, radius: 3.0, mass: 500.0, v_row: 0.1, v_col: 0.0 }.into()),
        (20, LoadMod { source }.into()),
        (20, nullwell::wells::SpawnWell { v_col: 0.2, ..at(5.0, 5.0, 9000.0) }.into()),
    ];
    for (wait, command) in commands {
        steps(&mut simulation, wait);
        simulation.apply(command).unwrap();
    }
    steps(&mut simulation, 150);
    simulation
}

#[test]
fn seed_plus_log_is_the_run() {
    let played = played(3000);
    let mut again = nullwell::app().simulation(7, 4).unwrap();
    for logged in played.log() {
        let wait = logged.step - again.snapshot().step();
        steps(&mut again, wait);
        again
            .apply(
                serde_json::from_str::<nullwell::core::AnyCommand>(&json!(logged.order).to_string()).unwrap(),
            )
            .unwrap();
    }
    steps(&mut again, 150);
    assert_eq!(again.snapshot().digests(), played.snapshot().digests());
}

#[test]
fn state_and_events_are_the_same_on_1_2_and_7_threads() {
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        on_threads(threads, || {
            let mut simulation = played(70_000);
            let events: Vec<_> = simulation
                .take_events()
                .iter()
                .map(|(step, event)| json!([step, event.name(), event.payload()]))
                .collect();
            (simulation.snapshot().digests(), events)
        })
    });
    assert!(one == two && one == seven);
}

#[test]
fn a_plugins_chance_does_not_depend_on_the_others() {
    struct Gambler;
    impl Plugin for Gambler {
        fn name(&self) -> &'static str {
            "gambler"
        }

        fn build(&self, builder: &mut Builder) {
            builder.system(Stage::Pulse, |world| assert_ne!(world.random().bits(), world.random().bits()));
        }
    }
    let [plain, with_gambler] = [nullwell::app(), nullwell::app().plugin(Gambler)].map(|app| {
        let mut simulation = app.simulation(1, 3).unwrap();
        steps(&mut simulation, 200);
        simulation.snapshot().hash()
    });
    assert_eq!(plain, with_gambler);
}

#[test]
fn every_setting_is_described_and_its_default_is_in_range_at_every_level() {
    for level in 3..=11 {
        for setting in
            universe(1, level, json!({ "universe.model_level": 11 })).snapshot().all_settings().iter()
        {
            let declaration = &setting.declaration;
            assert_eq!(
                declaration.check(&declaration.default).as_ref(),
                Ok(&declaration.default),
                "level {level}"
            );
            assert!(declaration.help.ends_with('.'), "{} needs a line of help", declaration.name);
            assert_eq!(
                declaration.range.is_some(),
                matches!(declaration.kind, Kind::Number | Kind::Integer),
                "{}",
                declaration.name
            );
        }
    }
}

#[test]
fn a_tunable_number_stands_only_in_its_declaration() {
    let code = simulation_code();
    for number in ["8.1", "2.2", "0.15", "3.6", "0.005", "0.016", "30_000.0", "3000"] {
        let has_it = |line: &str| {
            line.split(|letter: char| !letter.is_ascii_digit() && !"._".contains(letter))
                .any(|word| word == number)
        };
        let is_declaration = |line: &str| {
            [": f64 =", ": u32 ="].iter().any(|start| line.contains(start)) && !line.contains("const ")
                || line.contains("range(")
        };
        let lines: Vec<_> = code.iter().filter(|(_, line)| has_it(line)).collect();
        assert!(
            !lines.is_empty() && lines.iter().all(|(_, line)| is_declaration(line)),
            "{number}: {lines:?}"
        );
    }
}

fn frame(simulation: &Simulation) -> Scene {
    Scene::compose(&Shot::new(simulation.snapshot(), &Rules::default(), Viewport::new(640, 360)))
}

#[test]
fn a_frame_depends_on_its_snapshot_alone_and_looks_never_touch_the_state() {
    let mut plain = small(1);
    let mut dressed = small(1);
    tune(&mut dressed, json!({ "look.rings": false, "look.labels": true }));
    for _ in 0..10 {
        steps(&mut plain, 40);
        steps(&mut dressed, 40);
        frame(&dressed);
    }
    assert_eq!(plain.snapshot().hash(), dressed.snapshot().hash());
    let kept = plain.snapshot().clone();
    let drawn = frame(&plain).lower();
    steps(&mut plain, 40);
    assert!(Scene::compose(&Shot::new(&kept, &Rules::default(), Viewport::new(640, 360))).lower() == drawn);
    assert!(frame(&plain).lower() != drawn);
}

#[test]
fn renderers_know_no_wells() {
    for name in ["scene", "render-kiss3d", "render-soft"] {
        assert!(
            dependencies(name).iter().all(|needed| ["core", "grid", "scene"].contains(&needed.as_str())),
            "{name}"
        );
    }
}

#[test]
fn frames_go_on_while_a_step_is_stuck() {
    /// Counts frames from the one after a step has begun, and closes after twenty.
    static FRAMES: AtomicU32 = AtomicU32::new(0);
    struct Stuck;
    impl Plugin for Stuck {
        fn name(&self) -> &'static str {
            "stuck"
        }

        fn build(&self, builder: &mut Builder) {
            builder.system(Stage::Pulse, |_| {
                FRAMES.fetch_max(1, Ordering::SeqCst);
                let is_freed = (0..6000).any(|_| {
                    (
                        std::thread::sleep(std::time::Duration::from_millis(10)),
                        FRAMES.load(Ordering::SeqCst) > 20,
                    )
                        .1
                });
                assert!(is_freed, "no frames came while the step was under way");
            });
        }
    }
    impl Renderer for Stuck {
        fn input(&mut self) -> Result<Input> {
            Ok(Input { closed: FRAMES.load(Ordering::SeqCst) > 20, ..Input::idle(Viewport::new(64, 64)) })
        }

        fn show(&mut self, _: &Scene) -> Result {
            FRAMES.fetch_add(FRAMES.load(Ordering::SeqCst).min(1), Ordering::SeqCst);
            Ok(())
        }

        fn picture(&mut self) -> Picture {
            Picture::default()
        }
    }
    let app = nullwell::app().plugin(Stuck).renderer("counter", || Ok(Stuck));
    assert_eq!(
        app.main_with("nullwell play --level 3 --renderer counter --no-autosave".split(' ')),
        std::process::ExitCode::SUCCESS
    );
}

#[test]
fn mass_and_momentum_are_booked_whatever_the_player_does() {
    let mut simulation = played(3000);
    let ids: Vec<_> = wells(&simulation).iter().map(|well| well.id).collect();
    simulation.apply(command("drain_well", json!({ "id": ids[0], "mass": 0.5 }))).unwrap();
    simulation.apply(command("change_well", json!({ "id": ids[1], "mass": 77, "v_col": 1 }))).unwrap();
    simulation.apply(command("remove_well", json!({ "id": ids[2] }))).unwrap();
    steps(&mut simulation, 50);
    assert_books_close(simulation.snapshot());
    let ledger = simulation.snapshot().read::<Ledger>().clone();
    assert!(ledger.light.mass > 0.0 && ledger.waves.mass > 0.0 && ledger.added.momentum.length() > 0.0);

    simulation.world().write::<Parcels>().masses[0] += 1.0;
    assert!(Ledger::mass_error(simulation.snapshot()) > 1e-5, "the count would not notice a leak");
}

#[test]
fn ids_are_never_reused_and_nothing_depends_on_slots() {
    let mut plain = played(3000);
    let mut shuffled = played(3000);
    let all = wells(&shuffled);
    all.iter().for_each(|well| _ = shuffled.world().write::<Wells>().remove(well.id));
    // The slots that were freed last are filled first, so this reverses them.
    all.into_iter().for_each(|well| shuffled.world().write::<Wells>().insert(well));
    steps(&mut plain, 300);
    steps(&mut shuffled, 300);
    assert_eq!(plain.snapshot().digests(), shuffled.snapshot().digests());

    let events = plain.take_events().into_iter().filter(|(_, event)| event.name() == "well_born");
    let born: Vec<_> =
        events.map(|(_, event)| json!(event.payload())).map(|born: Value| born["id"].as_u64()).collect();
    assert!(born.len() > 20 && BTreeSet::from_iter(&born).len() == born.len());
}

#[test]
fn the_modules_of_the_hosts_import_each_other_in_no_circle() {
    for name in ["app", "session", "script", "sandbox"] {
        let source = crates().join(name).join("src");
        let stem = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
        let modules = source.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
        for module in modules {
            imports.entry(stem(&module)).or_default().extend(names_from_crate(&module));
        }
        // Whatever imports nothing that is left is in no circle.
        let is_free = |imports: &BTreeMap<_, BTreeSet<_>>, module: &String| {
            imports[module].iter().all(|other| other == module || !imports.contains_key(other))
        };
        while let Some(free) = imports.keys().find(|module| is_free(&imports, module)).cloned() {
            imports.remove(&free);
        }
        assert!(imports.is_empty(), "{name}: {imports:?}");
    }
}

/// The first name of each path from `crate::` in a file or folder, in lower case, since `App` is in `app`.
fn names_from_crate(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| names_from_crate(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let code: String = text.lines().map(|line| line.split("//").next().unwrap()).collect();
    let first_word = |path: &str| {
        path.trim()
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .next()
            .map(str::to_lowercase)
    };
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(first_word).collect()
}

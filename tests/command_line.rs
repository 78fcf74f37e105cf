//! The command line, and the files that users bring to it.

use crate::desk::{Desk, SMALL};
use image::{Rgba, RgbaImage};
use nullwell::core::{Random, Value};
use std::process::Stdio;

const WELLS: &str = "row,col,mass,v_col\n10.5,20.25,1500,0.125\n40,90,2.5,0\n";

fn wells_from(desk: &Desk, bytes: &[u8]) -> Value {
    std::fs::write(desk.path("wells.csv"), bytes).unwrap();
    desk.outcome("--wells wells.csv --steps 3")
}

#[test]
fn the_outcome_has_every_name_and_the_seed_is_shown() {
    let desk = Desk::new();
    let outcome = desk.outcome("--steps 1");
    for name in "seed level step epoch hash protos sites wells stellar_wells seyferts quasars mergers ascendants top_share strings mass_error".split(' ') {
        assert!(!outcome[name].is_null(), "{name}");
    }
    assert!(desk.run(0, "run --steps 0").0.contains("seed "));
}

#[test]
fn a_run_stops_where_it_is_told() {
    let desk = Desk::new();
    for (options, step) in [
        ("--until data-nova", 90),
        ("--until physical-nova --after 3", 130),
        ("--steps 7 --until end", 7),
        ("--set field.lifetime=10", 137),
        ("--set field.lifetime=10 --until ascendant", 137),
        ("--set field.lifetime=10 --steps 150", 150),
    ] {
        assert_eq!(desk.outcome(options)["step"], step, "{options}");
    }
    assert!(desk.outcome("--until first-merger")["mergers"].as_u64() >= Some(1));
}

#[test]
fn later_layers_win_and_say_where_they_came_from() {
    let desk = Desk::new();
    desk.write("s.ron", "(\nsettings: {\n\"matter.drag\": 0.1,\n\"matter.dense\": 2,\n\"wells.quasar_ratio\": 0.3,\n},\nmods: [\"m.lua\"])");
    desk.write("m.lua", "settings.matter.dense = 3\nsettings.wells.quasar_ratio = 0.25");
    let all: Vec<Value> =
        serde_json::from_str(&desk.run(0, "settings s.ron --json --set wells.quasar_ratio*=2").0).unwrap();
    let found = |name: &str| {
        all.iter()
            .find(|setting| setting["name"] == name)
            .map(|setting| (setting["value"].as_f64().unwrap(), setting["source"].as_str().unwrap()))
    };
    assert_eq!(
        ["matter.drag", "matter.dense", "wells.quasar_ratio", "strings.max_width"]
            .map(|name| found(name).unwrap()),
        [(0.1, "s.ron:3"), (3.0, "m.lua:1"), (0.5, "--set"), (2.2, "default")]
    );
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let desk = Desk::new();
    desk.write("typo.ron", "(\n level: 4,\n sede: 3,\n)")
        .write("range.ron", "(settings: {\n\n \"gravity.g\": -1 })");
    desk.write("word.csv", "row,col,mass\n1,2,3\n\n4,five,6\n")
        .write("light.csv", "row,col,mass\r\n1,2,0\r\n")
        .write("short.csv", "row,col\n1,2\n");
    desk.write("commas.csv", "row,col,mass\n1,5,2,5,3\n")
        .write("thousands.csv", "row,col,mass\n1.5,2,\"1,500\"\n")
        .write("text.png", "text");
    desk.write("error.csv", "row,col,mass\n# a note\n#DIV/0!,2,3\n");
    std::fs::create_dir(desk.path("m")).unwrap();
    desk.write("m/init.lua", "")
        .write("boom.ron", r#"(level: 3, mods: ["boom.lua"])"#)
        .write("boom.lua", r#"on("step", function(now) assert(now.step < 9) end)"#);
    desk.write("wide.lua", r#"on("step", function() for _ = 1, 9999 do world.erase({ points = { { row = 0, col = 0 }, { row = 99, col = 99 } }, radius = 60 }) end end)"#);
    desk.write("good.csv", WELLS).write("total.csv", "name,row,col,mass\na,1,2,3\nb,4,5,6\nTotal,5,7,9\n");
    desk.write("deep.ron", &format!("(settings: {{ \"a\": {}", "[".repeat(100_000)));
    let cases = [
        (1, "run deep.ron", "deep.ron:1: it nests deeper than the limit"),
        (1, "run --mod m --events m/init.lua", "reads or writes that file already"),
        (1, "run --json --save -", "only one result can go to standard output"),
        (1, "run --mod wide.lua", "wide.lua:1"),
        (1, "compare boom.ron --from 20", "boom.lua:1"),
        (1, "compare --level 3 --from 5 --set matter.parcels=9", "fixed when a life begins"),
        (1, "sweep --vary gravity.g=1,2 --seed 5", "--seeds"),
        (2, "sweep --vary gravity.g=1,1.0", "given twice"),
        (1, "run --wells error.csv", "error.csv:3: `row`: \"#DIV/0!\" is not a number"),
        (1, "run typo.ron", "typo.ron:3"),
        (1, "run range.ron", "range.ron:3: gravity.g must be a number from 0 to 1000"),
        (1, "run binry", "did you mean `binary`"),
        (1, "run --set gravity.gg=1", "did you mean `gravity.g`"),
        (1, "run --set gravity.g=nan", "must be a number"),
        (1, "run --set matter.parcels=1e12", "from 0 to 50000000"),
        (1, "run --wells word.csv", "word.csv:4: `col`: \"five\" is not a number"),
        (1, "run --wells light.csv", "light.csv:2: mass must be"),
        (1, "run --wells short.csv", "short.csv:1: the header has no column `mass`"),
        (1, "run --wells commas.csv", "commas.csv:2: the row has 5 cells"),
        (1, "run --wells thousands.csv", "thousands.csv:2: in `1,500`"),
        (1, "run --wells total.csv", "total.csv:4: the row `Total` looks like a sum"),
        (1, "play m/init.lua", "load it with --mod m/init.lua"),
        (2, "run --gif a.mp4", "it would be a GIF"),
        (1, "run --wells good.csv --wells-out ./good.csv", "reads or writes that file already"),
        (1, "run --events nowhere/events", "its folder does not exist"),
        (1, "run --paint text.png", "text.png"),
        (1, "run --wells absent.csv", "absent.csv"),
        (2, "run --level 2", "--level"),
        (2, "run --set gravity.g", "NAME=VALUE"),
        (2, "--seed 1 run", "after `run`"),
    ];
    for (code, line, cause) in cases {
        let (out, error) = desk.run(code, line);
        assert!(out.is_empty() && error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_table_as_people_save_it_is_the_clean_one() {
    let desk = Desk::new();
    let clean = wells_from(&desk, WELLS.as_bytes());
    let utf16: Vec<u8> =
        format!("\u{feff}{}", WELLS.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!((wells_from(&desk, &utf16), &clean["wells"]), (clean.clone(), &2.into()));
    for saved in [
        format!("\u{feff}{}", WELLS.replace('\n', "\r\n")),
        WELLS.replace(',', ";").replace('.', ","),
        WELLS.replace('\n', "\r"),
        format!("My wells, 2 of them\n\n{},,,\n", WELLS.replace(',', " , ").to_uppercase()),
        "Note,V col,Mass,Col,Row\n\"a, b\",0.125,1.5e3,20.25,10.5\nc,,2.5,90,40".into(),
    ] {
        assert_eq!(wells_from(&desk, saved.as_bytes()), clean, "{saved}");
    }
}

#[test]
fn exports_are_tables_and_wells_out_reads_back() {
    let desk = Desk::new();
    let outcome =
        desk.outcome("--steps 600 --set matter.stellar_wells=0.1 --wells-out w.csv --mergers-out m.csv --series-out s.csv --events e.jsonl");
    let rows =
        |name: &str| csv::Reader::from_path(desk.path(name)).unwrap().records().map(Result::unwrap).count();
    let wells = outcome["wells"].as_u64().unwrap() + outcome["stellar_wells"].as_u64().unwrap();
    assert_eq!(
        (rows("w.csv") as u64, &Value::from(rows("m.csv")), rows("s.csv")),
        (wells, &outcome["mergers"], 24)
    );
    let back = desk.outcome("--wells w.csv --steps 0 --wells-out again.csv");
    assert_ne!(outcome["stellar_wells"], 0);
    assert_eq!((&back["wells"], &back["stellar_wells"]), (&outcome["wells"], &outcome["stellar_wells"]));
    assert_eq!(desk.read("again.csv"), desk.read("w.csv"));
    let events = std::fs::read_to_string(desk.path("e.jsonl")).unwrap();
    let names: Vec<_> = events
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .map(|event| (event["step"].as_u64().unwrap(), event["event"].clone()))
        .collect();
    assert!(names.is_sorted_by_key(|(step, _)| *step) && names.iter().all(|(_, name)| name != "step"));
    assert_eq!(outcome["mergers"], names.iter().filter(|(_, name)| name == "merger").count());
}

#[test]
fn ids_that_come_back_are_never_given_again_and_a_strangers_ids_are_just_a_column() {
    let desk = Desk::new();
    let ids_from = |table: &str| {
        desk.write("in.csv", table).outcome("--wells in.csv --steps 0 --wells-out out.csv");
        desk.read("out.csv")
            .lines()
            .skip(1)
            .map(|line| line.split(',').nth(8).unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let header = "row,col,mass,id,kind,suns,heart\n";
    assert_eq!(ids_from(&format!("{header}1,1,9,,well,,\n9,9,5,70,Well,8,TRUE\n")), ["71", "70"]);
    assert_eq!(ids_from("id,kind,row,col,mass\nSgr A*,supermassive,1,1,9\nM87*,,9,9,5\n"), ["1", "2"]);
    for (rows, cause) in [
        ("1,1,9,7,well,1,false\n2,2,9,7,well,1,false", "in.csv:3: the id 7 appears twice"),
        ("1,1,9,7,quasar,1,false", "in.csv:2: `kind` must be"),
        ("1,1,9,0,well,1,false", "in.csv:2: an id must be from 1"),
        ("1,1,9,7,well,-1,false", "in.csv:2: suns must not be below 0"),
    ] {
        let error = desk.write("in.csv", &format!("{header}{rows}")).run(1, "run --wells in.csv").1;
        assert!(error.contains(cause), "{error}");
    }
}

fn draw(desk: &Desk, size: [u32; 2], [ink, ground]: [[u8; 4]; 2], is_inked: impl Fn(u32, u32) -> bool) {
    RgbaImage::from_fn(size[0], size[1], |x, y| Rgba(if is_inked(x, y) { ink } else { ground }))
        .save(desk.path("drawn.png"))
        .unwrap();
}

#[test]
fn a_picture_paints_as_it_looks_at_any_size() {
    let desk = Desk::new();
    let white = [255; 4];
    let black = [0, 0, 0, 255];
    let painted = |scale: u32, inks| {
        draw(&desk, [128 * scale, 64 * scale], inks, |x, y| {
            y == 9 * scale && (20..50).contains(&(x / scale))
        });
        desk.outcome("--paint drawn.png --steps 60")["hash"].clone()
    };
    let bright_on_dark = painted(1, [white, black]);
    assert_ne!(bright_on_dark, desk.outcome("--steps 60")["hash"]);
    for (scale, inks) in [
        (5, [white, black]),
        (1, [black, white]),
        (1, [[0, 0, 255, 255], black]),
        (2, [black, [255, 255, 255, 0]]),
    ] {
        assert_eq!(painted(scale, inks), bright_on_dark, "{inks:?}");
    }
}

#[test]
fn probes_print_their_tables() {
    let desk = Desk::new();
    draw(&desk, [101, 30], [[255; 4], [0, 0, 0, 255]], |x, y| y == 4 && !(20..81).contains(&x));
    let header = "cells,length,width,tier,row,col,row_a,col_a,row_b,col_b\n";
    assert_eq!(
        desk.run(0, "probe strings drawn.png").0,
        format!("{header}40,40.0,1.0,Rare,4.0,100.5,4,19,4,81\n")
    );
    assert_eq!(
        desk.run(0, "probe strings drawn.png --mod classic").0,
        format!("{header}20,20.0,1.0,Uncommon,4.0,9.5,4,0,4,19\n20,20.0,1.0,Uncommon,4.0,90.5,4,81,4,100\n")
    );
    desk.write("sly.lua", r##"settings.strings.tiers = { { name = "=1+1", from = 0, color = "#fff" } }"##);
    assert!(desk.run(0, "probe strings drawn.png --mod sly.lua").0.contains(",'=1+1,"));

    desk.write("bodies.csv", "row,col,mass\n1,0.5,1\n9,9,1\n1,19.5,1\n");
    assert_eq!(desk.run(0, "probe pairs bodies.csv --rows 10").0, "a,b\n0,2\n");
    assert!(serde_json::from_str::<Value>(&desk.run(0, "probe pairs bodies.csv --rows 10 --time").0).unwrap()["median_ms"].is_f64());

    desk.write("binaries.csv", "q,chi1x,chi1y,chi1z,chi2x,chi2y,chi2z\n1,0,0,0.9,0,0,-0.9\n");
    let remnant = |options: &str| -> Vec<f64> {
        desk.run(0, &format!("probe remnants binaries.csv {options}"))
            .0
            .lines()
            .nth(1)
            .unwrap()
            .split(',')
            .map(|cell| cell.parse().unwrap())
            .collect()
    };
    approx::assert_abs_diff_eq!(
        &remnant("")[..],
        &[0.048_953_983, 0.683_342_083, 0.001_294_646][..],
        epsilon = 1e-8
    );
    approx::assert_abs_diff_eq!(
        &remnant("--mod classic")[..],
        &[0.048_388_055, 0.683_342_083, 0.0][..],
        epsilon = 1e-8
    );
}

#[test]
fn a_closed_pipe_ends_quietly_and_loses_no_file() {
    let desk = Desk::new();
    let mut child = desk
        .command(&format!("run {SMALL} --events - --steps 200 --save due.nullwell"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    assert!(desk.path("due.nullwell").exists());
}

#[test]
fn with_no_display_and_no_terminal_play_says_so_in_a_line_and_runs() {
    let desk = Desk::new();
    let output = desk
        .command(&format!("{SMALL} --set field.lifetime=9"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("CARGO_MANIFEST_DIR")
        .output()
        .unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if cfg!(target_os = "linux") {
        assert!(
            output.status.success()
                && out.contains("Tempo 136")
                && error.lines().count() == 1
                && error.contains("runs unseen"),
            "{out}{error}"
        );
    }
}

#[test]
fn mangled_scenarios_tables_and_assignments_never_panic() {
    let desk = Desk::new();
    let mut random = Random::keyed("mangle", &[]);
    let splinters = [
        "-",
        "0",
        "1e308",
        "99999999999999999999",
        "(",
        ")",
        "[",
        "\"",
        ",",
        "\n",
        "\r",
        "é",
        "NaN",
        "inf",
        "",
    ];
    let scenario = r#"(level: 3, pace: 30, camera: (zoom: 2.0), strokes: [(points: [(row: 1, col: 2), (row: 7, col: 9)], radius: 1)], wells: [(row: 1, col: 2, mass: 3)], binary: (mass_ratio: 0.5, orbits: 1, mass: 9e5), settings: {"gravity.g": 1e-5})"#;
    for case in 0..240 {
        let mut text = [scenario, WELLS, r##"strings.tiers=[{"name":"a","from":10,"color":"#123456"}]"##]
            [case % 3]
            .to_owned();
        let place = random.index(text.len());
        text.replace_range(place..place + random.index(2), splinters[random.index(splinters.len())]);
        desk.write("mangled", &text);
        let mut command = desk.command("run --level 3 --steps 3");
        let output = command
            .args([&["./mangled"][..], &["--wells", "mangled"], &["--set", &text]][case % 3])
            .output()
            .unwrap();
        assert!(
            matches!(output.status.code(), Some(0..=2)),
            "{text}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

#[test]
fn a_scenario_may_set_its_mods_setting_and_a_broken_watched_mod_may_be_named_by_set() {
    let desk = Desk::new();
    desk.write("s.ron", r#"(mods: ["wind"], settings: { "wind.strength": 0.0002 })"#)
        .write("broken.lua", "on(");
    assert!(desk.run(0, "settings s.ron").0.contains("wind.strength = 0.0002"));
    assert!(
        desk.run(0, "run --watch --steps 2 --mod broken.lua --set mine.knob=2").1.contains("broken.lua:1")
    );
}

#[test]
fn a_merge_rule_that_changes_nothing_changes_nothing() {
    let desk = Desk::new();
    desk.write("same.lua", "function rules.mergers.merges(pair, default) return default(pair) end");
    assert_eq!(
        desk.outcome("--steps 300 --mod same.lua --set mergers.extra_reach=9"),
        desk.outcome("--steps 300")
    );
}

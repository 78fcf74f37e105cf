//! Manifests, tests, packs and the mods folder.

use crate::desk::{Desk, ROUGH};
use std::io::Write;

fn with_new_mod() -> Desk {
    let desk = Desk::new();
    desk.run(0, "new storm");
    desk
}

fn zip(desk: &Desk, files: &[(&str, &[u8])]) {
    let mut writer = zip::ZipWriter::new(std::fs::File::create(desk.path("a.zip")).unwrap());
    for (name, bytes) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap();
}

#[test]
fn the_starters_test_passes_and_one_that_fails_gives_its_line() {
    let desk = with_new_mod();
    assert!(desk.run(0, "test storm").0.ends_with("1 passed\n"));
    desk.write("storm/test.lua", "test('a', function()\nassert(life.store().mergers, 'none yet') end)\ntest('b', function() life.step() end)");
    let (out, error) = desk.run(1, "test storm");
    assert!(
        out == "FAILED a\nok     b\n" && error.contains("test.lua:2: none yet") && error.contains("1 of 2"),
        "{out}{error}"
    );

    desk.write("storm/init.lua", "on('step', function() error('boom') end)");
    assert!(desk.run(1, "test storm").1.contains("init.lua:1: boom"));
    assert!(desk.write("storm/test.lua", "").run(1, "test storm").1.contains("it has no `test"));
    assert!(
        desk.write("storm/test.lua", "test('a', function() life.press('w') end)")
            .run(1, "test storm")
            .1
            .contains("claim_key")
    );
    let stall = "test('a', function() local text = string.rep('a', 2e7) for _ = 1, 1e6 do local _ = text:upper() end end)";
    assert!(desk.write("storm/test.lua", stall).run(1, "test storm").1.contains("it took too long"));
    assert!(desk.run(1, "test wind").1.contains("wind.test.lua"));
}

#[test]
fn a_pack_is_its_mod_under_any_name_and_is_not_overwritten() {
    let desk = with_new_mod();
    desk.write("storm/lib.lua", "return 7").write("storm/notes.txt", "private");
    desk.write(
        "storm/init.lua",
        &format!("{}\nstore.luck = require('lib') * math.random()", desk.read("storm/init.lua")),
    );
    desk.run(0, "pack storm --out other.zip");
    let hash = |name: &str| desk.json(&format!("run {ROUGH} --steps 5 --mod {name}"))["hash"].clone();
    assert_eq!(hash("other.zip"), hash("storm"));
    desk.run(0, "test other.zip");
    desk.run(1, "run --steps 1 --mod other.zip --wells-out other.zip");

    desk.run(0, "pack storm");
    assert!(desk.run(1, "pack storm").1.contains("exists already"));
    let [first, second] =
        ["other.zip", "storm-0.1.0.zip"].map(|name| std::fs::read(desk.path(name)).unwrap());
    assert!(first == second && !first.windows(5).any(|bytes| bytes == b"notes"));

    desk.write("one.lua", "store.luck = math.random()").run(0, "pack one.lua --out two.zip");
    assert_eq!(hash("two.zip"), hash("one.lua"));
    desk.write("bad.lua", "settings.no.such = 1").run(1, "pack bad.lua --out bad.zip");
    assert!(!desk.path("bad.zip").exists());
}

#[test]
fn a_folder_zipped_by_hand_runs_and_a_bad_pack_is_refused_by_its_cause() {
    let desk = Desk::new();
    let run = format!("run {ROUGH} --steps 1 --mod a.zip");
    zip(
        &desk,
        &[
            ("__MACOSX/mine/._init.lua", b"\0"),
            ("mine\\init.lua", b"\xef\xbb\xbfprint(require('lib/b'))\r\n"),
            ("mine/lib/b.lua", b"return 'hello'"),
        ],
    );
    assert!(desk.run(0, &run).1.contains("hello"));

    let huge = vec![b' '; 20 << 20];
    for (files, words) in [
        (&[("readme.txt", &b""[..])][..], "the pack has no init.lua"),
        (&[("init.lua", &huge)], "at most 1 MB"),
        (&[("init.lua", b"require('../b')"), ("../b.lua", b"")], "only files in its own folder"),
        (&[("init.lua", b""), ("mod.toml", b"name = 'a'\nneeds = 5")], "a.zip/mod.toml:2: "),
        (&[("init.lua", b""), ("mod.toml", b"name = '../a'")], "letters, digits"),
    ] {
        zip(&desk, files);
        assert!(desk.run(1, &run).1.contains(words), "{words}");
    }
    assert!(desk.write("a.zip", "not a zip").run(1, &run).1.contains("not a valid zip file"));
    assert_eq!(desk.list(""), ["a.zip"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_needed_mod_loads_first_from_the_bundle_or_the_mods_folder() {
    let desk = with_new_mod();
    desk.write("storm/mod.toml", "name = 'storm'\nneeds = ['wind', 'rain']")
        .write("storm/init.lua", "print(settings.wind.strength + settings.rain.drops)");
    let run = || {
        desk.command(&format!("run {ROUGH} --steps 1 --mod storm"))
            .env("XDG_DATA_HOME", desk.path("data"))
            .output()
            .unwrap()
    };
    assert!(String::from_utf8_lossy(&run().stderr).contains("needs the mod `rain`"));
    std::fs::create_dir_all(desk.path("data/nullwell/mods")).unwrap();
    desk.write("data/nullwell/mods/rain.lua", "setting('rain.drops', { default = 4 })");
    assert_eq!(String::from_utf8_lossy(&run().stderr).trim(), "4.001");
}

//! `run --watch`, while its mod is edited.

use crate::desk::{Desk, SMALL};
use nullwell::core::Value;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

/// A run of at most a minute, which ends with the test.
struct Watched {
    child: Child,
    events: Box<dyn Iterator<Item = Value>>,
}

impl Watched {
    fn start(desk: &Desk) -> Self {
        let mut command = desk.command(&format!("run {SMALL} --watch --mod a.lua --steps 1800 --events -"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, events: Box::new(lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap())) }
    }

    /// The next event that has to do with mods, which must be this one.
    #[track_caller]
    fn expect(&mut self, name: &str) -> Value {
        let is_of_mods = |name: &str| name.starts_with("mod_") || name == "setting_changed";
        let event = self.events.find(|event| is_of_mods(event["event"].as_str().unwrap())).expect(name);
        assert_eq!(event["event"], name, "{event}");
        event
    }

    #[track_caller]
    fn expect_reload(&mut self, ratio: f64) {
        assert_eq!(self.expect("setting_changed")["value"], ratio);
        self.expect("mod_loaded");
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn setting(ratio: f64) -> String {
    format!("settings.wells.quasar_ratio = {ratio}")
}

#[test]
fn a_run_follows_a_mod_through_an_editing_session() {
    let desk = Desk::new();
    let mut run = Watched::start(desk.write("a.lua", "\nsettings.wells.quasar_ration = 1"));
    assert!(run.expect("mod_failed")["message"].as_str().unwrap().starts_with("a.lua:2: "));

    for ratio in [0.2, 0.3, 0.4] {
        std::fs::rename(desk.write("a.tmp", &setting(ratio)).path("a.tmp"), desk.path("a.lua")).unwrap();
        run.expect_reload(ratio);
    }

    desk.write("a.lua", "");
    std::thread::sleep(Duration::from_millis(500));
    desk.write("a.lua", &setting(0.5));
    run.expect_reload(0.5);

    desk.write("a.lua", "settings.wells.quasar_ratio = 0.9 (");
    run.expect("mod_failed");

    desk.write("b.lua", &setting(0.6)).write("a.lua", "require('b')");
    run.expect_reload(0.6);
    desk.write("b.lua", "-- nothing");
    run.expect_reload(0.1);
}

#[test]
fn a_run_goes_on_past_a_runaway() {
    let desk = Desk::new();
    let mut run = Watched::start(desk.write("a.lua", "on('step', function()\nwhile true do end\nend)"));
    run.expect("mod_loaded");
    assert!(run.expect("mod_failed")["message"].as_str().unwrap().starts_with("a.lua:2: "));
    desk.write("a.lua", &setting(0.2));
    run.expect_reload(0.2);
}

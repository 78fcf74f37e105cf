//! The real window, driven with xdotool under an Xvfb of its own.
#![cfg(all(feature = "window", target_os = "linux"))]

mod desktop;
mod what_if;

use crate::desk::Desk;
use nullwell::core::{Rules, Snapshot};
use nullwell::model::Wells;
use nullwell::scene::{Camera, Scene, Shot, View, Viewport};
use nullwell::script::Stores;
use nullwell::timeline::{self, Save, Saved, Timeline};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// In the Tune panel, the handle and the number field of the first slider.
const KNOB: [u32; 2] = [980, 130];
const FIELD: [u32; 2] = [1115, 130];

struct Window {
    desk: Desk,
    display: String,
    /// Pixels to the point.
    scale: u32,
    game: Child,
    server: Child,
}

impl Drop for Window {
    fn drop(&mut self) {
        for child in [&mut self.game, &mut self.server] {
            _ = (child.kill(), child.wait());
        }
    }
}

impl Window {
    fn open(desk: Desk, options: &str, scale: u32) -> Self {
        Self::open_with(desk, options, scale, &[])
    }

    fn open_with(desk: Desk, options: &str, scale: u32, variables: &[(&str, &str)]) -> Self {
        let screen = format!("{}x{}x24", 1280 * scale, 720 * scale);
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", &screen])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let display =
            format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let mut game = desk.command(&format!("play {options} --view 2d --save game.nullwell"));
        game.env("DISPLAY", &display)
            .envs(variables.iter().copied())
            .env("WINIT_X11_SCALE_FACTOR", scale.to_string())
            .env("XDG_DATA_HOME", desk.path("data"));
        let window = Self {
            game: game.env_remove("WAYLAND_DISPLAY").env_remove("CARGO_MANIFEST_DIR").spawn().unwrap(),
            desk,
            display,
            scale,
            server,
        };
        window.act("search --sync --name Nullwell windowfocus");
        window
    }

    /// Runs xdotool's commands.
    fn act(&self, commands: &str) {
        assert!(
            Command::new("xdotool")
                .args(commands.split(' '))
                .env("DISPLAY", &self.display)
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .success()
        );
    }

    /// Presses, moves through the points and lets go, slowly enough for a frame to see each.
    fn drag(&self, points: &[[u32; 2]]) {
        let moves: Vec<_> = points
            .iter()
            .map(|[x, y]| format!("mousemove {} {} sleep 0.5", x * self.scale, y * self.scale))
            .collect();
        self.act(&format!("{} mousedown 1 sleep 0.5 {} mouseup 1 sleep 0.5", moves[0], moves.join(" ")));
    }

    /// The files of its folder that have this extension.
    fn files(&self, extension: &str) -> Vec<PathBuf> {
        let names = self.desk.list("").into_iter().filter(|name| name.ends_with(extension));
        names.map(|name| self.desk.path(&name)).collect()
    }

    /// Has the game save until a save passes the test.
    #[track_caller]
    fn until(&self, what: &str, test: impl Fn(&Save) -> bool) -> Save {
        for _ in 0..200 {
            self.files(".nullwell").iter().for_each(|save| _ = std::fs::remove_file(save));
            self.act("key s");
            std::thread::sleep(Duration::from_millis(600));
            let saves = self.files(".nullwell");
            let saved = saves.first().map(|save| timeline::read(&std::fs::read(save).unwrap()).unwrap());
            if let Some(saved) = saved.filter(&test) {
                return saved;
            }
        }
        panic!("it never came to pass that {what}");
    }

    /// Where a well is, in points, in the whole flat view.
    fn point_of(&self, saved: &Saved, rank: u32) -> ([u32; 2], u64) {
        let snapshot = revive(saved);
        let well = snapshot.read::<Wells>().born().find(|well| well.rank == rank).unwrap().clone();
        let rules = Rules::default();
        let camera = Camera { view: View::Flat, ..Camera::default() };
        let scene =
            Scene::compose(&Shot { camera, ..Shot::new(&snapshot, &rules, Viewport::new(1280, 720)) });
        (scene.projection.project(well.at).pixel.round().as_uvec2().into(), well.id.0)
    }
}

fn revive(saved: &Saved) -> Snapshot {
    load(saved).snapshot().clone()
}

fn load(saved: &Saved) -> Timeline {
    let mut timeline =
        Timeline::new(nullwell::app().simulation(saved.state().seed, saved.state().level).unwrap(), &[]);
    timeline.load(saved.clone()).unwrap();
    timeline
}

fn count(saved: &Save, command: &str) -> usize {
    saved.universes[0].branch.log.iter().filter(|logged| logged.order.command == command).count()
}

fn setting(saved: &Save, name: &str) -> nullwell::core::settings::Setting {
    revive(&saved.universes[0]).all_settings().get(name).unwrap().clone()
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_player_paints_tunes_dives_and_returns_and_the_run_replays() {
    let desk = Desk::new();
    desk.write("mine.lua", r#"setting("mine.knob", { default = 0, min = 0, max = 1, help = "A knob." })"#);
    let mut window = Window::open(desk, "--seed 3 --level 4 --set matter.parcels=3000 --mod mine.lua", 1);
    window.until("the window answered", |_| true);
    window.act("key 2");
    window.drag(&[[500, 300], [600, 380], [760, 330]]);
    window.until("the stroke was painted", |saved| count(saved, "paint") == 1);
    window.act("key 1 key plus key plus");
    window.until("wells were born", |saved| revive(&saved.universes[0]).read::<Wells>().born().count() > 3);

    // The mod's own slider is the first in the panel.
    window.act("key space key t sleep 1");
    window.drag(&[[KNOB[0], KNOB[1]], [KNOB[0] + 60, KNOB[1]]]);
    window.until("the slider moved", |saved| setting(saved, "mine.knob").source == "live edit");
    // A reload beats the text of a number field that has the focus meanwhile.
    window.drag(&[FIELD]);
    window.desk.write("mine.lua", r#"setting("mine.knob", { default = 0, min = 0, max = 1, help = "A knob." }) settings.mine.knob = 0.125"#);
    window.act("sleep 2 key Return sleep 0.5 key t");
    let paused = window.until("the mod reloaded", |saved| count(saved, "load_mod") == 2);
    assert_eq!(setting(&paused, "mine.knob").value, 0.125);

    window.act("key Tab");
    let (point, id) = window.point_of(&paused.universes[0], 2);
    window.drag(&[point]);
    window.act("key d");
    let dived = window.until("the dive began", |saved| saved.notes["current"] == 1);
    assert_eq!(revive(&dived.universes[1]).ask("lineage", &serde_json::json!({})).unwrap()[0]["well"], id);
    window.act("key u");
    let back = window.until("the parent came back", |saved| saved.notes["current"] == 0);

    assert_eq!(
        revive(&back.universes[0]).digests(),
        revive(&paused.universes[0]).digests(),
        "the parent has waited, whole"
    );
    window.act("key d");
    let again = window.until("the child came back", |saved| saved.notes["current"] == 1);
    assert_eq!(again.universes.len(), 2, "the same well opens the same child");
    window.act("key u");
    window.until("the parent came back again", |saved| saved.notes["current"] == 0);
    window.act("key space");
    window
        .until("it went on", |saved| saved.universes[0].state().step > paused.universes[0].state().step + 20);
    window.act("key q");
    assert!(window.game.wait().unwrap().success());
    let last = timeline::read(&std::fs::read(window.desk.path("game.nullwell")).unwrap()).unwrap();
    let hash = format!("{:016x}\n", revive(&last.universes[0]).hash());
    assert_eq!(window.desk.run(0, "replay game.nullwell").0, hash);
    assert_eq!(window.desk.run(0, "replay data/nullwell/autosaves/seed-3.nullwell").0, hash);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn at_a_scale_factor_of_2_a_click_picks_the_well_under_it_and_a_vanished_window_lives() {
    let desk = Desk::new();
    desk.write("wells.csv", "row,col,mass\n100,300,9\n100,316,5\n140,150,7\n");
    let mut window = Window::open(desk, "--seed 1 --wells wells.csv --set gravity.g=0", 2);
    let (point, id) = window.point_of(&window.until("the window answered", |_| true).universes[0], 3);
    window.drag(&[point]);
    window.act("key d");
    let dived = window.until("the dive began", |saved| saved.notes["current"] == 1);
    assert_eq!(revive(&dived.universes[1]).ask("lineage", &serde_json::json!({})).unwrap()[0]["well"], id);

    window.act("search --name Nullwell windowsize 1 1 sleep 1 windowunmap sleep 1 windowmap sleep 1 windowsize 640 400 windowfocus");
    window.until("the window answered again", |_| true);
    assert!(window.game.try_wait().unwrap().is_none());
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_display_that_goes_away_costs_no_work() {
    let mut window = Window::open(Desk::new(), "binary", 1);
    let before = window.until("it had begun", |saved| saved.universes[0].state().step > 0);
    std::fs::remove_file(window.desk.path("game.nullwell")).unwrap();
    window.server.kill().unwrap();
    assert_ne!(window.game.wait().unwrap().code(), Some(101), "it must not panic");
    let after = window.desk.json("run game.nullwell --steps 0");
    assert!(after["step"].as_u64() >= Some(before.universes[0].state().step));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_game_is_played_with_keys_and_a_tool_and_replays() {
    let mut window = Window::open(Desk::new(), "--seed 1 --level 4 --mod voyager --mod bomb", 1);
    let store = |saved: &Save, name| revive(&saved.universes[0]).read::<Stores>().to_json(name);
    window.until("the window answered", |_| true);
    window.act("key 7");
    window.drag(&[[300, 500], [400, 500]]);
    window.until("the bomb went off", |saved| store(saved, "bomb")["thrown"].is_number());
    window.act("key Return keydown Up keydown j sleep 2 keyup Up keyup j");
    let flown = window.until("each key went down and up", |saved| count(saved, "press_key") == 6);
    assert!(store(&flown, "voyager")["ship"]["fuel"].as_f64() < Some(1.0));
    window.act("key q");
    assert!(window.game.wait().unwrap().success());
    window.desk.run(0, "replay game.nullwell");
}

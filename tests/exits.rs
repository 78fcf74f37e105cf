//! By whichever door the process leaves, the last whole step is saved.
#![cfg(unix)]

use crate::desk::{Desk, SMALL};
use nullwell::core::{Builder, Plugin, Result, Stage};
use nullwell::scene::{Input, Picture, Renderer, Scene, Viewport};
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

fn signal(name: &str, process: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap().success());
}

#[track_caller]
fn wait_for(what: &str, is_so: impl Fn() -> bool) {
    assert!(
        (0..6000).any(|_| is_so() || (std::thread::sleep(Duration::from_millis(10)), false).1),
        "never: {what}"
    );
}

/// A run that would go on for minutes, once it has passed the Physical Nova.
fn long_run(desk: &Desk, before: &str) -> Child {
    let line = format!("{before} exec \"$0\" run {SMALL} --steps 3000000 --save s.nullwell --events e.jsonl");
    let child =
        desk.write("e.jsonl", "").shell(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_for("the nova", || desk.read("e.jsonl").contains("physical_nova"));
    child
}

#[test]
fn an_interrupted_run_saves_its_last_whole_step_and_ends_by_the_signal() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let desk = Desk::new();
        let child = long_run(&desk, "");
        // Twice, as `timeout` and closing terminals send them.
        signal(name, &format!("{0} {0}", child.id()));
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.signal(), &output.stdout[..]), (Some(number), &b""[..]));
        let saved = desk.json("run s.nullwell --steps 0");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(&format!("saved at step {}", saved["step"]))
        );
        assert_eq!(desk.outcome(&format!("--steps {} --events whole.jsonl", saved["step"])), saved);
        assert_eq!(desk.read("e.jsonl"), desk.read("whole.jsonl"));
    }
}

#[test]
fn a_hangup_that_is_ignored_stays_ignored() {
    let desk = Desk::new();
    let mut child = long_run(&desk, "trap '' HUP;");
    signal("HUP", &child.id().to_string());
    std::thread::sleep(Duration::from_millis(200));
    signal("TERM", &child.id().to_string());
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

/// `play` in a terminal of its own, once it has drawn. What it draws goes to the file `screen`.
#[cfg(target_os = "linux")]
fn in_terminal(desk: &Desk) -> Child {
    let play = format!(
        "echo $$ >pid; exec \"$NULLWELL\" play {SMALL} --renderer terminal --no-autosave --save s.nullwell"
    );
    desk.write("play.sh", &play).write("screen", "");
    let line = "NULLWELL=\"$0\" SHELL=sh exec script -qc 'stty cols 80 rows 24; sh play.sh; stty -a' /dev/null >screen";
    let child = desk.shell(line).stdin(Stdio::piped()).spawn().unwrap();
    wait_for("a step", || screen(desk).contains("Tempo 2"));
    child
}

#[cfg(target_os = "linux")]
fn screen(desk: &Desk) -> String {
    String::from_utf8_lossy(&std::fs::read(desk.path("screen")).unwrap()).into_owned()
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_to_a_game_in_a_terminal_saves_it_and_gives_the_terminal_back() {
    for name in ["HUP", "INT", "TERM"] {
        let desk = Desk::new();
        let mut terminal = in_terminal(&desk);
        let _keyboard = terminal.stdin.take();
        signal(name, desk.read("pid").trim());
        terminal.wait().unwrap();
        let screen = screen(&desk);
        let (_, after) = screen.rsplit_once("\x1b[?1049l").expect("it left the alternate screen");
        assert!(after.contains(" icanon") && after.contains(" echo "), "{after}");
        assert!(desk.json("replay s.nullwell")["step"].as_u64() >= Some(2));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_whose_terminal_closes_is_saved_and_ends() {
    let desk = Desk::new();
    let mut terminal = in_terminal(&desk);
    terminal.kill().and_then(|()| terminal.wait()).unwrap();
    let status = format!("/proc/{}/status", desk.read("pid").trim());
    wait_for("its end", || std::fs::read_to_string(&status).map_or(true, |status| status.contains("zombie")));
    assert!(desk.json("replay s.nullwell")["step"].as_u64() >= Some(2));
}

/// No watchdog covers the time that the universe itself takes, so a plugin stands in for that.
#[test]
fn the_player_can_save_and_leave_in_a_step_that_never_ends() {
    static IS_STUCK: AtomicBool = AtomicBool::new(false);
    struct Tar;
    impl Plugin for Tar {
        fn name(&self) -> &'static str {
            "tar"
        }

        fn build(&self, builder: &mut Builder) {
            builder.system(Stage::Observe, |world| {
                assert!(world.step() < 3 || !std::path::Path::new("panic").exists());
                while world.step() == 3 {
                    IS_STUCK.store(true, Ordering::SeqCst);
                    std::thread::park();
                }
            });
        }
    }
    impl Renderer for Tar {
        fn input(&mut self) -> Result<Input> {
            Ok(Input { closed: IS_STUCK.load(Ordering::SeqCst), ..Input::idle(Viewport::new(64, 64)) })
        }

        fn show(&mut self, _: &Scene) -> Result {
            Ok(())
        }

        fn picture(&mut self) -> Picture {
            Picture::default()
        }
    }
    if is_inner() {
        let line = "nullwell play binary --seed 5 --renderer tar --no-autosave --save s.nullwell";
        _ = nullwell::app().plugin(Tar).renderer("tar", || Ok(Tar)).main_with(line.split(' '));
        return;
    }
    let desk = Desk::new();
    let output = run_inner(&desk, "the_player_can_save_and_leave_in_a_step_that_never_ends");
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("the step did not end")
    );
    assert_eq!(desk.json("run s.nullwell --steps 0")["seed"], 5);

    let output =
        run_inner(desk.write("panic", ""), "the_player_can_save_and_leave_in_a_step_that_never_ends");
    assert!(String::from_utf8_lossy(&output.stderr).contains("error: the universe stopped with a fault"));
}

/// A test that ends its process runs itself again, as that process.
const IS_INNER: &str = "NULLWELL_TEST_QUITS";

fn is_inner() -> bool {
    std::env::var_os(IS_INNER).is_some()
}

fn run_inner(desk: &Desk, test: &str) -> Output {
    let mut inner = Command::new(std::env::current_exe().unwrap());
    inner.args([test, "--nocapture"]).env(IS_INNER, "1").current_dir(desk.path("")).output().unwrap()
}

/// As the window's library does on Cmd-Q.
#[test]
fn a_renderer_that_calls_exit_costs_no_work() {
    struct Quitter(u32);
    impl Renderer for Quitter {
        fn input(&mut self) -> Result<Input> {
            Ok(Input::idle(Viewport::new(64, 64)))
        }

        fn show(&mut self, scene: &Scene) -> Result {
            self.0 += 1;
            if self.0 > 1 && scene.readouts.iter().all(|readout| !readout.text.contains("Tempo 0")) {
                println!("leaving");
                std::process::exit(0);
            }
            Ok(())
        }

        fn picture(&mut self) -> Picture {
            Picture::default()
        }
    }
    if is_inner() {
        let line = "nullwell play --level 3 --renderer quitter --no-autosave --save s.nullwell";
        _ = nullwell::app().renderer("quitter", || Ok(Quitter(0))).main_with(line.split(' '));
        return;
    }
    let desk = Desk::new();
    let said = run_inner(&desk, "a_renderer_that_calls_exit_costs_no_work").stdout;
    assert!(BufReader::new(&said[..]).lines().any(|line| line.unwrap().ends_with("leaving")));
    assert!(desk.json("replay s.nullwell")["step"].as_u64() >= Some(1));
}

//! Nothing of the user's goes, by any name or link, and no two processes spoil one file.
#![cfg(unix)]

use crate::desk::{Desk, SMALL};
use nullwell::files::Claim;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

const WELLS: &str = "row,col,mass\n1,2,3\n";

#[test]
fn a_stream_is_added_to_under_any_name() {
    let desk = Desk::new();
    desk.write("wells.csv", WELLS)
        .run(0, "run --wells wells.csv --steps 0 --wells-out table --events events");
    symlink("/dev/stdout", desk.path("link")).unwrap();
    for (option, written) in [("--wells-out", desk.read("table")), ("--events", desk.read("events"))] {
        for (name, redirect) in [
            ("/dev/stdout", ">>"),
            ("link", ">>"),
            ("all", ">>"),
            ("/dev/fd/3", "3>>"),
            ("/dev/stderr", "2>>"),
        ] {
            let line = format!("\"$0\" run --wells wells.csv --steps 0 {option} {name} {redirect} all");
            assert!(desk.write("all", "earlier\n").shell(&line).output().unwrap().status.success(), "{line}");
            assert_eq!(desk.read("all"), format!("earlier\n{written}"), "{line}");
        }
    }
    desk.run(0, "run --steps 0 --wells-out /dev/null --events /dev/null --save /dev/null");
}

#[test]
fn a_read_only_file_is_refused_before_any_work_and_another_keeps_its_mode() {
    let desk = Desk::new();
    let set_mode = |mode| fs::set_permissions(desk.path("mine"), Permissions::from_mode(mode)).unwrap();
    desk.write("mine", "");
    set_mode(0o444);
    for line in ["run --save", "run --events", "run --gif", "play --save", "sweep --vary gravity.g=1,2 --out"]
    {
        assert!(
            desk.run(1, &format!("{line} mine")).1.contains("cannot write mine: it is read-only"),
            "{line}"
        );
        assert_eq!(desk.read("mine"), "");
    }
    set_mode(0o600);
    desk.run(0, "run --steps 0 --save mine");
    assert_eq!(desk.path("mine").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_link_goes_on_pointing_at_its_file_and_no_link_leads_over_an_input() {
    let desk = Desk::new();
    symlink("target.csv", desk.path("dangling")).unwrap();
    desk.write("wells.csv", WELLS).run(0, "run --wells wells.csv --steps 0 --wells-out dangling");
    assert!(desk.path("dangling").is_symlink() && desk.read("target.csv").starts_with("row,col,mass"));

    fs::hard_link(desk.path("wells.csv"), desk.path("hard")).unwrap();
    symlink("wells.csv", desk.path("soft")).unwrap();
    symlink("new", desk.path("to-new")).unwrap();
    for outputs in ["--events hard", "--save soft", "--events new --save to-new"] {
        let error = desk.run(1, &format!("run --wells wells.csv --steps 0 {outputs}")).1;
        assert!(error.contains("reads or writes that file already"), "{outputs}: {error}");
    }
    assert_eq!(desk.read("wells.csv"), WELLS);
}

#[test]
fn a_file_that_another_process_is_writing_is_refused_at_once() {
    let desk = Desk::new();
    let claim = Claim::new(&desk.path("busy")).unwrap();
    symlink("busy", desk.path("link")).unwrap();
    for line in ["run --save busy", "run --events link", "play --save ./busy", "compare --png busy"] {
        assert!(desk.run(1, line).1.contains("another Nullwell is writing it"), "{line}");
    }
    drop(claim);
    let sweeps = Claim::shared(&desk.path("busy")).unwrap();
    let elsewhere =
        desk.command("run --steps 0 --wells-out busy").env("TMPDIR", desk.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&elsewhere.stderr).contains("another Nullwell is writing it"));
    drop(sweeps);
    desk.run(0, "run --steps 0 --save busy");

    let names = [(); 2].map(|()| Claim::unused(&desk.path("shot"), "png").unwrap());
    assert_eq!(names.each_ref().map(Claim::name), [desk.path("shot.png"), desk.path("shot-2.png")]);
}

#[test]
fn shards_that_run_together_on_one_table_lose_no_row() {
    let desk = Desk::new();
    let sweep =
        format!("sweep {} --steps 140 --vary wells.feeding=1,9 --seeds 9", SMALL.replace("--seed 1", ""));
    desk.run(0, &format!("{sweep} --out whole.csv"));
    let shards = [1, 2, 3].map(|part| {
        desk.command(&format!("{sweep} --shard {part}/3 --out shared.csv")).stdout(Stdio::null()).spawn()
    });
    assert_eq!(shards.map(|shard| shard.unwrap().wait().unwrap().success()), [true; 3]);
    assert_eq!(desk.read("shared.csv"), desk.read("whole.csv"));
    assert_eq!(desk.list(""), ["shared.csv", "whole.csv"]);
}

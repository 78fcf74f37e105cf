//! `--png` and `--gif`, through the real program.

use std::path::Path;
use std::process::{Command, Output};

fn run(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nullwell"));
    command.current_dir(folder).env_remove("DISPLAY").arg("run").args(arguments.split(' ')).output().unwrap()
}

fn picture(folder: &Path, arguments: &str) -> image::RgbImage {
    let output = run(folder, &format!("{arguments} --png a.png"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    image::open(folder.join("a.png")).unwrap().into_rgb8()
}

#[test]
fn a_png_is_the_same_on_any_number_of_threads_and_its_options_change_it() {
    let folder = tempfile::tempdir().unwrap();
    let life = "--seed 1 --level 3 --steps 300 --size 200x100";
    let usual = picture(folder.path(), life);
    assert_eq!(usual.dimensions(), (200, 100));
    assert!(picture(folder.path(), &format!("{life} --threads 1")) == usual);
    for option in ["--view 2d", "--zoom 2", "--follow 1"] {
        assert!(picture(folder.path(), &format!("{life} {option}")) != usual, "{option}");
    }
}

#[test]
fn a_followed_well_is_black_in_the_middle() {
    let folder = tempfile::tempdir().unwrap();
    for view in ["3d", "2d"] {
        let close = picture(
            folder.path(),
            &format!("binary --steps 40 --follow 2 --zoom 8 --size 320x180 --view {view}"),
        );
        assert_eq!(close.get_pixel(160, 90).0, [0; 3]);
    }
}

#[test]
fn a_gif_has_the_first_step_and_every_nth() {
    let folder = tempfile::tempdir().unwrap();
    assert!(run(folder.path(), "binary --steps 20 --every 5 --size 64x36 --gif a.gif").status.success());
    let gif = gif::Decoder::new(std::fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    assert_eq!((gif.width(), gif.height(), gif.into_iter().count()), (64, 36, 5));
}

#[test]
fn a_mod_draws_in_the_picture_and_a_failing_look_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let life = "--seed 1 --level 3 --steps 0 --view 2d --size 64x32 --mod look.lua";
    let write = |body: &str| {
        std::fs::write(
            folder.path().join("look.lua"),
            format!("function rules.look.overlay(): {{ any }}\n{body}\nend"),
        )
        .unwrap()
    };
    write("error('no')");
    let failed = run(folder.path(), &format!("{life} --gif a.gif"));
    assert_eq!(failed.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&failed.stderr).contains("look.lua:2")
            && !folder.path().join("a.gif").exists()
    );

    write("return { { shape = 'dot', row = 16, col = 32, radius = 12, color = '#0f0' } }");
    let [red, green, _] = picture(folder.path(), life).get_pixel(32, 16).0;
    assert!(green > 240 && red < 40);
    write(
        "return { { shape = 'dot', row = 16, col = 32, radius = 12 }, { shape = 'disc', row = 16, col = 32, radius = 4, color = '#00f' } }",
    );
    assert_eq!(picture(folder.path(), life).get_pixel(32, 16).0, [0, 0, 255], "a disc covers a light");
}

#[test]
fn options_that_make_no_sense_are_usage_errors() {
    let folder = tempfile::tempdir().unwrap();
    for option in [
        "--size 0x0",
        "--size 99999x9",
        "--size big",
        "--zoom 0",
        "--zoom NaN",
        "--view 4d",
        "--every 0",
        "--follow 0",
    ] {
        assert_eq!(run(folder.path(), &format!("--png a.png {option}")).status.code(), Some(2), "{option}");
    }
}

//! Videos, captions, and the size of GIFs.

use crate::desk::Desk;
use std::process::Command;

const FILM: &str = "binary --steps 12 --size 160x90";

/// Runs a command with a script in place of ffmpeg, or with none, and gives its code and its messages.
#[cfg(unix)]
fn with_ffmpeg(desk: &Desk, script: Option<&str>, line: &str) -> (Option<i32>, String) {
    use std::os::unix::fs::PermissionsExt;
    if let Some(script) = script {
        desk.write(
            "ffmpeg",
            &format!(
                "#!/bin/sh\nPATH=/usr/bin:/bin\n[ \"$1\" = -version ] && exit\nfor last; do :; done\n{script}"
            ),
        );
        std::fs::set_permissions(desk.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let output = desk.command(line).env("PATH", desk.path("")).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
#[cfg(unix)]
fn a_missing_or_failing_ffmpeg_is_named_and_costs_no_file() {
    let desk = Desk::new();
    desk.write("a.mp4", "mine");
    let (code, said) = with_ffmpeg(&desk, None, &format!("run {FILM} --video a.mp4 --events e.jsonl"));
    assert!(code == Some(1) && said.contains("needs ffmpeg"), "{said}");
    assert_eq!(desk.list(""), ["a.mp4"], "nothing had started");
    let (code, said) =
        with_ffmpeg(&desk, Some("echo no such codec >&2; exit 1"), &format!("run {FILM} --video a.mp4"));
    assert!(code == Some(1) && said.contains("ffmpeg failed: no such codec"), "{said}");
    assert_eq!(desk.read("a.mp4"), "mine");
    assert!(desk.run(2, "run --video a.avi").1.contains(".mp4 or .webm"));
}

#[test]
#[cfg(unix)]
fn a_video_has_every_step_over_its_caption_and_its_first_part_is_kept() {
    let desk = Desk::new();
    let film = |line: &str| {
        assert_eq!(with_ffmpeg(&desk, Some("cat >\"$last\""), &format!("{line} --video a.mp4")).0, Some(0));
        std::fs::read(desk.path("a.mp4")).unwrap()
    };
    let plain = film(&format!("run {FILM}"));
    let captioned = film(&format!("run {FILM} --caption Hello --save a.nullwell"));
    let frame = 3 * 160 * 90;
    let picture = 3 * 160 * 64;
    assert_eq!([plain.len(), captioned.len()], [13 * frame; 2]);
    assert!(plain[..picture] == captioned[..picture] && plain[picture..frame] != captioned[picture..frame]);
    film("run a.nullwell --steps 1 --size 160x90");
    assert!(std::fs::read(desk.path("a-2.mp4")).unwrap() == captioned);
}

#[test]
#[ignore = "needs ffmpeg"]
fn players_can_read_both_formats_at_any_size() {
    let desk = Desk::new();
    for (name, expected) in [("a.mp4", "h264,322,182,13"), ("a b.WEBM", "vp9,322,182,13")] {
        assert!(
            desk.command("compare binary --steps 12 --size 321x181 --video")
                .arg(name)
                .output()
                .unwrap()
                .status
                .success()
        );
        let asked =
            "-v error -count_frames -show_entries stream=codec_name,width,height,nb_read_frames -of csv=p=0";
        let told = Command::new("ffprobe").args(asked.split(' ')).arg(desk.path(name)).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&told.stdout).trim(), expected);
    }
}

#[test]
fn a_gif_is_small_and_ends_near_the_true_picture() {
    let desk = Desk::new();
    desk.run(0, "run binary --steps 60 --size 480x270 --gif a.gif --png a.png");
    let gif = std::fs::read(desk.path("a.gif")).unwrap();
    assert!(gif.len() < 21 * 11_000, "{} bytes", gif.len());
    let mut decoder = gif::Decoder::new(&gif[..]).unwrap();
    let mut shown = vec![0; 3 * 480 * 270];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let painted =
            shown.chunks_mut(3).zip(&*frame.buffer).filter(|(_, index)| Some(**index) != frame.transparent);
        let palette = frame.palette.as_ref().unwrap();
        painted.for_each(|(pixel, index)| pixel.copy_from_slice(&palette[3 * usize::from(*index)..][..3]));
    }
    let truth = image::open(desk.path("a.png")).unwrap().into_rgb8();
    let error = shown.iter().zip(truth.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
        / shown.len() as f64;
    assert!(error < 4.0, "{error}");
}

#[test]
fn a_scenario_with_a_second_future_is_compared_with_that_and_both_are_titled() {
    let desk = Desk::new();
    let scenario = |names: &str| {
        let second =
            format!("(names: {names}, wells: [(row: 5, col: 5, mass: 9), (row: 20, col: 40, mass: 9)])");
        format!("(level: 3, seed: 1, wells: [(row: 5, col: 5, mass: 9)], beside: {second})")
    };
    desk.write("a.ron", &scenario(r#"("One", "Two")"#)).write("b.ron", &scenario(r#"("One", "Pair")"#));
    let [a, b] = ["a", "b"].map(|name| {
        let outcome = desk.json(&format!("compare {name}.ron --steps 1 --size 400x100 --png {name}.png"));
        assert_eq!([&outcome["first"]["wells"], &outcome["second"]["wells"]], [1, 2]);
        image::open(desk.path(&format!("{name}.png"))).unwrap().into_rgb8()
    });
    let unlike: Vec<_> = a.enumerate_pixels().filter(|(x, y, pixel)| b.get_pixel(*x, *y) != *pixel).collect();
    assert!(
        !unlike.is_empty() && unlike.iter().all(|(x, y, _)| *x > 200 && *y < 40),
        "only the second title differs"
    );

    desk.write("c.ron", "(level: 3,\nbeside: (names: (\"a\", \"b\"), settings: { \"matter.parcels\": 9 }))");
    assert!(desk.run(1, "compare c.ron").1.contains("c.ron:2: matter.parcels is fixed when a life begins"));
    desk.write("c.ron", "(level: 3, settings: { \"gravity.g\": 1 },\nbeside: (names: (\"a\", \"b\"),\nsettings: { \"gravity.g\": -5 }))");
    assert!(desk.run(1, "compare c.ron").1.contains("c.ron:3"));
    desk.write("c.ron", "(level: 3, what_if: [\n(\"it were\", \"gravity.gg*=2\")])");
    assert!(desk.run(0, "run c.ron --steps 0").1.contains("c.ron:2: there is no setting"));
    assert!(desk.run(1, "compare a.ron --from 5").1.contains("fork at step 0"));
}

//! From a question to a film, by the mouse alone.

use super::*;

const GALLERY: [u32; 2] = [118, 665];
const FLYBY: [u32; 2] = [780, 170];
const HALVE_HALOS: [u32; 2] = [465, 72];
const FILM_IT: [u32; 2] = [1082, 463];

#[test]
#[ignore = "needs Xvfb, xdotool, ffmpeg and a Vulkan driver"]
fn a_newcomer_picks_a_question_changes_one_thing_measures_both_futures_and_films_them() {
    let window = Window::open(Desk::new(), "--seed 3 --level 4", 1);
    let step = |saved: &Save| saved.universes[0].state().step;
    window.until("the window answered", |_| true);
    window.drag(&[GALLERY]);
    window.drag(&[FLYBY]);
    window.until("the flyby opened", |saved| saved.universes[0].state().seed == 1);
    window.act("key period sleep 1");
    let fork = step(&window.until("it paused", |_| true));

    window.drag(&[HALVE_HALOS]);
    window.until("both futures ran", |saved| saved.notes["compared"].is_object() && step(saved) > fork + 45);
    window.act("key period sleep 1");
    let saved = window.until("they paused", |_| true);
    assert_eq!(saved.notes["compared"]["names"][0], "What if halos were halved");
    let [left, right] = [None, Some(0)].map(|kept| {
        let mut timeline = load(&saved.universes[0]);
        kept.inspect(|kept| timeline.switch_to(*kept).unwrap());
        assert_eq!(timeline.snapshot().step(), step(&saved));
        timeline.snapshot().report()["discs.rim_speed"].as_f64().unwrap()
    });
    assert!(left < 0.95 * right, "with half its halo the rim turns at {left}, against {right}");

    window.drag(&[FILM_IT]);
    let mut waits = (0..600).map(|_| std::thread::sleep(Duration::from_millis(300)));
    let film = waits.find_map(|()| window.files(".mp4").pop()).expect("a film is written");
    let told = Command::new("ffprobe")
        .args("-v error -show_entries format=duration -of csv=p=0".split(' '))
        .arg(film)
        .output();
    let seconds: f64 = String::from_utf8(told.unwrap().stdout).unwrap().trim().parse().unwrap();
    // The last frame is held for a second.
    approx::assert_abs_diff_eq!(seconds, (step(&saved) - fork) as f64 / 30.0 + 1.0, epsilon = 0.15);
}

//! The window as a citizen of the desktop.

use super::*;

impl Window {
    /// The share of a core that it uses over two seconds.
    fn load(&self) -> f64 {
        let hundredths = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.game.id())).unwrap();
            stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
        };
        let before = hundredths();
        std::thread::sleep(Duration::from_secs(2));
        (hundredths() - before) / 200.0
    }
}

fn paused(variables: &[(&str, &str)]) -> Window {
    let window = Window::open_with(Desk::new(), "binary", 1, variables);
    window.until("it had begun", |saved| saved.universes[0].state().step > 0);
    window.act("key period sleep 1");
    window
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_paused_window_comes_to_rest_even_with_a_cursor_in_a_field() {
    let window = paused(&[]);
    window.act("key c");
    assert!((0..15).any(|_| window.load() < 0.05));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn shortcuts_work_after_tabs_and_a_field_selects_cuts_and_pastes() {
    let window = paused(&[]);
    window.act("key t sleep 1 key Tab sleep 1 key Tab sleep 1");
    window.until("S still saved", |_| true);

    window.act("key c sleep 2");
    window.act("type --delay 60 print(42)");
    window.act("sleep 1 key ctrl+a sleep 1 key ctrl+x sleep 1 key ctrl+v sleep 1 key ctrl+v sleep 1 key Return sleep 1 key Escape sleep 1");
    let saved = window.until("the line ran", |saved| count(saved, "console") == 1);
    assert_eq!(saved.universes[0].branch.log.last().unwrap().order.arguments["line"], "print(42)print(42)");
}

#[test]
#[ignore = "needs Xvfb, xdotool and an OpenGL driver"]
fn it_opens_on_opengl_where_there_is_no_vulkan() {
    let mut window = paused(&[("VK_ICD_FILENAMES", "/none")]);
    window.act("key v key q");
    assert!(window.game.wait().unwrap().success());
}

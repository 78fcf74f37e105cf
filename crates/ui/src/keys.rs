use crate::pointer::Tool;
use crate::{Capture, Player};
use nullwell_core::Configure;
use nullwell_model::controls::{KeyClaim, is_for_games};
use nullwell_model::{WellId, Wells};
use nullwell_scene::{Input, Key, Scene, Vec2, View};
use nullwell_session::{PACES, Request};

/// Each control, and what it does.
pub const KEYS: &[(&str, &str)] = &[
    ("Drag", "Use the tool, or turn the torus"),
    ("Right drag, arrows", "Turn the torus"),
    ("Shift drag", "Slide the picture"),
    ("Wheel, Z, X", "Zoom"),
    ("Home", "Show the whole"),
    ("1 to 6", "Look, paint, erase, gas, well, galaxy"),
    ("Space", "Pause, or go on"),
    (", .", "One step back, or on"),
    ("- +", "Slower, faster"),
    ("V", "The torus, or the flat view"),
    ("W", "Choose Well #1"),
    ("F", "Follow the chosen well"),
    ("D, U", "Dive into it; come back up"),
    ("O, L", "The wells' rings; their labels"),
    ("M", "Quiet notices"),
    ("G", "The gallery"),
    ("N", "A new universe"),
    ("S", "Save"),
    ("P, R", "Screenshot; start or end a recording"),
    ("T, C", "Tune; the Lua console"),
    ("Tab", "Hide the panels"),
    ("Esc", "Close a panel, or let go of a well"),
    ("H", "This help"),
    ("Q", "Quit"),
];

impl Player {
    pub(crate) fn press(&mut self, key: Key, input: &Input, scene: &Scene) {
        let snapshot = &self.status.snapshot;
        let added_tool =
            (0..self.tools.len().min(3)).find(|place| key == Key::Char((b'7' + *place as u8).into()));
        let is_claimed = || snapshot.declared::<KeyClaim>().iter().any(|claim| claim.key == key.name());
        if let Some(place) = added_tool.filter(|_| !is_claimed()) {
            self.pointer.chosen = Some(Tool::Added(place));
        } else if is_for_games(&key.name(), snapshot) {
            self.requests.extend(self.game_keys.press(key.name(), snapshot, self.now, input.tells_releases));
        } else {
            self.press_built_in(key, scene);
        }
    }

    fn press_built_in(&mut self, key: Key, scene: &Scene) {
        let projection = &scene.projection;
        let step = self.status.snapshot.step();
        let nudge = projection.viewport.size().y / 24.0;
        let key = if let Key::Char(letter) = key { Key::Char(letter.to_ascii_lowercase()) } else { key };
        match key {
            Key::Left => self.camera.drag(projection, Vec2::X * nudge),
            Key::Right => self.camera.drag(projection, Vec2::NEG_X * nudge),
            Key::Up => self.camera.drag(projection, Vec2::Y * nudge),
            Key::Down => self.camera.drag(projection, Vec2::NEG_Y * nudge),
            Key::Char('z') => self.camera.zoom_at(projection, projection.viewport.size() / 2.0, 1.25),
            Key::Char('x') => self.camera.zoom_at(projection, projection.viewport.size() / 2.0, 0.8),
            Key::Home => {
                self.following = false;
                self.camera.reset();
            }
            Key::Char(digit @ '1'..='6') => {
                self.pointer.chosen = Some(Tool::ALL[digit as usize - '1' as usize])
            }
            Key::Char(' ') => self.requests.push(Request::Pause(!self.status.paused)),
            Key::Char('.') => self.requests.push(Request::Step),
            Key::Char(',') => self.requests.push(Request::Seek(step.saturating_sub(1))),
            Key::Char('+' | '=') => self.scale_pace(2.0),
            Key::Char('-') => self.scale_pace(0.5),
            Key::Char('v') => self.toggle_view(),
            Key::Char('w') => self.select(self.first_well().map(|well| well.0)),
            Key::Char('f') => self.set_following(!self.following, scene),
            Key::Char('d') => self.requests.extend(self.selected.map(|id| Request::Dive(WellId(id)))),
            Key::Char('u') => self.requests.extend(self.status.relative().parent.map(Request::Visit)),
            Key::Char('o') => self.toggle_setting("look.rings"),
            Key::Char('l') => self.toggle_setting("look.labels"),
            Key::Char('m') => {
                self.notices.quiet ^= true;
                self.notices.post(
                    "",
                    if self.notices.quiet { "Notices are quiet" } else { "Notices are on" },
                    false,
                    self.now,
                );
            }
            Key::Char('n') => self
                .requests
                .push(Request::NewUniverse { seed: None, level: self.status.snapshot.level().own }),
            Key::Char('s') => self.requests.push(Request::Save),
            Key::Char('p') => self.captures.push(Capture::Screenshot),
            Key::Char('r') => self.captures.push(Capture::Recording),
            Key::Char('q') => self.quit = true,
            other => self.panel_keys.push(other),
        }
    }

    pub(crate) fn scale_pace(&mut self, factor: f64) {
        self.status.pace = (self.status.pace * factor).clamp(*PACES.start(), *PACES.end());
        self.requests.push(Request::Pace(self.status.pace));
    }

    pub(crate) fn toggle_view(&mut self) {
        self.camera.view = if self.camera.view == View::Torus { View::Flat } else { View::Torus };
        if self.camera.follow.is_none() {
            self.camera.reset();
        }
    }

    pub(crate) fn is_on(&self, switch: &str) -> bool {
        self.status.snapshot.all_settings().get(switch).is_ok_and(|setting| setting.value == true)
    }

    pub(crate) fn toggle_setting(&mut self, switch: &str) {
        self.requests.push(Request::Command(Configure::live(switch, !self.is_on(switch)).into()));
    }

    pub(crate) fn first_well(&self) -> Option<WellId> {
        self.status.snapshot.read::<Wells>().with_rank(1).map(|well| well.id)
    }
}

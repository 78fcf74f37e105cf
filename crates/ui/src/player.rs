use crate::filming::{Capture, Filming};
use crate::gallery::Gallery;
use crate::game_keys::GameKeys;
use crate::notices::Notices;
use crate::pointer::{Pointer, Tool};
use crate::story::Story;
use nullwell_core::Snapshot;
use nullwell_model::controls;
use nullwell_model::queries::AskHeir;
use nullwell_model::{Vector, WellId, Wells};
use nullwell_scene::{Camera, Cursor, Gesture, Input, Key, Readout, Scene, Shot, Time, Vec2, View, Viewport};
use nullwell_script::{ConsoleReply, LookRules, Shelf};
use nullwell_session::{Notification, Request, Status};
use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

/// A new universe starts by itself once the player has been idle for this long.
const AUTO_START_DELAY: Duration = Duration::from_secs(8);
/// The torus is shown a little smaller than in a picture, to clear the bars above and below.
const ZOOM_BETWEEN_BARS: f32 = 0.87;
const CAVEAT_TITLE: &str = "About this save";
const TRAIL_POINTS: usize = 600;
const CONSOLE_LINES: usize = 300;
/// Input is handled after a frame is composed, so its result shows in the next, and the panels settle in one more.
const SETTLING_FRAMES: u8 = 3;

/// The state of the person watching: camera, selection, tool and notices.
pub struct Player {
    pub(crate) status: Status,
    pub(crate) camera: Camera,
    pub(crate) selected: Option<u64>,
    pub(crate) following: bool,
    pub(crate) pointer: Pointer,
    pub(crate) notices: Notices,
    pub(crate) console: VecDeque<ConsoleReply>,
    pub(crate) requests: Vec<Request>,
    pub(crate) captures: Vec<Capture>,
    /// Keys left for the panels to handle.
    pub(crate) panel_keys: Vec<Key>,
    /// The recorder's controls.
    pub filming: Filming,
    /// The source of the gallery's items.
    pub gallery: Option<Box<dyn Gallery>>,
    /// Whether the gallery is open.
    pub(crate) is_browsing: bool,
    /// The size in pixels that the panels leave to the scenes, from the upper left corner. `None` is the whole
    /// viewport.
    pub(crate) scene_area: Option<Vec2>,
    /// How many more frames to draw even if nothing happens.
    frames_due: u8,
    /// Whether the player has asked to leave.
    pub quit: bool,
    pub(crate) now: Instant,
    pub(crate) last_busy: Instant,
    /// The clock that turns the torus. It stops in a pause and while a button is held, so that aiming is steady.
    seconds: f64,
    trail: VecDeque<Vector>,
    /// For each universe of the family that the player has left, its selection and whether that was followed.
    saved_selections: BTreeMap<usize, (Option<u64>, bool)>,
    /// The camera as last reported to the session.
    reported_camera: Camera,
    /// The mods that the player can pick from.
    pub shelf: Shelf,
    /// The tools that mods have added.
    pub(crate) tools: Vec<controls::Tool>,
    pub(crate) game_keys: GameKeys,
    looks: [LookRules; 2],
}

impl Player {
    /// A player who starts from this status.
    pub fn new(status: Status, now: Instant) -> Self {
        let camera = status.camera;
        let mut player = Self {
            status,
            camera,
            selected: None,
            following: false,
            pointer: Pointer::default(),
            notices: Notices::default(),
            console: VecDeque::new(),
            requests: Vec::new(),
            captures: Vec::new(),
            panel_keys: Vec::new(),
            filming: Filming::default(),
            gallery: None,
            is_browsing: false,
            scene_area: None,
            frames_due: SETTLING_FRAMES,
            quit: false,
            now,
            last_busy: now,
            seconds: 0.0,
            trail: VecDeque::new(),
            saved_selections: BTreeMap::new(),
            reported_camera: camera,
            shelf: Shelf::default(),
            tools: Vec::new(),
            game_keys: GameKeys::default(),
            looks: Default::default(),
        };
        player.sync_with_status(true);
        player
    }

    /// Takes the session's latest status.
    pub fn set_status(&mut self, status: Status) {
        let before = std::mem::replace(&mut self.status, status);
        self.frames_due = SETTLING_FRAMES;
        let is_elsewhere = before.arrival != self.status.arrival;
        if is_elsewhere {
            self.filming.retake = None;
            self.saved_selections.insert(before.place, (self.selected, self.following));
            if before.family != self.status.family {
                self.saved_selections.clear();
                self.notices.shown.clear();
                (self.filming.caption, self.filming.written) = Default::default();
            }
            (self.selected, self.following) =
                self.saved_selections.remove(&self.status.place).unwrap_or_default();
            (self.camera, self.reported_camera) = (self.status.camera, self.status.camera);
            self.last_busy = self.now;
        }
        let (from, to) = (before.snapshot.step(), self.status.snapshot.step());
        let jumped = is_elsewhere
            || to < from
            || before.seeking.is_some()
            || self.status.paused && before.paused && to > from + 1;
        self.sync_with_status(jumped);
    }

    /// Updates everything derived from the status. The session may have `jumped` to another time or universe.
    fn sync_with_status(&mut self, jumped: bool) {
        if jumped {
            self.trail.clear();
        }
        self.game_keys.may_be_stuck |= jumped;
        self.notices.update(&self.status, jumped, self.now);
        let tools = self.status.snapshot.declared::<controls::Tool>();
        // A mod's tool stays chosen through a reload. It is found again by name, since its index may have changed.
        if let Some(Tool::Added(place)) = self.pointer.chosen {
            self.pointer.chosen =
                tools.iter().position(|tool| tool.name == self.tools[place].name).map(Tool::Added);
        }
        self.tools = tools;
    }

    /// Shows a message, as a notice or in the console.
    pub fn show_message(&mut self, message: Notification) {
        self.frames_due = SETTLING_FRAMES;
        let (text, failed) = match message {
            Notification::News(text) => return self.notices.post("", &text, false, self.now),
            Notification::Caveat(text) => return self.notices.post(CAVEAT_TITLE, &text, false, self.now),
            Notification::Problem(text) => return self.notices.post("Not done", &text, true, self.now),
            Notification::Printed(text) => (text, false),
            Notification::Reply(ConsoleReply { text, failed }) => (text, failed),
        };
        self.console.push_back(ConsoleReply { text, failed });
        self.console.drain(..self.console.len().saturating_sub(CONSOLE_LINES));
    }

    /// Whether a new frame would differ from the last. If not, the player's clock advances without one.
    pub fn wants_frame(&mut self, input: &Input, now: Instant) -> bool {
        if !input.is_quiet || self.notices.expire(now) {
            self.frames_due = SETTLING_FRAMES;
        }
        let is_busy = self.is_moving() || self.pointer.is_held() || self.game_keys.are_held();
        let is_wanted = !input.gestures.is_empty()
            || self.filming.is_recording
            || !input.is_hidden && (self.frames_due > 0 || is_busy);
        if !is_wanted {
            self.now = now;
        }
        is_wanted
    }

    fn is_moving(&self) -> bool {
        !self.status.paused || self.status.awaiting_paint && !self.is_browsing
    }

    /// Handles the input, and returns this frame's scenes: one, or two that each take half the width.
    pub fn frame(&mut self, input: &Input, now: Instant) -> Vec<Scene> {
        if self.is_moving() && !self.pointer.is_held() {
            self.seconds += now.saturating_duration_since(self.now).as_secs_f64();
        }
        (self.now, self.frames_due) = (now, self.frames_due.saturating_sub(1));
        self.notices.expire(now);
        self.advance_retake();
        let futures = 1 + u32::from(self.status.other.is_some());
        let size =
            self.scene_area.map_or(input.viewport.size(), |area| area.min(input.viewport.size())).as_uvec2();
        let viewport = Viewport { width: size.x / futures, height: size.y, ..input.viewport };
        let mut scenes = self.compose(viewport);

        for gesture in &input.gestures {
            match *gesture {
                // Of the Control shortcuts, only save and quit have their usual meaning here, so ignore the rest.
                Gesture::Key(Key::Char(letter)) if input.control && !"sq".contains(letter) => {}
                Gesture::Key(key) if !input.panels_hold_keys => self.press(key, input, &scenes[0]),
                Gesture::KeyUp(key) => self.game_keys.release(&key.name(), now),
                _ => self.handle_pointer(*gesture, input, &scenes[0]),
            }
        }
        self.requests.extend(self.game_keys.releases(&self.status, now));
        self.notices.hides_finds = !scenes[0].framing.notices || futures > 1;
        self.hover(input, &mut scenes[0]);
        if self.pointer.is_held() || input.panels_hold_pointer || input.panels_hold_keys || self.is_browsing {
            self.last_busy = now;
        }
        if self.status.awaiting_paint && self.time_until_auto_start().is_zero() {
            self.requests.push(Request::Pause(false));
        }
        scenes
    }

    pub(crate) fn time(&self) -> Time {
        Time { fraction: self.status.fraction(self.now), seconds: self.seconds }
    }

    fn compose(&mut self, viewport: Viewport) -> Vec<Scene> {
        let time = self.time();
        self.follow_selection(time);
        let fit = if self.camera.view == View::Torus && self.scene_area.is_none() {
            ZOOM_BETWEEN_BARS
        } else {
            1.0
        };
        let camera = Camera { zoom: fit * self.camera.zoom, ..self.camera };
        let selected = self.selected;
        let trail = &*self.trail.make_contiguous();
        let futures =
            [Some((&self.status.snapshot, trail)), self.status.other.as_ref().map(|other| (other, &[][..]))];
        let compose = |((snapshot, trail), looks): ((&Snapshot, _), &mut LookRules)| {
            Scene::compose(&Shot {
                snapshot,
                rules: looks.rules(snapshot),
                time,
                camera,
                viewport,
                selected,
                trail,
            })
        };
        let mut scenes: Vec<_> = futures.into_iter().flatten().zip(&mut self.looks).map(compose).collect();
        for (future, (scene, title)) in scenes.iter_mut().zip(self.status.titles.iter().flatten()).enumerate()
        {
            scene.add_title(title, future);
        }
        let failures =
            self.looks[0].take_failures().into_iter().map(|failed| Notification::Problem(failed.message));
        let printed =
            self.looks[0].take_printed().into_iter().map(|printed| Notification::Printed(printed.text));
        failures.chain(printed).for_each(|message| self.show_message(message));
        scenes
    }

    /// Extends the selected well's trail, and keeps the camera on it. After a merger, the camera follows the remnant.
    fn follow_selection(&mut self, time: Time) {
        let Some(id) = self.selected else { return };
        let snapshot = &self.status.snapshot;
        let place = snapshot.read::<Wells>().get(WellId(id)).map(|well| (well.at, well.velocity));
        let Some((at, velocity)) = place else {
            if self.following {
                let heir = snapshot.query(AskHeir { id: WellId(id) }).flatten();
                self.selected = Some(heir.map_or(id, |heir| heir.0));
            }
            return;
        };
        if self.trail.back() != Some(&at) {
            self.trail.push_back(at);
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL_POINTS));
        }
        if self.following {
            self.camera.follow(at + velocity * time.fraction);
        }
    }

    pub(crate) fn select(&mut self, id: Option<u64>) {
        if std::mem::replace(&mut self.selected, id) != id {
            self.trail.clear();
            self.following &= id.is_some();
        }
    }

    #[cfg(feature = "panels")]
    pub(crate) fn deselect(&mut self, scene: &Scene) {
        self.select(None);
        self.set_following(false, scene);
    }

    pub(crate) fn set_following(&mut self, on: bool, scene: &Scene) {
        let target = self.selected.and_then(|id| scene.target(id)).filter(|_| on);
        self.following = target.is_some();
        match target {
            Some(target) => self.camera.follow(target.at),
            None => self.camera.release(&scene.projection),
        }
    }

    /// How long until a new universe starts by itself.
    pub(crate) fn time_until_auto_start(&self) -> Duration {
        AUTO_START_DELAY.saturating_sub(self.now.saturating_duration_since(self.last_busy))
    }

    /// The current tool. By default it is the brush in a new universe, and otherwise Look.
    pub(crate) fn tool(&self) -> Tool {
        self.pointer.chosen.unwrap_or(if self.status.awaiting_paint { Tool::Paint } else { Tool::Look })
    }

    /// The universe on screen.
    pub fn snapshot(&self) -> &Snapshot {
        &self.status.snapshot
    }

    /// The shape that the pointer should have.
    pub fn cursor(&self) -> Cursor {
        self.pointer.cursor
    }

    /// Adds what the panels would say to a scene's readouts, for a renderer that has none.
    pub fn add_status_readouts(&mut self, scene: &mut Scene) {
        let snapshot = &self.status.snapshot;
        let Story { title, line, progress } = Story::of(&self.status);
        let paused = if self.status.paused { " · paused" } else { "" };
        let mut lines = vec![
            format!("{title} {:.0}%: {line}", 100.0 * progress),
            format!("Seed {} · Tempo {}{paused} · space pauses, q quits", snapshot.seed(), snapshot.step()),
        ];
        lines.drain(..usize::from(!scene.framing.banner));
        let keys = snapshot
            .declared::<controls::KeyClaim>()
            .into_iter()
            .map(|claim| format!("{}: {}", claim.key, claim.help));
        lines.extend(
            keys.chain(self.tools.iter().zip(7..=9).map(|(tool, key)| format!("{key}: {}", tool.name))),
        );
        lines.extend(scene.card.iter().map(|row| format!("{}: {}", row.name, row.value)));
        lines.extend(self.status.watching.iter().map(ToString::to_string));
        lines.extend(
            snapshot
                .read::<nullwell_script::Mods>()
                .iter()
                .filter_map(|entry| Some(entry.problem.as_ref()?.lines().next()?.to_owned())),
        );
        for notice in &self.notices.shown {
            let text = format!("{}{}", if notice.is_problem { "Not done: " } else { "" }, notice.text);
            // A terminal cuts a long line short.
            lines.extend(text.lines().flat_map(|line| line.split_inclusive(". ")).map(String::from));
        }
        scene.readouts.extend(lines.into_iter().map(|text| Readout { text, tooltip: String::new() }));
        self.panel_keys.clear();
        if self.status.awaiting_paint {
            self.requests.push(Request::Pause(false));
        }
    }

    /// The requests for the session since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let has_moved = std::mem::replace(&mut self.reported_camera, self.camera) != self.camera;
        let look = has_moved.then_some(Request::Look { arrival: self.status.arrival, camera: self.camera });
        look.into_iter().chain(self.requests.drain(..)).collect()
    }

    /// The captures requested since the last call.
    pub fn take_captures(&mut self) -> Vec<Capture> {
        std::mem::take(&mut self.captures)
    }
}

//! Keys, clicks, tools and panels, from the player's gestures to the mod and back to the picture.

use nullwell::core::{Configure, Simulation, Value};
use nullwell::scene::{Button, Camera, Gesture, Input, Key, Scene, Vec2, View, Viewport};
use nullwell::script::{LoadMod, ModSource, Stores};
use nullwell::session::{Family, Notification, Options, Pacing, Request, Session};
use nullwell::ui::Player;
use serde_json::json;
use std::time::{Duration, Instant};

const GAME: &str = "
    store.heard = {}
    local function hear(...) table.insert(store.heard, table.concat({ ... }, ' ')) end
    claim_key('w', 'Walk')
    add_tool('Prod', {})
    on('key', function(it) hear(it.key, tostring(it.down)) end)
    on('click', function(it) hear('click', it.row // 1, it.col // 1) end)
    on('tool', function(it) hear(it.tool, it.phase, math.round(it.drag_col)) end)
    on('button', function(it) hear(it.name) world.pause(false) end)
    function rules.look.panels() return { { rows = { { button = 'go' }, { bar = 0.5, color = '#ff0000' } } } } end";

/// A player at a paused level 3 universe with a mod, in the flat view at 10 pixels a cell.
struct Seat {
    session: Session,
    player: Player,
    now: Instant,
    tells_releases: bool,
}

impl Seat {
    fn new(text: &str) -> Self {
        let mut family = Family::new(nullwell::app().maker(), 1, 3).unwrap();
        family.set_camera(Camera { view: View::Flat, ..Camera::default() });
        family.timeline_mut().edit(|simulation| {
            simulation.apply(Configure::live("matter.parcels", 0)).unwrap();
            simulation.apply(LoadMod { source: ModSource::single("a", text) }).unwrap();
        });
        family.timeline_mut().edit(Simulation::begin);
        let mut session = Session::new(family, Options { pacing: Pacing::Played, ..Options::default() });
        session.ask(Request::Pause(true));
        let now = Instant::now();
        Self { player: Player::new(session.status(), now), session, now, tells_releases: true }
    }

    /// A frame, a tenth of a second after the last.
    fn frame(&mut self, gestures: &[Gesture]) -> Scene {
        self.now += Duration::from_millis(100);
        let input = Input {
            gestures: gestures.to_vec(),
            tells_releases: self.tells_releases,
            ..Input::idle(Viewport::new(640, 320))
        };
        let scene = self.player.frame(&input, self.now).remove(0);
        self.player.take_requests().into_iter().for_each(|request| self.session.ask(request));
        self.settle();
        scene
    }

    fn settle(&mut self) {
        self.session.tick(self.now);
        while self.session.is_busy() {
            self.session.tick(self.now);
        }
        assert!(
            !self.session.take_messages().iter().any(|message| matches!(message, Notification::Problem(_)))
        );
        self.player.set_status(self.session.status());
    }

    fn heard(&self) -> Value {
        self.session.timeline().snapshot().read::<Stores>().to_json("a")["heard"].clone()
    }
}

fn down(letter: char) -> Gesture {
    Gesture::Key(Key::Char(letter))
}

fn up(letter: char) -> Gesture {
    Gesture::KeyUp(Key::Char(letter))
}

#[test]
fn a_game_hears_free_and_claimed_keys_once_each_way_and_no_others() {
    let mut seat = Seat::new(GAME);
    seat.frame(&[down('J'), down('J'), down('w'), down('z'), up('z')]);
    seat.frame(&[down('w'), up('J'), up('w'), down('w'), up('w')]);
    assert_eq!(seat.heard(), json!(["j true", "w true", "w false", "w true", "j false", "w false"]));
    seat.frame(&[down(' ')]);
    assert!(!seat.session.status().paused);

    let mut deaf = Seat::new("");
    let edits = deaf.session.timeline().branch().log.len();
    deaf.frame(&[down('j'), up('j')]);
    assert_eq!(deaf.session.timeline().branch().log.len(), edits, "a key that no game hears is no edit");
}

#[test]
fn in_a_terminal_each_press_counts_and_comes_up_by_itself() {
    let mut seat = Seat { tells_releases: false, ..Seat::new(GAME) };
    seat.frame(&[down('j'), down('j')]);
    seat.frame(&[]);
    assert_eq!(seat.heard(), json!(["j true", "j false", "j true"]));
    seat.frame(&[]);
    assert_eq!(seat.heard()[3], "j false");
}

#[test]
fn a_key_that_was_down_at_the_step_of_a_rewind_does_not_stick() {
    let mut seat = Seat::new(GAME);
    for gestures in
        [&[down('w'), down('.')][..], &[down('.')], &[up('w'), down('.')], &[down(',')], &[down(',')]]
    {
        seat.frame(gestures);
    }
    assert_eq!(seat.heard(), json!(["w true"]));
    seat.frame(&[down('j')]);
    assert_eq!(seat.heard(), json!(["w true", "w false", "j true"]));
}

#[test]
fn clicks_tools_and_buttons_reach_the_mod_which_can_end_a_pause() {
    let mut seat = Seat::new(GAME);
    let at = Vec2::new;
    let click = |pixel| [Gesture::Press(Button::Primary, pixel), Gesture::Release(Button::Primary, pixel)];
    seat.frame(&click(at(205.0, 105.0)));
    seat.frame(&[down('7'), click(at(620.0, 300.0))[0]]);
    seat.frame(&[Gesture::Move(at(630.0, 300.0)), Gesture::Move(at(20.0, 300.0))]);
    let scene = seat.frame(&click(at(20.0, 300.0))[1..]);
    assert!(seat.session.status().paused);
    seat.frame(&click(scene.screen.buttons[0].1[0] + 2.0));
    assert_eq!(seat.heard(), json!(["click 10 20", "Prod press 0", "Prod drag 4", "Prod release 4", "go"]));
    assert!(!seat.session.status().paused);
}

#[test]
fn what_a_mod_draws_is_in_the_picture_where_it_says() {
    let scene = Seat::new(
        "function rules.look.framing(time, default)
            local framing = default(time)
            framing.follow, framing.zoom, framing.readouts = { row = 0, col = 0 }, 2, false
            return framing
        end
        function rules.look.overlay(time)
            local hook = { { 0, 0 }, { 4, 0 }, { 4, 4 }, { 3, 4 }, { 3, 1 }, { 0, 1 } }
            return {
                { shape = 'polygon', row = 0, col = 0, points = hook, color = '#00ff00' },
                { shape = 'dot', x = time.width - 20, y = time.height - 20, radius = 9, color = '#0000ff' },
                { shape = 'label', x = 10, y = 50, text = 'MMMM', size = 60, align = 'left', color = '#ff0000' },
            }
        end",
    )
    .frame(&[]);
    let picture = nullwell_render_soft::render(&scene);
    let pixel = |x: usize, y: usize| &picture.rgb[3 * (640 * y + x)..][..3];
    assert_eq!([pixel(330, 170), pixel(390, 230), pixel(620, 300)], [[0, 255, 0], [0, 255, 0], [0, 0, 255]]);
    assert!(pixel(370, 190)[1] < 99, "the hook's hollow is not filled");
    let reds: Vec<_> = (0..640).filter(|x| pixel(*x, 50)[0] > 200).collect();
    assert!(
        (10..20).contains(&reds[0]) && reds[reds.len() - 1] > 180 && scene.readouts.is_empty(),
        "{reds:?}"
    );
}

#[test]
fn a_mod_starts_once_whether_it_comes_before_the_life_or_after_and_again_when_it_is_reloaded() {
    let mut simulation = nullwell::app().simulation(1, 3).unwrap();
    let text = "on('start', function() store.starts = (store.starts or 0) + world.life().rows / 32 end)";
    for (name, starts) in [("a", json!([1, null])), ("b", json!([1, 1])), ("a", json!([2, 1]))] {
        simulation.apply(LoadMod { source: ModSource::single(name, text) }).unwrap();
        simulation.step();
        assert_eq!(
            json!(
                ["a", "b"].map(|name| simulation.snapshot().read::<Stores>().to_json(name)["starts"].clone())
            ),
            starts
        );
    }
}

#[test]
fn marks_wrap_in_the_flat_view_and_a_wide_ring_keeps_its_radius() {
    let scene = Seat::new(
        "function rules.look.overlay() return {
            { shape = 'polygon', row = 1, col = 1, points = { { -4, -4 }, { 0, -4 }, { 0, 0 }, { -4, 0 } }, color = '#00ff00' },
            { shape = 'dot', row = 10, col = 63.5, radius = 4, color = '#00ff00' },
            { shape = 'ring', row = 16, col = 32, radius = 20, width = 2, color = '#00ff00' },
        } end",
    )
    .frame(&[]);
    let picture = nullwell_render_soft::render(&scene);
    for (x, y) in [(630, 310), (2, 100), (320, 40), (520, 160)] {
        assert!(picture.rgb[3 * (640 * y + x) + 1] > 150, "{x}, {y}");
    }
}

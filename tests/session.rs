//! The session, driven tick by tick with no window and a clock of the test's own.

mod autosaves;
mod wandering;
mod what_if;

use crate::desk::Desk;
use crate::support::*;
use nullwell::App;
use nullwell::core::{AnyCommand, Configure, Simulation};
use nullwell::field::SkipToMatter;
use nullwell::files::Claim;
use nullwell::model::WellId;
use nullwell::scene::{Camera, View};
use nullwell::session::{Family, Future, Notification, Opened, Options, Pacing, Request, Session};
use std::time::{Duration, Instant};

/// A session with the time that it has been told.
struct Rig {
    session: Session,
    now: Instant,
}

impl Rig {
    /// A paused level 3 universe, which has begun.
    fn new(app: &App, seed: u64, options: Options) -> Self {
        let mut family = Family::new(app.maker(), seed, 3).unwrap();
        family.timeline_mut().edit(|simulation| tune(simulation, rough(300)));
        family.timeline_mut().edit(Simulation::begin);
        Self::of(family, options)
    }

    /// The same, with wells 1 and 2 and nothing else.
    fn with_wells(options: Options) -> Self {
        let mut rig = Self::new(&nullwell::app(), 1, options);
        rig.add_wells();
        rig
    }

    fn of(family: Family, options: Options) -> Self {
        let mut session = Session::new(family, Options { pacing: Pacing::Played, ..options });
        session.ask(Request::Pause(true));
        Self { session, now: Instant::now() }
    }

    fn add_wells(&mut self) {
        self.command(SkipToMatter::default());
        self.command(at(5.0, 5.0, 900.0));
        self.command(at(20.0, 40.0, 100.0));
    }

    /// Waits for the answer, and gives the messages so far.
    fn try_to(&mut self, request: Request) -> Vec<Notification> {
        self.session.ask(request);
        while self.session.is_busy() {
            self.session.tick(self.now);
        }
        self.session.take_messages()
    }

    #[track_caller]
    fn ask(&mut self, request: Request) {
        let messages = self.try_to(request);
        assert!(messages.iter().all(|message| matches!(message, Notification::News(_))), "{messages:?}");
    }

    #[track_caller]
    fn command(&mut self, command: impl Into<AnyCommand>) {
        self.ask(Request::Command(command.into()));
    }

    fn steps(&mut self, count: u64) {
        (0..count).for_each(|_| self.ask(Request::Step));
    }

    /// Lets time pass, a millisecond at a time, and gives the steps that it took.
    fn wait(&mut self, milliseconds: u64) -> usize {
        let tick = |_: &u64| {
            self.now += Duration::from_millis(1);
            self.session.tick(self.now).stepped
        };
        (0..milliseconds).filter(tick).count()
    }

    fn moment(&self) -> (u64, u64) {
        let snapshot = self.session.timeline().snapshot();
        (snapshot.step(), snapshot.hash())
    }
}

fn saving_in(desk: &Desk) -> Options {
    Options { save: Some(Claim::new(&desk.path("game.nullwell")).unwrap()), ..Options::default() }
}

fn reopened(app: &App, desk: &Desk) -> Rig {
    Rig::of(Opened::from_file(app.maker(), &desk.path("game.nullwell")).unwrap().family, saving_in(desk))
}

#[test]
fn it_keeps_the_pace_rests_between_steps_and_builds_up_no_debt() {
    let mut rig = Rig::with_wells(Options::default());
    assert_eq!(rig.wait(500), 0);
    rig.ask(Request::Pause(false));
    assert_eq!(rig.wait(1010), 30);
    assert!(!rig.session.tick(rig.now).rest.is_zero());
    rig.now += Duration::from_secs(60);
    assert_eq!(rig.wait(10), 1);
    rig.ask(Request::Pace(200.0));
    rig.ask(Request::Pause(false));
    assert_eq!(rig.wait(1002), 200);
}

#[test]
fn a_grandchild_runs_by_both_clocks() {
    let mut rig = Rig::with_wells(Options::default());
    let text = "function rules.chronicle.child_clock() return 0.5 end";
    rig.command(nullwell::script::LoadMod { source: nullwell::script::ModSource::single("slow", text) });
    for _ in 0..2 {
        rig.ask(Request::Dive(WellId(1)));
        rig.add_wells();
    }
    rig.ask(Request::Pause(false));
    assert_eq!(rig.wait(2010), 15);
}

#[test]
fn an_edit_that_is_asked_for_during_a_seek_lands_on_the_step_that_was_sought() {
    let mut rig = Rig::with_wells(Options::default());
    rig.steps(100);
    rig.session.ask(Request::Seek(20));
    rig.session.tick(rig.now);
    rig.command(Configure::live("gravity.g", 0.0));
    let history = rig.session.status().history;
    assert_eq!((history.edits, history.end, history.kept[0].end), (vec![20], 20, 100));
}

#[test]
fn two_futures_go_in_step_forwards_and_back() {
    let mut rig = Rig::with_wells(Options::default());
    let mut untouched = Rig::with_wells(Options::default());
    rig.ask(Request::Compare(Some(Future::Unchanged)));
    rig.command(Configure::live("gravity.g", 0.0));
    for request in [vec![Request::Step; 70], vec![Request::Seek(40)]].concat() {
        rig.ask(request.clone());
        untouched.ask(request);
    }
    rig.wait(100);
    let other = rig.session.status().other.unwrap();
    assert_eq!((other.step(), other.hash()), untouched.moment());
    assert_ne!(rig.moment(), untouched.moment());
}

#[test]
fn dives_make_a_tree_that_is_saved_and_each_well_opens_its_child_where_it_was_left() {
    let desk = Desk::new();
    let mut rig = Rig::with_wells(saving_in(&desk));
    let parent = rig.moment();
    rig.ask(Request::Dive(WellId(1)));
    assert!(rig.session.status().awaiting_paint);
    rig.add_wells();
    rig.steps(9);
    let child = rig.moment();
    let camera = Camera { view: View::Flat, zoom: 3.0, ..Camera::default() };
    rig.ask(Request::Look { arrival: rig.session.status().arrival, camera });
    rig.ask(Request::Pace(75.0));
    for request in [
        Request::Visit(0),
        Request::Dive(WellId(2)),
        Request::Visit(1),
        Request::Dive(WellId(2)),
        Request::Visit(0),
    ] {
        rig.ask(request);
    }
    assert_eq!(rig.moment(), parent, "a dive leaves no mark on the parent");
    rig.session.close().unwrap();
    drop(rig);

    let mut rig = reopened(&nullwell::app(), &desk);
    let tree = rig.session.status().relatives;
    let tree: Vec<_> = tree
        .iter()
        .map(|relative| (relative.place, relative.depth, relative.well.map(|(id, _)| id.0)))
        .collect();
    assert_eq!(tree, [(0, 0, None), (1, 1, Some(1)), (3, 2, Some(2)), (2, 1, Some(2))]);
    rig.ask(Request::Dive(WellId(1)));
    let status = rig.session.status();
    assert_eq!((rig.moment(), status.camera, status.pace), (child, camera, 75.0));
}

#[test]
fn another_futures_well_with_the_same_id_has_a_child_of_its_own() {
    let mut rig = Rig::with_wells(Options::default());
    for (step, mass) in [(9, 50.0), (4, 50.0), (4, 500.0)] {
        rig.steps(10);
        rig.ask(Request::Seek(step - 1));
        rig.steps(1);
        rig.command(at(9.0, 20.0, mass));
        rig.ask(Request::Dive(WellId(3)));
        rig.ask(Request::Visit(0));
    }
    assert_eq!(rig.session.status().relatives.len(), 4);
}

#[test]
fn a_family_that_cannot_be_saved_is_left_only_when_asked_twice() {
    let desk = Desk::new();
    let mut rig = Rig::with_wells(saving_in(&desk));
    std::fs::create_dir(desk.path("game.nullwell")).unwrap();
    let before = rig.moment();
    let leave = Request::NewUniverse { seed: Some(2), level: 3 };
    assert!(rig.try_to(leave.clone())[0].text().contains("Ask again"));
    assert_eq!(rig.moment(), before);
    rig.ask(leave);
    assert_eq!(rig.session.timeline().snapshot().seed(), 2);
}

#[test]
fn a_scenarios_view_camera_and_pace_come_back_from_its_save() {
    let desk = Desk::new();
    desk.write("s.ron", "(level: 3, view: Flat, camera: (zoom: 2.5, follow: (row: 9, col: 9)), pace: 90)");
    desk.run(0, "run s.ron --steps 60 --save s.nullwell --png first.png --size 160x90");
    desk.run(0, "run s.nullwell --steps 0 --save s.nullwell --png second.png --size 160x90");
    assert!(image::open(desk.path("first.png")).unwrap() == image::open(desk.path("second.png")).unwrap());
    let family = Opened::from_file(nullwell::app().maker(), &desk.path("s.nullwell")).unwrap().family;
    assert_eq!((family.camera().view, family.camera().zoom, family.pace), (View::Flat, 2.5, 90.0));
}

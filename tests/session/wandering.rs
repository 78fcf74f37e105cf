//! Random edits, rewinds, switches, dives, saves, loads and upgrades never lose or mix a universe.

use super::{Rig, reopened, saving_in};
use crate::desk::Desk;
use crate::support::*;
use nullwell::App;
use nullwell::core::{AnyCommand, Builder, Configure, Logged, Plugin, Random, Snapshot, Stage, State};
use nullwell::model::Wells;
use nullwell::script::{Console, LoadMod, ModSource};
use nullwell::session::{Future, Notification, Request};
use nullwell::timeline;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// The release that took each step. It stands for rules that change, and shows any mixing of them.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Releases(Vec<u8>);

impl State for Releases {
    const NAME: &'static str = "releases";
}

struct Release(u8);

impl Plugin for Release {
    fn name(&self) -> &'static str {
        "release"
    }

    fn build(&self, builder: &mut Builder) {
        let release = self.0;
        builder
            .state::<Releases>()
            .system(Stage::Observe, move |world| world.write::<Releases>().0.push(release));
    }
}

/// A moment of one universe of the family.
#[derive(Clone, Debug, PartialEq)]
struct Sighting {
    place: usize,
    /// The commands that led to it.
    log: Vec<Logged>,
    releases: Vec<u8>,
    hash: u64,
}

impl Sighting {
    fn of(rig: &Rig) -> Self {
        let snapshot = rig.session.timeline().snapshot();
        let branch = rig.session.timeline().branch();
        let log = branch.log.iter().filter(|logged| logged.step <= snapshot.step()).cloned().collect();
        let releases = snapshot.read::<Releases>().0.clone();
        Self { place: rig.session.status().place, log, releases, hash: snapshot.hash() }
    }

    fn leads_to(&self, later: &Self) -> bool {
        let next_command = later.log.get(self.log.len());
        self.place == later.place
            && later.log.starts_with(&self.log)
            && later.releases.starts_with(&self.releases)
            && next_command.is_none_or(|next| next.step >= self.releases.len() as u64)
    }
}

/// Holds a universe to a plain simulation of its seed and log, which has never been rewound or loaded.
fn assert_is_its_log(snapshot: &Snapshot, log: &[Logged]) {
    let mut plain = nullwell::app().simulation(snapshot.seed(), snapshot.level().own).unwrap();
    for logged in log {
        let wait = logged.step - plain.snapshot().step();
        steps(&mut plain, wait);
        plain.apply(logged.order.clone()).unwrap();
    }
    let wait = snapshot.step() - plain.snapshot().step();
    steps(&mut plain, wait);
    let mut digests = snapshot.digests();
    digests.remove(Releases::NAME);
    assert_eq!(digests, plain.snapshot().digests());
}

fn edit(random: &mut Random) -> AnyCommand {
    let (row, col) = (32.0 * random.unit(), 64.0 * random.unit());
    let counter = r#"on("step", function() store.sum = (store.sum or 0) + math.random() end)"#;
    match random.index(8) {
        0 => command("paint", json!({ "points": [{ "row": row, "col": col }] })),
        1 => Configure::live("gravity.softening", 0.5 + random.unit()).into(),
        2 => Console { line: "count = (count or 0) + math.random()".into() }.into(),
        3 => LoadMod { source: ModSource::single("counter", counter) }.into(),
        _ => at(row, col, 500.0).into(),
    }
}

struct Wanderer {
    rig: Rig,
    desk: Desk,
    release: u8,
    random: Random,
    /// How each universe was left.
    left: Vec<Sighting>,
    /// The ends of futures, which must never be lost.
    made: Vec<Sighting>,
    /// The moments that have been held to their logs.
    verified: Vec<Sighting>,
}

impl Wanderer {
    fn app(release: u8) -> App {
        nullwell::app().plugin(Release(release))
    }

    fn new(seed: u64) -> Self {
        let desk = Desk::new();
        let rig = Rig::new(&Self::app(0), seed, saving_in(&desk));
        let left = vec![Sighting::of(&rig)];
        Self {
            rig,
            desk,
            release: 0,
            random: Random::keyed("wandering", &[seed]),
            left,
            made: Vec::new(),
            verified: Vec::new(),
        }
    }

    /// Saves and loads, perhaps under a new release, which may not have raised its revision.
    fn reload(mut self) -> Self {
        self.rig.session.close().unwrap();
        drop(self.rig);
        if self.random.chance(0.4) {
            self.release += 1;
            if self.random.chance(0.6) {
                let path = self.desk.path("game.nullwell");
                let mut save = timeline::read(&std::fs::read(&path).unwrap()).unwrap();
                save.universes
                    .iter_mut()
                    .flat_map(|saved| &mut saved.moments)
                    .for_each(|moment| moment.state.revision = 0);
                std::fs::write(path, timeline::write(&save).unwrap()).unwrap();
            }
        }
        Self { rig: reopened(&Self::app(self.release), &self.desk), ..self }
    }

    fn act(mut self) -> Self {
        let before = Sighting::of(&self.rig);
        let status = self.rig.session.status();
        let random = &mut self.random;
        let kept = random.index(status.history.kept.len());
        let well = status.snapshot.read::<Wells>().born().nth(random.index(2)).map(|well| well.id);
        match (random.index(16), well) {
            (0..=2, _) => (0..random.index(70)).for_each(|_| _ = self.rig.try_to(Request::Step)),
            (3..=5, _) => _ = self.rig.try_to(Request::Command(edit(random))),
            (6..=8, _) => {
                let messages =
                    self.rig.try_to(Request::Seek(random.index(status.history.end as usize + 1) as u64));
                let after = Sighting::of(&self.rig);
                let is_refused = messages.iter().any(|message| matches!(message, Notification::Problem(_)));
                // Steps by hand through a loaded past are not held to it until its next checkpoint.
                let was_sure = self.made.iter().any(|made| before.leads_to(made));
                assert!(
                    is_refused || !was_sure || after.leads_to(&before) || before.leads_to(&after),
                    "{before:?} {after:?}"
                );
            }
            (9, _) => _ = self.rig.try_to(Request::Switch(kept)),
            (10, _) if random.chance(0.4) => {
                _ = self.rig.try_to(Request::Rerun(random.chance(0.5).then_some(kept)))
            }
            (10, _) => {
                _ = self
                    .rig
                    .try_to(Request::Compare(Some([Future::Unchanged, Future::Kept(kept)][random.index(2)])))
            }
            (11, Some(well)) => self.rig.ask(Request::Dive(well)),
            (11 | 12, _) => self.rig.ask(Request::Visit(random.index(status.relatives.len()))),
            (13, _) => {
                self.rig.session.ask(Request::Pause(true));
                self.rig.wait(random.index(300) as u64);
                self.rig.session.take_messages();
                assert_eq!(Sighting::of(&self.rig), before, "spare moments change nothing");
            }
            _ => {
                self = self.reload();
                assert_eq!(Sighting::of(&self.rig), before, "a load changes nothing");
            }
        }
        self.rig.ask(Request::Pause(true));
        self.look(before.place);
        self
    }

    fn look(&mut self, earlier_place: usize) {
        let now = Sighting::of(&self.rig);
        let timeline = self.rig.session.timeline();
        if !self.verified.contains(&now) {
            assert_is_its_log(timeline.snapshot(), &now.log);
            self.verified.push(now.clone());
        }
        if timeline.snapshot().step() == timeline.branch().end {
            self.made.push(now.clone());
        }
        match self.left.get_mut(now.place) {
            Some(left) if now.place != earlier_place => assert_eq!(*left, now, "it is as it was left"),
            Some(left) => *left = now,
            None => self.left.push(now),
        }
    }

    /// Goes to the end of every future of every universe.
    fn assert_nothing_is_lost(self) -> usize {
        let Self { mut rig, made, left, .. } = self.reload();
        let mut ends = Vec::new();
        for (place, left) in left.iter().enumerate() {
            rig.ask(Request::Visit(place));
            assert_eq!(Sighting::of(&rig), *left);
            rig.try_to(Request::Seek(u64::MAX));
            ends.push(Sighting::of(&rig));
            for kept in 0..rig.session.timeline().kept().len() {
                rig.ask(Request::Switch(kept));
                ends.push(Sighting::of(&rig));
                assert_is_its_log(rig.session.timeline().snapshot(), &ends[ends.len() - 1].log);
            }
        }
        for made in made {
            assert!(ends.iter().any(|end| made.leads_to(end)), "lost: {made:?}");
        }
        ends.len()
    }
}

#[test]
fn no_universe_is_ever_lost_or_mixed() {
    let mut universes = 0;
    let mut futures = 0;
    for seed in 0..SEEDS {
        eprintln!("seed {seed}");
        on_threads(1, || {
            let wanderer = (0..70).fold(Wanderer::new(seed), |wanderer, _| wanderer.act());
            universes += wanderer.left.len();
            futures += wanderer.assert_nothing_is_lost();
        });
    }
    assert!(
        universes > 2 * SEEDS as usize && futures > 2 * universes,
        "{universes} universes, {futures} futures"
    );
}

const SEEDS: u64 = 16;

//! What was saved under one release opens under the next.

use crate::desk::Desk;
use crate::support::*;
use nullwell::App;
use nullwell::core::{Builder, Configure, Plugin, REVISION, Simulation, Value, settings};
use nullwell::matter::Spray;
use nullwell::script::{LoadMod, ModSource, ModStatus, Mods, Stores, SwitchMod};
use nullwell::session::{Opened, Options, Request, Session};
use nullwell::timeline::{self, Caveat, Save, Timeline};
use serde_json::json;
use std::path::Path;

/// The hash of [`short_life`] under each revision, from the first. Add one; never change one.
const PINNED: [&str; REVISION as usize] =
    ["9551b43c6bdfc97c", "4739e579e2e5135f", "6ef8e11b5f0a7198", "fd524426a3e20847", "a2a46e6dfa3ad552"];

/// Saves of earlier releases. Beside each stands what `run SAVE --steps 0 --json` gave then.
const RELEASED: [&str; 3] = ["format-1", "modded", "family"];

fn short_life() -> Value {
    let desk = Desk::new();
    desk.write(
        "hand.lua",
        r#"on("step", function(now)
        store.lua = (store.lua or 0) / 2 + 1.01 ^ now.step + #{ 1, nil, 3 }
        if now.step == 200 then
            world.spawn_well({ row = 9, col = 9, mass = 4000, v_col = 0.1, spin_x = 0.5 })
            world.spray({ row = 30, col = 30, radius = 4, mass = 500 })
        end
    end)"#,
    );
    let life = desk.outcome("--steps 900 --mod hand.lua --mod wind");
    assert!(
        ["mergers", "strings", "stellar_wells", "galaxies"].iter().all(|count| life[count] != 0),
        "{life}"
    );
    let others = [
        "run binary --seed 1 --physics direct --until first-merger --after 9",
        "run --seed 1 --level 5 --mod classic --steps 500",
    ];
    json!([life["hash"], others.map(|line| desk.json(line)["hash"].clone())])
}

#[test]
fn the_hash_of_a_short_life_is_pinned_to_the_revision() {
    let hash = format!("{:016x}", nullwell::core::Random::keyed(&short_life().to_string(), &[]).bits());
    assert_eq!(
        Some(&hash.as_str()),
        PINNED.last(),
        "behaviour has changed: raise REVISION, and add this hash"
    );
}

fn desk_with(name: &str) -> (Desk, Value) {
    let desk = Desk::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
    std::fs::copy(folder.join(format!("{name}.nullwell")), desk.path("old.nullwell")).unwrap();
    let recorded = std::fs::read_to_string(folder.join(format!("{name}.json"))).unwrap();
    (desk, serde_json::from_str(&recorded).unwrap())
}

fn read(desk: &Desk, name: &str) -> Save {
    timeline::read(&std::fs::read(desk.path(name)).unwrap()).unwrap()
}

/// Makes a save one of an earlier revision.
fn age(desk: &Desk, name: &str) {
    let mut save = read(desk, name);
    let moments = save.universes.iter_mut().flat_map(|saved| &mut saved.moments);
    moments.for_each(|moment| moment.state.revision = 0);
    std::fs::write(desk.path(name), timeline::write(&save).unwrap()).unwrap();
}

#[test]
fn released_saves_open_whole_and_what_is_played_on_saves_and_replays() {
    for (name, is_aged) in RELEASED.into_iter().flat_map(|name| [(name, false), (name, true)]) {
        let (desk, recorded) = desk_with(name);
        // This one is from before the release, so its past does not replay under the revision that it claims.
        if is_aged || name == "format-1" {
            age(&desk, "old.nullwell");
        }
        let opened = desk.json("run old.nullwell --steps 0 --save new.nullwell");
        // The hash is of one revision's layouts, and the states themselves are compared below.
        for (count, value) in recorded.as_object().unwrap().iter().filter(|(count, _)| *count != "hash") {
            assert_eq!(&opened[count], value, "{name}: {count}");
        }
        let old = read(&desk, "old.nullwell");
        let new = read(&desk, "new.nullwell");
        assert_eq!(old.universes.len(), new.universes.len());
        for (old, new) in old.universes.iter().zip(&new.universes) {
            for state in &old.state().states {
                let now = new.state().states.iter().find(|now| now.name == state.name).unwrap();
                assert!(now.version > state.version || now.bytes == state.bytes, "{name}: {}", state.name);
            }
            for branch in old.kept.iter().chain([&old.branch]) {
                let mut branches = new.kept.iter().chain([&new.branch]);
                assert!(
                    branches.any(
                        |now| (&now.log, now.end, &now.marks) == (&branch.log, branch.end, &branch.marks)
                    )
                );
            }
        }

        let later = desk.json("run new.nullwell --steps 300 --save new.nullwell");
        assert!(
            later["mass_error"].as_f64().unwrap() < 1e-6 && later["epoch"] == "physical",
            "{name}: {later}"
        );
        assert_eq!(desk.json("replay new.nullwell"), later, "{name}");
    }
}

#[test]
fn a_released_save_keeps_its_constants_and_every_later_setting_says_what_it_gets() {
    let (desk, _) = desk_with("modded");
    let recorded = read(&desk, "old.nullwell").universes[0].state().resolved.clone();
    let opened = Opened::from_file(nullwell::app().maker(), &desk.path("old.nullwell")).unwrap();
    let settings = opened.family.timeline().snapshot().all_settings();
    for law in ["matter.turning", "matter.sound_speed", "matter.fountain", "gravity.fading", "halos.mass"] {
        assert_eq!(settings.get(law).unwrap().value, 0.0, "{law}");
    }
    // A scale of a quarter, at level 4.
    for (name, value) in
        [("gravity.g", 8.0 / 30_000.0 / 64.0), ("gravity.softening", 0.5), ("wells.feeding", 1.2)]
    {
        assert_eq!(recorded[name].default, value, "{name}");
    }
    for setting in
        settings.iter().filter(|setting| ["default", "the save"].contains(&setting.source.as_str()))
    {
        let name = &setting.declaration.name;
        let is_of_a_mod = settings.layers().declarations().any(|declared| declared.name == *name);
        match recorded.get(name) {
            Some(recorded) => assert_eq!(setting.value, recorded.default, "{name}"),
            None if is_of_a_mod || name.starts_with("look.") => {}
            None => assert_eq!(
                Some(&setting.value),
                setting.declaration.older.as_ref(),
                "{name} needs `in_older_saves`"
            ),
        }
    }
}

#[test]
fn under_another_revision_the_user_is_told_once_and_may_live_the_past_again() {
    let desk = Desk::new();
    let outcome = desk.outcome("--steps 300 --mod wind --save old.nullwell");
    age(&desk, "old.nullwell");
    let told = desk.run(0, "run old.nullwell --steps 50 --save new.nullwell").1;
    assert!(told.lines().count() == 1 && told.contains("revision 0") && told.contains("--relive"), "{told}");
    assert_eq!(desk.run(0, "run new.nullwell --steps 0").1, "");
    assert!(desk.run(1, "replay old.nullwell").1.contains("--relive"));
    assert!(desk.run(1, "compare new.nullwell --from 100 --steps 9").1.contains("until step 300"));
    assert_eq!(desk.json("compare new.nullwell --steps 0")["first"], outcome);

    assert_eq!(desk.json("run old.nullwell --relive --steps 0 --save both.nullwell"), outcome);
    let both = &read(&desk, "both.nullwell").universes[0];
    assert_eq!((both.kept.len(), both.moments.len()), (1, 2), "the loaded future is kept beside the new one");
    assert_eq!(
        desk.run(0, "replay both.nullwell"),
        (format!("{}\n", outcome["hash"].as_str().unwrap()), String::new())
    );
}

fn settle(session: &mut Session, request: Request) {
    session.ask(request);
    while session.is_busy() {
        session.tick(std::time::Instant::now());
    }
}

#[test]
fn the_released_family_has_its_parent_its_child_and_its_kept_future() {
    let (desk, recorded) = desk_with("family");
    age(&desk, "old.nullwell");
    let opened = Opened::from_file(nullwell::app().maker(), &desk.path("old.nullwell")).unwrap();
    assert_eq!(opened.caveats.len(), 1);
    let mut session = Session::new(opened.family, Options::default());
    let [parent, child] = &session.status().relatives[..] else { panic!("not two universes") };
    assert_eq!((parent.step, child.parent, &child.seed.into()), (563, Some(0), &recorded["seed"]));

    settle(&mut session, Request::Visit(0));
    settle(&mut session, Request::Dive(child.well.unwrap().0));
    assert_eq!((session.status().place, session.status().relatives.len()), (1, 2));

    // That format held no state of a kept future, so only its log is left.
    settle(&mut session, Request::Visit(0));
    let kept = session.status().history.kept;
    let loaded = session.timeline().snapshot().hash();
    assert_eq!((kept.len(), kept[0].first, kept[0].end), (1, None, 902));
    settle(&mut session, Request::Rerun(Some(0)));
    assert_eq!((session.timeline().snapshot().step(), session.status().history.first), (902, 0));
    settle(&mut session, Request::Switch(1));
    assert_eq!(session.timeline().snapshot().hash(), loaded);
}

#[test]
fn a_mod_that_sets_a_retired_setting_keeps_running_in_its_save_and_in_new_universes() {
    let (desk, _) = desk_with("modded");
    age(&desk, "old.nullwell");
    // Here every setting of matter is retired, and one of the save's mods sets four.
    let later = nullwell::app().plugin(Declares("matter", |builder| builder.carry_out(|_: Spray, _| Ok(()))));
    let opened = Opened::from_file(later.maker(), &desk.path("old.nullwell")).unwrap();
    assert!(
        opened.notice().unwrap().contains("It sets look.matter.arm_turn, which no longer does anything.")
    );
    let mut session = Session::new(opened.family, Options::default());
    let names: Vec<_> =
        session.timeline().snapshot().read::<Mods>().iter().map(|entry| entry.name.clone()).collect();
    assert_eq!(names, ["keeper", "wind"]);

    let switches = names.iter().flat_map(|name| {
        [false, true].map(|on| Request::Command(SwitchMod { name: name.clone(), on }.into()))
    });
    for request in switches.chain([Request::Rerun(None), Request::NewUniverse { seed: Some(1), level: 3 }]) {
        settle(&mut session, request);
        (0..5).for_each(|_| settle(&mut session, Request::Step));
        let mods = session.timeline().snapshot().read::<Mods>().clone();
        assert!(
            mods.iter().count() == 2 && mods.iter().all(|entry| entry.status != ModStatus::Failed),
            "{mods:?}"
        );
    }
    assert!(session.timeline().snapshot().all_settings().is_retired("look.matter.points"));
}

settings! {
    /// As one release has them.
    struct Earlier in "tide" {
        /// Its default changes.
        height: f64 = 2.0 => range(0.0, 100.0);
        /// Its range narrows.
        period: u32 = 12 => range(0.0, 100.0);
        /// It is retired.
        foam: f64 = 1.0 => range(0.0, 100.0);
    }
}

settings! {
    /// As the next has them.
    struct Later in "tide" {
        /// Its default has changed.
        height: f64 = 5.0 => range(0.0, 100.0);
        /// Its range has narrowed.
        period: u32 = 12 => range(1.0, 20.0);
        /// A new law.
        surge: f64 = 3.0 => range(0.0, 100.0).in_older_saves(0.0);
        /// A new law, with a name that a mod had taken.
        moon: f64 = 3.0 => range(0.0, 100.0).in_older_saves(0.0);
    }
}

settings! {
    /// A setting of 0.1.0, with a narrower range.
    struct Narrowed in "chronicle" {
        /// It could be a million.
        level_ratio: f64 = 8.0 => range(2.0, 10.0);
    }
}

/// A plugin with this name that declares some settings.
struct Declares(&'static str, fn(&mut Builder) -> &mut Builder);

impl Plugin for Declares {
    fn name(&self) -> &'static str {
        self.0
    }

    fn build(&self, builder: &mut Builder) {
        self.1(builder);
    }
}

fn carried_over(from: &Timeline, to: &App) -> (Timeline, Vec<Caveat>) {
    let mut timeline = Timeline::new(to.simulation(1, 3).unwrap(), &[]);
    let caveats = timeline.load(from.save().encode()).unwrap();
    (timeline, caveats)
}

#[test]
fn a_save_goes_on_under_its_own_constants_whatever_the_later_declarations() {
    let earlier = nullwell::app().plugin(Declares("tide", Builder::settings::<Earlier>));
    let later = nullwell::app().plugin(Declares("tide", Builder::settings::<Later>));
    let mut old = Timeline::new(earlier.simulation(1, 3).unwrap(), &[]);
    let text = r#"settings.tide.foam *= 4
        setting("tide.moon", { default = "full", choices = { "full", "new" } })
        on("step", function() settings.tide.foam += 1 store.seen = { settings.tide.foam, settings.tide.moon } end)"#;
    old.edit(|simulation| simulation.apply(LoadMod { source: ModSource::single("a", text) })).unwrap();
    old.edit(|simulation| tune(simulation, json!({ "tide.period": 50 })));
    old.step();

    let (first, caveats) = carried_over(&old, &later);
    assert_eq!(caveats, [Caveat::Changed("tide.period".into(), 20.into())]);
    let (mut second, caveats) = carried_over(&first, &later);
    assert_eq!(caveats, []);
    second.step();
    second.replay(|_| {}).unwrap();
    let Later { height, period, surge, moon } = *second.snapshot().settings::<Later>();
    assert_eq!((height, period, surge, moon), (2.0, 20, 0.0, 0.0));
    assert_eq!(second.snapshot().all_settings().get("tide.height").unwrap().source, "the save");
    assert_eq!(second.snapshot().read::<Stores>().to_json("a"), json!({ "seen": [6, "full"] }));
    assert!(second.edit(|simulation| simulation.apply(Configure::live("tide.height", 101))).is_err());
    assert_eq!(later.simulation(1, 3).unwrap().snapshot().settings::<Later>().surge, 3.0);
}

#[test]
fn a_value_that_a_release_allowed_stays_and_one_that_none_did_is_brought_into_range() {
    let mut old = Timeline::new(nullwell::app().simulation(1, 3).unwrap(), &[]);
    old.edit(|simulation| tune(simulation, json!({ "chronicle.level_ratio": 500 })));
    old.edit(Simulation::begin);
    let later = nullwell::app().plugin(Declares("chronicle", Builder::settings::<Narrowed>));
    assert_eq!(carried_over(&old, &later).0.snapshot().settings::<Narrowed>().level_ratio, 500.0);

    let mut forged = old.save().encode();
    forged.moments[0].state.resolved.get_mut("matter.turnover").unwrap().default = 0.into();
    let mut opened = Timeline::new(nullwell::app().simulation(1, 3).unwrap(), &[]);
    assert_eq!(opened.load(forged).unwrap(), [Caveat::Changed("matter.turnover".into(), 1.into())]);
}

#[test]
fn a_film_that_a_released_save_may_have_begun_is_kept() {
    let (desk, _) = desk_with("modded");
    desk.write("film.gif", "the first part").run(0, "run old.nullwell --steps 1 --gif film.gif --size 64x36");
    assert_eq!(desk.read("film-2.gif"), "the first part");
}

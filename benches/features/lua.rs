//! What mods do. `world` is the same commands and queries that Rust calls, so these bound those too.

use crate::support::{median, milliseconds};
use crate::{Timings, open};
use anyhow::{Result, ensure};
use nullwell::core::{AnyCommand, Rules};
use nullwell::scene::{Scene, Shot, Viewport};
use nullwell::script::{LoadMod, LookRules, ModSource, Mods};
use nullwell::timeline::Timeline;
use serde_json::json;
use std::path::Path;

/// Each is timed as a handler of a mod's own event, with `id` that of the first well.
const CALLS: [&str; 13] = [
    "world.wells()",
    "for _, well in world.wells() do world.well(well.id) end",
    "for _, well in world.wells() do world.drain_well(well.id, 1e-9) end",
    "world.galaxies()",
    "world.galaxies({ id = id })",
    "world.strings()",
    "world.nearest_string(9, 9)",
    "world.series()",
    "world.summary()",
    "world.child_of(id)",
    "world.finds()",
    "world.paint({ points = { { row = 9, col = 9 }, { row = 90, col = 120 } }, radius = 3 })",
    "world.spawn_well(9, 9, 0.1)",
];

/// What each adds to every step. `TIMES` is the size.
const HOOKS: [(&str, &str); 5] = [
    ("no mod", ""),
    ("an empty handler", "on('step', function() end)"),
    ("a rule for each well", "function rules.wells.feeding(meal, default) return default(meal) end"),
    (
        "a force on gas",
        "forces.wind = { on = 'gas', field = function(row) return 0, math.sin(row) / 1e6 end }",
    ),
    (
        "a store of 5,000 numbers",
        "store.all = table.create(5000 * TIMES, 1) on('step', function(now) store.all[1] = now.step end)",
    ),
];

const OVERLAY: &str = "function rules.look.overlay()
    local marks = {}
    for i = 1, 1000 * TIMES do marks[i] = { row = i * 7 % 256, col = i * 13 % 512, radius = 1 } end
    return marks
end";

fn load(life: &mut Timeline, text: &str, times: usize) -> Result<()> {
    let source = ModSource::single("bench", &text.replace("TIMES", &times.to_string()));
    Ok(life.edit(|simulation| simulation.apply(LoadMod { source })).map(drop)?)
}

fn check_it_lasted(life: &Timeline) -> Result<()> {
    let problem = life.snapshot().read::<Mods>().iter().find_map(|entry| entry.problem.clone());
    ensure!(problem.is_none(), "{problem:?}");
    Ok(())
}

pub fn time(folder: &Path, times: usize) -> Result<Timings> {
    let mut timings = Timings::new();
    for (name, text) in HOOKS {
        let mut family = open(folder)?;
        let life = family.timeline_mut();
        load(life, text, times)?;
        const STEPS: u32 = 100;
        let total = milliseconds(|| (0..STEPS).for_each(|_| _ = life.step()));
        check_it_lasted(life)?;
        timings.push((format!("Lua: a step with {name}"), total / f64::from(STEPS)));
    }

    let mut family = open(folder)?;
    let life = family.timeline_mut();
    for call in CALLS {
        load(life, &format!("on('bench.go', function(it) local id = it.id {call} end)"), times)?;
        let id = life.snapshot().read::<nullwell::model::Wells>().with_rank(1).map(|well| well.id);
        let once = |_| {
            life.edit(|simulation| {
                simulation
                    .world()
                    .emit_named("bench.go", json!({ "id": id }))
                    .expect("it is a mod's own event");
                milliseconds(|| simulation.settle())
            })
        };
        timings.push((format!("Lua: `{call}`"), median((0..5).map(once).collect())));
        check_it_lasted(life)?;
    }

    // A mod may not add to so many parcels, so these are given as the window's tools give them.
    let spray = AnyCommand::new("spray", json!({ "row": 9, "col": 9, "radius": 5, "mass": 10 }));
    for order in [spray, AnyCommand::new("spawn_galaxy", json!({ "row": 99, "col": 99, "mass": 500 }))] {
        let once = |_| {
            milliseconds(|| life.edit(|simulation| simulation.apply(order.clone())).expect("there is room"))
        };
        timings.push((format!("Rust: `{}`", order.command), median((0..5).map(once).collect())));
    }

    load(life, OVERLAY, times)?;
    let mut looks = LookRules::default();
    let snapshot = life.snapshot();
    let frame = |rules: &Rules| {
        milliseconds(|| Scene::compose(&Shot::new(snapshot, rules, Viewport::new(1280, 720))).lower())
    };
    let added = (0..7).map(|_| frame(looks.rules(snapshot)) - frame(&Rules::default())).collect();
    ensure!(looks.take_failures().is_empty());
    timings.push(("Lua: 1,000 marks in a frame".into(), median(added)));
    Ok(timings)
}

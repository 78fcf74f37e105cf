//! The saves that are edited: those of earlier releases, and tiny fresh ones.

use super::trial::file_of;
use crate::folder;
use nullwell::core::{AnyCommand, Configure};
use nullwell::script::{LoadMod, ModSource};
use nullwell::session::Family;
use serde_json::json;

const MOD: &str = r#"setting("tide.height", { default = 2, min = 0, max = 9 })
settings.matter.drag *= 2
on("step", function(now) store.seen = { now.step, settings.tide.height, { word = "a" } } end)"#;

pub fn saves() -> Vec<Vec<u8>> {
    // Among fronts, just before each nova, and among wells, gas and strings.
    [10, 45, 63, 110, 200].map(fresh).into_iter().chain(folder::samples("tests/saves", "nullwell")).collect()
}

/// A level 3 universe at this step, with a mod, some commands and a kept future.
fn fresh(step: u64) -> Vec<u8> {
    let mut timeline = Family::new(nullwell::app().maker(), 1, 3).unwrap().into_timeline();
    let named = |command: &str, arguments| AnyCommand { command: command.into(), arguments };
    let setup = [
        Configure::live("matter.parcels", 200).into(),
        Configure::live("protos.count", 12).into(),
        LoadMod { source: ModSource::single("tide", MOD) }.into(),
        named("paint", json!({ "points": [{ "row": 2, "col": 3 }, { "row": 9, "col": 20 }] })),
    ];
    setup
        .into_iter()
        .for_each(|command| drop(timeline.edit(|simulation| simulation.apply(command)).unwrap()));
    (0..step).for_each(|_| drop(timeline.step()));
    timeline.seek(step - 3).unwrap();
    timeline.edit(|simulation| simulation.apply(Configure::live("tide.height", 3))).unwrap();
    for col in [9.0, 9.1, 20.0] {
        let well = named("spawn_well", json!({ "row": 9, "col": col, "mass": 400, "spin_x": 0.5 }));
        _ = timeline.edit(|simulation| simulation.apply(well));
    }
    (0..2).for_each(|_| drop(timeline.step()));
    file_of(&timeline)
}

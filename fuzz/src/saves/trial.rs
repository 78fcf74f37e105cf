//! What a save that opens must survive.

use crate::folder;
use nullwell::core::{Result, Snapshot, Value};
use nullwell::model::queries::AskSummary;
use nullwell::scene::{Camera, Scene, Shot, Viewport};
use nullwell::script::LookRules;
use nullwell::session::Opened;
use nullwell::timeline::{self, Save, Timeline};

pub fn run(file: &[u8], is_drawn: bool) {
    let Ok(Opened { family, .. }) = open(file) else { return };
    let camera = family.camera();
    let mut timeline = family.into_timeline();
    if is_huge(timeline.snapshot()) {
        return;
    }
    timeline.snapshot().report();
    timeline.snapshot().query(AskSummary {});
    if is_drawn {
        draw(timeline.snapshot(), camera);
    }
    (0..2).for_each(|_| drop(timeline.step()));
    timeline.snapshot().report();
    if let Err(refusal) = open(&file_of(&timeline)) {
        panic!("it does not open once it is saved again: {refusal}");
    }
    // Only a replay applies the log, and only a short one is quick.
    if timeline.snapshot().step() < 16 {
        _ = timeline.replay(|_| {});
    }
    if timeline.switch_to(0).is_ok() && !is_huge(timeline.snapshot()) {
        timeline.step();
    }
}

pub fn file_of(timeline: &Timeline) -> Vec<u8> {
    timeline::write(&Save { universes: vec![timeline.save().encode()], notes: Value::Null }).unwrap()
}

fn open(file: &[u8]) -> Result<Opened> {
    Opened::from_file(nullwell::app().maker(), &folder::keep("input.nullwell", file))
}

/// Such a universe is slow or large by right.
fn is_huge(snapshot: &Snapshot) -> bool {
    let settings = snapshot.all_settings();
    let is_over = |name, most| settings.get(name).is_ok_and(|setting| setting.value.as_f64() > Some(most));
    snapshot.level().field > 5 || is_over("matter.parcels", 50_000.0) || is_over("protos.count", 10_000.0)
}

fn draw(snapshot: &Snapshot, camera: Camera) {
    let mut looks = LookRules::default();
    let shot = Shot { camera, ..Shot::new(snapshot, looks.rules(snapshot), Viewport::new(32, 16)) };
    nullwell_render_soft::render(&Scene::compose(&shot));
}

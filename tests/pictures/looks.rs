//! Every look setting does something, and none can break a frame.

use super::*;
use nullwell::core::settings::{Declaration, Kind};
use nullwell::model::{BitGrid, Lit, Torus, Well, WellId, WellKind, Wells};
use nullwell::scene::{Label, Triangles};

/// A universe, and how it is seen.
struct Stage(Simulation, View);

impl Stage {
    fn compose(&self) -> Scene {
        shoot(self.0.snapshot(), |shot| {
            shot.viewport = Viewport::new(if self.1 == View::Flat { 720 } else { 320 }, 180);
            (shot.camera.view, shot.camera.zoom, shot.selected) = (self.1, 1.2, Some(9002));
        })
    }

    fn frame(&self) -> Frame {
        let scene = self.compose();
        let sizes = scene.captions().iter().map(|caption| caption.size).collect();
        (scene.lower(), scene.labels, sizes)
    }
}

type Frame = (Triangles, Vec<Label>, Vec<f32>);

/// Every epoch, and a well of every sort.
fn stages() -> Vec<Stage> {
    let small = |steps| {
        let mut life = nullwell::app().simulation(1, 4).unwrap();
        set(&mut life, "matter.parcels", 2000);
        set(&mut life, "protos.count", 40);
        (0..steps).for_each(|_| life.step());
        life
    };
    let with_string = || {
        let mut life = small(400);
        life.world().write::<Lit>().0 =
            BitGrid::from_fn(Torus::with_rows(64), |[row, col]| row == 26 && (50..80).contains(&col));
        life.apply(nullwell::wells::SpawnWell { mass: 1.0, ..Default::default() }).unwrap();
        (0..6).for_each(|_| life.step());
        life
    };
    let mut zoo = with_string();
    zoo.apply(nullwell::ripples::SendRipple { row: 10.0, col: 64.0, share: 0.01 }).unwrap();
    zoo.step();
    set(&mut zoo, "look.labels", true);
    set(&mut zoo, "look.wells.lens_distance", 2.0);
    let plain = Well { mass: 20.0, rank: 9, placed: true, ..Well::default() };
    let sorts = [
        Well { rank: 1, mass: 900.0, eddington: 1.0, ..plain.clone() },
        Well { ascendant: true, eddington: 0.05, ..plain.clone() },
        Well { galaxy: 50.0, ..plain.clone() },
        Well { kind: WellKind::Stellar, ..plain.clone() },
        plain.clone(),
        Well { rank: 1, ..plain },
    ];
    for (index, well) in (0u32..).zip(sorts) {
        let at =
            if index < 5 { Vector::new(22.0, 52.0 + 4.0 * f64::from(index)) } else { Vector::new(33.0, 0.0) };
        zoo.world().write::<Wells>().insert(Well { id: WellId(9001 + u64::from(index)), at, ..well });
    }
    let mut classic = with_string();
    set(&mut classic, "look.strings.line", "chord");
    set(&mut classic, "look.strings.gold_until", 1.0);
    let torus = |life| Stage(life, View::Torus);
    let flat = |life| Stage(life, View::Flat);
    vec![torus(zoo), flat(classic), torus(small(8)), torus(small(120)), flat(small(120)), torus(small(130))]
}

fn extremes(declaration: &Declaration, value: &Value) -> Vec<Value> {
    match &declaration.kind {
        Kind::Number | Kind::Integer => <[f64; 2]>::from(declaration.range.unwrap()).map(Value::from).into(),
        Kind::Switch => vec![(value == false).into()],
        Kind::Color => vec!["#123456".into(), "#000000".into()],
        Kind::Choice(words) => words.iter().map(|word| word.as_str().into()).collect(),
        Kind::Table => panic!("{} needs a way to be varied", declaration.name),
    }
}

#[test]
fn every_look_changes_some_frame_and_leaves_all_frames_finite_and_the_universe_alone() {
    let mut stages = stages();
    let settings = stages[0].0.snapshot().all_settings();
    let looks =
        || settings.iter().map(|setting| &setting.declaration).filter(|look| look.name.starts_with("look."));
    let mut dead: Vec<_> = looks().map(|look| look.name.as_str()).collect();
    assert!(dead.len() > 100);
    for stage in &mut stages {
        let usual = stage.frame();
        let hash = stage.0.snapshot().hash();
        for look in looks() {
            let before = stage.0.snapshot().all_settings().get(&look.name).unwrap().value.clone();
            for value in extremes(look, &before) {
                set(&mut stage.0, &look.name, value.clone());
                let frame = stage.frame();
                let mut corners = frame.0.marks.vertices.iter().chain(&frame.0.skin.vertices);
                let finite =
                    corners.all(|corner| corner.position.iter().chain(&corner.color).all(|x| x.is_finite()));
                assert!(finite, "{} = {value}", look.name);
                dead.retain(|name| *name != look.name || frame == usual);
            }
            set(&mut stage.0, &look.name, before);
        }
        assert!(stage.frame() == usual && stage.0.snapshot().hash() == hash);
    }
    assert_eq!(dead, [""; 0]);
}

#[test]
fn a_universe_can_be_drawn_before_it_begins_and_with_any_plugin_left_out() {
    for plugin in ["protos", "mergers", "strings", "ripples", "chronicle"] {
        let mut life = nullwell::app().without(plugin).simulation(1, 3).unwrap();
        assert_eq!(readouts(&scene(&life)), ["Void: 0 in · 0 out"]);
        (0..100).for_each(|_| life.step());
        assert!(!scene(&life).points.is_empty());
    }
}

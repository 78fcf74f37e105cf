//! The picture: each drawing formula on the scene's data, the looks, the files, and the two renderers.

mod files;
mod films;
mod layers;
mod looks;
mod maps;
#[cfg(feature = "window")]
mod renderers;
mod wells;

use nullwell::core::{Configure, Rules, Simulation, Snapshot, Value};
use nullwell::field::SkipToMatter;
use nullwell::model::Vector;
use nullwell::scene::{Camera, Scene, Shot, Size, View, Viewport};

const HD: Viewport = Viewport::new(1280, 720);
/// On the near side of the level 6 torus.
const NEAR: Vector = Vector::new(90.0, 256.0);
/// At level 6: HOLE + 2·TUBE, and 2π·(HOLE + TUBE) ÷ 512.
const SPAN: f32 = 2.4;
const CELL_WIDTH: f32 = 0.020_862_138;

/// A universe in its physical epoch, with nothing in it.
fn bare(level: u32) -> Simulation {
    let mut life = nullwell::app().simulation(1, level).unwrap();
    life.apply(SkipToMatter::default()).unwrap();
    life
}

/// Seed 1 at this level, after so many steps.
fn simulated(level: u32, steps: u64) -> Simulation {
    let mut life = nullwell::app().simulation(1, level).unwrap();
    life.begin();
    (0..steps).for_each(|_| life.step());
    life
}

fn set(life: &mut Simulation, name: &str, value: impl Into<Value>) {
    life.apply(Configure::live(name, value)).unwrap();
}

fn shoot(snapshot: &Snapshot, edit: impl FnOnce(&mut Shot)) -> Scene {
    let rules = Rules::default();
    let mut shot = Shot::new(snapshot, &rules, HD);
    edit(&mut shot);
    Scene::compose(&shot)
}

fn scene(life: &Simulation) -> Scene {
    shoot(life.snapshot(), |_| {})
}

fn flat(life: &Simulation) -> Scene {
    shoot(life.snapshot(), |shot| shot.camera = Camera { view: View::Flat, ..shot.camera })
}

fn units(size: Size) -> f32 {
    let Size::Units(units) = size else { panic!("{size:?} is not in scene units") };
    units
}

fn readouts(scene: &Scene) -> Vec<&str> {
    scene.readouts.iter().map(|readout| readout.text.as_str()).collect()
}

/// Equal, as far as single precision goes.
#[track_caller]
fn assert_close(found: impl Into<f64>, expected: impl Into<f64>) {
    approx::assert_relative_eq!(found.into(), expected.into(), max_relative = 1e-4, epsilon = 1e-7);
}

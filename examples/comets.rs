//! A plugin with its own setting, event, saved state and drawing:
//! `cargo run --release --example comets`.
//!
//! Mods can use it as it is: `settings.comets.speed = 3`, or `on("comet", function(comet) … end)`.

use nullwell::core::{Builder, Color, Plugin, Stage, State, World, event, settings};
use nullwell::model::{Life, Vector};
use nullwell::scene::{Drawing, Ink, Line, Scene, Shot, Size};
use serde::{Deserialize, Serialize};

settings! {
    /// How comets fly.
    struct CometSettings in "comets" for level {
        /// How fast a new comet flies.
        speed: f64 = level.scale() => range(0.0, 10.0).unit("cells a step").featured();
    }
}

event! {
    /// A comet has appeared.
    struct CometSeen as "comet" {
        /// Its row.
        row: f64,
        /// Its column.
        col: f64,
    }
}

/// The place and velocity of each comet, newest first.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Flying(Vec<(Vector, Vector)>);

impl State for Flying {
    const NAME: &'static str = "comets";
}

struct Comets;

impl Plugin for Comets {
    fn name(&self) -> &'static str {
        "comets"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<CometSettings>().event::<CometSeen>().state::<Flying>();
        builder.system(Stage::Move, fly).draw(paint);
    }
}

fn fly(world: &World) {
    let torus = world.read::<Life>().torus;
    let comets = &mut world.write::<Flying>().0;
    let mut random = world.random();
    if random.chance(0.05) {
        let at = Vector::new(random.unit() * torus.size().row, random.unit() * torus.size().col);
        comets.insert(0, (at, Vector::at_angle(random.angle()) * world.settings::<CometSettings>().speed));
        comets.truncate(12);
        world.emit(CometSeen { row: at.row, col: at.col });
    }
    for (at, velocity) in comets {
        *at = torus.wrap(*at + *velocity);
    }
}

fn paint(shot: &Shot, scene: &mut Scene) {
    for &(at, velocity) in &shot.snapshot.read::<Flying>().0 {
        let tail = (0..20).rev().map(|back| shot.advance(at, velocity) - velocity * f64::from(back));
        let line = Line::new(tail.collect(), Size::Points(2.5), Ink::new(Color::hex(0xbfffe8), 1.0));
        scene.lines.push(Line { fades: true, ..line });
    }
}

fn main() -> std::process::ExitCode {
    nullwell::app().plugin(Comets).main()
}

//! Replaces a plugin and adds a physics, and has the whole command line and window.

use nullwell::core::{Builder, Plugin, World};
use nullwell::model::{Gravity, Pulls};

struct Calm;

impl Plugin for Calm {
    fn name(&self) -> &'static str {
        "ripples"
    }

    fn build(&self, builder: &mut Builder) {
        builder.report(|_, report| _ = report.insert("calm".into(), true.into()));
    }
}

struct Weightless;

impl Gravity for Weightless {
    fn accelerate(&self, _: &World, _: Pulls<'_>) {}
}

fn main() -> std::process::ExitCode {
    nullwell::app().plugin(Calm).physics("none", Weightless).main()
}

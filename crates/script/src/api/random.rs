//! `math.random`.

use crate::frame::{Access, Frame};
use mlua::Lua;
use nullwell_core::Random;
use nullwell_sandbox::refuse;

pub(super) fn random(_: &Lua, frame: Frame, bounds: (Option<f64>, Option<f64>)) -> mlua::Result<f64> {
    let unit = frame.turn.random.borrow_mut().get_or_insert_with(|| open_stream(frame)).unit();
    let (min, max) = match bounds {
        (None, _) => return Ok(unit),
        (Some(max), None) => (1.0, max.floor()),
        (Some(min), Some(max)) => (min.floor(), max.floor()),
    };
    if min > max {
        return refuse(format!("math.random has no whole number from {min} to {max}"));
    }
    Ok(min + (unit * (max - min + 1.0)).floor())
}

fn open_stream(frame: Frame) -> Random {
    let name = format!("mod {}", frame.name());
    match frame.access {
        Access::Act(world) => world.random_for(&name),
        Access::Ask(snapshot, _) => Random::keyed(&name, &[snapshot.seed(), snapshot.step()]),
        // Not keyed by step: a mod must load the same way when it is rebuilt.
        Access::Load(snapshot, _) => Random::keyed(&name, &[snapshot.seed()]),
    }
}

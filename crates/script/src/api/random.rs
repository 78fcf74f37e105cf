//! `math.random`.

use crate::frame::{Access, Frame};
use mlua::Lua;
use nullwell_core::Random;
use nullwell_sandbox::refuse;

pub(super) fn random(_: &Lua, frame: Frame, bounds: (Option<f64>, Option<f64>)) -> mlua::Result<f64> {
    let unit = frame.turn.random.borrow_mut().get_or_insert_with(|| open_stream(frame)).unit();
    let (least, most) = match bounds {
        (None, _) => return Ok(unit),
        (Some(most), None) => (1.0, most.floor()),
        (Some(least), Some(most)) => (least.floor(), most.floor()),
    };
    if least > most {
        return refuse(format!("math.random has no whole number from {least} to {most}"));
    }
    Ok(least + (unit * (most - least + 1.0)).floor())
}

fn open_stream(frame: Frame) -> Random {
    let name = format!("mod {}", frame.name());
    match frame.access {
        Access::Act(world) => world.random_for(&name),
        Access::Ask(snapshot, _) => Random::keyed(&name, &[snapshot.seed(), snapshot.step()]),
        // Not keyed by step: a mod must load alike when it is rebuilt.
        Access::Load(snapshot, _) => Random::keyed(&name, &[snapshot.seed()]),
    }
}

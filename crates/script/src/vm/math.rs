//! The parts of Lua's `math` that would otherwise differ between machines or runs.

use super::Access;
use super::frame::{self, Frame, refuse};
use mlua::{Lua, Table};
use nullwell_core::Random;

type Unary = fn(f64) -> f64;

const UNARY: [(&str, Unary); 11] = [
    ("acos", libm::acos),
    ("asin", libm::asin),
    ("cbrt", libm::cbrt),
    ("cos", libm::cos),
    ("cosh", libm::cosh),
    ("exp", libm::exp),
    ("log10", libm::log10),
    ("sin", libm::sin),
    ("sinh", libm::sinh),
    ("tan", libm::tan),
    ("tanh", libm::tanh),
];

pub(super) fn functions(lua: &Lua) -> mlua::Result<Table> {
    let math = lua.create_table()?;
    for (name, function) in UNARY {
        math.set(name, lua.create_function(move |_, x| Ok(function(x)))?)?;
    }
    let atan =
        |_: &Lua, (y, x): (f64, Option<f64>)| Ok(x.map_or_else(|| libm::atan(y), |x| libm::atan2(y, x)));
    math.set("atan", lua.create_function(atan)?)?;
    math.set("atan2", lua.create_function(atan)?)?;
    math.set("pow", lua.create_function(|_, (x, y)| Ok(libm::pow(x, y)))?)?;
    math.set("log", lua.create_function(|_, (x, base)| Ok(log(x, base)))?)?;
    math.set("random", frame::function(lua, random)?)?;
    Ok(math)
}

fn log(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}

fn random(_: &Lua, frame: Frame, bounds: (Option<f64>, Option<f64>)) -> mlua::Result<f64> {
    let unit = frame.vm.random.borrow_mut().get_or_insert_with(|| open_stream(frame)).unit();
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
    let name = format!("mod {}", frame.vm.name());
    match frame.access {
        Access::Act(world) => world.random_for(&name),
        Access::Ask(snapshot, _) => Random::keyed(&name, &[snapshot.seed(), snapshot.step()]),
        // Not keyed by step: a mod must load alike when it is rebuilt.
        Access::Load(snapshot, _) => Random::keyed(&name, &[snapshot.seed()]),
    }
}

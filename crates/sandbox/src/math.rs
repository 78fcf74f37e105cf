//! The parts of Lua's `math` that would otherwise differ between machines.

use mlua::{Function, Lua, Table, Value};

/// A function of one or two numbers. As in Luau, an unused second argument may have any type.
type Body = Box<dyn Fn(&Lua, (f64, Value)) -> mlua::Result<f64>>;
type Formula = fn(f64, Option<f64>) -> Option<f64>;

const FORMULAS: [(&str, Formula); 15] = [
    ("acos", |x, _| Some(libm::acos(x))),
    ("asin", |x, _| Some(libm::asin(x))),
    ("atan", atan),
    ("atan2", atan),
    ("cbrt", |x, _| Some(libm::cbrt(x))),
    ("cos", |x, _| Some(libm::cos(x))),
    ("cosh", |x, _| Some(libm::cosh(x))),
    ("exp", |x, _| Some(libm::exp(x))),
    ("log", |x, base| Some(log(x, base))),
    ("log10", |x, _| Some(libm::log10(x))),
    ("pow", |x, y| Some(libm::pow(x, y?))),
    ("sin", |x, _| Some(libm::sin(x))),
    ("sinh", |x, _| Some(libm::sinh(x))),
    ("tan", |x, _| Some(libm::tan(x))),
    ("tanh", |x, _| Some(libm::tanh(x))),
];

pub(crate) fn functions(lua: &Lua, wrap: impl Fn(Body) -> mlua::Result<Function>) -> mlua::Result<Table> {
    let math = lua.create_table()?;
    for (name, formula) in FORMULAS {
        let refusal = move || mlua::Error::runtime(format!("math.{name} needs two numbers"));
        math.set(
            name,
            wrap(Box::new(move |lua, (x, y)| formula(x, lua.coerce_number(y)?).ok_or_else(refusal)))?,
        )?;
    }
    Ok(math)
}

fn atan(y: f64, x: Option<f64>) -> Option<f64> {
    Some(x.map_or_else(|| libm::atan(y), |x| libm::atan2(y, x)))
}

fn log(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}

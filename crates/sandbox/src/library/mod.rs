//! Builds everything that a mod can see. Each Lua file here is given the shared `tools`, and adds to `library`.

use crate::fault::cause_of;
use crate::printer::Printer;
use crate::{Meter, limits, math, native, outline};
use mlua::chunk::{ChunkMode, Compiler};
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Table, Value};
use std::rc::Rc;
use std::sync::LazyLock;

/// The files, in the order in which they run.
static PARTS: LazyLock<[Vec<u8>; 6]> = LazyLock::new(|| {
    [
        include_str!("tools.lua"),
        include_str!("iteration.lua"),
        include_str!("tables.lua"),
        include_str!("strings.lua"),
        include_str!("numbers.lua"),
        include_str!("globals.lua"),
    ]
    .map(compile)
});

/// Compiles the host's own Lua without line numbers, so that its errors are attributed to the calling mod.
pub(crate) fn compile(code: &str) -> Vec<u8> {
    Compiler::new().set_debug_level(0).compile(code).expect("the host's own Lua is sound")
}

pub(crate) fn load(lua: &Lua, bytecode: &[u8]) -> mlua::Result<Function> {
    lua.load(bytecode).set_name("=nullwell").set_mode(ChunkMode::Binary).into_function()
}

/// The tables that the library's files build.
pub(crate) struct Library {
    /// The globals that every mod is given.
    pub names: Table,
    /// The mod's own globals.
    pub globals: Table,
    pub store: Table,
    /// Where `next` has got to in each table.
    pub cursors: Table,
    pub tools: Table,
}

impl Library {
    pub fn new(lua: &Lua, meter: &Rc<Meter>, printer: Rc<Printer>) -> mlua::Result<Self> {
        let tools = lua.create_table()?;
        let names = lua.create_table()?;
        tools.set("probing", outline::PROBING)?;
        tools.set("memory", limits::MEMORY)?;
        tools.set("search", limits::SEARCH)?;
        tools.set("metatables", &meter.metatables)?;
        tools.set("border", native::border(lua)?)?;
        tools.set("raw_metatable", lua.create_function(|_, table: Table| Ok(table.metatable()))?)?;
        tools.set("pow", lua.create_function(|_, (x, y)| Ok(libm::pow(x, y)))?)?;
        let [shared, rest @ ..] = &*PARTS;
        load(lua, shared)?.call::<()>(&tools)?;

        let [charge_meter, uncounted_meter, memory_meter, stop_meter, print_meter] =
            std::array::from_fn(|_| meter.clone());
        let text_of: Function = tools.get("text_of")?;
        let uncounted = move |_: &Lua, (run, arguments): (Function, MultiValue)| {
            uncounted_meter.uncounted(|| run.call::<MultiValue>(arguments))
        };
        let run_out_of_memory = move |_: &Lua, ()| {
            memory_meter.run_out_of_memory();
            memory_meter.ensure_running()
        };
        let stop = move |_: &Lua, cause: String| {
            stop_meter.stop(&cause);
            stop_meter.ensure_running()
        };
        let print = move |_: &Lua, values| printer.print(&print_meter, &text_of, values);
        tools.set(
            "charge",
            function(lua, &tools, meter, move |_, work: f64| charge_meter.charge(work as u64))?,
        )?;
        tools.set("uncounted", function(lua, &tools, meter, uncounted)?)?;
        tools.set("run_out_of_memory", function(lua, &tools, meter, run_out_of_memory)?)?;
        tools.set("stop", function(lua, &tools, meter, stop)?)?;
        names.set("print", function(lua, &tools, meter, print)?)?;
        tools.set("portable_math", math::functions(lua, |body| function(lua, &tools, meter, body))?)?;
        rest.iter().try_for_each(|part| load(lua, part)?.call((&tools, &names)))?;

        for (operation, name) in outline::OPERATIONS {
            names.set(name, tools.get::<Function>(operation)?)?;
        }
        let globals = tools.get("globals")?;
        let cursors = tools.get("cursors")?;
        Ok(Self { store: names.get("store")?, names, globals, cursors, tools })
    }
}

/// Wraps a Rust function for mods. Its errors reach Lua as plain text, which is quick to catch and holds no address.
pub(crate) fn function<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    tools: &Table,
    meter: &Rc<Meter>,
    body: impl Fn(&Lua, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    let meter = meter.clone();
    let attempt = lua.create_function(move |lua, arguments: MultiValue| {
        let run = || body(lua, A::from_lua_args(arguments, 1, None, lua)?)?.into_lua_multi(lua);
        match meter.ensure_running().and_then(|()| run()) {
            Ok(values) => Ok((true, values)),
            Err(error) => {
                if crate::fault::is_out_of_memory(&error) {
                    meter.run_out_of_memory();
                }
                let traceback = crate::fault::traceback_of(&error);
                Ok((
                    false,
                    [Value::String(lua.create_string(cause_of(&error) + &traceback)?)].into_iter().collect(),
                ))
            }
        }
    })?;
    tools.get::<Function>("raising")?.call(attempt)
}

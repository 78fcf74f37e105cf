//! Builds a Lua state in which a mod sees only what `prelude.lua` lists.

use super::{Meter, Vm, api, declare, frame, math, settings, world};
use crate::ModSource;
use crate::outline::Outline;
use mlua::chunk::Compiler;
use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};
use nullwell_core::Registry;
use std::sync::Arc;

/// What stands before an error raised in the host's own Lua.
pub(super) const HOST_PLACE: &str = "nullwell:0: ";

/// The prelude's functions for the host.
pub(crate) struct Helpers {
    /// The globals that every mod is given.
    pub library: Table,
    pub forget_settings: Function,
    pub sample: Function,
    /// The `default` of every rule.
    pub default: Function,
    /// Gives all of the running rule's input.
    pub whole_input: Function,
}

/// Runs the host's own Lua, without line numbers, so that errors fall on the mod that called it.
pub(super) fn run_host_code<T: mlua::FromLuaMulti>(
    lua: &Lua,
    code: &str,
    arguments: impl mlua::IntoLuaMulti,
) -> mlua::Result<T> {
    lua.load(code).set_name("=nullwell").set_compiler(Compiler::new().set_debug_level(0)).call(arguments)
}

/// The functions that Lua is given, such as `print(` and `math.sin(`.
pub(crate) fn library_names(registry: &Registry) -> Vec<String> {
    fn names(table: &Table) -> Vec<String> {
        let members = table.pairs::<String, Value>().flatten().filter(|(name, _)| !name.starts_with('_'));
        let spelled = members.flat_map(|(name, value)| match value {
            Value::Table(inner) => names(&inner).iter().map(|member| format!("{name}.{member}")).collect(),
            Value::Function(_) => vec![name + "("],
            Value::UserData(_) => Vec::new(),
            _ => vec![name],
        });
        spelled.collect()
    }
    Vm::new(registry, Arc::new(ModSource::single("", "")))
        .map(|vm| names(&vm.helpers.library))
        .unwrap_or_default()
}

impl Vm {
    /// A state in which nothing of the mod has run yet.
    pub(super) fn new(registry: &Registry, source: Arc<ModSource>) -> mlua::Result<Self> {
        let libraries =
            StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::BIT | StdLib::BUFFER;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        lua.sandbox(true)?;

        let (host, store) = (lua.create_table()?, lua.create_table()?);
        host.set("store", &store)?;
        host.set("is_console", source.name == crate::console::NAME)?;
        host.set("memory", crate::limits::MEMORY)?;
        host.set("math", math::functions(&lua)?)?;
        host.set("world", world::functions(&lua, registry)?)?;
        api::add(&lua, &host)?;
        declare::add(&lua, &host)?;
        settings::add(&lua, &host)?;
        let prelude: Table = run_host_code(&lua, include_str!("prelude.lua"), host)?;

        let default = frame::function(&lua, |lua, frame, given| frame.chain()?.default(lua, &given))?;
        let whole_input = frame::function(&lua, |lua, frame, ()| super::to_lua(lua, frame.chain()?.input()))?;
        Ok(Self {
            hooks: super::Hooks::default(),
            helpers: Helpers {
                library: prelude.get("library")?,
                forget_settings: prelude.get("forget_settings")?,
                sample: prelude.get("sample")?,
                default,
                whole_input,
            },
            meter: Meter::watch(&lua)?,
            globals: prelude.get("globals")?,
            lua,
            source,
            store,
            cached_settings: None.into(),
            random: None.into(),
            printed: Vec::new().into(),
            has_run: false.into(),
            last_called: None.into(),
            failure: std::cell::OnceCell::new(),
        })
    }

    /// One of the mod's files, ready to run.
    pub(super) fn compile(&self, file: &str) -> mlua::Result<Function> {
        let path = self.source.path_of(file);
        let Some(text) = self.source.files.get(file) else {
            return frame::refuse(format!(
                "{path} was not found among the files that the mod requires by a quoted name"
            ));
        };
        let outline = Outline::of(text).or_else(|fault| frame::refuse(format!("{path}:{fault}")))?;
        let chunk = self.lua.load(outline.text).set_name(format!("@{path}"));
        chunk.set_mode(mlua::chunk::ChunkMode::Text).set_environment(self.globals.clone()).into_function()
    }
}

//! One mod's Lua state.

use crate::fault::{self, calling_line, cause_of, refuse};
use crate::library::{self, Library};
use crate::native::Interrupts;
use crate::printer::Printer;
use crate::store::StoreWrites;
use crate::{Datum, Meter, ModSource, Outline, Watchdog, seal};
use mlua::chunk::ChunkMode;
use mlua::{FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, LuaOptions, LuaString, StdLib, Table, Value};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// Luau lets calls through Rust nest 200 deep in each state, and one mod's rule calls the next's.
const STACK_PER_STATE: usize = 1 << 20;

/// A sandboxed Lua state. An error stops it permanently.
pub struct Vm {
    lua: Lua,
    library: Library,
    meter: Rc<Meter>,
    printer: Rc<Printer>,
    store_writes: RefCell<StoreWrites>,
    failure: OnceCell<String>,
    _interrupts: Interrupts,
}

impl Vm {
    /// A state in which none of the mod has run yet. `install_api` adds the host's globals to it.
    pub fn new<T>(
        source: Arc<ModSource>,
        watchdog: Rc<Watchdog>,
        install_api: impl FnOnce(&Self) -> mlua::Result<T>,
    ) -> (Self, T) {
        let build = || {
            let libraries =
                StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::BIT | StdLib::BUFFER;
            let lua = Lua::new_with(libraries, LuaOptions::default())?;
            lua.sandbox(true)?;
            let meter = Rc::new(Meter::new(&lua, source, watchdog)?);
            let printer = Rc::<Printer>::default();
            let library = Library::new(&lua, &meter, printer.clone())?;
            let methods = lua.create_table_from([("__index", library.names.get::<Table>("string")?)])?;
            methods.set_readonly(true);
            lua.set_type_metatable::<LuaString>(Some(methods));

            let checked = meter.clone();
            // An interrupt's traceback leaves out the function that was running.
            let check = move |lua: &Lua| {
                checked.check(lua).or_else(|error| match calling_line(lua) {
                    Some((path, line)) => refuse(format!("{path}:{line}: {}", cause_of(&error))),
                    None => Err(error),
                })
            };
            let _interrupts = Interrupts::new(&lua, meter.gauges.clone(), check)?;
            let (store_writes, failure) = Default::default();
            let vm = Self { lua, library, meter, printer, store_writes, failure, _interrupts };
            let installed = vm.meter.watchdog.untimed(|| install_api(&vm))?;
            vm.renew();
            mlua::Result::Ok((vm, installed))
        };
        build().expect("nothing of the mod has run yet")
    }

    /// The state itself.
    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    /// The mod's text.
    pub fn source(&self) -> &Arc<ModSource> {
        &self.meter.source
    }

    /// The meter that counts the mod's work.
    pub fn meter(&self) -> &Meter {
        &self.meter
    }

    /// Why the mod stopped permanently, if it has. An [overrun](crate::Overrun) does not count as a failure.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    /// Whether the state can be reused with another store, even if a call was interrupted.
    pub fn is_reusable(&self) -> bool {
        self.failure.get().is_none() && !self.meter.is_stopped()
    }

    /// Stops the mod permanently.
    pub fn fail(&self, message: String) {
        _ = self.failure.set(message);
    }

    /// A Rust function that the mod can call.
    pub fn function<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        body: impl Fn(&Lua, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<Function> {
        library::function(&self.lua, &self.library.tools, &self.meter, body)
    }

    /// Runs the host's own Lua. It is given the library's `tools`, and then `arguments`.
    pub fn run_host_code<T: FromLuaMulti>(
        &self,
        code: &str,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<T> {
        library::load(&self.lua, &library::compile(code))?.call((&self.library.tools, arguments))
    }

    /// Gives the mod a global, or a member of one, as in `math.random`. Only a function can be replaced by the mod.
    pub fn provide(&self, name: &str, value: impl IntoLua) -> mlua::Result<()> {
        let value = value.into_lua(&self.lua)?;
        let Some((group, member)) = name.split_once('.') else {
            self.library.tools.get::<Table>("fixed")?.set(name, !value.is_function())?;
            return self.library.names.raw_set(name, value);
        };
        let group: Table = self.library.names.get(group)?;
        group.set_readonly(false);
        group.set(member, value).map(|()| group.set_readonly(true))
    }

    /// Lets the mod replace a global that it was given, since it may have one of its own by that name.
    pub fn let_replace(&self, name: &str) -> mlua::Result<()> {
        self.library.tools.get::<Table>("fixed")?.set(name, false)
    }

    /// Keeps the mod's globals in its store, as the console needs.
    pub fn keep_globals_in_store(&self) -> mlua::Result<()> {
        let Library { names, tools, store, .. } = &self.library;
        names.set_metatable(Some(self.lua.create_table_from([("__index", store)])?))?;
        tools.set("keeper", store)
    }

    /// The globals that the mod is given.
    pub fn provided(&self) -> &Table {
        &self.library.names
    }

    /// One of the mod's files, ready to run.
    pub fn compile(&self, file: &str) -> mlua::Result<Function> {
        let path = self.source().path_of(file);
        let Some(text) = self.source().files.get(file) else {
            return refuse(format!(
                "{path} was not found among the files that the mod requires by a quoted name"
            ));
        };
        // Whether it has been parsed before must not decide whether the mod loads in time.
        let outline = self
            .meter
            .watchdog
            .untimed(|| Outline::of(text))
            .or_else(|fault| refuse(format!("{path}:{fault}")))?;
        self.store_writes.borrow_mut().add(&path, &outline.store_writes);
        let chunk = self.lua.load(&outline.bytecode).set_name(format!("@{path}"));
        chunk.set_mode(ChunkMode::Binary).set_environment(self.library.globals.clone()).into_function()
    }

    /// Runs `work` within the mod's limits. Returns `None` after an error, or after any mod's overrun. An error that
    /// names no line is attributed to the function `blame`.
    pub fn attempt<T>(&self, blame: Option<&Function>, work: impl FnOnce() -> mlua::Result<T>) -> Option<T> {
        let Meter { watchdog, source, .. } = &*self.meter;
        if self.failure.get().is_some() || watchdog.is_overrun() {
            return None;
        }
        let outcome = watchdog.time(source, || {
            self.meter.check_memory(&self.lua);
            stacker::maybe_grow(STACK_PER_STATE, 4 * STACK_PER_STATE, work)
        });
        // A mod may have caught the error of a limit.
        let error = match outcome.and_then(|output| self.meter.charge(0).map(|()| output)) {
            Ok(output) => return Some(output),
            Err(error) => error,
        };
        if fault::is_out_of_memory(&error) {
            self.meter.run_out_of_memory();
        }
        if watchdog.is_overrun() {
            watchdog.locate(source, |cause| fault::describe(source, &error, Some(cause), blame));
        } else {
            self.fail(fault::describe(source, &error, None, blame));
        }
        None
    }

    /// Makes sure that the functions in `roots` can change nothing but the store from now on.
    pub fn seal(&self, roots: impl IntoIterator<Item = Function>) -> Option<()> {
        self.attempt(None, || seal::seal(&self.lua, &self.library, roots))
    }

    fn is_sealed(&self) -> bool {
        self.library.globals.is_readonly()
    }

    /// Gives the mod a store, which it can only read if it is `frozen`.
    pub fn set_store(&self, store: &Datum, frozen: bool) -> Option<()> {
        self.attempt(None, || store.fill(&self.lua, &self.library.store, frozen))
    }

    /// Copies the store, and leaves the state just as it would be if it were given that copy.
    pub fn copy_store(&self, blame: Option<&Function>) -> Option<Datum> {
        self.attempt(blame, || {
            let (store, differs) = Datum::read(&Value::Table(self.library.store.clone()))
                .or_else(|copy_error| refuse(self.store_writes.borrow().explain(&copy_error)))?;
            // An emptied table keeps its capacity, so the store is also rebuilt after memory has grown, to free that.
            if self.meter.has_collected.take() || differs || !self.is_sealed() {
                store.fill(&self.lua, &self.library.store, false)?;
            }
            Ok(store)
        })
    }

    /// Resets the allowance of counted work.
    pub fn renew(&self) {
        self.meter.renew();
        self.library.cursors.clear().expect("it is not read-only");
    }

    /// Tells the mod's author something, as if the mod had printed it.
    pub fn note(&self, text: &str) {
        self.printer.add(text);
    }

    /// The lines that the mod has printed since the last call.
    pub fn take_printed(&self) -> Vec<String> {
        self.printer.0.take()
    }
}

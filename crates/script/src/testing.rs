//! A mod's own tests. They run in a sandbox of their own, and each drives a fresh life from outside, as a player would.

use crate::api::{CallKind, arguments, field_names, world_functions};
use crate::events::{ModFailed, ModPrinted};
use crate::mods::Stores;
use mlua::{ExternalResult, FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};
use nullwell_core::settings::Assignment;
use nullwell_core::{AnyCommand, Configure, Error, Result, Simulation, Snapshot, Value as Json, ensure};
use nullwell_model::controls::{KeyEvent, check_key, is_for_games};
use nullwell_model::{WellId, checked_report};
use nullwell_sandbox::{Allowance, Datum, ModSource, Vm, Watchdog, to_lua};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// The most steps that one test may take.
const MAX_STEPS: u64 = 100_000;
/// The default number of steps that `life.await` waits for.
const DEFAULT_AWAIT_STEPS: u64 = 5000;

/// Returns all the text in a frame of a snapshot, optionally with a well selected.
type ReadScreen = fn(&Snapshot, Option<WellId>) -> Result<Vec<String>>;

/// What a mod's tests need.
pub struct TestBench<'a> {
    /// The tests. Their name is that of the mod.
    pub source: Arc<ModSource>,
    /// Makes a universe with the mod, which has not begun.
    pub make: &'a dyn Fn() -> Result<Simulation>,
    /// Draws a frame, for `life.screen`.
    pub read_screen: ReadScreen,
}

/// How one test went.
pub struct TestOutcome {
    /// Its name.
    pub name: String,
    /// What it and the mods printed.
    pub printed: Vec<String>,
    /// The file, line and cause, if it failed.
    pub failure: Option<String>,
}

/// The life of one test.
struct Life {
    simulation: Simulation,
    events: Vec<(String, Json)>,
    printed: Vec<String>,
}

impl Life {
    /// Collects new events. A mod that has failed fails the test.
    fn listen(&mut self) -> Result {
        for (_, event) in self.simulation.take_events() {
            self.printed.extend(event.get::<ModPrinted>().map(|printed| printed.text.clone()));
            self.events
                .push((event.name().to_owned(), serde_json::to_value(event.payload()).unwrap_or_default()));
            event.get::<ModFailed>().map_or(Ok(()), |failed| Err(Error::new(&failed.message)))?;
        }
        Ok(())
    }

    fn begun(&mut self) -> Result<&Snapshot> {
        self.simulation.begin();
        self.listen().map(|()| self.simulation.snapshot())
    }

    fn apply(&mut self, command: impl Into<AnyCommand>) -> Result<Json> {
        let output = self.simulation.apply(command)?;
        self.listen().map(|()| output)
    }

    fn step(&mut self, steps: u64) -> Result {
        let has_room = self.simulation.snapshot().step().saturating_add(steps) <= MAX_STEPS;
        ensure(has_room, &format!("a test may take at most {MAX_STEPS} steps"))?;
        (0..steps).try_for_each(|_| {
            self.simulation.step();
            self.listen()
        })
    }

    fn await_event(&mut self, name: &str, steps: u64) -> Result<Json> {
        for _ in 0..steps {
            let heard = self.events.len();
            self.step(1)?;
            if let Some((_, fields)) = self.events[heard..].iter().find(|(event, _)| event == name) {
                return Ok(fields.clone());
            }
        }
        Err(Error(format!("there was no `{name}` in {steps} steps")))
    }

    fn press(&mut self, key: &str, steps: u64) -> Result {
        check_key(key)?;
        let refusal = format!("the window would not send {key:?} to a mod; claim it with `claim_key`");
        ensure(is_for_games(key, self.simulation.snapshot()), &refusal)?;
        self.apply(KeyEvent { key: key.into(), down: true })?;
        self.step(steps)?;
        self.apply(KeyEvent { key: key.into(), down: false }).map(drop)
    }

    fn set(&mut self, name: &str, value: Json) -> Result {
        let snapshot = self.simulation.snapshot();
        snapshot.all_settings().get(name)?;
        self.apply(Configure::as_arguments(snapshot, vec![Assignment::set(name, value, "a test")])).map(drop)
    }
}

/// Builds the Lua functions that act on one test's life.
struct ApiBuilder<'a> {
    vm: &'a Vm,
    life: &'a Rc<RefCell<Life>>,
    watchdog: &'a Rc<Watchdog>,
}

impl ApiBuilder<'_> {
    fn function<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        body: impl Fn(&Lua, &mut Life, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<Function> {
        let life = self.life.clone();
        let watchdog = self.watchdog.clone();
        // Only the test's own Lua is timed here. The life has a watchdog of its own, and a limit on its steps.
        self.vm.function(move |lua, given| watchdog.untimed(|| body(lua, &mut life.borrow_mut(), given)))
    }

    /// Like [`Self::function`], for a body that returns JSON.
    fn plain<A: FromLuaMulti>(
        &self,
        body: impl Fn(&mut Life, A) -> Result<Json> + 'static,
    ) -> mlua::Result<Function> {
        self.function(move |lua, life, given| to_lua(lua, &body(life, given).into_lua_err()?))
    }

    fn life(&self, read_screen: ReadScreen) -> mlua::Result<Table> {
        let name = self.vm.source().name.clone();
        let done = |()| Json::Null;
        let set = |_: &Lua, life: &mut Life, (name, value): (String, Value)| {
            life.set(&name, Datum::json_of(&value, &name)?).into_lua_err()
        };
        let events = |life: &mut Life, name: String| {
            Ok(life
                .events
                .iter()
                .filter(|(event, _)| *event == name)
                .map(|(_, fields)| fields.clone())
                .collect())
        };
        let store = move |lua: &Lua, life: &mut Life, ()| {
            life.begun().into_lua_err()?.read::<Stores>().of(&name).to_lua(lua, false)
        };
        self.vm.lua().create_table_from([
            ("step", self.plain(move |life, steps: Option<u64>| life.step(steps.unwrap_or(1)).map(done))?),
            (
                "await",
                self.plain(|life, (name, steps): (String, Option<u64>)| {
                    life.await_event(&name, steps.unwrap_or(DEFAULT_AWAIT_STEPS))
                })?,
            ),
            (
                "press",
                self.plain(move |life, (key, steps): (String, Option<u64>)| {
                    life.press(&key, steps.unwrap_or(1)).map(done)
                })?,
            ),
            ("set", self.function(set)?),
            (
                "get",
                self.plain(|life, name: String| {
                    Ok(life.simulation.snapshot().all_settings().get(&name)?.value.clone())
                })?,
            ),
            ("events", self.plain(events)?),
            ("store", self.function(store)?),
            ("report", self.plain(|life, ()| checked_report(life.begun()?.report()).map(Json::Object))?),
            (
                "screen",
                self.plain(move |life, id: Option<u64>| {
                    Ok(read_screen(life.begun()?, id.map(WellId))?.join("\n").into())
                })?,
            ),
        ])
    }

    fn world(&self) -> mlua::Result<Table> {
        let world = self.vm.lua().create_table()?;
        let snapshot = self.life.borrow().simulation.snapshot().clone();
        for (kind, signature) in world_functions(snapshot.registry()) {
            let name = signature.name;
            let fields = field_names((signature.input)().as_value());
            let call = move |lua: &Lua, life: &mut Life, given| {
                let arguments = Json::Object(arguments(kind, name, &fields, given)?);
                let answer = match kind {
                    CallKind::Command => life.apply(AnyCommand::new(name, arguments)),
                    CallKind::Query => life.begun().and_then(|snapshot| snapshot.ask(name, &arguments)),
                };
                to_lua(lua, &answer.map_err(|error| error.at(format_args!("world.{name}"))).into_lua_err()?)
            };
            world.set(name, self.function(call)?)?;
        }
        Ok(world)
    }
}

impl TestBench<'_> {
    /// Runs each test in turn. A file that does not load, or that has no test, is an error.
    pub fn run(&self, mut report_outcome: impl FnMut(TestOutcome)) -> Result {
        for index in 0.. {
            let Some(outcome) = self.run_one(index)? else {
                return ensure(index > 0, "it has no `test(name, function)`")
                    .map_err(|error| error.at(self.source.path()));
            };
            report_outcome(outcome);
        }
        Ok(())
    }

    fn run_one(&self, index: usize) -> Result<Option<TestOutcome>> {
        let life = Rc::new(RefCell::new(Life {
            simulation: (self.make)()?,
            events: Vec::new(),
            printed: Vec::new(),
        }));
        let watchdog = Rc::<Watchdog>::default();
        let tests = Rc::<RefCell<Vec<(String, Function)>>>::default();
        let (vm, ()) = Vm::new(self.source.clone(), watchdog.clone(), |vm| {
            let builder = ApiBuilder { vm, life: &life, watchdog: &watchdog };
            let tests = Rc::downgrade(&tests);
            vm.provide("life", builder.life(self.read_screen)?)?;
            vm.provide("world", builder.world()?)?;
            let note = move |_: &Lua, test| {
                tests.upgrade().expect("it outlives the file's run").borrow_mut().push(test);
                Ok(())
            };
            vm.provide("test", vm.function(note)?)
        });
        watchdog.start(Allowance::FIRST);
        let failure = || watchdog.finish().map(|overrun| overrun.message).or(vm.failure().map(str::to_owned));
        if vm.attempt(None, || vm.compile(&self.source.main)?.call::<()>(())).is_none() {
            return Err(Error(failure().unwrap_or_default()));
        }
        let Some((name, test)) = tests.borrow().get(index).cloned() else { return Ok(None) };
        vm.attempt(Some(&test), || test.call::<()>(()));
        let printed = [std::mem::take(&mut life.borrow_mut().printed), vm.take_printed()].concat();
        Ok(Some(TestOutcome { name, printed, failure: failure() }))
    }
}

//! Enforces one mod's limits. The meter counts work itself, and has the watchdog check time and memory.

use crate::fault::refuse;
use crate::native::{self, Collector, Gauges};
use crate::{ModSource, Watchdog, limits};
use mlua::{Lua, Table};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// The least garbage that is worth a collection.
const MIN_GARBAGE: usize = 2 << 20;
/// Garbage is also collected after this much run time. Strings that share a hash take as long to free as they took to
/// make, and a collection cannot be interrupted, so they must not pile up over many steps.
const MAX_RUN_TIME: Duration = Duration::from_millis(150);

/// What a mod has used in a step. Once a limit is exceeded every check fails, so `pcall` cannot get round it.
pub struct Meter {
    pub(crate) gauges: Rc<Gauges>,
    pub(crate) watchdog: Rc<Watchdog>,
    pub(crate) source: Arc<ModSource>,
    /// Every table that the mod has made a metatable, as weak keys.
    pub(crate) metatables: Table,
    pub(crate) has_collected: Cell<bool>,
    collector: Collector,
    memory_limit: Cell<usize>,
    /// The bytes that the last collection left, and how long the mod has run since.
    held: Cell<usize>,
    running: Cell<Duration>,
    exceeded: OnceCell<String>,
}

impl Meter {
    pub(crate) fn new(lua: &Lua, source: Arc<ModSource>, watchdog: Rc<Watchdog>) -> mlua::Result<Self> {
        lua.set_app_data(watchdog.clone());
        let (collector, metatables) = Collector::new(lua)?;
        let gauges = Rc::new(Gauges { collect_above: MIN_GARBAGE.into(), ..Gauges::default() });
        let meter = Self {
            gauges,
            watchdog,
            source,
            metatables,
            has_collected: false.into(),
            collector,
            memory_limit: 0.into(),
            held: 0.into(),
            running: Cell::default(),
            exceeded: OnceCell::new(),
        };
        meter.renew();
        Ok(meter)
    }

    /// Counts work that is done outside Lua's loops.
    pub fn charge(&self, work: u64) -> mlua::Result<()> {
        self.gauges.work_left.update(|left| left.saturating_sub_unsigned(work));
        if self.gauges.work_left.get() < 0 {
            self.stop("it did too much work in one step; is there an endless loop?");
        }
        self.ensure_running()
    }

    /// The work that may still be done.
    pub fn work_left(&self) -> u64 {
        self.gauges.work_left.get().try_into().unwrap_or(0)
    }

    /// Raises the work allowance for this many calls of a handler, a rule or a field.
    pub fn allow_calls(&self, calls: usize) {
        self.gauges
            .work_left
            .update(|left| left.saturating_add_unsigned(calls as u64 * limits::WORK_PER_CALL));
    }

    /// Calls `run` without counting its work. This is for work that may differ in a rebuilt state, such as filling a
    /// cache.
    pub fn uncounted<T>(&self, run: impl FnOnce() -> T) -> T {
        let before = self.gauges.work_left.replace(i64::MAX);
        let output = run();
        self.gauges.work_left.set(if self.exceeded.get().is_some() { i64::MIN } else { before });
        output
    }

    /// Stops the mod permanently, because it has exceeded a limit that every run counts the same way.
    #[cold]
    pub fn stop(&self, cause: &str) {
        self.exceeded.get_or_init(|| cause.to_owned());
        self.gauges.work_left.set(i64::MIN);
    }

    /// Fails if the mod has been stopped.
    pub fn ensure_running(&self) -> mlua::Result<()> {
        match self.exceeded.get() {
            _ if self.watchdog.is_overrun() => refuse("the mod was stopped"),
            Some(cause) => refuse(format!("the mod was stopped: {cause}")),
            None => Ok(()),
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.exceeded.get().is_some()
    }

    pub(crate) fn renew(&self) {
        self.gauges.work_left.set(limits::WORK as i64);
    }

    /// Checks work, time and memory.
    pub(crate) fn check(&self, lua: &Lua) -> mlua::Result<()> {
        let tick = native::ticks();
        self.running.set(self.running.get() + self.watchdog.read_clock());
        if !self.gauges.is_mid_line.take() {
            self.check_memory(lua);
        }
        self.charge(0)?;
        self.gauges.checked_tick.set(tick);
        Ok(())
    }

    pub(crate) fn check_memory(&self, lua: &Lua) {
        let limit = self.watchdog.allowance().memory;
        if self.memory_limit.replace(limit) != limit {
            // Luau's own limit counts garbage and reports no line, so it is set well above ours.
            lua.set_memory_limit(4 * limit).expect("mlua allocates for this state");
        }
        let is_overdue = self.running.get() > MAX_RUN_TIME;
        let mark = if is_overdue { self.held.get() + MIN_GARBAGE / 64 } else { usize::MAX };
        if lua.used_memory() <= mark.min(self.gauges.collect_above.get()) {
            return;
        }
        match self.collector.collect() {
            Some(held) if held > limit => self.run_out_of_memory(),
            Some(held) => {
                self.has_collected.set(true);
                self.held.set(held);
                self.running.take();
                self.gauges.collect_above.set((held + held.max(MIN_GARBAGE)).min(limit + limit / 8));
            }
            None => {}
        }
    }

    pub(crate) fn run_out_of_memory(&self) {
        self.watchdog.stop(&self.source, &format!("it uses more than {} MB of memory", limits::MEMORY >> 20));
        self.gauges.checked_tick.set(u64::MAX);
    }
}

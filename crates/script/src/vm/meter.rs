use super::cause_of;
use super::frame::{calling_line, refuse};
use crate::limits;
use mlua::{Lua, VmState};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// How much a universe holds.
#[derive(Clone, Copy)]
pub(crate) struct Bodies {
    pub wells: usize,
    pub parcels: usize,
}

/// Counts what a mod uses in a step. Once a limit is passed every check fails, which defeats `pcall`.
#[derive(Default)]
pub(crate) struct Meter {
    work: Cell<u64>,
    extra_work: Cell<u64>,
    acts: Cell<u32>,
    allocated: Cell<usize>,
    memory: Cell<usize>,
    passed: OnceCell<String>,
}

impl Meter {
    pub fn watch(lua: &Lua) -> mlua::Result<Rc<Self>> {
        // Luau's own limit names no line, so it stands back behind the one that `tick` checks.
        lua.set_memory_limit(4 * limits::MEMORY)?;
        let meter = Rc::new(Self::default());
        let watching = meter.clone();
        lua.set_interrupt(move |lua| match watching.tick(lua.used_memory()) {
            Ok(()) => Ok(VmState::Continue),
            // An interrupt's traceback leaves out the function that was running.
            Err(error) => {
                let (path, line) = calling_line(lua);
                refuse(format!("{path}:{line}: {}", cause_of(&error)))
            }
        });
        Ok(meter)
    }

    fn tick(&self, memory: usize) -> mlua::Result<()> {
        self.allocated.update(|allocated| allocated + memory.saturating_sub(self.memory.replace(memory)));
        if memory > limits::MEMORY {
            self.stop(|| format!("it uses more than {} MB of memory", limits::MEMORY >> 20));
        } else if self.allocated.get() > limits::ALLOCATION {
            self.stop(|| format!("it went through more than {} MB in one step", limits::ALLOCATION >> 20));
        }
        self.charge(1)
    }

    /// Counts work that is done outside Lua's loops.
    pub fn charge(&self, work: u64) -> mlua::Result<()> {
        self.work.update(|done| done.saturating_add(work));
        if self.work.get() > limits::WORK + self.extra_work.get() {
            self.stop(|| "it did too much work in one step; is there an endless loop?".into());
        }
        self.verdict()
    }

    /// Counts a command or an event.
    pub fn act(&self) -> mlua::Result<()> {
        self.acts.update(|acts| acts + 1);
        if self.acts.get() > limits::ACTS {
            self.stop(|| format!("it gave more than {} commands and events in one step", limits::ACTS));
        }
        self.verdict()
    }

    /// Counts what a command added to the universe.
    pub fn spawn(&self, before: Bodies, after: Bodies) -> mlua::Result<()> {
        for (what, before, after, most) in [
            ("wells", before.wells, after.wells, limits::WELLS),
            ("parcels", before.parcels, after.parcels, limits::PARCELS),
        ] {
            if after > before.max(most) {
                self.stop(|| format!("it added {what} to a universe that then held more than {most}"));
            }
        }
        // Each coming or going ranks all wells anew.
        self.charge(if after.wells == before.wells { 0 } else { after.wells as u64 })
    }

    pub fn uncounted<T>(&self, run: impl FnOnce() -> T) -> T {
        let (before, output) = (self.work.get(), run());
        self.work.set(before);
        output
    }

    pub fn allow_calls(&self, calls: usize) {
        self.extra_work.update(|extra| extra + calls as u64 * limits::WORK_PER_CALL);
    }

    #[cold]
    fn stop(&self, why: impl FnOnce() -> String) {
        self.passed.get_or_init(why);
    }

    pub fn verdict(&self) -> mlua::Result<()> {
        self.passed
            .get()
            .map_or(Ok(()), |why| Err(mlua::Error::runtime(format!("the mod was stopped: {why}"))))
    }

    pub fn renew(&self) {
        self.work.take();
        self.extra_work.take();
        self.acts.take();
        self.allocated.take();
    }
}

//! Measures the time and memory that mods take. Neither is the same in two runs, so a host must not let an
//! [`Overrun`] change a run unless it logs the change.

use crate::{ModSource, limits, native};
use cpu_time::ThreadTime;
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

/// What the mods may take in one round, such as a step or a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    time: Duration,
    time_per_call: Duration,
    pub(crate) memory: usize,
}

impl Allowance {
    /// For code that runs for the first time.
    pub const FIRST: Self =
        Self { time: limits::TIME, time_per_call: Duration::ZERO, memory: limits::MEMORY };
    /// For code that draws a frame.
    pub const FRAME: Self = Self { time: limits::FRAME_TIME, ..Self::FIRST };
    /// For code that has run within its limits before, and so must not fail by a small margin.
    pub const REPEAT: Self =
        Self { time: Duration::from_millis(1600), memory: 2 * limits::MEMORY, ..Self::FIRST };
    /// For code that ran within its limits a moment ago, and must not fail now.
    pub const UNTIMED: Self = Self { time: Duration::MAX, ..Self::REPEAT };
    /// Between rounds, where a host may put any amount of data through a rule.
    const BATCH: Self = Self { time_per_call: Duration::from_micros(100), ..Self::FIRST };
}

/// A mod has taken too much time or memory.
#[derive(Clone, Debug)]
pub struct Overrun {
    /// The mod.
    pub source: Arc<ModSource>,
    /// Its file, the line at which it was stopped if that is known, and the cause.
    pub message: String,
}

/// Watches the mods that run on one thread. After an overrun none of them runs until the round is over.
pub struct Watchdog {
    allowance: Cell<Allowance>,
    running: RefCell<Option<Arc<ModSource>>>,
    spent: RefCell<Vec<(Arc<ModSource>, Duration)>>,
    /// The tick at which the clock was last read, and what it showed.
    reading: Cell<(u64, Duration)>,
    overrun: RefCell<Option<Overrun>>,
}

impl Default for Watchdog {
    fn default() -> Self {
        Self {
            allowance: Allowance::BATCH.into(),
            running: None.into(),
            spent: RefCell::default(),
            // No tick is this one, so the clock is read before the first mod runs.
            reading: (u64::MAX, Duration::ZERO).into(),
            overrun: None.into(),
        }
    }
}

impl Watchdog {
    /// Starts a round.
    pub fn start(&self, allowance: Allowance) {
        self.finish();
        self.allowance.set(allowance);
    }

    /// Ends a round, and returns its overrun, if any.
    pub fn finish(&self) -> Option<Overrun> {
        self.allowance.set(Allowance::BATCH);
        self.spent.borrow_mut().clear();
        self.overrun.take()
    }

    /// Whether there has been an overrun in this round.
    pub fn is_overrun(&self) -> bool {
        self.overrun.borrow().is_some()
    }

    pub(crate) fn allowance(&self) -> Allowance {
        self.allowance.get()
    }

    /// Charges a mod for the time that `work` takes, excluding the time of other mods that it calls.
    pub fn time<T>(&self, source: &Arc<ModSource>, work: impl FnOnce() -> T) -> T {
        self.read_clock();
        let caller = self.running.replace(Some(source.clone()));
        if caller.is_none() {
            self.allowance.update(|left| Allowance { time: left.time + left.time_per_call, ..left });
        }
        let output = work();
        self.read_clock();
        self.running.replace(caller);
        output
    }

    /// Runs the host's own work, which no mod is charged for and no overrun stops.
    pub fn untimed<T>(&self, work: impl FnOnce() -> T) -> T {
        let overrun = self.overrun.take();
        let running = self.running.take();
        let output = work();
        self.read_clock();
        self.overrun.replace(overrun);
        self.running.replace(running);
        output
    }

    /// Reading the clock costs as much as a short rule, so it is read once a tick, and the mod that is running then is
    /// charged for the whole tick. Returns that charge.
    pub(crate) fn read_clock(&self) -> Duration {
        let (last_tick, last_time) = self.reading.get();
        let tick = native::ticks();
        if tick == last_tick {
            return Duration::ZERO;
        }
        let time = ThreadTime::now().as_duration();
        self.reading.set((tick, time));
        let Some(running) = self.running.borrow().clone() else { return Duration::ZERO };
        let mut spent = self.spent.borrow_mut();
        match spent.iter_mut().find(|(source, _)| Arc::ptr_eq(source, &running)) {
            Some((_, total)) => *total += time - last_time,
            None => spent.push((running, time - last_time)),
        }
        if spent.iter().map(|(_, total)| *total).sum::<Duration>() > self.allowance.get().time
            && let Some((slowest, _)) = spent.iter().max_by_key(|(_, total)| *total)
        {
            let cause = format!(
                "it took too long: mods may have at most {:?} in a step, and {:?} in a frame",
                limits::TIME,
                limits::FRAME_TIME
            );
            self.stop(slowest, &cause);
        }
        time - last_time
    }

    /// Fails if there has been an overrun. Long loops outside Lua call this.
    pub(crate) fn check_time(&self) -> mlua::Result<()> {
        self.read_clock();
        if self.is_overrun() { Err(mlua::Error::runtime("the mod was stopped")) } else { Ok(()) }
    }

    pub(crate) fn stop(&self, source: &Arc<ModSource>, cause: &str) {
        let message = format!("{}: the mod was stopped: {cause}", source.path());
        self.overrun.borrow_mut().get_or_insert(Overrun { source: source.clone(), message });
    }

    /// Lets the mod at fault add its line to the message. `locate` is given the message without a location.
    pub(crate) fn locate(&self, source: &Arc<ModSource>, locate: impl FnOnce(&str) -> String) {
        if let Some(overrun) = self.overrun.borrow_mut().as_mut()
            && Arc::ptr_eq(&overrun.source, source)
            && let Some(cause) = overrun.message.strip_prefix(&format!("{}: ", source.path()))
        {
            overrun.message = locate(cause);
        }
    }
}

//! Steps and commands that a [`Watchdog`](crate::Watchdog) may have abandoned.

use super::Simulation;
use crate::{AnyCommand, Overrun, Pass, Result, Snapshot, Value};

/// A recent snapshot, from which replaying the log reaches the present.
pub(super) struct Fallback {
    snapshot: Snapshot,
    log_len: usize,
}

impl Simulation {
    /// Takes a step. After an overrun, the step is abandoned and the universe is unchanged.
    pub fn try_step(&mut self, pass: Pass) -> Result<(), Overrun> {
        self.begin();
        if self.watchdog.as_ref().is_some_and(|watchdog| watchdog.is_needed(&self.world)) {
            return self.watched(pass, Self::run_step);
        }
        self.run_step();
        Ok(())
    }

    /// Applies a command. The inner error is a refusal; the outer one means that the command was abandoned.
    pub fn try_apply(&mut self, command: AnyCommand, pass: Pass) -> Result<Result<Value>, Overrun> {
        if !self.world.registry.is_setup(&command.command) {
            self.begin();
        }
        self.watched(pass, |simulation| simulation.run_command(command))
    }

    /// Applies and logs an overrun's remedy, after which the step or command can be tried again. If there is no remedy,
    /// returns the overrun's error.
    pub fn recover(&mut self, mut overrun: Overrun) -> Result {
        loop {
            match self.try_apply(overrun.remedy.ok_or(overrun.error)?, Pass::First) {
                Ok(applied) => return applied.map(drop),
                Err(further) => overrun = further,
            }
        }
    }

    pub(super) fn watched<T>(&mut self, pass: Pass, work: impl FnOnce(&mut Self) -> T) -> Result<T, Overrun> {
        let Some(watchdog) = self.watchdog.clone() else { return Ok(work(self)) };
        let step = self.world.step;
        let log_len = self.log.len();
        let published_len = self.published.len();
        let fallback = (self.fallback.take().filter(|_| !watchdog.is_fallback_old()))
            .unwrap_or_else(|| Fallback { snapshot: self.snapshot().clone(), log_len });
        watchdog.start(&self.world, pass);
        let output = work(self);
        let Some(overrun) = watchdog.finish(&self.world) else {
            self.fallback.set(watchdog.is_needed(&self.world).then_some(fallback));
            return Ok(output);
        };

        let mut log = std::mem::take(&mut self.log);
        let mut published = self.take_events();
        log.truncate(log_len);
        published.truncate(published_len);
        let to_replay = log.split_off(fallback.log_len);
        watchdog.start(&self.world, Pass::CatchUp);
        self.restore(fallback.snapshot, log);
        for logged in to_replay {
            (self.world.step..logged.step).for_each(|_| self.run_step());
            self.run_command(logged.order).expect("it was applied a moment ago");
        }
        (self.world.step..step).for_each(|_| self.run_step());
        watchdog.finish(&self.world);
        self.published = published;
        Err(overrun)
    }
}

//! Steps and commands that a [`Watchdog`](crate::Watchdog) may have abandoned.

use super::Simulation;
use crate::{AnyCommand, Overrun, Pass, Result, Snapshot, Value};

/// A recent moment, from which the log leads to the present.
pub(super) struct Fallback {
    snapshot: Snapshot,
    commands: usize,
}

impl Simulation {
    /// Takes a step, or none at all.
    pub fn try_step(&mut self, pass: Pass) -> Result<(), Overrun> {
        self.begin();
        if self.watchdog.as_ref().is_some_and(|watchdog| watchdog.is_needed(&self.world)) {
            return self.watched(pass, Self::run_step);
        }
        self.run_step();
        Ok(())
    }

    /// Applies a command, refuses it, or abandons it.
    pub fn try_apply(&mut self, order: AnyCommand, pass: Pass) -> Result<Result<Value>, Overrun> {
        if !self.world.registry.is_setup(&order.command) {
            self.begin();
        }
        self.watched(pass, |simulation| simulation.run_command(order))
    }

    /// Applies and logs an overrun's remedy, after which the step or command can be tried again. If there is none,
    /// the overrun is the refusal.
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
        let (step, commands, events) = (self.world.step, self.log.len(), self.published.len());
        let fallback = (self.fallback.take().filter(|_| !watchdog.is_fallback_old()))
            .unwrap_or_else(|| Fallback { snapshot: self.snapshot().clone(), commands });
        watchdog.start(&self.world, pass);
        let output = work(self);
        let Some(overrun) = watchdog.finish(&self.world) else {
            self.fallback.set(watchdog.is_needed(&self.world).then_some(fallback));
            return Ok(output);
        };

        let (mut log, mut published) = (std::mem::take(&mut self.log), self.take_events());
        log.truncate(commands);
        published.truncate(events);
        let since = log.split_off(fallback.commands);
        watchdog.start(&self.world, Pass::CatchUp);
        self.restore(fallback.snapshot, log);
        for logged in since {
            (self.world.step..logged.step).for_each(|_| self.run_step());
            self.run_command(logged.order).expect("it was applied a moment ago");
        }
        (self.world.step..step).for_each(|_| self.run_step());
        watchdog.finish(&self.world);
        self.published = published;
        Err(overrun)
    }
}

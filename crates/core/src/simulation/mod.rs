mod watched;

use crate::builtin::CorePlugin;
use crate::plugin::{Subscriber, System};
use crate::settings::Settings;
use crate::{
    AnyCommand, Begin, Builder, Envelope, Error, Level, Pass, Plugin, Result, Snapshot, Step, Value,
    Watchdog, World,
};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use watched::Fallback;

/// A command, and the step after which it was applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    /// How many steps had been taken.
    pub step: u64,
    /// The command.
    pub order: AnyCommand,
}

/// One universe and the code that runs it. Its seed, level and [log](Self::log) are the whole run.
pub struct Simulation {
    world: World,
    systems: Vec<System>,
    subscribers: Vec<Subscriber>,
    restorers: Vec<fn(&World)>,
    settlers: Vec<fn(&World)>,
    log: Vec<Logged>,
    published: Vec<(u64, Envelope)>,
    watchdog: Option<Rc<dyn Watchdog>>,
    fallback: Cell<Option<Fallback>>,
}

impl Simulation {
    /// A universe that has not begun, with every setting at its default.
    pub fn new<'a>(plugins: impl IntoIterator<Item = &'a dyn Plugin>, seed: u64, level: u32) -> Result<Self> {
        if !Level::RANGE.contains(&level) {
            let (least, most) = Level::RANGE.into_inner();
            return Err(Error(format!("the level must be from {least} to {most}, not {level}")));
        }
        let mut builder = Builder::default();
        builder.add(&CorePlugin);
        for plugin in plugins {
            builder.add(plugin);
        }
        let Builder {
            registry, groups, mut systems, subscribers, locals, restorers, settlers, watchdog, ..
        } = builder;
        systems.sort_by_key(|system| system.stage);
        let snapshot = Snapshot {
            states: registry.states.iter().map(|slot| RefCell::new((slot.initial)())).collect(),
            registry: Arc::new(registry),
            seed,
            step: 0,
            settings: RefCell::new(Arc::new(Settings::new(groups, level)?)),
            streams: RefCell::default(),
            dormant: Arc::default(),
            work: Cell::default(),
            derived: Default::default(),
        };
        let world = World::new(snapshot, locals);
        let (log, published, fallback) = Default::default();
        Ok(Self { world, systems, subscribers, restorers, settlers, log, published, watchdog, fallback })
    }

    /// The universe as it stands. Clone it to keep it.
    pub fn snapshot(&self) -> &Snapshot {
        &self.world
    }

    /// The universe with its rules, to put outside data through them. Changes made here are not logged.
    pub fn world(&self) -> &World {
        // The log would no longer lead from there to here.
        self.fallback.take();
        &self.world
    }

    /// Every command that has been applied, in order.
    pub fn log(&self) -> &[Logged] {
        &self.log
    }

    /// Applies a command between steps, and logs it unless it is refused.
    ///
    /// A mod that takes too long over it is set aside first, by a command of its own.
    pub fn apply(&mut self, order: impl Into<AnyCommand>) -> Result<Value> {
        let order = order.into();
        loop {
            match self.try_apply(order.clone(), Pass::First) {
                Ok(output) => return output,
                Err(overrun) => self.recover(overrun)?,
            }
        }
    }

    fn run_command(&mut self, order: AnyCommand) -> Result<Value> {
        let output = self.world.run(&order.command, &order.arguments)?;
        self.log.push(Logged { step: self.world.step, order });
        self.reach_boundary();
        Ok(output)
    }

    /// Ends the setup, if it has not ended: the field is laid out and per-life settings are fixed.
    pub fn begin(&mut self) {
        if !self.world.all_settings().layers().begun() {
            self.apply(Begin {}).expect("beginning changes no setting");
        }
    }

    /// Takes one step: each stage's systems in turn, and after each system the events that it sent.
    ///
    /// A mod that takes too long over it is set aside first, by a command.
    pub fn step(&mut self) {
        while let Err(overrun) = self.try_step(Pass::First) {
            self.recover(overrun).expect("whatever runs in a step can be set aside");
        }
    }

    fn run_step(&mut self) {
        self.world.snapshot.step += 1;
        self.world.snapshot.streams.get_mut().clear();
        let mut stage = None;
        for index in 0..self.systems.len() {
            let system = &mut self.systems[index];
            if stage.replace(system.stage) != Some(system.stage) {
                self.world.forget_writers();
            }
            self.world.enter(stage);
            self.world.owner.set(system.owner);
            (system.run)(&self.world);
            self.world.enter(None);
            self.deliver();
        }
        self.world.emit(Step { step: self.world.step });
        self.reach_boundary();
    }

    /// The events published since this was last called, each with its step. They wait until taken.
    pub fn take_events(&mut self) -> Vec<(u64, Envelope)> {
        std::mem::take(&mut self.published)
    }

    /// Goes to a moment of a run with the same plugins, given the log that led to it.
    pub fn restore(&mut self, snapshot: Snapshot, log: Vec<Logged>) {
        assert_eq!(snapshot.registry.plugins, self.world.registry.plugins, "the snapshot has other plugins");
        self.world.snapshot = snapshot;
        self.log = log;
        self.fallback.take();
        for rebuild in &self.restorers {
            rebuild(&self.world);
        }
        self.world.queue.get_mut().clear();
        self.published.clear();
    }

    /// What `work` gives and the events that come of it. The universe is then as it was.
    pub(crate) fn try_out<T>(
        &mut self,
        work: impl FnOnce(&World) -> Result<T>,
    ) -> (Result<T>, Vec<(u64, Envelope)>) {
        let before = self.snapshot().clone();
        let waiting = self.take_events();
        let watched = self.watched(Pass::First, |simulation| {
            let output = work(&simulation.world);
            simulation.reach_boundary();
            output
        });
        let output = watched.unwrap_or_else(|overrun| Err(overrun.error));
        let events = self.take_events();
        let log = std::mem::take(&mut self.log);
        self.restore(before, log);
        self.published = waiting;
        (output, events)
    }

    /// Ends a direct use of [`world`](Self::world), as a step or a command is ended.
    pub fn settle(&mut self) {
        self.reach_boundary();
        if let Some(overrun) = self.watchdog.as_ref().and_then(|watchdog| watchdog.finish(&self.world)) {
            self.recover(overrun).expect("whatever applies a rule can be set aside");
        }
    }

    /// Afterwards no event waits, and the snapshot is the whole universe.
    fn reach_boundary(&mut self) {
        loop {
            self.deliver();
            self.settlers.iter().for_each(|settle| settle(&self.world));
            if self.world.queue.get_mut().is_empty() {
                break;
            }
        }
    }

    /// First sent, first heard; each by every subscriber, in plugin order, before the next.
    fn deliver(&mut self) {
        while let Some(envelope) = self.world.queue.get_mut().pop_front() {
            for subscriber in &mut self.subscribers {
                self.world.owner.set(subscriber.owner);
                (subscriber.hear)(&self.world, &envelope);
            }
            if envelope.published {
                self.published.push((self.world.step, envelope));
            }
        }
    }
}

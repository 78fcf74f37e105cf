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
    /// The command. Saves hold it under this field name.
    pub order: AnyCommand,
}

/// One universe and the code that runs it. Its seed, level and [log](Self::log) are the whole run.
pub struct Simulation {
    world: World,
    systems: Vec<System>,
    subscribers: Vec<Subscriber>,
    restore_hooks: Vec<fn(&World)>,
    boundary_hooks: Vec<fn(&World)>,
    log: Vec<Logged>,
    published: Vec<(u64, Envelope)>,
    watchdog: Option<Rc<dyn Watchdog>>,
    fallback: Cell<Option<Fallback>>,
}

impl Simulation {
    /// A universe that has not begun, with every setting at its default.
    pub fn new<'a>(plugins: impl IntoIterator<Item = &'a dyn Plugin>, seed: u64, level: u32) -> Result<Self> {
        if !Level::RANGE.contains(&level) {
            let (min, max) = Level::RANGE.into_inner();
            return Err(Error(format!("the level must be from {min} to {max}, not {level}")));
        }
        let mut builder = Builder::default();
        builder.add(&CorePlugin);
        for plugin in plugins {
            builder.add(plugin);
        }
        let Builder {
            registry,
            groups,
            mut systems,
            subscribers,
            locals,
            restore_hooks,
            boundary_hooks,
            watchdog,
            ..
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
        Ok(Self {
            world,
            systems,
            subscribers,
            restore_hooks,
            boundary_hooks,
            log: Vec::new(),
            published: Vec::new(),
            watchdog,
            fallback: Cell::default(),
        })
    }

    /// The universe as it stands. Clone it to keep it.
    pub fn snapshot(&self) -> &Snapshot {
        &self.world
    }

    /// The universe with its rules, for applying them to outside data. Changes made here are not logged.
    pub fn world(&self) -> &World {
        // After an unlogged change, replaying the log from the fallback would no longer reach the present.
        self.fallback.take();
        &self.world
    }

    /// Every command that has been applied, in order.
    pub fn log(&self) -> &[Logged] {
        &self.log
    }

    /// Applies a command between steps, and logs it unless it is refused.
    ///
    /// If a mod takes too long, a separate logged command sets it aside, and this command is tried again.
    pub fn apply(&mut self, command: impl Into<AnyCommand>) -> Result<Value> {
        let command = command.into();
        loop {
            match self.try_apply(command.clone(), Pass::First) {
                Ok(output) => return output,
                Err(overrun) => self.recover(overrun)?,
            }
        }
    }

    fn run_command(&mut self, command: AnyCommand) -> Result<Value> {
        let output = self.world.run(&command.command, &command.arguments)?;
        self.log.push(Logged { step: self.world.step, order: command });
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
    /// If a mod takes too long, a logged command sets it aside, and the step is taken again.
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
                self.world.clear_writers();
            }
            self.world.set_stage(stage);
            self.world.owner.set(system.owner);
            (system.run)(&self.world);
            self.world.set_stage(None);
            self.deliver();
        }
        self.world.emit(Step { step: self.world.step });
        self.reach_boundary();
    }

    /// The events published since this was last called, each with its step. They are kept until taken.
    pub fn take_events(&mut self) -> Vec<(u64, Envelope)> {
        std::mem::take(&mut self.published)
    }

    /// Restores a snapshot from a run with the same plugins, with the log that led to it.
    pub fn restore(&mut self, snapshot: Snapshot, log: Vec<Logged>) {
        assert_eq!(snapshot.registry.plugins, self.world.registry.plugins, "the snapshot has other plugins");
        self.world.snapshot = snapshot;
        self.log = log;
        self.fallback.take();
        for rebuild in &self.restore_hooks {
            rebuild(&self.world);
        }
        self.world.queue.get_mut().clear();
        self.published.clear();
    }

    /// Runs `work`, and returns its result and the events that it caused. The universe is then restored.
    pub(crate) fn dry_run<T>(
        &mut self,
        work: impl FnOnce(&World) -> Result<T>,
    ) -> (Result<T>, Vec<(u64, Envelope)>) {
        let before = self.snapshot().clone();
        let pending_events = self.take_events();
        let watched = self.watched(Pass::First, |simulation| {
            let output = work(&simulation.world);
            simulation.reach_boundary();
            output
        });
        let output = watched.unwrap_or_else(|overrun| Err(overrun.error));
        let events = self.take_events();
        let log = std::mem::take(&mut self.log);
        self.restore(before, log);
        self.published = pending_events;
        (output, events)
    }

    /// Finishes a direct use of [`world`](Self::world) as a step or a command finishes, by delivering its events.
    pub fn settle(&mut self) {
        self.reach_boundary();
        if let Some(overrun) = self.watchdog.as_ref().and_then(|watchdog| watchdog.finish(&self.world)) {
            self.recover(overrun).expect("whatever applies a rule can be set aside");
        }
    }

    /// Delivers events and runs the boundary hooks until no event is queued. The snapshot is then complete.
    fn reach_boundary(&mut self) {
        loop {
            self.deliver();
            self.boundary_hooks.iter().for_each(|sync| sync(&self.world));
            if self.world.queue.get_mut().is_empty() {
                break;
            }
        }
    }

    /// Delivers queued events in the order sent. Each goes to every subscriber, in plugin order, before the next.
    fn deliver(&mut self) {
        while let Some(envelope) = self.world.queue.get_mut().pop_front() {
            for subscriber in &mut self.subscribers {
                self.world.owner.set(subscriber.owner);
                (subscriber.handler)(&self.world, &envelope);
            }
            if envelope.published {
                self.published.push((self.world.step, envelope));
            }
        }
    }
}

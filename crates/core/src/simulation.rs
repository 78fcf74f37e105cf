use crate::builtin::CorePlugin;
use crate::plugin::{Subscriber, System};
use crate::settings::Settings;
use crate::{Begin, Builder, Envelope, Error, Level, Order, Plugin, Result, Snapshot, Step, Value, World};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::sync::Arc;

/// A command, and the step after which it was applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    /// How many steps had been taken.
    pub step: u64,
    /// The command.
    pub order: Order,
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
        let Builder { registry, groups, mut systems, subscribers, locals, restorers, settlers, .. } = builder;
        systems.sort_by_key(|system| system.stage);
        let snapshot = Snapshot {
            states: registry.states.iter().map(|slot| RefCell::new((slot.initial)())).collect(),
            registry: Arc::new(registry),
            seed,
            step: 0,
            settings: RefCell::new(Arc::new(Settings::new(groups, level)?)),
            streams: RefCell::default(),
            dormant: Arc::default(),
            work: 0.into(),
        };
        let world = World::new(snapshot, locals);
        Ok(Self { world, systems, subscribers, restorers, settlers, log: Vec::new(), published: Vec::new() })
    }

    /// The universe as it stands. Clone it to keep it.
    pub fn snapshot(&self) -> &Snapshot {
        &self.world
    }

    /// The universe with its rules, to put outside data through them. Changes made here are not logged.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Every command that has been applied, in order.
    pub fn log(&self) -> &[Logged] {
        &self.log
    }

    /// Applies a command between steps, and logs it unless it is refused.
    pub fn apply(&mut self, order: impl Into<Order>) -> Result<Value> {
        let order = order.into();
        if !self.world.registry.is_setup(&order.command) {
            self.begin();
        }
        let output = self.world.run(&order.command, &order.arguments)?;
        self.log.push(Logged { step: self.world.step, order });
        self.settle();
        Ok(output)
    }

    /// Ends the setup, if it has not ended: the field is laid out and per-life settings are fixed.
    pub fn begin(&mut self) {
        if !self.world.all_settings().layers().begun() {
            self.apply(Begin {}).expect("beginning changes no setting");
        }
    }

    /// Takes one step: each stage's systems in turn, and after each system the events that it sent.
    pub fn step(&mut self) {
        self.begin();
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
        self.settle();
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
        for rebuild in &self.restorers {
            rebuild(&self.world);
        }
        self.world.queue.get_mut().clear();
        self.published.clear();
    }

    /// What `work` gives and the events that come of it. The universe is then as it was.
    pub(crate) fn try_out<T>(&mut self, work: impl FnOnce(&World) -> T) -> (T, Vec<(u64, Envelope)>) {
        let before = self.snapshot().clone();
        let waiting = self.take_events();
        let output = work(&self.world);
        self.settle();
        let events = self.take_events();
        let log = std::mem::take(&mut self.log);
        self.restore(before, log);
        self.published = waiting;
        (output, events)
    }

    /// Ends a step or command: afterwards no event waits, and the snapshot is the whole universe.
    ///
    /// Call it after using [`world`](Self::world) directly.
    pub fn settle(&mut self) {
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

//! The mods that run in a universe.

use crate::events::{ModLoaded, ModPrinted, ModStarted};
use crate::frame::Access;
use crate::instance::Instance;
use crate::rules;
use mlua::Lua;
use nullwell_core::settings::is_look;
use nullwell_core::{Begun, Envelope, Event, Pass, World};
use nullwell_sandbox::{Watchdog, to_lua};
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Running {
    /// In load order.
    instances: Rc<[Rc<Instance>]>,
    pub watchdog: Rc<Watchdog>,
    pub round: Round,
}

/// What is known about the current step or command, in case it has to be abandoned.
#[derive(Default)]
pub(crate) struct Round {
    pub pass: Option<Pass>,
    /// The mod that the command loads or switches, or the console.
    pub incoming_mod: Option<String>,
    /// The mods that the command sets aside, each with its message.
    pub culprits: Vec<(String, String)>,
}

impl Running {
    /// Shared, not borrowed: a handler's command may apply a rule, which enters Lua again.
    pub fn instances(world: &World) -> Rc<[Rc<Instance>]> {
        world.local::<Self>().instances.clone()
    }

    pub fn watchdog(world: &World) -> Rc<Watchdog> {
        world.local::<Self>().watchdog.clone()
    }

    pub fn install(world: &World, instances: Vec<Rc<Instance>>) {
        world.set_rules(rules::overrides(&instances, |name| !is_look(name)));
        world.local::<Self>().instances = instances.into();
    }
}

pub(crate) fn dispatch(world: &World, event: &Envelope) {
    if event.name() == ModPrinted::NAME {
        return;
    }
    let loaded = event.get::<ModLoaded>();
    let started = event.get::<ModStarted>();
    for instance in Running::instances(world).iter() {
        let is_new = loaded
            .is_some_and(|loaded| loaded.name == instance.name() && world.all_settings().layers().begun());
        if is_new || event.name() == Begun::NAME {
            world.emit(ModStarted { name: instance.name().to_owned() });
        }
        if started.is_some_and(|started| started.name != instance.name()) {
            continue;
        }
        for handler in instance.hooks.handlers.get(event.name()).into_iter().flatten() {
            let call = |lua: &Lua| handler.call::<()>(to_lua(lua, event.payload())?);
            // The mod has been stopped. It may have thousands more handlers, for thousands of events.
            if instance.enter(Access::Act(world), handler, call).is_none() {
                break;
            }
        }
    }
}

/// The handlers, rules and forces of a mod that have not been called since it loaded, each as `file:line: what it is`.
pub fn idle_hooks(world: &World, name: &str) -> Vec<String> {
    Running::instances(world)
        .iter()
        .filter(|instance| instance.name() == name)
        .flat_map(|instance| instance.idle_hooks(false))
        .collect()
}

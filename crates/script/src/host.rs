//! The running mods: it passes events to them, and keeps them in step with the saved state.

use crate::arrange::{Cause, arrange};
use crate::vm::{Access, Vm, to_lua};
use crate::{ModFailed, ModPrinted, ModStatus, Mods, Stores, rules};
use nullwell_core::{Envelope, Event, World};
use std::rc::Rc;

/// The Lua states of the mods that run, in load order.
#[derive(Default)]
pub(crate) struct Host(Rc<[Rc<Vm>]>);

impl Host {
    /// Shared, not borrowed: a handler's command may apply a rule, which enters Lua again.
    pub fn vms(world: &World) -> Rc<[Rc<Vm>]> {
        world.local::<Self>().0.clone()
    }
}

pub(crate) fn install(world: &World, vms: Vec<Rc<Vm>>) {
    world.set_rules(rules::overrides(&vms, |name| !rules::is_look(name)));
    world.local::<Host>().0 = vms.into();
}

pub(crate) fn hear(world: &World, event: &Envelope) {
    if event.name() == ModPrinted::NAME {
        return;
    }
    for vm in Host::vms(world).iter() {
        for handler in vm.hooks.handlers.get(event.name()).into_iter().flatten() {
            vm.enter(Access::Act(world), handler, |lua| handler.call::<()>(to_lua(lua, event.payload())?));
        }
    }
}

/// Saves the stores, sends what was printed, and sets aside the mods that failed.
pub(crate) fn settle(world: &World) {
    let vms = Host::vms(world);
    for vm in vms.iter().filter(|vm| vm.has_run()) {
        for text in vm.take_printed() {
            world.emit(ModPrinted { name: vm.name().to_owned(), text });
        }
        if let Some(store) = vm.settle() {
            world.write::<Stores>().keep(vm.name(), store);
        }
    }
    if vms.iter().all(|vm| vm.failure().is_none()) {
        return;
    }
    for (name, message) in vms.iter().filter_map(|vm| Some((vm.name(), vm.failure()?))) {
        set_aside(world, name, message);
    }
    install(world, vms.iter().filter(|vm| vm.failure().is_none()).cloned().collect());
    let mods = world.read::<Mods>().clone();
    // This is refused only if a `*=` above would leave its range; the mod's settings then stay.
    let _ = arrange(world, mods, Cause::Failure);
}

fn set_aside(world: &World, name: &str, message: &str) {
    let mut mods = world.write::<Mods>();
    let entry = mods.entry(name);
    (entry.status, entry.problem) = (ModStatus::Failed, Some(message.to_owned()));
    world.emit(ModFailed { name: name.to_owned(), message: message.to_owned() });
}

pub(crate) fn restore(world: &World) {
    let mods = world.read::<Mods>();
    install(world, mods.iter().filter_map(|entry| Vm::revive(world, entry)).map(Rc::new).collect());
}

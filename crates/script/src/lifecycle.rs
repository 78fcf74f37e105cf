//! Keeps the running mods and the saved state consistent.

use crate::arrange::{Cause, arrange};
use crate::events::{ModFailed, ModPrinted};
use crate::instance::Instance;
use crate::mods::{ModEntry, ModStatus, Mods, Stores};
use crate::running::Running;
use nullwell_core::{Pass, World};
use nullwell_sandbox::Allowance;
use std::rc::Rc;
use std::sync::Arc;

/// Saves the stores, sends what was printed, and sets aside the mods that failed.
pub(crate) fn settle(world: &World) {
    let instances = Running::instances(world);
    for instance in instances.iter().filter(|instance| instance.has_run()) {
        for text in instance.vm.take_printed() {
            world.emit(ModPrinted { name: instance.name().to_owned(), text });
        }
        if let Some(store) = instance.settle() {
            world.write::<Stores>().keep(instance.name(), store);
        }
    }
    let failure =
        |instance: &Rc<Instance>| Some((instance.name().to_owned(), instance.vm.failure()?.to_owned()));
    let failures: Vec<_> = instances.iter().filter_map(failure).collect();
    if !failures.is_empty() {
        set_aside(world, &failures);
    }
}

/// Takes mods out of the run. Each is given by its name and its message.
pub(crate) fn set_aside(world: &World, failures: &[(String, String)]) {
    for (name, message) in failures {
        let mut mods = world.write::<Mods>();
        let entry = mods.entry(name);
        (entry.status, entry.problem) = (ModStatus::Failed, Some(message.clone()));
        world.emit(ModFailed { name: name.clone(), message: message.clone() });
    }
    let stays = |instance: &&Rc<Instance>| failures.iter().all(|(name, _)| name != instance.name());
    Running::install(world, Running::instances(world).iter().filter(stays).cloned().collect());
    let mods = world.read::<Mods>().clone();
    // This fails only if a `*=` in a higher layer would go out of range. The mod's settings then stay.
    let _ = arrange(world, mods, Cause::Failure);
}

/// Brings the running mods in line with a snapshot. A sealed mod has no state but its store, so an instance with the
/// same load record is reused.
pub(crate) fn restore(world: &World) {
    let before = Running::instances(world);
    let watchdog = Running::watchdog(world);
    let is_catching_up = world.local::<Running>().round.pass == Some(Pass::CatchUp);
    let restore = |entry: &ModEntry| {
        let source = entry.running_source()?;
        let is_same = |known: &&Rc<Instance>| {
            Arc::ptr_eq(&known.load_record, &entry.load_record) && known.vm.is_reusable()
        };
        Some(before.iter().find(is_same).cloned().unwrap_or_else(|| {
            let fresh = Instance::new(world.registry(), source.clone(), &watchdog);
            Rc::new(match is_catching_up {
                true => fresh.rebuild(world, &entry.load_record),
                false => fresh.rebuild_timed(world, &entry.load_record, &watchdog),
            })
        }))
    };
    let instances: Vec<_> = world.read::<Mods>().iter().filter_map(restore).collect();
    // No time limit, since a half-filled store would make the run diverge.
    watchdog.start(Allowance::UNTIMED);
    for instance in &instances {
        instance.renew();
        instance.vm.take_printed();
        instance.vm.set_store(&world.read::<Stores>().of(instance.name()), false);
    }
    if !is_catching_up {
        watchdog.finish();
    }
    Running::install(world, instances);
}

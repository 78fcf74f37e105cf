//! Changes from one set of running mods to another, atomically.

use crate::declarations::Declarations;
use crate::events::{ModFailed, ModLoaded};
use crate::instance::{Instance, Loaded};
use crate::manifest::Manifest;
use crate::mods::{ModEntry, ModStatus, Mods, Stores};
use crate::order::in_load_order;
use crate::running::Running;
use nullwell_core::settings::{Change, Layers, LiveEdit, ModLayer, Settings};
use nullwell_core::{Error, Result, World};
use nullwell_sandbox::ModSource;
use std::rc::Rc;

/// Why the mods change.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause<'a> {
    /// This mod has a new version.
    Saved(&'a str),
    /// This mod was switched on or off.
    Switched(&'a str),
    /// A mod was set aside.
    Failure,
}

/// Makes `mods` the mods in force.
///
/// A mod is loaded again if it is new or saved, or if a setting that it read while loading now differs. If the mod that
/// caused the change cannot load, nothing changes. Any other mod that cannot load is set aside.
pub(crate) fn arrange(world: &World, mods: Mods, cause: Cause) -> Result {
    let mut entries = in_load_order(mods.0, |entry| (&entry.name, &entry.after))?;
    if let Cause::Saved(name) | Cause::Switched(name) = cause {
        world.local::<Running>().round.incoming_mod = Some(name.to_owned());
    }
    let settings = world.all_settings();
    let watchdog = Running::watchdog(world);
    let mut instances = Vec::new();
    let mut layers = Vec::new();
    let mut fresh = Vec::new();
    let mut news = None;
    let mut failures = Vec::new();

    for entry in &mut entries {
        let Some(source) = entry.running_source().cloned() else { continue };
        let name = entry.name.clone();
        let is_cause = [Cause::Saved(&name), Cause::Switched(&name)].contains(&cause);
        let scenario = settings.layers().scenario.clone();
        let below = settings.with_layers(Layers { scenario, mods: layers.clone(), ..Layers::default() })?;
        let has_needs = check_needs(&source, &instances);
        if let Some((instance, layer)) =
            still_valid(world, entry, &below).filter(|_| cause != Cause::Saved(&name) && has_needs.is_ok())
        {
            instances.push(instance);
            layers.push(layer);
            continue;
        }
        let store = world.read::<Stores>().of(&name);
        let load = |()| Instance::new(world.registry(), source.clone(), &watchdog).load(world, store, below);
        match has_needs.and_then(load) {
            Ok(Loaded { instance, layer, declared, store }) => {
                entry.load_record = instance.load_record.clone();
                instances.push(Rc::new(instance));
                layers.push(layer);
                fresh.push((name.clone(), store, declared));
                news = news.or(is_cause.then(|| ModLoaded { name, path: source.path() }));
            }
            Err(error) if is_cause => return Err(error),
            Err(error) => {
                (entry.status, entry.problem) = (ModStatus::Failed, Some(error.0.clone()));
                failures.push(ModFailed { name, message: error.0 });
            }
        }
    }

    let saved = if let Cause::Saved(name) = cause { Some(name) } else { None };
    world.configure(|all| {
        all.replace_mods(layers, saved);
        drop_outdated_edits(all);
    })?;
    *world.write::<Mods>() = Mods(entries);
    for (name, store, declared) in fresh {
        world.write::<Stores>().keep(&name, store);
        world.write::<Declarations>().0.insert(name, declared);
    }
    Running::install(world, instances);
    news.into_iter().for_each(|loaded| world.emit(loaded));
    failures.into_iter().for_each(|failed| world.emit(failed));
    Ok(())
}

fn check_needs(source: &ModSource, running: &[Rc<Instance>]) -> Result {
    let is_missing = |need: &String| running.iter().all(|instance| instance.name() != need);
    match Manifest::of(source)?.needs.into_iter().find(is_missing) {
        Some(need) => Err(Error(format!("it needs the mod `{need}`, which is not running"))
            .at(source.path_of(Manifest::FILE))),
        None => Ok(()),
    }
}

/// A slider's old value must not block a mod that has changed the slider's range or kind.
fn drop_outdated_edits(Layers { mods, live, .. }: &mut Layers) {
    live.retain(|LiveEdit { assignment, .. }| {
        let mut declarations = mods.iter().flat_map(|layer| &layer.declarations);
        match (&assignment.change, declarations.find(|declared| declared.name == assignment.name)) {
            (Change::Set(value), Some(declared)) => declared.check(value).is_ok(),
            _ => true,
        }
    });
}

/// The mod's running instance and layer, if loading it again would make no difference.
fn still_valid(world: &World, entry: &ModEntry, below: &Settings) -> Option<(Rc<Instance>, ModLayer)> {
    let instance = Running::instances(world).iter().find(|instance| instance.name() == entry.name)?.clone();
    let layer = world.all_settings().layers().mods.iter().find(|layer| layer.name == entry.name)?.clone();
    entry.load_record.holds(below).then_some((instance, layer))
}

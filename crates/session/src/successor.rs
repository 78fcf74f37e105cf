//! What a new universe takes over from the one before it.

use nullwell_core::settings::Assignment;
use nullwell_core::{Configure, Layer, Result, Simulation, Snapshot};
use nullwell_model::commands::Inherit;
use nullwell_model::{Physics, UsePhysics};
use nullwell_script::{ModStatus, Mods, Reading, SwitchMod};

/// A seed that is short enough to note down.
pub fn random_seed() -> u64 {
    fastrand::u64(1..1_000_000_000)
}

/// Loads mods that have been read. A refusal is announced on the bus, and the last good version stays.
pub fn reload(readings: Vec<Reading>, simulation: &mut Simulation) {
    for reading in readings {
        _ = reading.apply(simulation);
    }
}

/// Gives a new universe another's physics, mods, `--set` and live edits, and begins it. A scenario is not inherited.
pub(crate) fn inherit_setup(
    simulation: &mut Simulation,
    before: &Snapshot,
    inherit: Option<Inherit>,
) -> Result {
    inherit_mods(before, simulation);
    let settings = before.all_settings();
    let known = simulation.snapshot().all_settings();
    let live = settings.layers().live.iter().filter(|edit| edit.by_mod.is_none());
    let live = live.map(|edit| edit.assignment.clone()).collect();
    for (layer, mut assignments) in
        [(Layer::Arguments, settings.layers().arguments.clone()), (Layer::Live, live)]
    {
        assignments.retain(|assignment: &Assignment| known.get(&assignment.name).is_ok());
        simulation.apply(Configure { layer, assignments })?;
    }
    inherit.map(|inherit| simulation.apply(inherit)).transpose()?;
    simulation.begin();
    // If that physics cannot handle the new life, the default one stays.
    _ = simulation.apply(UsePhysics { name: Physics::chosen(before)?.0.clone() });
    Ok(())
}

/// A mod that the new universe refuses is reported on the bus, and left out.
fn inherit_mods(before: &Snapshot, simulation: &mut Simulation) {
    for entry in before.read::<Mods>().iter() {
        let Some(source) = entry.source.as_deref().cloned() else { continue };
        let loaded = Reading { name: entry.name.clone(), source: Ok(source) }.apply(simulation);
        if loaded.is_ok() && entry.status == ModStatus::Off {
            _ = simulation.apply(SwitchMod { name: entry.name.clone(), on: false });
        }
    }
}

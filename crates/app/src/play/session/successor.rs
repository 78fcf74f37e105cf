use crate::{App, saves};
use anyhow::Result;
use nullwell_chronicle::Inherit;
use nullwell_core::settings::Assignment;
use nullwell_core::{Configure, Layer, Simulation, Snapshot};
use nullwell_model::{Physics, UsePhysics};
use nullwell_script::{ModStatus, Mods, SwitchMod};
use nullwell_timeline::Timeline;

/// A new universe with another's physics, mods, `--set` and live edits. A scenario is not handed on.
pub(super) fn successor(
    app: &App,
    of: &Snapshot,
    seed: u64,
    level: u32,
    inherit: Option<Inherit>,
) -> Result<Timeline> {
    let mut timeline = saves::new_timeline(app, seed, level)?;
    timeline.edit(|simulation| {
        hand_on_mods(of, simulation);
        let (settings, known) = (of.all_settings(), simulation.snapshot().all_settings());
        let live = settings
            .layers()
            .live
            .iter()
            .filter(|edit| edit.by_mod.is_none())
            .map(|edit| edit.assignment.clone());
        for (layer, mut assignments) in
            [(Layer::Arguments, settings.layers().arguments.clone()), (Layer::Live, live.collect())]
        {
            assignments.retain(|assignment: &Assignment| known.get(&assignment.name).is_ok());
            simulation.apply(Configure { layer, assignments })?;
        }
        inherit.map(|inherit| simulation.apply(inherit)).transpose()?;
        simulation.begin();
        // A physics that cannot finish the new life leaves it to the default one.
        _ = simulation.apply(UsePhysics { name: Physics::chosen(of)?.0.clone() });
        anyhow::Ok(())
    })?;
    Ok(timeline)
}

/// A mod that the new universe refuses says so on its bus, and is left out.
fn hand_on_mods(of: &Snapshot, simulation: &mut Simulation) {
    for entry in of.read::<Mods>().iter() {
        let Some(source) = entry.source.as_deref().cloned() else { continue };
        let loaded =
            nullwell_script::Reading { name: entry.name.clone(), source: Ok(source) }.apply(simulation);
        if loaded.is_ok() && entry.status == ModStatus::Off {
            _ = simulation.apply(SwitchMod { name: entry.name.clone(), on: false });
        }
    }
}

//! The setup commands that change which mods run.

use crate::arrange::{Cause, arrange};
use crate::events::ModFailed;
use crate::frame::CONSOLE;
use crate::manifest::predecessors;
use crate::mods::{ModStatus, Mods};
use crate::running::Running;
use crate::{lifecycle, limits};
use nullwell_core::{Command, Error, Result, World, ensure, unknown};
use nullwell_sandbox::ModSource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Loads a mod, or replaces the one with its name, whole or not at all.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct LoadMod {
    /// The new version.
    pub source: ModSource,
}

impl Command for LoadMod {
    const NAME: &'static str = "load_mod";
    const HELP: &'static str = "Loads a mod, or replaces the one with its name, whole or not at all.";
    const SETUP: bool = true;
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let name = self.source.name.clone();
        if name == CONSOLE {
            return Err(
                Error(format!("the name `{name}` is the console's; rename the mod")).at(self.source.path())
            );
        }
        check_size(&self.source).map_err(|error| error.at(self.source.path()))?;
        let mut mods = world.read::<Mods>().clone();
        let others = mods.iter().filter(|entry| entry.name != name && entry.source.is_some()).count();
        ensure(others < limits::MODS, &format!("a run may have at most {} mods", limits::MODS))?;
        let entry = mods.entry(&name);
        (entry.after, entry.problem) = (predecessors(&self.source), None);
        entry.source = Some(Arc::new(self.source));
        if entry.status == ModStatus::Failed {
            entry.status = ModStatus::On;
        }
        arrange(world, mods, Cause::Saved(&name))
    }
}

fn check_size(ModSource { files, .. }: &ModSource) -> Result {
    let bytes: usize = files.values().map(String::len).sum();
    let refusal =
        format!("a mod may have at most {} files, and {} MB in all", limits::FILES, limits::MOD_SIZE >> 20);
    ensure(files.len() <= limits::FILES && bytes <= limits::MOD_SIZE, &refusal)
}

/// Switches a mod on or off. Its store stays.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SwitchMod {
    /// The mod's name.
    pub name: String,
    /// Whether it is to run.
    pub on: bool,
}

impl Command for SwitchMod {
    const NAME: &'static str = "switch_mod";
    const HELP: &'static str = "Switches a mod on or off.";
    const SETUP: bool = true;
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let mut mods = world.read::<Mods>().clone();
        if mods.iter().all(|entry| entry.name != self.name) {
            return Err(unknown("mod", &self.name, mods.iter().map(|entry| entry.name.as_str())));
        }
        let entry = mods.entry(&self.name);
        if entry.source.is_none() {
            return Err(Error(entry.problem.clone().unwrap_or_default()));
        }
        (entry.status, entry.problem) = (if self.on { ModStatus::On } else { ModStatus::Off }, None);
        arrange(world, mods, Cause::Switched(&self.name))
    }
}

/// Announces that a version of a mod was refused.
///
/// A refused command leaves no trace in the log, but mods can handle `mod_failed`, so the announcement is a command of
/// its own.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct ReportRefusal {
    pub name: String,
    pub message: String,
}

impl Command for ReportRefusal {
    const NAME: &'static str = "report_refused_mod";
    const HELP: &'static str = "Announces that a version of a mod was refused.";
    const SETUP: bool = true;
    type Output = ();

    fn apply(self, world: &World) -> Result {
        world.write::<Mods>().entry(&self.name).problem = Some(self.message.clone());
        world.emit(ModFailed { name: self.name, message: self.message });
        Ok(())
    }
}

/// Sets mods aside that the watchdog has stopped. As a command it is logged, so a replay needs no clock.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct SetAside {
    /// Each one's name and message. There are several if setting one aside made another overrun.
    pub mods: Vec<(String, String)>,
}

impl Command for SetAside {
    const NAME: &'static str = "set_mods_aside";
    const HELP: &'static str = "Sets mods aside that have taken too much time or memory.";
    const SETUP: bool = true;
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let running = Running::instances(world);
        for (name, _) in &self.mods {
            let runs = running.iter().any(|instance| instance.name() == name);
            ensure(runs, &format!("the mod `{name}` is not running"))?;
        }
        lifecycle::set_aside(world, &self.mods);
        world.local::<Running>().round.culprits = self.mods;
        Ok(())
    }
}

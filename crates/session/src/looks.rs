//! The looks that the player has chosen. Like the camera they are not part of a run: they start no branch, survive a
//! rewind, and apply to both compared futures.

use nullwell_core::settings::{Assignment, Settings};
use nullwell_core::{AnyCommand, Command, Configure, Layer, ResetSetting, Result, Snapshot};
use serde::{Deserialize, Serialize};

/// Live edits of the plugins' `look.` settings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChosenLooks(Vec<Assignment>);

impl ChosenLooks {
    /// The snapshot with the chosen looks applied.
    pub fn over(&self, snapshot: &Snapshot) -> Snapshot {
        // A save may hold a choice that its setting no longer allows.
        snapshot.with_edits(&self.0).unwrap_or_else(|_| snapshot.clone())
    }

    /// Handles a command that only changes looks. Returns false if the command must go to the simulation instead.
    pub fn take(&mut self, command: &AnyCommand, snapshot: &Snapshot) -> Result<bool> {
        let settings = snapshot.all_settings();
        if let Some(Configure { layer: Layer::Live, assignments }) = decode(command) {
            if !assignments.iter().all(|assignment| is_look(&assignment.name, &settings)) {
                return Ok(false);
            }
            let seen = self.over(snapshot).with_edits(&assignments)?.all_settings();
            for Assignment { name, source, .. } in assignments {
                self.0.retain(|chosen| chosen.name != name);
                self.0.push(Assignment::set(&name, seen.get(&name)?.value.clone(), &source));
            }
            return Ok(true);
        }
        let Some(ResetSetting { name }) = decode(command) else { return Ok(false) };
        Ok(!self.withdraw(|chosen| chosen == name).is_empty())
    }

    /// Removes and returns the choices for the settings that `is_named` selects.
    pub fn withdraw(&mut self, is_named: impl Fn(&str) -> bool) -> Vec<Assignment> {
        self.0.extract_if(.., |chosen| is_named(&chosen.name)).collect()
    }

    /// Drops the choices that a later edit, such as a mod's new value, has overridden.
    pub fn drop_overridden(&mut self, before: &Settings, after: &Settings) {
        let value =
            |settings: &Settings, name: &str| settings.get(name).ok().map(|setting| setting.value.clone());
        self.0.retain(|chosen| value(before, &chosen.name) == value(after, &chosen.name));
    }
}

/// A mod's own setting is never a look, whatever its name, since it may affect the mod's handlers.
fn is_look(name: &str, settings: &Settings) -> bool {
    let is_of_mod = settings.layers().declarations().any(|declared| declared.name == name);
    nullwell_core::settings::is_look(name) && settings.get(name).is_ok() && !is_of_mod
}

/// Decodes a command, if it is of type `C`.
pub(crate) fn decode<C: Command>(command: &AnyCommand) -> Option<C> {
    (command.command == C::NAME).then(|| C::deserialize(&command.arguments).ok()).flatten()
}

//! The looks that the player has chosen. Like the camera they are no part of a run: they start no branch, stay through
//! a rewind, and hold in both of two futures.

use nullwell_core::settings::{Assignment, Settings};
use nullwell_core::{AnyCommand, Command, Configure, Layer, ResetSetting, Result, Snapshot};
use serde::{Deserialize, Serialize};

/// Live edits of the plugins' `look.` settings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChosenLooks(Vec<Assignment>);

impl ChosenLooks {
    /// A universe as it is to be seen.
    pub fn over(&self, snapshot: &Snapshot) -> Snapshot {
        // A save may hold a choice that its setting no longer allows.
        snapshot.with_edits(&self.0).unwrap_or_else(|_| snapshot.clone())
    }

    /// Takes a command that changes looks alone, and says whether that is all there is to do.
    pub fn take(&mut self, order: &AnyCommand, snapshot: &Snapshot) -> Result<bool> {
        let settings = snapshot.all_settings();
        if let Some(Configure { layer: Layer::Live, assignments }) = decode(order) {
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
        let Some(ResetSetting { name }) = decode(order) else { return Ok(false) };
        Ok(!self.withdraw(|chosen| chosen == name).is_empty())
    }

    /// Drops the choices for the settings that `is_named`, and gives them.
    pub fn withdraw(&mut self, is_named: impl Fn(&str) -> bool) -> Vec<Assignment> {
        self.0.extract_if(.., |chosen| is_named(&chosen.name)).collect()
    }

    /// Drops the choices that a later edit, such as a mod's new value, has beaten.
    pub fn give_way(&mut self, before: &Settings, after: &Settings) {
        let value =
            |settings: &Settings, name: &str| settings.get(name).ok().map(|setting| setting.value.clone());
        self.0.retain(|chosen| value(before, &chosen.name) == value(after, &chosen.name));
    }
}

/// A mod's own setting may steer its handlers, whatever its name.
fn is_look(name: &str, settings: &Settings) -> bool {
    let is_of_mod = settings.layers().declarations().any(|declared| declared.name == name);
    name.starts_with("look.") && settings.get(name).is_ok() && !is_of_mod
}

/// The command that an order stands for, if it is of this type.
pub(crate) fn decode<C: Command>(order: &AnyCommand) -> Option<C> {
    (order.command == C::NAME).then(|| C::deserialize(&order.arguments).ok()).flatten()
}

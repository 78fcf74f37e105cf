use super::Declaration;
use crate::Value;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What an assignment does to the value from the layers below.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Replaces it.
    Set(Value),
    /// Multiplies it.
    Scale(f64),
}

/// A change to one setting, and where it was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Assignment {
    /// The setting's name.
    pub name: String,
    /// What happens to it.
    pub change: Change,
    /// Where it was made, such as `scripts/tuning.lua:12`.
    pub source: String,
}

impl Assignment {
    /// Replaces a setting's value.
    pub fn set(name: &str, value: impl Into<Value>, source: &str) -> Self {
        Self { name: name.to_owned(), change: Change::Set(value.into()), source: source.to_owned() }
    }
}

/// What one mod declares and assigns.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ModLayer {
    /// The mod's name.
    pub name: String,
    /// Its own settings.
    pub declarations: Vec<Declaration>,
    /// Its assignments, in order.
    pub assignments: Vec<Assignment>,
}

impl ModLayer {
    fn last(&self, setting: &str) -> Option<&Assignment> {
        self.assignments.iter().rfind(|assignment| assignment.name == setting)
    }
}

/// A change made while the universe runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LiveEdit {
    /// The change.
    pub assignment: Assignment,
    /// The mod that made this edit by being saved, if any.
    pub by_mod: Option<String>,
}

/// Where values come from. Each layer wins over those before it, and every layer wins over the default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Layers {
    /// The scenario's settings.
    pub scenario: Vec<Assignment>,
    /// The mods, in load order.
    pub mods: Vec<ModLayer>,
    /// The command line's `--set`.
    pub arguments: Vec<Assignment>,
    /// Live edits.
    pub live: Vec<LiveEdit>,
    /// Once the life has begun, the values that its per-life settings began with.
    pub fixed: Option<Vec<Assignment>>,
}

impl Layers {
    /// Whether the life has begun.
    pub fn begun(&self) -> bool {
        self.fixed.is_some()
    }

    /// Replaces the mods' layers.
    ///
    /// Once the life has begun, a new value in the mod that was `saved` is a live edit too, so it
    /// beats an older slider move. Such an edit lasts while the mod goes on assigning that setting.
    pub fn replace_mods(&mut self, mods: Vec<ModLayer>, saved: Option<&str>) {
        let old = std::mem::replace(&mut self.mods, mods);
        let assigned = |mods: &[ModLayer], name: &str, setting: &str| {
            mods.iter().find(|layer| layer.name == name).and_then(|layer| layer.last(setting).cloned())
        };
        self.live.retain_mut(|edit| {
            let Some(name) = &edit.by_mod else { return true };
            assigned(&self.mods, name, &edit.assignment.name).map(|now| edit.assignment = now).is_some()
        });
        let Some(layer) = self.mods.iter().find(|layer| self.begun() && saved == Some(&layer.name)).cloned()
        else {
            return;
        };
        for now in layer.assignments.iter().filter_map(|assignment| layer.last(&assignment.name)) {
            if assigned(&old, &layer.name, &now.name).is_none_or(|before| before.change != now.change) {
                self.edit_live(now.clone(), Some(layer.name.clone()));
            }
        }
    }

    /// Changes a mod's own layer while it runs. A setting that the mod declared is changed live as well, so that a
    /// handler can reset the mod's own switch.
    pub fn assign_for_mod(&mut self, name: &str, assignment: Assignment) {
        let mut mods = self.mods.clone();
        let Some(layer) = mods.iter_mut().find(|layer| layer.name == name) else { return };
        let is_own = layer.declarations.iter().any(|declared| declared.name == assignment.name);
        layer.assignments.retain(|earlier| earlier.name != assignment.name);
        layer.assignments.push(assignment.clone());
        self.replace_mods(mods, None);
        if is_own {
            self.edit_live(assignment, Some(name.to_owned()));
        }
    }

    pub(crate) fn edit_live(&mut self, assignment: Assignment, by_mod: Option<String>) {
        if matches!(assignment.change, Change::Set(_)) {
            self.live.retain(|edit| edit.assignment.name != assignment.name);
        }
        self.live.push(LiveEdit { assignment, by_mod });
    }

    /// The mods' own settings, in load order.
    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.mods.iter().flat_map(|layer| &layer.declarations)
    }

    pub(crate) fn assignments(&self) -> impl Iterator<Item = &Assignment> {
        let mods = self.mods.iter().flat_map(|layer| &layer.assignments);
        self.scenario
            .iter()
            .chain(mods)
            .chain(&self.arguments)
            .chain(self.live.iter().map(|edit| &edit.assignment))
    }
}

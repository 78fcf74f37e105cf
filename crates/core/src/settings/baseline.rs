//! The defaults and ranges that a loaded universe keeps from the release that saved it.

use super::{Declaration, Kind};
use crate::{Level, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The setting that decides the field's level, on which other defaults depend.
pub const MODEL_LEVEL: &str = "universe.model_level";

/// The minimum and maximum that earlier releases allowed for each setting, by name.
pub type Ranges = BTreeMap<String, (f64, f64)>;

/// One setting, as a save holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    /// The value before any layer is applied.
    pub default: Value,
    /// The value in force, where that is known.
    pub value: Option<Value>,
}

/// The layer below all others. It is empty unless the universe was loaded from a save.
#[derive(Clone, Default)]
pub(crate) struct Baseline {
    /// The save's defaults, and the level of the field that they are for.
    pub defaults: Option<(BTreeMap<String, Recorded>, u32)>,
    /// The defaults of settings that nothing declares now, which the save's mods may still name.
    pub retired: BTreeMap<String, Value>,
    /// Names that the save's mods declared before any plugin declared them.
    pub shadowed: BTreeSet<String>,
    /// The ranges that earlier releases allowed.
    pub ranges: Ranges,
    /// Settings whose saved numbers are out of range, and are clamped instead of refused.
    pub clamped: BTreeSet<String>,
}

impl Baseline {
    /// The value that replaces a declaration's default, if any.
    pub fn default_of<'a>(&'a self, declaration: &'a Declaration, level: Level) -> Option<&'a Value> {
        if self.shadowed.contains(&declaration.name) {
            return declaration.older.as_ref();
        }
        let (defaults, field) = self.defaults.as_ref()?;
        match defaults.get(&declaration.name) {
            // A replay's first commands may come before the one that sets the field's level.
            Some(_) if *field != level.field && declaration.name != MODEL_LEVEL => None,
            Some(recorded) => Some(&recorded.default),
            None => declaration.older.as_ref(),
        }
    }

    /// The declaration, with any wider range that it once had.
    pub fn widen(&self, mut declaration: Declaration) -> Declaration {
        if let (Some((min, max)), Some(old)) = (&mut declaration.range, self.ranges.get(&declaration.name)) {
            (*min, *max) = (min.min(old.0), max.max(old.1));
        }
        declaration
    }

    /// A declaration for each retired setting, which takes any value and does nothing.
    pub fn retired_declarations(&self) -> impl Iterator<Item = Declaration> {
        const HELP: &str = "Retired: it does nothing, and is kept for the mods of an older save.";
        self.retired.iter().map(|(name, default)| {
            let mut declaration = Declaration::untyped(name, HELP, Kind::Table);
            declaration.default = default.clone();
            declaration
        })
    }
}

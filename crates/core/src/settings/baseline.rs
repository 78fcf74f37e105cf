//! What a loaded universe keeps of the settings of the release that made it.

use super::{Declaration, Kind};
use crate::{Level, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The setting that decides the field's level, on which other defaults depend.
pub const MODEL_LEVEL: &str = "universe.model_level";

/// The least and most that settings have been allowed to be, by name.
pub type Ranges = BTreeMap<String, (f64, f64)>;

/// One setting, as a save holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    /// What it is under all layers.
    pub default: Value,
    /// The value in force, where that is known.
    pub value: Option<Value>,
}

/// The layer under all others. A universe that was never loaded has an empty one.
#[derive(Clone, Default)]
pub(crate) struct Baseline {
    /// The save's defaults, and the level of the field that they are for.
    pub defaults: Option<(BTreeMap<String, Recorded>, u32)>,
    /// The defaults of settings that nothing declares now, which the save's mods may still name.
    pub retired: BTreeMap<String, Value>,
    /// Names that the save's mods declared before a plugin took them.
    pub shadowed: BTreeSet<String>,
    /// The ranges that earlier releases allowed.
    pub ranges: Ranges,
    /// Settings whose saved numbers are out of range, and are brought into it instead of refused.
    pub clamped: BTreeSet<String>,
}

impl Baseline {
    /// What stands in for a declaration's default, if anything does.
    pub fn default_of<'a>(&'a self, declaration: &'a Declaration, level: Level) -> Option<&'a Value> {
        if self.shadowed.contains(&declaration.name) {
            return declaration.older.as_ref();
        }
        let (defaults, field) = self.defaults.as_ref()?;
        match defaults.get(&declaration.name) {
            // A replay's first commands may come before the one that settles the field.
            Some(_) if *field != level.field && declaration.name != MODEL_LEVEL => None,
            Some(recorded) => Some(&recorded.default),
            None => declaration.older.as_ref(),
        }
    }

    /// The declaration, with any wider range that it once had.
    pub fn widen(&self, mut declaration: Declaration) -> Declaration {
        if let (Some((least, most)), Some(old)) = (&mut declaration.range, self.ranges.get(&declaration.name))
        {
            (*least, *most) = (least.min(old.0), most.max(old.1));
        }
        declaration
    }

    /// A declaration for each retired setting, which takes any value and does nothing.
    pub fn retired_declarations(&self) -> impl Iterator<Item = Declaration> {
        const HELP: &str = "Retired: it does nothing, and stands here for the mods of an older save.";
        self.retired.iter().map(|(name, default)| {
            let mut declaration = Declaration::untyped(name, HELP, Kind::Table);
            declaration.default = default.clone();
            declaration
        })
    }
}

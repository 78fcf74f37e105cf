//! The functions that a mod registers while it loads.

use mlua::Function;
use std::collections::{BTreeMap, BTreeSet};

/// The name in a force's `on` that stands for sites and wells.
pub(crate) const WELLS: &str = "wells";

#[derive(Default)]
pub(crate) struct Hooks {
    pub handlers: BTreeMap<String, Vec<Function>>,
    /// By name, in the order of their definition.
    pub rules: Vec<(String, Function)>,
    pub forces: BTreeMap<String, Force>,
    pub metrics: Vec<(String, Function)>,
}

/// One entry of a mod's `forces`.
pub(crate) struct Force {
    /// Species, and perhaps [`WELLS`].
    pub on: BTreeSet<String>,
    /// Takes a row, a column, the field's size and any well's id, and returns the acceleration along each axis.
    pub field: Function,
    /// The rows of the grid on which the field is sampled for parcels.
    pub rows: u32,
}

impl Hooks {
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        (self.handlers.values().flatten())
            .chain(self.rules.iter().map(|(_, rule)| rule))
            .chain(self.forces.values().map(|force| &force.field))
            .chain(self.metrics.iter().map(|(_, measure)| measure))
    }
}

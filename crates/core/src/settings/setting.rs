//! One setting's value, from its layers.

use super::{Change, Declaration, Kind, Layers};
use crate::{Error, Result, Value};

/// A setting with the value in force.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The setting's declaration.
    pub declaration: Declaration,
    /// The value in force.
    pub value: Value,
    /// Where the value came from.
    pub source: String,
    /// For a per-life setting that has been changed since the life began, the next life's value.
    pub pending: Option<Value>,
}

/// The source labels of a value that was never assigned.
const DEFAULT: &str = "default";
const SAVED_DEFAULT: &str = "the save";

impl Setting {
    /// Whether no scenario, mod or user has given it a value.
    pub fn is_default(&self) -> bool {
        [DEFAULT, SAVED_DEFAULT].contains(&self.source.as_str())
    }

    /// Applies the layers to the default or, if there is one, to the `saved` default. With `clamps`, a
    /// number that is out of range is clamped instead of refused.
    pub(super) fn resolve(
        declaration: Declaration,
        saved: Option<&Value>,
        layers: &Layers,
        clamps: bool,
    ) -> Result<Self> {
        let apply = |below: &Value, change: &Change| apply_change(&declaration, below, change, clamps);
        let mut value = declaration.default.clone();
        let mut source = DEFAULT;
        if let Some(saved) = saved.filter(|saved| **saved != value) {
            value = apply(&value, &Change::Set(saved.clone()))?;
            source = SAVED_DEFAULT;
        }
        for assignment in layers.assignments().filter(|assignment| assignment.name == declaration.name) {
            value = apply(&value, &assignment.change).map_err(|error| error.at(&assignment.source))?;
            source = &assignment.source;
        }
        let mut pending = None;
        let fixed =
            layers.fixed.iter().flatten().find(|fixed| !declaration.live && fixed.name == declaration.name);
        if let Some(fixed) = fixed {
            let initial = apply(&value, &fixed.change)?;
            if initial != value {
                (pending, source) = (Some(std::mem::replace(&mut value, initial)), &fixed.source);
            }
        }
        Ok(Self { declaration, value, source: source.to_owned(), pending })
    }
}

fn apply_change(declaration: &Declaration, below: &Value, change: &Change, clamps: bool) -> Result<Value> {
    let value = match (change, below.as_f64()) {
        (Change::Set(value), _) => value.clone(),
        (Change::Scale(factor), Some(number)) if declaration.kind == Kind::Integer => {
            (number * factor).round().into()
        }
        (Change::Scale(factor), Some(number)) => (number * factor).into(),
        (Change::Scale(_), None) => {
            return Err(Error(format!("{} is no number, so it cannot be multiplied", declaration.name)));
        }
    };
    match (value.as_f64(), declaration.range) {
        (Some(number), Some((min, max))) if clamps => declaration.check(&number.max(min).min(max).into()),
        _ => declaration.check(&value),
    }
}

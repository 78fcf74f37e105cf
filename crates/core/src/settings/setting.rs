//! One setting's value, from its layers.

use super::{Change, Declaration, Kind, Layers};
use crate::{Error, Result, Value};

/// A setting with the value in force.
#[derive(Clone, Debug)]
pub struct Setting {
    /// What it is.
    pub declaration: Declaration,
    /// The value in force.
    pub value: Value,
    /// Where that came from.
    pub source: String,
    /// For a per-life setting that has been changed since the life began, the next life's value.
    pub pending: Option<Value>,
}

/// The sources of a value that nobody has given.
const DEFAULT: &str = "default";
const SAVED_DEFAULT: &str = "the save";

impl Setting {
    /// Whether no scenario, mod or user has given it a value.
    pub fn is_default(&self) -> bool {
        [DEFAULT, SAVED_DEFAULT].contains(&self.source.as_str())
    }

    /// Applies the layers to the default or, if there is one, to the `saved` default. With `clamps`, a
    /// number that is out of range is brought into it.
    pub(super) fn resolve(
        declaration: Declaration,
        saved: Option<&Value>,
        layers: &Layers,
        clamps: bool,
    ) -> Result<Self> {
        let changed = |below: &Value, change: &Change| changed(&declaration, below, change, clamps);
        let mut value = declaration.default.clone();
        let mut source = DEFAULT;
        if let Some(saved) = saved.filter(|saved| **saved != value) {
            value = changed(&value, &Change::Set(saved.clone()))?;
            source = SAVED_DEFAULT;
        }
        for assignment in layers.assignments().filter(|assignment| assignment.name == declaration.name) {
            value = changed(&value, &assignment.change).map_err(|error| error.at(&assignment.source))?;
            source = &assignment.source;
        }
        let mut pending = None;
        let fixed =
            layers.fixed.iter().flatten().find(|fixed| !declaration.live && fixed.name == declaration.name);
        if let Some(fixed) = fixed {
            let first = changed(&value, &fixed.change)?;
            if first != value {
                (pending, source) = (Some(std::mem::replace(&mut value, first)), &fixed.source);
            }
        }
        Ok(Self { declaration, value, source: source.to_owned(), pending })
    }
}

fn changed(declaration: &Declaration, below: &Value, change: &Change, clamps: bool) -> Result<Value> {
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
        (Some(number), Some((least, most))) if clamps => {
            declaration.check(&number.max(least).min(most).into())
        }
        _ => declaration.check(&value),
    }
}

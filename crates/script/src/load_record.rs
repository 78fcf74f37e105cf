//! What a mod saw while it loaded.

use nullwell_core::settings::Settings;
use nullwell_core::{Error, Result, unknown};
use nullwell_sandbox::Datum;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Everything that a mod saw while it loaded. Given the same again, the mod builds the same functions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LoadRecord {
    pub store: Arc<Datum>,
    pub reads: Vec<Read>,
    /// Whether it defined a `look.` rule.
    pub has_looks: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Read {
    pub path: String,
    pub found: Found,
    /// Whether the value came from the layers below, and not from the mod itself.
    pub is_inherited: bool,
}

impl LoadRecord {
    /// Whether the mod would read the same values over the layers `below`.
    pub fn holds(&self, below: &Settings) -> bool {
        self.reads.iter().all(|read| !read.is_inherited || Found::among(below, &read.path) == read.found)
    }
}

/// What a dotted path leads to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Found {
    Value(Datum),
    Group,
    Nothing { refusal: String },
}

impl Found {
    pub fn among(settings: &Settings, path: &str) -> Self {
        let names = settings.iter().map(|setting| setting.declaration.name.as_str());
        match settings.iter().find(|setting| setting.declaration.name == path) {
            Some(setting) => Self::Value(Datum::from_json(&setting.value).unwrap_or_default()),
            None => check_group("setting", path, names)
                .map_or_else(|Error(refusal)| Self::Nothing { refusal }, |()| Self::Group),
        }
    }
}

/// Fails unless `path` is a leading part of one of `names`. The error suggests the nearest path of the same depth.
pub(crate) fn check_group<'a>(what: &str, path: &str, names: impl Iterator<Item = &'a str>) -> Result {
    let depth = path.matches('.').count();
    let start = |name: &'a str| name.match_indices('.').nth(depth).map_or(name, |(end, _)| &name[..end]);
    let starts: Vec<&str> = names.map(start).collect();
    if starts.contains(&path) { Ok(()) } else { Err(unknown(what, path, starts)) }
}

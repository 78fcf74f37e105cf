use crate::outline::Outline;
use nullwell_core::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// All the text of one mod.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ModSource {
    /// Its name, which keys its store and its random numbers.
    pub name: String,
    /// What stands before a file's name in messages, such as `scripts/`.
    pub folder: String,
    /// The file that runs first.
    pub main: String,
    /// The text of that file and of all that it requires, by path within the folder.
    pub files: BTreeMap<String, String>,
}

impl ModSource {
    /// A mod of one file, `NAME.lua`.
    pub fn single(name: &str, text: &str) -> Self {
        let main = format!("{name}.lua");
        Self { name: name.into(), folder: String::new(), files: [(main.clone(), text.into())].into(), main }
    }

    /// One of its files, as messages name it.
    pub fn path_of(&self, file: &str) -> String {
        format!("{}{file}", self.folder)
    }

    /// Its main file, as messages name it.
    pub fn path(&self) -> String {
        self.path_of(&self.main)
    }

    /// The mods that it loads after.
    pub(crate) fn after(&self) -> Vec<String> {
        self.files.get(&self.main).and_then(|text| Outline::of(text).ok()).unwrap_or_default().after
    }
}

/// The file that `require(name)` means in the file `from`. Both are paths within the mod's folder.
pub(crate) fn required_file(from: &str, name: &str) -> Result<String> {
    let refusal = || Error(format!("a mod can require only files in its own folder, not {name:?}"));
    let stem = name.strip_suffix(".lua").unwrap_or(name);
    let is_relative = stem.starts_with('.');
    let mut parts: Vec<&str> = if is_relative { from.split('/').collect() } else { Vec::new() };
    parts.pop();
    for part in stem.split(if stem.contains('/') { '/' } else { '.' }) {
        match part {
            "." => {}
            ".." => _ = parts.pop().ok_or_else(refusal)?,
            _ if part.is_empty() || part.contains(['\\', ':']) => return Err(refusal()),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/") + ".lua")
}

/// Puts each mod after those that it names, and otherwise keeps the order.
pub(crate) fn in_load_order<T>(
    mut waiting: Vec<T>,
    name_and_after: impl Fn(&T) -> (&str, &[String]),
) -> Result<Vec<T>> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let names: Vec<&str> = waiting.iter().map(|item| name_and_after(item).0).collect();
        let is_ready = |item| name_and_after(item).1.iter().all(|earlier| !names.contains(&earlier.as_str()));
        let Some(next) = waiting.iter().position(is_ready) else {
            return Err(Error(format!("these mods wait for each other with `after`: {}", names.join(", "))));
        };
        ordered.push(waiting.remove(next));
    }
    Ok(ordered)
}

use crate::outline::Outline;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// All the text of one mod.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ModSource {
    /// Its name, which keys its store and its random numbers.
    pub name: String,
    /// The prefix of file names in messages, such as `scripts/`.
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
    pub fn after(&self) -> Vec<String> {
        self.files.get(&self.main).and_then(|text| Outline::of(text).ok()).unwrap_or_default().after.clone()
    }
}

/// The file that `require(name)` means in the file `from`. Both are paths within the mod's folder.
pub fn required_file(from: &str, name: &str) -> Result<String, String> {
    let refusal = || format!("a mod can require only files in its own folder, not {name:?}");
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

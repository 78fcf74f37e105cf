//! `mod.toml`: what can be known of a mod without running it.

use nullwell_core::{Error, Result};
use nullwell_sandbox::{ModSource, printable};
use serde::{Deserialize, Serialize};

/// A mod's name, version, description and dependencies.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The name that keys the mod's store, and that other mods list in `needs`.
    pub name: String,
    /// Its version, such as `1.0.0`.
    #[serde(default)]
    pub version: String,
    /// A sentence on what it does.
    #[serde(default)]
    pub description: String,
    /// The mods that must run before it.
    #[serde(default)]
    pub needs: Vec<String>,
}

impl Manifest {
    /// The manifest's file name, beside a mod's `init.lua`.
    pub const FILE: &str = "mod.toml";
    const MAX_BYTES: usize = 10_000;

    /// A mod's manifest or, if it has none, one made from its name and the first sentence of its comments.
    pub fn of(source: &ModSource) -> Result<Self> {
        if let Some(text) = source.files.get(Self::FILE) {
            return Self::parse(text, &source.path_of(Self::FILE));
        }
        let comment = source
            .files
            .get(&source.main)
            .and_then(|text| text.lines().find_map(|line| line.strip_prefix("-- ")));
        let description =
            printable(comment.and_then(|line| line.split_inclusive(". ").next()).unwrap_or_default().trim());
        let description = description.chars().take(300).collect();
        Ok(Self { name: source.name.clone(), description, ..Self::default() })
    }

    /// Whether `name` is valid in a manifest.
    pub fn is_name(name: &str) -> bool {
        (1..=64).contains(&name.len())
            && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
    }

    pub(crate) fn parse(text: &str, path: &str) -> Result<Self> {
        let refuse = |at: usize, cause: &str| {
            Error::new(printable(cause)).at(format!("{path}:{}", 1 + text[..at].matches('\n').count()))
        };
        if text.len() > Self::MAX_BYTES {
            return Err(refuse(0, &format!("a manifest may have at most {} bytes", Self::MAX_BYTES)));
        }
        let manifest: Self = toml::from_str(text).map_err(|error| {
            refuse(text.floor_char_boundary(error.span().unwrap_or_default().start), error.message())
        })?;
        if let Some(name) =
            [&manifest.name].into_iter().chain(&manifest.needs).find(|name| !Self::is_name(name))
        {
            let cause = format!("a mod's name has up to 64 letters, digits, _ and -; {name:?} does not");
            return Err(refuse(text.find(name.as_str()).unwrap_or(0), &cause));
        }
        Ok(Self {
            version: printable(&manifest.version),
            description: printable(&manifest.description),
            ..manifest
        })
    }
}

/// The mods that must load before this one: those that it names in `after`, and those that it needs.
pub(crate) fn predecessors(source: &ModSource) -> Vec<String> {
    [source.after(), Manifest::of(source).unwrap_or_default().needs].concat()
}

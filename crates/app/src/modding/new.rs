//! `nullwell new`.

use crate::{App, output};
use anyhow::{Context, Result, ensure};
use nullwell_core::Level;
use nullwell_script::{Manifest, type_definitions};
use std::fs;
use std::path::PathBuf;

const STARTER: &str = include_str!("starter/init.lua");
const STARTER_TESTS: &str = include_str!("starter/test.lua");
const MANIFEST: &str = include_str!("starter/mod.toml");
const EDITOR_SETTINGS: &str = r#"{
  "files.associations": { "*.lua": "luau" },
  "luau-lsp.platform.type": "standard",
  "luau-lsp.types.definitionFiles": { "@nullwell": "nullwell.d.luau" }
}
"#;

#[derive(clap::Args)]
pub(crate) struct New {
    /// The folder to make. Its name is the mod's
    #[arg(value_name = "NAME")]
    folder: PathBuf,
}

impl New {
    pub fn execute(self, app: &App) -> Result<()> {
        let shown = self.folder.display();
        let name = self.folder.file_name().with_context(|| format!("{shown} does not end in a name"))?;
        ensure!(
            self.folder.extension().is_none_or(|extension| extension != "lua"),
            "a new mod is a folder, so leave .lua off its name"
        );
        let defaults = app.simulation(0, Level::DEFAULT)?;
        let name = name.to_string_lossy();
        let own = |text: &str| text.replace("starter", &settings_group(&name));
        let files = [
            ("init.lua", own(STARTER)),
            ("test.lua", own(STARTER_TESTS)),
            (Manifest::FILE, MANIFEST.replace("NAME", &manifest_name(&name))),
            ("nullwell.d.luau", type_definitions(defaults.snapshot())),
            (".vscode/settings.json", EDITOR_SETTINGS.to_owned()),
        ];
        ensure!(self.folder.symlink_metadata().is_err(), "{shown} exists already; choose another name");
        let write_all = || {
            fs::create_dir_all(self.folder.join(".vscode"))?;
            files.iter().try_for_each(|(file, text)| fs::write(self.folder.join(file), text))
        };
        write_all().with_context(|| format!("cannot write {shown}"))?;
        let main = self.folder.join("init.lua");
        output::print(format_args!(
            "Wrote {}. Edit it while this runs:\n  nullwell play --mod {shown}",
            main.display()
        ))
    }
}

fn manifest_name(folder: &str) -> String {
    let plain = folder.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
    plain[..plain.floor_char_boundary(64)].to_owned()
}

/// The group name for the mod's own settings. The prefix keeps it from being a keyword or a plugin's group.
fn settings_group(name: &str) -> String {
    format!("my_{}", name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"))
}

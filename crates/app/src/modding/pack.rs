//! `nullwell pack`.

use crate::output::images::named_for;
use crate::output::{self, Outputs};
use crate::tuning::{Modding, Tuning};
use crate::{App, bundled};
use anyhow::{Result, ensure};
use nullwell_core::Level;
use nullwell_script::ModFiles;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Pack {
    /// A .lua file, a folder with init.lua, or a mod's name
    #[arg(value_name = "MOD")]
    packed: PathBuf,

    /// Where to write it [default: the mod's name and version]
    #[arg(long, value_name = "FILE.zip", value_parser = named_for("zip"))]
    out: Option<PathBuf>,

    /// A mod that it needs, and that is neither bundled nor in the mods folder (repeats). It is not packed
    #[arg(long = "mod", value_name = "MOD")]
    needed: Vec<PathBuf>,
}

impl Pack {
    pub fn execute(self, app: &App) -> Result<()> {
        let (manifest, bytes) = ModFiles::find([&self.packed], bundled::mods())?.pack()?;
        // Refuse to pack a mod that does not load.
        let tuning = Tuning { mods: vec![self.packed], ..Tuning::default() };
        let loaded = tuning.apply(&mut app.simulation(0, Level::DEFAULT)?, &self.needed, Modding::Strict)?;

        let version =
            manifest.version.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.', "-");
        let usual =
            PathBuf::from(format!("{}.zip", format!("{}-{version}", manifest.name).trim_end_matches('-')));
        ensure!(
            self.out.is_some() || !usual.exists(),
            "{} exists already; to replace it, name it with --out",
            usual.display()
        );
        let out = self.out.unwrap_or(usual);
        let outputs = Outputs::claim([&out])?;
        loaded.files.iter().try_for_each(|file| outputs.refuse_overwrite(file, None))?;
        outputs.get(&out).write(|to| to.write_all(&bytes))?;
        output::say(format_args!(
            "Wrote {}. Anyone can play it with --mod, or from their mods folder.",
            out.display()
        ));
        Ok(())
    }
}

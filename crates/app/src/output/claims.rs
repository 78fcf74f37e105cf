//! The files that a command will write. They are claimed before any work is done.

use anyhow::{Result, ensure};
use nullwell_core::Snapshot;
use nullwell_files::{Claim, is_same_file};
use nullwell_script::{Mods, files_on_disk};
use std::path::{Path, PathBuf};

pub(crate) struct Outputs(Vec<Claim>);

impl Outputs {
    /// Refuses names that cannot be written, or that would overwrite each other.
    pub fn claim<'a>(names: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let mut outputs = Self(Vec::new());
        names.into_iter().try_for_each(|name| outputs.add(name, Claim::new))?;
        Ok(outputs)
    }

    /// Adds an output, using `claim` to claim its name.
    pub fn add(&mut self, name: &Path, claim: fn(&Path) -> std::io::Result<Claim>) -> Result<()> {
        let is_second = name == Path::new("-") && self.0.iter().any(|claim| claim.name() == name);
        ensure!(!is_second, "only one result can go to standard output");
        self.refuse_overwrite(name, None)?;
        self.0.push(claim(name)?);
        Ok(())
    }

    /// Fails if any output other than `exception` would overwrite `file`.
    pub fn refuse_overwrite(&self, file: &Path, exception: Option<&Path>) -> Result<()> {
        for name in self.0.iter().filter(|claim| claim.file().is_some()).map(Claim::name) {
            let is_clash = Some(name) != exception && is_same_file(name, file);
            ensure!(
                !is_clash,
                "cannot write {}: this command reads or writes that file already",
                name.display()
            );
        }
        Ok(())
    }

    /// Fails if any output would overwrite a file of the universe's mods.
    pub fn refuse_mod_overwrite(&self, snapshot: &Snapshot) -> Result<()> {
        let mods = snapshot.read::<Mods>();
        let sources = mods.iter().filter_map(|entry| entry.source.as_ref());
        sources
            .flat_map(|source| files_on_disk(source))
            .try_for_each(|file| self.refuse_overwrite(&file, None))
    }

    pub fn get(&self, name: &Path) -> &Claim {
        &self.0[self.place_of(name)]
    }

    pub fn take(&mut self, name: &Path) -> Claim {
        self.0.remove(self.place_of(name))
    }

    fn place_of(&self, name: &Path) -> usize {
        self.0.iter().position(|claim| claim.name() == name).expect("every output is claimed first")
    }
}

//! The options that change the rules: `--level`, `--mod`, `--set` and `--physics`.

use crate::{App, bundled};
use anyhow::{Context, Result, bail};
use clap::Args;
use nullwell_core::settings::{Assignment, Change, Setting};
use nullwell_core::{Configure, Level, Simulation, Snapshot, Value};
use nullwell_model::{NovaLaw, UsePhysics};
use nullwell_script::{ModFiles, Mods, Reading, Watcher};
use nullwell_session::reload;
use std::path::PathBuf;

/// The options that change the rules.
#[derive(Args, Clone, Default)]
pub(crate) struct Tuning {
    /// The universe's level: its field has 4·2^L rows [default: 6]
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u32).range(i64::from(*Level::RANGE.start())..=i64::from(*Level::RANGE.end())))]
    pub level: Option<u32>,

    /// Load a mod: a .lua file, a folder with init.lua, a .zip pack, or the name of a bundled mod or one in the mods folder (repeats)
    #[arg(long = "mod", value_name = "MOD")]
    pub mods: Vec<PathBuf>,

    /// Change a setting: NAME=VALUE or NAME*=FACTOR (repeats)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parse_assignment)]
    pub sets: Vec<Assignment>,

    /// How gravity is worked out: mesh, or direct for the exact sum [default: mesh]
    #[arg(long, value_name = "NAME")]
    pub physics: Option<String>,
}

pub(crate) fn parse_assignment(text: &str) -> Result<Assignment> {
    let (name, value) = text.split_once('=').context("expected NAME=VALUE or NAME*=FACTOR")?;
    let (name, value) = (name.trim(), value.trim());
    let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
    let (name, change) = match (name.strip_suffix('*'), number) {
        (Some(name), Some(factor)) => (name.trim_end(), Change::Scale(factor)),
        (Some(_), None) => bail!("the factor must be a number"),
        (None, Some(number)) => (name, Change::Set(number.into())),
        (None, None) if value.starts_with(['[', '{']) => {
            (name, Change::Set(serde_json::from_str(value).context("a table must be JSON")?))
        }
        (None, None) => {
            (name, Change::Set(serde_json::from_str(value).unwrap_or_else(|_| Value::from(value))))
        }
    };
    Ok(Assignment { name: name.to_owned(), change, source: "--set".to_owned() })
}

/// What happens when a mod is broken or saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Modding {
    /// Mods are read once, and a broken one is an error.
    Strict,
    /// Mods are watched, and a broken one is loaded once it is fixed.
    Live,
}

/// The result of loading mods.
pub(crate) struct Loaded {
    pub watcher: Option<Watcher>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
}

impl Tuning {
    /// Applies the mods and then `--set`, which may name a mod's own setting.
    pub fn apply(
        &self,
        simulation: &mut Simulation,
        earlier_mods: &[PathBuf],
        modding: Modding,
    ) -> Result<Loaded> {
        let before = simulation.snapshot().all_settings();
        let files = ModFiles::find(earlier_mods.iter().chain(&self.mods), bundled::mods())?
            .with_needs(simulation.snapshot());
        let mut watcher = (modding == Modding::Live).then(|| Watcher::new(files.clone()));
        let mut readings = watcher.as_mut().map_or_else(|| files.read(), Watcher::poll);
        let files = readings.iter().flat_map(Reading::files).collect();
        readings.retain(|reading| !reading.is_in_force(simulation.snapshot()));
        match modding {
            Modding::Strict => readings.into_iter().try_for_each(|reading| reading.apply(simulation))?,
            Modding::Live => reload(readings, simulation),
        }
        if let Some(set) =
            self.sets.iter().find(|set| simulation.snapshot().all_settings().is_retired(&set.name))
        {
            bail!("{} no longer does anything, so it cannot be set", set.name);
        }
        if !self.sets.is_empty() {
            simulation.apply(Configure::as_arguments(simulation.snapshot(), self.sets.clone()))?;
        }
        let settings = simulation.snapshot().all_settings();
        // A name may belong to a watched mod that is broken for now.
        if simulation.snapshot().read::<Mods>().iter().all(|entry| entry.problem.is_none())
            && !before.layers().begun()
        {
            settings.check_names()?;
        }
        let is_changed = |now: &&Setting| {
            let old = before.get(&now.declaration.name);
            old.is_ok_and(|old| (&old.value, &old.pending) != (&now.value, &now.pending))
        };
        let mut changed = settings.iter().filter(is_changed);
        if let Some(reason) = changed.find_map(|now| now.declaration.too_late(simulation.snapshot())) {
            bail!("{reason}, so it cannot be changed from a later step");
        }
        Ok(Loaded { watcher, files })
    }

    /// A notice for each `--set` that only affects a part of the life that the start has skipped.
    pub fn skipped_sets(&self, snapshot: &Snapshot) -> Vec<String> {
        let settings = snapshot.all_settings();
        let live = self
            .sets
            .iter()
            .filter_map(|set| settings.get(&set.name).ok().filter(|set| set.declaration.live));
        let reasons = live.filter_map(|set| set.declaration.too_late(snapshot));
        reasons.map(|reason| format!("{reason}, and this life starts after it")).collect()
    }

    /// Applies `--physics`. Call this last, so that the physics knows how many bodies it must handle.
    pub fn pick_physics(&self, simulation: &mut Simulation) -> Result<()> {
        Ok(self
            .physics
            .iter()
            .try_for_each(|name| simulation.apply(UsePhysics { name: name.clone() }).map(drop))?)
    }

    /// A universe under these rules, for uses that do not simulate a life.
    pub fn rules(&self, app: &App) -> Result<Simulation> {
        let mut simulation = app.simulation(0, self.level.unwrap_or(Level::DEFAULT))?;
        self.apply(&mut simulation, &[], Modding::Strict)?;
        NovaLaw::disable_all(simulation.world());
        // Otherwise the physics would be asked whether it can handle a nova's gas.
        simulation.world().default_to_zero("matter.parcels", "a probe");
        self.pick_physics(&mut simulation)?;
        Ok(simulation)
    }
}

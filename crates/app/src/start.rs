//! From the command line's START and options to a universe that is ready to step.

use crate::input::{self, picture};
use crate::scenario::Scenario;
use crate::{App, bundled, output, saves};
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use nullwell_core::settings::{Assignment, Change, Setting};
use nullwell_core::{Configure, Layer, Level, Simulation, Value};
use nullwell_field::PaintCells;
use nullwell_model::{Torus, UsePhysics};
use nullwell_script::{ModFiles, Mods, Reading, Watcher};
use nullwell_timeline::Timeline;
use std::path::{Path, PathBuf};

/// The options that change the rules.
#[derive(Args, Clone, Default)]
pub(crate) struct Tuning {
    /// The universe's level: its field has 4·2^L rows [default: 6]
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u32).range(i64::from(*Level::RANGE.start())..=i64::from(*Level::RANGE.end())))]
    pub level: Option<u32>,

    /// Load a mod: a .lua file, a folder with init.lua, or a bundled mod's name (repeats)
    #[arg(long = "mod", value_name = "MOD")]
    pub mods: Vec<PathBuf>,

    /// Change a setting: NAME=VALUE or NAME*=FACTOR (repeats)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parse_assignment)]
    pub sets: Vec<Assignment>,

    /// How gravity is worked out: mesh, or direct for the exact sum [default: mesh]
    #[arg(long, value_name = "NAME")]
    pub physics: Option<String>,
}

/// The options that say which universe to live.
#[derive(Args, Clone, Default)]
pub(crate) struct Start {
    /// A bundled scenario (default, tiers, binary, million), a .ron scenario or a .nullwell save
    #[arg(value_name = "START")]
    pub start: Option<PathBuf>,

    /// The seed of all chance [default: random, and shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    #[command(flatten)]
    pub tuning: Tuning,

    /// Paint from a picture, stretched over the field: bright on dark, or dark on white
    #[arg(long, value_name = "IMAGE.png")]
    pub paint: Option<PathBuf>,

    /// Start after the Physical Nova with these wells alone: columns row, col, mass and, if you
    /// like, v_row, v_col, spin_x, spin_y, spin_z
    #[arg(long, value_name = "FILE.csv")]
    pub wells: Option<PathBuf>,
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

/// A seed that is short enough to note down.
pub(crate) fn random_seed() -> u64 {
    fastrand::u64(1..1_000_000_000)
}

/// What happens when a mod is broken or saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Modding {
    /// Mods are read once, and a broken one is an error.
    Strict,
    /// Mods are watched, and a broken one is taken once it is mended.
    Live,
}

/// A universe that is ready to step.
pub(crate) struct Launched {
    pub timeline: Timeline,
    /// The universes that wait above it.
    pub ancestors: Vec<Timeline>,
    pub watcher: Option<Watcher>,
    pub scenario: Scenario,
}

impl Tuning {
    /// Applies the mods and then `--set`, which may name a mod's own setting.
    pub fn apply(
        &self,
        simulation: &mut Simulation,
        earlier_mods: &[PathBuf],
        modding: Modding,
    ) -> Result<Option<Watcher>> {
        let before = simulation.snapshot().all_settings();
        let files = ModFiles::find(earlier_mods.iter().chain(&self.mods), bundled::mods())?;
        let watcher = match modding {
            Modding::Strict => {
                files.read().into_iter().try_for_each(|reading| reading.apply(simulation)).map(|()| None)?
            }
            Modding::Live => {
                let mut watcher = Watcher::new(files)?;
                reload(watcher.poll(), simulation);
                Some(watcher)
            }
        };
        if !self.sets.is_empty() {
            let layer = if simulation.snapshot().all_settings().layers().begun() {
                Layer::Live
            } else {
                Layer::Arguments
            };
            simulation.apply(Configure { layer, assignments: self.sets.clone() })?;
        }
        let settings = simulation.snapshot().all_settings();
        // A name may belong to a watched mod that is broken for now.
        if simulation.snapshot().read::<Mods>().iter().all(|entry| entry.problem.is_none())
            && !before.layers().begun()
        {
            settings.check_names()?;
        }
        let is_too_late = |setting: &&Setting| {
            setting.pending.is_some()
                && before.get(&setting.declaration.name).is_ok_and(|old| old.pending != setting.pending)
        };
        if let Some(late) = settings.iter().find(is_too_late) {
            bail!(
                "{} is fixed when a life begins, so it cannot be changed from a later step",
                late.declaration.name
            );
        }
        Ok(watcher)
    }

    /// This comes last, so that the physics knows how many bodies it is in for.
    fn pick_physics(&self, simulation: &mut Simulation) -> Result<()> {
        Ok(self
            .physics
            .iter()
            .try_for_each(|name| simulation.apply(UsePhysics { name: name.clone() }).map(drop))?)
    }

    /// A universe under these rules, for what needs no life.
    pub fn rules(&self, app: &App) -> Result<Simulation> {
        let mut simulation = app.simulation(0, self.level.unwrap_or(Level::DEFAULT))?;
        self.apply(&mut simulation, &[], Modding::Strict)?;
        self.pick_physics(&mut simulation)?;
        Ok(simulation)
    }
}

/// Loads what the watcher has read. A refusal is announced on the bus, and the last good version stays.
pub(crate) fn reload(readings: Vec<Reading>, simulation: &mut Simulation) {
    for reading in readings {
        _ = reading.apply(simulation);
    }
}

/// With no mod named, in a checkout, has its `scripts/tuning.lua` loaded.
pub(crate) fn watch_tuning_by_default(start: &mut Start) {
    const TUNING: &str = "scripts/tuning.lua";
    if start.tuning.mods.is_empty() && !start.is_save() {
        // `cargo run` names the checkout, from whichever of its folders it is run.
        let folders =
            [PathBuf::new()].into_iter().chain(std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from));
        start.tuning.mods.extend(folders.map(|folder| folder.join(TUNING)).find(|path| path.is_file()));
    }
}

impl Start {
    pub fn launch(&self, app: &App, modding: Modding) -> Result<Launched> {
        let path = self.start.as_deref().unwrap_or(Path::new("default"));
        let (scenario, (mut timeline, ancestors)) = if self.is_save() {
            let is_fresh = self.seed.is_some() || self.tuning.level.is_some() || self.wells.is_some();
            ensure!(!is_fresh, "{} is a save, whose seed, level and wells cannot be changed", path.display());
            (Scenario::default(), saves::open(app, path)?)
        } else {
            let scenario = Scenario::find(path)?;
            let seed = self.seed.or(scenario.seed).unwrap_or_else(random_seed);
            let mut timeline = saves::new_timeline(
                app,
                seed,
                self.tuning.level.or(scenario.level).unwrap_or(Level::DEFAULT),
            )?;
            timeline.edit(|simulation| scenario.configure(simulation))?;
            (scenario, (timeline, Vec::new()))
        };
        if modding == Modding::Live && self.tuning.mods.is_empty() {
            for source in timeline.snapshot().read::<Mods>().iter().filter_map(|entry| entry.source.as_ref())
            {
                output::say(format_args!(
                    "{0} runs from its copy in the save; to go on editing it, add --mod {0}",
                    source.path()
                ));
            }
        }
        let watcher = timeline.edit(|simulation| {
            let watcher = self.tuning.apply(simulation, &scenario.mods, modding)?;
            simulation.begin();
            let torus = Torus::with_rows(simulation.snapshot().level().rows());
            if let Some(path) = self.paint.as_ref().or(scenario.paint.as_ref()) {
                simulation.apply(PaintCells::from(&picture::read_paint(path, torus)?))?;
            }
            let wells = self.wells.as_deref().map(input::read_wells).transpose()?;
            scenario.populate(simulation, wells)?;
            self.tuning.pick_physics(simulation).map(|()| watcher)
        })?;
        Ok(Launched { timeline, ancestors, watcher, scenario })
    }

    pub fn is_save(&self) -> bool {
        self.start.as_deref().is_some_and(saves::is_save)
    }

    /// Refuses outputs that would overwrite a file that the launch has read. Only a `save` may replace
    /// the save that it goes on from.
    pub fn check_outputs<'a>(
        &self,
        launched: &Launched,
        outputs: impl Iterator<Item = &'a PathBuf> + Clone,
        save: Option<&'a PathBuf>,
    ) -> Result<()> {
        let mods = launched.timeline.snapshot().read::<Mods>();
        let sources = mods.iter().filter_map(|entry| entry.source.as_ref());
        let mod_files: Vec<_> = sources
            .flat_map(|source| source.files.keys().map(|file| PathBuf::from(source.path_of(file))))
            .collect();
        let watched: Vec<_> = launched.watcher.iter().flat_map(Watcher::files).map(Path::to_owned).collect();
        let others = self
            .paint
            .iter()
            .chain(&self.wells)
            .chain(&launched.scenario.paint)
            .chain(&mod_files)
            .chain(&watched);
        output::check_paths(self.start.iter().chain(others.clone()), outputs.clone())?;
        output::check_paths(self.start.iter().filter(|_| !self.is_save()).chain(others), outputs.chain(save))
    }
}

//! From the command line's START and options to a universe that is ready to step.

use crate::input::{self, picture};
use crate::output::Outputs;
use crate::scenario::Scenario;
use crate::tuning::{Loaded, Modding, Tuning};
use crate::{App, headless};
use anyhow::{Result, ensure};
use clap::Args;
use nullwell_core::{Envelope, Level, Value};
use nullwell_field::PaintCells;
use nullwell_model::Torus;
use nullwell_script::{Mods, Watcher};
use nullwell_session::{Family, Launch, Opened, Opening, Question, random_seed};
use nullwell_timeline::Timeline;
use std::path::{Path, PathBuf};

/// The options that say which universe to simulate.
#[derive(Args, Clone, Default)]
pub(crate) struct Start {
    /// A bundled scenario (default, halo, spins, flyby, antennae, binary, tiers, million), a .ron scenario or a .nullwell save
    #[arg(value_name = "START")]
    pub start: Option<PathBuf>,

    /// The random seed [default: random, and shown]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    #[command(flatten)]
    pub tuning: Tuning,

    /// Paint from a picture, stretched over the field: bright on dark, or dark on white
    #[arg(long, value_name = "IMAGE.png")]
    pub paint: Option<PathBuf>,

    /// Start after the Physical Nova with these wells alone: columns row, col, mass and, if you
    /// like, v_row, v_col, spin_x, spin_y, spin_z and the rest that --wells-out writes
    #[arg(long, value_name = "FILE.csv")]
    pub wells: Option<PathBuf>,

    /// Start after the Physical Nova with these parcels, and any --wells, alone: columns row, col, mass
    /// and, if you like, v_row, v_col, species and age
    #[arg(long, value_name = "FILE.csv")]
    pub parcels: Option<PathBuf>,

    /// First rerun a save's past from its seed, under the current rules, as a new future
    #[arg(long)]
    pub relive: bool,
}

/// A universe that is ready to step.
pub(crate) struct Launched {
    pub family: Family,
    pub watcher: Option<Watcher>,
    /// The save's attachment, if the universe resumes from a save.
    pub attachment: Option<Value>,
    /// Notices for the user about the save or the options.
    pub notices: Vec<String>,
    /// The events of the past, if it was rerun.
    pub rerun_events: Vec<(u64, Envelope)>,
    /// The names of the scenario's two futures, if it has two.
    pub names: Option<[String; 2]>,
    question: Option<Question>,
    /// The files of its mods, and the picture that the scenario paints.
    inputs: Vec<PathBuf>,
}

impl From<Family> for Launched {
    fn from(family: Family) -> Self {
        let (watcher, attachment, notices, rerun_events, names, question, inputs) = Default::default();
        Self { family, watcher, attachment, notices, rerun_events, names, question, inputs }
    }
}

/// In a checkout, loads `scripts/tuning.lua` if no mod was named.
pub(crate) fn watch_tuning_by_default(start: &mut Start) {
    const TUNING: &str = "scripts/tuning.lua";
    if start.tuning.mods.is_empty() && !start.is_save() {
        // `cargo run` names the checkout, from whichever of its folders it is run.
        let folders =
            [PathBuf::new()].into_iter().chain(std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from));
        start.tuning.mods.extend(folders.map(|folder| folder.join(TUNING)).find(|path| path.is_file()));
    }
}

impl From<&Opening> for Start {
    fn from(Opening { start, mods }: &Opening) -> Self {
        Self {
            start: Some(start.clone()),
            tuning: Tuning { mods: mods.clone(), ..Tuning::default() },
            ..Self::default()
        }
    }
}

impl Start {
    pub fn launch(&self, app: &App, modding: Modding) -> Result<Launched> {
        self.launch_as(app, modding, |scenario| scenario)
    }

    /// Launches the scenario's second future or, if it has only one, that one again.
    pub fn launch_beside(&self, app: &App, seed: u64, modding: Modding) -> Result<Timeline> {
        let start = Self { seed: Some(seed), ..self.clone() };
        Ok(start.launch_as(app, modding, Scenario::second)?.family.into_timeline())
    }

    /// Prepares a launched universe for a player, adding any second future.
    pub fn for_playing(&self, app: &App, launched: Launched) -> Result<Launch> {
        let Launched { family, watcher, notices, names, question, .. } = launched;
        let seed = family.timeline().snapshot().seed();
        let beside =
            names.map(|names| self.launch_beside(app, seed, Modding::Live).map(|other| (other, names)));
        Ok(Launch { family, watcher, beside: beside.transpose()?, question, notices })
    }

    fn launch_as(&self, app: &App, modding: Modding, choose: fn(Scenario) -> Scenario) -> Result<Launched> {
        let path = self.start.as_deref().unwrap_or(Path::new("default"));
        let is_mod =
            path.extension().is_some_and(|extension| extension == "lua") || path.join("init.lua").is_file();
        ensure!(!is_mod, "{0} is a mod, not a scenario or a save; load it with --mod {0}", path.display());
        let (scenario, mut launched) = match self.is_save() {
            true => (Scenario::default(), self.resume(app, path, modding)?),
            false => self.set_up(app, choose(Scenario::find(path)?))?,
        };
        let before = launched.family.timeline().snapshot().all_settings();
        launched.watcher = launched.family.timeline_mut().edit(|simulation| {
            let Loaded { watcher, files } = self.tuning.apply(simulation, &scenario.mods, modding)?;
            launched.inputs.extend(files);
            simulation.begin();
            let torus = Torus::with_rows(simulation.snapshot().level().rows());
            if let Some(path) = self.paint.as_ref().or(scenario.paint.as_ref()) {
                simulation.apply(PaintCells::from(&picture::read_paint(path, torus)?))?;
            }
            let wells = self.wells.as_deref().map(input::wells::read).transpose()?;
            let parcels = self
                .parcels
                .as_ref()
                .map(|path| input::parcels::read(path, simulation.snapshot()))
                .transpose()?;
            scenario.populate(simulation, wells, parcels)?;
            scenario.configure_late(simulation)?;
            launched
                .notices
                .extend(scenario.check_offers(simulation.snapshot()).err().map(|error| format!("{error:#}")));
            if !self.is_save() {
                launched.notices.extend(self.tuning.skipped_sets(simulation.snapshot()));
            }
            self.tuning.pick_physics(simulation).map(|()| watcher)
        })?;
        let after = launched.family.timeline().snapshot().all_settings();
        launched.family.looks.drop_overridden(&before, &after);
        launched.family.looks.withdraw(|name| self.tuning.sets.iter().any(|set| set.name == name));
        Ok(launched)
    }

    fn set_up(&self, app: &App, scenario: Scenario) -> Result<(Scenario, Launched)> {
        ensure!(!self.relive, "--relive needs a save to start from");
        let seed = self.seed.or(scenario.seed).unwrap_or_else(random_seed);
        let level = self.tuning.level.or(scenario.level).unwrap_or(Level::DEFAULT);
        let mut family = Family::new(app.maker(), seed, level)?;
        family.pace = scenario.pace();
        family.set_camera(scenario.camera());
        family.timeline_mut().edit(|simulation| scenario.configure(simulation))?;
        let inputs = scenario.paint.iter().cloned().collect();
        let launched =
            Launched { names: scenario.names(), question: scenario.question()?, inputs, ..family.into() };
        Ok((scenario, launched))
    }

    fn resume(&self, app: &App, path: &Path, modding: Modding) -> Result<Launched> {
        let shown = path.display();
        let is_fresh = self.seed.is_some()
            || self.tuning.level.is_some()
            || self.wells.is_some()
            || self.parcels.is_some();
        ensure!(!is_fresh, "{shown} is a save, whose seed, level, wells and parcels cannot be changed");
        let mut opened = Opened::from_file(app.maker(), path)?;
        let mut rerun_events = Vec::new();
        let notice = if self.relive {
            Some(rerun_past(opened.family.timeline_mut(), &mut rerun_events)?)
        } else {
            opened.notice()
        };
        let mut notices: Vec<_> = notice.into_iter().map(|notice| format!("{shown}: {notice}")).collect();
        if modding == Modding::Live && self.tuning.mods.is_empty() {
            let mods = opened.family.timeline().snapshot().read::<Mods>();
            // A bundled mod has no file to edit.
            let sources = mods.iter().filter_map(|entry| entry.source.as_ref());
            let paths = sources.map(|source| source.path()).filter(|path| Path::new(path).is_file());
            notices.extend(paths.map(|path| {
                format!("{path} runs from its copy in the save; to go on editing it, add --mod {path}")
            }));
        }
        let attachment = Some(if self.relive { Value::Null } else { opened.attachment });
        Ok(Launched { attachment, notices, rerun_events, ..opened.family.into() })
    }

    pub fn is_save(&self) -> bool {
        self.start.as_deref().is_some_and(nullwell_session::is_save)
    }

    /// Refuses outputs that would overwrite a file that the launch has read. Only `save` may replace the save that the
    /// run resumes from.
    pub fn check_outputs(&self, launched: &Launched, outputs: &Outputs, save: Option<&Path>) -> Result<()> {
        outputs.refuse_mod_overwrite(launched.family.timeline().snapshot())?;
        let watched = launched.watcher.iter().flat_map(Watcher::files).map(Path::to_owned);
        let named =
            self.paint.iter().chain(&self.wells).chain(&self.parcels).chain(&launched.inputs).cloned();
        named.chain(watched).try_for_each(|input| outputs.refuse_overwrite(&input, None))?;
        self.start
            .iter()
            .try_for_each(|start| outputs.refuse_overwrite(start, save.filter(|_| self.is_save())))
    }
}

/// Reruns the whole branch, and returns a summary for the user.
fn rerun_past(timeline: &mut Timeline, events: &mut Vec<(u64, Envelope)>) -> Result<String> {
    let mut rerun = timeline.rerun(None)?;
    let bar = headless::progress_bar();
    bar.set_length(rerun.end());
    while !timeline.advance_rerun(&mut rerun) {
        events.extend(timeline.take_events());
        bar.set_position(timeline.snapshot().step());
    }
    events.extend(timeline.take_events());
    Ok(rerun.summary())
}

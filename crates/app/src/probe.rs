//! `nullwell probe`: the user's own data through one rule, by the code that the simulation runs.

use crate::input::{self, picture, table};
use crate::tuning::{Modding, Tuning};
use crate::{App, headless, output};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use nullwell_core::World;
use nullwell_files::Claim;
use nullwell_mergers::{Binary, Body, MergeSearch, outcome};
use nullwell_model::{
    Constants, LightBodies, Parcels, Physics, Pulls, Torus, Vector, WellId, WellInfo, spin_size,
};
use nullwell_strings::{FilamentInfo, Finder, StringSettings, grade};
use serde::Serialize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Subcommand)]
pub(crate) enum Probe {
    /// Find the strings of a PNG, taken as a torus; bright pixels are lit
    Strings(Job),
    /// List the pairs of bodies that pass the merge test where they stand
    Pairs(OnField),
    /// Give each body's acceleration, all softened by gravity.softening
    Forces(OnField),
    /// Give the energy, spin and recoil of mergers: columns q, chi1x, chi1y, chi1z, chi2x, chi2y, chi2z
    Remnants(Job),
}

#[derive(clap::Args)]
pub(crate) struct Job {
    /// The data
    file: PathBuf,

    #[command(flatten)]
    tuning: Tuning,

    /// Print the median time of the computation instead, as {"median_ms": …}
    #[arg(long)]
    time: bool,
}

#[derive(clap::Args)]
pub(crate) struct OnField {
    #[command(flatten)]
    job: Job,

    /// The field's rows; it has twice as many columns
    #[arg(long, value_name = "R", value_parser = clap::value_parser!(u32).range(1..=65_536))]
    rows: u32,
}

impl Probe {
    pub fn execute(self, app: &App) -> Result<()> {
        match self {
            Self::Strings(job) => strings(app, &job),
            Self::Pairs(OnField { job, rows }) => pairs(app, &job, Torus::with_rows(rows)),
            Self::Forces(OnField { job, rows }) => forces(app, &job, Torus::with_rows(rows)),
            Self::Remnants(job) => remnants(app, &job),
        }
    }
}

fn strings(app: &App, job: &Job) -> Result<()> {
    let lit = picture::read_lit(&job.file)?;
    let mut finder = Finder::default();
    let header = ["cells", "length", "width", "tier", "row", "col", "row_a", "col_a", "row_b", "col_b"];
    job.answer(app, &header, |world| {
        let tiers = &world.settings::<StringSettings>().tiers;
        let rows = finder.find(world, &lit).into_iter().map(|filament| {
            let tier = output::as_text_cell(&tiers.get(grade(world, &filament.info)).name);
            let FilamentInfo { cells, length, width, row, col, row_a, col_a, row_b, col_b } = filament.info;
            (cells, length, width, tier, row, col, [row_a, col_a, row_b, col_b].map(|end| end as u32))
        });
        Ok(rows.collect())
    })
}

fn pairs(app: &App, job: &Job, torus: Torus) -> Result<()> {
    let wells = input::wells::read_bodies(&job.file, Parcels::LIMIT)?;
    let mut search = MergeSearch::default();
    let describe = |index: usize| {
        let well = wells[index].well().expect("it was checked when it was read");
        let Vector { row, col } = torus.wrap(well.at);
        WellInfo { id: WellId(index as u64), row, col, ..(&well).into() }
    };
    let bodies: Vec<_> = (0..wells.len()).map(|index| Body::from(&describe(index))).collect();
    job.answer(app, &["a", "b"], |world| Ok(search.standing(world, torus, &bodies, describe)))
}

fn forces(app: &App, job: &Job, torus: Torus) -> Result<()> {
    let bodies = input::wells::read_bodies(&job.file, Parcels::LIMIT)?.into_iter();
    let (spots, masses): (Vec<_>, Vec<_>) = bodies
        .map(|body| (torus.spot(torus.wrap(Vector::new(body.row, body.col))), body.mass as f32))
        .unzip();
    job.answer(app, &["a_row", "a_col"], |world| {
        let mut velocities = vec![[0.0; 2]; spots.len()];
        let light = LightBodies { spots: &spots, masses: &masses, velocities: &mut velocities };
        let pulls = Pulls { torus, constants: &world.settings::<Constants>(), light, heavy: &mut [] };
        Physics::accelerate(world, pulls)?;
        Ok(velocities)
    })
}

fn remnants(app: &App, job: &Job) -> Result<()> {
    /// In G·M/c². It sets only the axis of the spin, which is not printed.
    const SEPARATION: f64 = 10.0;
    let columns = ["q", "chi1x", "chi1y", "chi1z", "chi2x", "chi2y", "chi2z"];
    let binaries = table::Table::open(&job.file, &columns)?.read(columns, Parcels::LIMIT, |row| {
        let [q, x1, y1, z1, x2, y2, z2] = row.numbers()?;
        ensure!(q >= 0.0, "q must not be below 0, as {q} is");
        let mut holes = [(1.0 / (1.0 + q), [x1, y1, z1]), (q / (1.0 + q), [x2, y2, z2])];
        holes.iter().try_for_each(|(_, spin)| nullwell_model::check_spin(*spin))?;
        holes.sort_by(|a, b| b.0.total_cmp(&a.0));
        let [(m1, chi1), (m2, chi2)] = holes;
        Ok(Binary { m1, m2, chi1, chi2, separation: SEPARATION })
    })?;
    job.answer(app, &["erad", "chif", "kick"], |world| {
        let outcomes = binaries.iter().map(|binary| outcome(world, binary));
        Ok(outcomes
            .map(|outcome| (outcome.radiated, spin_size(outcome.remnant.spin), outcome.remnant.kick))
            .collect())
    })
}

impl Job {
    /// Prints what `compute` gives under the user's rules, or how long it takes.
    fn answer<T: Serialize>(
        &self,
        app: &App,
        header: &[&str],
        mut compute: impl FnMut(&World) -> Result<Vec<T>>,
    ) -> Result<()> {
        let mut simulation = self.tuning.rules(app)?;
        let rows = compute(simulation.world())?;
        simulation.settle();
        headless::report_mod_events(&simulation.take_events(), Modding::Strict, &ProgressBar::hidden())?;
        match self.time {
            true => output::print(format_args!(
                r#"{{"median_ms": {}}}"#,
                median_ms(|| compute(simulation.world()))
            )),
            false => Ok(Claim::stdout().write(|to| output::write_table(to, header, rows))?),
        }
    }
}

/// The median of up to 200 runs in about a second, and of at least 3.
fn median_ms<T>(mut run: impl FnMut() -> T) -> f64 {
    let start = Instant::now();
    let mut times = Vec::new();
    while times.len() < 3 || times.len() < 200 && start.elapsed() < Duration::from_secs(1) {
        let before = Instant::now();
        std::hint::black_box(run());
        times.push(before.elapsed());
    }
    times.sort();
    1e3 * times[times.len() / 2].as_secs_f64()
}

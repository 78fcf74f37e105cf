//! `nullwell sweep`: many lives, over settings, mods and seeds.

mod design;
mod effects;
mod estimate;
mod plot;
mod results;
mod statistics;

use crate::headless::{self, Length};
use crate::output::Outputs;
use crate::start::Start;
use crate::tuning::Modding;
use crate::{App, output};
use anyhow::{Context, Result, ensure};
use design::{Axis, Design};
use indicatif::ProgressBar;
use nullwell_core::{Report, Value};
use nullwell_files::{Claim, is_stdout};
use nullwell_session::{Options, Session};
use results::{Results, Row};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};

const MAX_LIVES: usize = 10_000_000;

#[derive(clap::Args)]
pub(crate) struct Sweep {
    #[command(flatten)]
    start: Start,

    /// A setting and its values: NAME=A,B,C or NAME*=A,B,C. If repeated, every combination is run
    #[arg(long, value_name = "NAME=A,B,C", required_unless_present = "vary_mod", value_parser = Axis::of_setting)]
    vary: Vec<Axis>,

    /// Run each life without this mod and with it (repeats)
    #[arg(long, value_name = "MOD")]
    vary_mod: Vec<PathBuf>,

    /// Run each combination on the seeds 1 to N
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,

    #[command(flatten)]
    length: Length,

    /// Write a row for each life. Run again, a sweep goes on from the rows that are there
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,

    /// Run only part I of N; parts may share one --out, at the same time too
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = parse_shard)]
    shard: (usize, usize),

    /// Plot each outcome's mean and 95% interval
    #[arg(long, value_name = "FILE.png", value_parser = crate::output::images::named_for("png"))]
    png: Option<PathBuf>,

    /// Print the means, differences and intervals as JSON
    #[arg(long)]
    json: bool,
}

fn parse_shard(text: &str) -> Result<(usize, usize)> {
    let parts = text
        .split_once('/')
        .and_then(|(part, parts)| part.trim().parse().ok().zip(parts.trim().parse().ok()));
    parts.filter(|(part, parts)| (1..=*parts).contains(part)).context("expected I/N, with I from 1 to N")
}

impl Sweep {
    pub fn execute(self, app: &App) -> Result<()> {
        let is_stdout_taken = self.out.iter().chain(&self.png).any(|path| is_stdout(path));
        output::check_json(self.json, is_stdout_taken)?;
        ensure!(self.start.seed.is_none(), "a sweep runs the seeds 1 to N; give --seeds N, and not --seed");
        ensure!(!self.start.is_save(), "a sweep starts from a scenario: a save has one seed only");
        let design = self.design()?;
        let points = design.count().filter(|points| points.saturating_mul(self.seeds as usize) <= MAX_LIVES);
        let points = 0..points.with_context(|| format!("a sweep may have at most {MAX_LIVES} lives"))?;

        let mut outputs = Outputs::claim(&self.png)?;
        self.out.iter().try_for_each(|name| outputs.add(name, Claim::shared))?;

        // Each point is set up once first, so that a bad value fails now and not in an hour.
        let mut setups = Vec::new();
        let mut columns = Report::new();
        let mut notices = BTreeSet::new();
        for point in points.clone() {
            let launched = self.start_of(&design, point, 1).launch(app, Modding::Strict)?;
            self.start.check_outputs(&launched, &outputs, None)?;
            notices.extend(launched.notices);
            let timeline = launched.family.timeline();
            let start = timeline.snapshot().report();
            setups.push(results::fingerprint(&timeline.branch().log, &start, self.length));
            columns.extend(start);
        }
        notices.iter().for_each(output::say);
        let names: Vec<_> = design.0.iter().map(|axis| axis.name.clone()).collect();
        let mut results =
            Results::open(self.out.as_ref().map(|name| outputs.get(name)), &names, &columns, &setups)?;

        let every_life =
            points.clone().flat_map(|point| (1..=u64::from(self.seeds)).map(move |seed| (point, seed)));
        let own: Vec<_> = every_life.skip(self.shard.0 - 1).step_by(self.shard.1).collect();
        let left: Vec<_> =
            own.iter().copied().filter(|&(point, seed)| results.get(point, seed).is_none()).collect();
        self.simulate_all(app, &design, &left, |point, report| {
            results.add(point, Row { values: design.cells(point), report })
        })?;
        results.finish()?;

        let labels: Vec<_> = points.clone().map(|point| design.cells(point).join(", ")).collect();
        let finished: Vec<_> =
            own.iter().filter_map(|&(point, seed)| Some((point, results.get(point, seed)?))).collect();
        let outcomes = statistics::summarise(&columns, labels.len(), &finished);
        let contrasts: Vec<_> = points.flat_map(|point| design.contrasts(point)).collect();
        let effects =
            effects::measure(&contrasts, &columns, self.seeds.into(), |point, seed| results.get(point, seed));
        if let Some(path) = &self.png {
            plot::write(outputs.get(path), &names.join(", "), &labels, &outcomes)?;
        }
        if self.json {
            return output::print(statistics::as_json(&labels, &outcomes, &effects));
        }
        let means = statistics::as_text(&names.join(", "), &labels, &outcomes);
        output::print_words(format!("{means}\n\n{}", effects::as_text(&effects)).trim_end(), is_stdout_taken)
    }

    fn design(&self) -> Result<Design> {
        let mut axes = self.vary.clone();
        for (place, Axis { name, .. }) in axes.iter().enumerate() {
            ensure!(
                axes[..place].iter().all(|earlier| earlier.name != *name),
                "{name} is varied twice; give all its values at once"
            );
        }
        let always: Vec<_> =
            self.start.tuning.mods.iter().map(|path| Axis::of_mod(path)).collect::<Result<_>>()?;
        for path in &self.vary_mod {
            let axis = Axis::of_mod(path)?;
            let is_new = axes.iter().chain(&always).all(|known| known.name != axis.name);
            ensure!(is_new, "{} is given twice, so it cannot be varied", path.display());
            axes.push(axis);
        }
        Ok(Design(axes))
    }

    fn start_of(&self, design: &Design, point: usize, seed: u64) -> Start {
        design.start_at(point, Start { seed: Some(seed), ..self.start.clone() })
    }

    /// Simulates each point and seed, one per thread, and passes the reports to `take` as they finish.
    fn simulate_all(
        &self,
        app: &App,
        design: &Design,
        lives: &[(usize, u64)],
        mut take: impl FnMut(usize, Report) -> Result<()>,
    ) -> Result<()> {
        let simulate = |point: usize, seed: u64| {
            let launched = self.start_of(design, point, seed).launch(app, Modding::Strict)?;
            let mut session = Session::new(launched.family, Options::default());
            let outcomes = headless::simulate(
                &mut session,
                self.length,
                Modding::Strict,
                &ProgressBar::hidden(),
                |_, _| Ok(()),
            )?;
            outcomes.and_then(|mut outcomes| outcomes.pop()).context("it was interrupted")
        };
        let queue = Mutex::new(lives.iter());
        let (sender, outcomes) = mpsc::channel();
        let bar = headless::progress_bar();
        bar.set_length(lives.len() as u64);
        bar.set_message("lives");
        std::thread::scope(|scope| {
            for sender in vec![sender; rayon::current_num_threads()] {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
                let queue = &queue;
                scope.spawn(move || {
                    while let Some(&(point, seed)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                        let outcome = pool
                            .install(|| simulate(point, seed))
                            .with_context(|| format!("seed {seed} at {}", Value::from(design.cells(point))));
                        if sender.send((point, outcome)).is_err() {
                            break;
                        }
                    }
                });
            }
            outcomes.into_iter().try_for_each(|(point, outcome)| take(point, outcome?).map(|()| bar.inc(1)))
        })
    }
}

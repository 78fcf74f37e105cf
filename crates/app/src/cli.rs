//! The command line: what it offers, and how it ends.

use crate::{App, list_settings, modding, probe, run};
use anyhow::Result;
use clap::{Parser, Subcommand};
use std::io::ErrorKind;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  nullwell                                   watch a life
  nullwell play binary                       watch two wells spiral in and merge
  nullwell run --seed 7 --json               live a life at full speed
  nullwell run --set 'gravity.g*=1.2' --mod classic
  nullwell probe strings drawing.png         find the strings in a picture";

/// A universe on a torus whose rules you change while it runs.
#[derive(Parser)]
#[command(name = "nullwell", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How many threads to compute on. Results are the same on any number [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a life without a window, at full speed, and print its summary
    Run(run::Run),
    /// List every setting
    Settings(list_settings::ListSettings),
    /// Write a starter mod, with types for editors
    New(modding::New),
    /// Load a mod and try it on a short life
    Check(modding::Check),
    /// Put your own data through one rule, by the code that the simulation runs
    #[command(subcommand)]
    Probe(probe::Probe),
}

pub(crate) fn main(app: &App) -> ExitCode {
    match execute(app, Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            crate::output::say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn execute(app: &App, cli: Cli) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from)).build_global()?;
    match cli.command {
        Command::Run(run) => in_pool(|| run.execute(app)),
        Command::Settings(list) => list.execute(app),
        Command::New(new) => new.execute(app),
        Command::Check(check) => in_pool(|| check.execute(app)),
        Command::Probe(probe) => in_pool(|| probe.execute(app)),
    }
}

/// Works on one of the pool's own threads, from which a parallel loop starts with no waking and waiting.
pub(crate) fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::scope(|_| work())
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let inner = match cause.downcast_ref::<csv::Error>().map(csv::Error::kind) {
            Some(csv::ErrorKind::Io(inner)) => Some(inner),
            _ => cause.downcast_ref::<std::io::Error>(),
        };
        inner.is_some_and(|inner| inner.kind() == ErrorKind::BrokenPipe)
    })
}

//! The command line: its subcommands and its exit status.

use crate::headless::in_pool;
use crate::{App, compare, exits, list_settings, modding, output, play, probe, replay, run, sweep};
use anyhow::Result;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  nullwell                                   watch a life
  nullwell play binary                       watch two wells spiral in and merge
  nullwell run --seed 7 --json               run a life at full speed
  nullwell run --set 'gravity.g*=1.2' --mod classic
  nullwell compare binary --from 0 --set 'gravity.g*=1.2' --gif c.gif
  nullwell compare halo --video halo.mp4 --caption 'What holds a galaxy together?'
  nullwell sweep --vary wells.feeding=0.1,0.3,0.9 --seeds 10 --out lives.csv
  nullwell probe strings drawing.png         find the strings in a picture";

/// A universe on a torus whose rules you change while it runs.
#[derive(Parser)]
#[command(name = "nullwell", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,

    #[command(flatten)]
    play: play::Play,

    /// How many threads to compute on. Results are the same on any number [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Watch a life, and reload its mods when they are saved (the default)
    Play(play::Play),
    /// Run a life without a window, at full speed, and print its summary
    Run(run::Run),
    /// List every setting
    Settings(list_settings::ListSettings),
    /// Write a starter mod, with types for editors
    New(modding::New),
    /// Load a mod and try it on a short life
    Check(modding::Check),
    /// Run a mod's own tests
    Test(modding::Test),
    /// Make one file of a mod, to share
    Pack(modding::Pack),
    /// Replay the past of a save, check it, and print the hash that it reaches
    Replay(replay::Replay),
    /// Simulate two futures of one universe, the second with --set and --mod
    Compare(compare::Compare),
    /// Simulate many lives over settings, mods and seeds, and report the effect of each change
    Sweep(sweep::Sweep),
    /// Print a script that completes this command in your shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Put your own data through one rule, by the code that the simulation runs
    #[command(subcommand)]
    Probe(probe::Probe),
}

impl App {
    /// Runs the process's own command line.
    pub fn main(self) -> ExitCode {
        self.main_with(std::env::args_os())
    }

    /// Runs a command line. The first argument is the program's name.
    pub fn main_with(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let outcome = execute(&self, parse(arguments.into_iter().map(Into::into).collect()));
        let failure = outcome.err().filter(|error| !output::is_closed_pipe(error));
        failure.iter().for_each(|error| output::say(format_args!("error: {error:#}")));
        exits::pass_signal_on();
        if failure.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

/// Options before a subcommand belong to `play`. Any other subcommand would ignore them, so that is an error.
fn parse(arguments: Vec<OsString>) -> Cli {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
    let is_stray = |id: &&clap::Id| {
        *id != "threads" && matches.value_source(id.as_str()) == Some(ValueSource::CommandLine)
    };
    if let Some(name) = matches.subcommand_name().filter(|_| matches.ids().any(|id| is_stray(&id))) {
        command
            .error(
                clap::error::ErrorKind::ArgumentConflict,
                format!("put options after `{name}`, not before it"),
            )
            .exit();
    }
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

fn execute(app: &App, cli: Cli) -> Result<()> {
    if let Some(threads) = cli.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    match cli.command.unwrap_or(CliCommand::Play(cli.play)) {
        CliCommand::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "nullwell", &mut script);
            output::print(String::from_utf8(script)?)
        }
        CliCommand::Play(play) => play.execute(app),
        CliCommand::Replay(replay) => in_pool(|| replay.execute(app)),
        CliCommand::Compare(compare) => in_pool(|| compare.execute(app)),
        CliCommand::Sweep(sweep) => sweep.execute(app),
        CliCommand::Run(run) => in_pool(|| run.execute(app)),
        CliCommand::Settings(list) => list.execute(app),
        CliCommand::New(new) => new.execute(app),
        CliCommand::Check(check) => in_pool(|| check.execute(app)),
        CliCommand::Test(test) => in_pool(|| test.execute(app)),
        CliCommand::Pack(pack) => pack.execute(app),
        CliCommand::Probe(probe) => in_pool(|| probe.execute(app)),
    }
}

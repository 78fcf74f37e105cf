//! Results in words, to standard output, and messages, to standard error.

use anyhow::Result;
use nullwell_core::{Envelope, Report, Snapshot, Value};
use nullwell_files::Claim;
use nullwell_model::checked_report;
use nullwell_script::{ModFailed, ModLoaded, ModPrinted};
use std::io::{self, Write};

/// Tells the user something. Whatever a mod or a file put in it cannot steer the terminal.
pub(crate) fn say(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Prints a result.
pub(crate) fn print(result: impl std::fmt::Display) -> Result<()> {
    Ok(Claim::stdout().write(|to| writeln!(to, "{result}"))?)
}

/// Refuses `--json` where standard output `is_taken` by a file.
pub(crate) fn check_json(json: bool, is_taken: bool) -> Result<()> {
    anyhow::ensure!(!(json && is_taken), "only one result can go to standard output, and --json is one");
    Ok(())
}

/// Prints a result in words: to standard error if standard output `is_taken` by a table or events.
pub(crate) fn print_words(words: &str, is_taken: bool) -> Result<()> {
    if is_taken {
        say(words);
        return Ok(());
    }
    print(printable(words))
}

/// A value for reading: a word with no quotes, or a number to four figures.
pub(crate) fn brief(value: &Value) -> String {
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 && number.abs() < 1e15 => number.to_string(),
        Some(number) if !(1e-4..1e15).contains(&number.abs()) => format!("{number:.1e}"),
        Some(number) => format!("{number:.*}", (3.0 - number.abs().log10().floor()).max(0.0) as usize),
        None => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
    }
}

pub(crate) fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}

/// What the user should be told of an event, if anything.
pub(crate) fn news_of_mods(event: &Envelope) -> Option<String> {
    (event.get::<ModPrinted>().map(|printed| printed.text.clone()))
        .or_else(|| event.get::<ModLoaded>().map(|loaded| format!("loaded {}", loaded.path)))
        .or_else(|| event.get::<ModFailed>().map(|failed| failed.message.clone()))
}

/// A run's outcome, as `--json` prints it.
pub(crate) fn report(snapshot: &Snapshot) -> Result<Report> {
    let mut report = checked_report(snapshot.report())?;
    report.insert("hash".into(), hash(snapshot).into());
    Ok(report)
}

pub(crate) fn hash(snapshot: &Snapshot) -> String {
    format!("{:016x}", snapshot.hash())
}

/// Whether whoever was reading has stopped.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

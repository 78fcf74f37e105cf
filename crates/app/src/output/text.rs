//! Text output: results go to standard output, and messages to standard error.

use anyhow::Result;
use nullwell_core::{Envelope, Report, Snapshot, Value};
use nullwell_files::Claim;
use nullwell_model::checked_report;
use nullwell_script::{ModFailed, ModLoaded, ModPrinted};
use std::io::{self, Write};

/// Prints a message to standard error. Control characters from a mod or a file cannot affect the terminal.
pub(crate) fn say(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Prints a result.
pub(crate) fn print(result: impl std::fmt::Display) -> Result<()> {
    Ok(Claim::stdout().write(|to| writeln!(to, "{result}"))?)
}

/// Refuses `--json` if another output already goes to standard output.
pub(crate) fn check_json(json: bool, is_stdout_taken: bool) -> Result<()> {
    anyhow::ensure!(
        !(json && is_stdout_taken),
        "only one result can go to standard output, and --json is one"
    );
    Ok(())
}

/// Prints a result as text, to standard error if a table or the events already go to standard output.
pub(crate) fn print_words(words: &str, is_stdout_taken: bool) -> Result<()> {
    if is_stdout_taken {
        say(words);
        return Ok(());
    }
    print(printable(words))
}

/// Formats a value for people: a string without quotes, or a number to four significant figures.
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

/// The text to show the user for an event about a mod, or `None` for any other event.
pub(crate) fn mod_event_text(event: &Envelope) -> Option<String> {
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

/// Whether the error means that the reader of a pipe has gone.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

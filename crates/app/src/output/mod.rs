//! Results, to standard output and to files; messages, to standard error.

pub(crate) mod events;
pub(crate) mod exports;
pub(crate) mod images;
mod paths;

pub(crate) use paths::{check_paths, is_stdout, stem_for, unused_path};

use anyhow::{Context, Result};
use nullwell_core::{Envelope, Report, Snapshot, Value};
use nullwell_script::{ModFailed, ModLoaded, ModPrinted};
use serde::Serialize;
use std::io::{BufWriter, Write};
use std::path::Path;

/// Tells the user something. Whatever a mod or a file put in it cannot steer the terminal.
pub(crate) fn say(message: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{}", printable(&message.to_string()));
}

/// Prints a result.
pub(crate) fn print(result: impl std::fmt::Display) -> Result<()> {
    write_file(Path::new("-"), |to| Ok(writeln!(to, "{result}")?))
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
pub(crate) fn report(snapshot: &Snapshot) -> Report {
    let mut report = snapshot.report();
    report.insert("hash".into(), format!("{:016x}", snapshot.hash()).into());
    report
}

/// Writes a whole file or, if that fails, leaves what was there. `-` is standard output.
pub(crate) fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let buffered = |to: &mut dyn Write| {
        let mut to = BufWriter::new(to);
        write(&mut to)?;
        anyhow::Ok(to.flush()?)
    };
    if is_stdout(path) {
        return buffered(&mut std::io::stdout().lock());
    }
    let replace = || {
        // A device or pipe cannot be replaced, and a link must go on pointing at its file.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return buffered(&mut std::fs::File::create(path)?);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let create = |name: &Path| std::fs::File::create_new(name);
        let mut draft =
            tempfile::Builder::new().prefix(".nullwell").make_in(path.parent().unwrap_or(&path), create)?;
        buffered(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes rows as CSV under a header, which is there even with no rows.
pub(crate) fn write_table<T: Serialize>(
    to: &mut dyn Write,
    header: &[impl AsRef<[u8]>],
    rows: impl IntoIterator<Item = T>,
) -> Result<()> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(to);
    writer.write_record(header)?;
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    Ok(writer.flush()?)
}

/// A name for a CSV cell. One that a spreadsheet would run as a formula gets a leading apostrophe.
pub(crate) fn as_text_cell(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(name))
}

/// Whether whoever was reading has stopped.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let inner = match cause.downcast_ref::<csv::Error>().map(csv::Error::kind) {
            Some(csv::ErrorKind::Io(inner)) => Some(inner),
            _ => cause.downcast_ref::<std::io::Error>(),
        };
        inner.is_some_and(|inner| inner.kind() == std::io::ErrorKind::BrokenPipe)
    })
}

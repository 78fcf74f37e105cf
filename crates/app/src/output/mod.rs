//! Results, to standard output and to files; messages, to standard error.

pub(crate) mod events;

use anyhow::{Context, Result, ensure};
use nullwell_core::{Envelope, Report, Snapshot};
use nullwell_script::{ModFailed, ModLoaded, ModPrinted};
use serde::Serialize;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// Tells the user something. Whatever a mod or a file put in it cannot steer the terminal.
pub(crate) fn say(message: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{}", printable(&message.to_string()));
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
    if path == Path::new("-") {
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
    header: &[&str],
    rows: impl IntoIterator<Item = T>,
) -> Result<()> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(to);
    writer.write_record(header)?;
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    Ok(writer.flush()?)
}

/// Writes records as CSV, with a column for each field.
pub(crate) fn write_records<T: Serialize + Default>(
    path: &Path,
    records: impl IntoIterator<Item = T>,
) -> Result<()> {
    let fields: Report = serde_json::from_value(serde_json::to_value(T::default())?)?;
    write_file(path, |to| write_table(to, &fields.keys().map(String::as_str).collect::<Vec<_>>(), records))
}

/// Refuses, before any work is done, outputs that would overwrite an input or each other, or that
/// have no folder to go in.
pub(crate) fn check_paths<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let mut taken: Vec<_> = inputs.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    for output in outputs.into_iter().filter(|path| {
        *path != Path::new("-") && path.metadata().map_or(true, |found| found.is_file() || found.is_dir())
    }) {
        let whole = std::path::absolute(output)?;
        let folder = whole.parent().and_then(|folder| folder.canonicalize().ok());
        let folder = folder
            .with_context(|| format!("cannot write {}: its folder does not exist", output.display()))?;
        let whole =
            whole.canonicalize().unwrap_or_else(|_| folder.join(whole.file_name().unwrap_or_default()));
        ensure!(!whole.is_dir(), "cannot write {}: it is a folder", output.display());
        ensure!(
            !taken.contains(&whole),
            "cannot write {}: this command reads or writes that file already",
            output.display()
        );
        taken.push(whole);
    }
    Ok(())
}

/// A name for a CSV cell. One that a spreadsheet would run as a formula gets a leading apostrophe.
pub(crate) fn as_text_cell(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(name))
}

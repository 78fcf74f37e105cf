//! CSV.

use super::text::printable;
use serde::Serialize;
use std::io::{self, Write};

/// Writes rows as CSV under a header, which is there even with no rows.
pub(crate) fn write_table<T: Serialize>(
    to: &mut dyn Write,
    header: &[impl AsRef<[u8]>],
    rows: impl IntoIterator<Item = T>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(to);
    let written =
        writer.write_record(header).and_then(|()| rows.into_iter().try_for_each(|row| writer.serialize(row)));
    // Keep the error's kind, so that a closed pipe can still be recognised.
    written.map_err(|error| match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    })?;
    writer.flush()
}

/// Escapes a name for a CSV cell. A name that a spreadsheet would run as a formula gets a leading apostrophe.
pub(crate) fn as_text_cell(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(name))
}

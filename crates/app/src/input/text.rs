//! Text, in any encoding that a byte-order mark names.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Reads a file as text. A byte-order mark selects the encoding, and is dropped.
pub(crate) fn read_text(path: &Path, max_bytes: u64) -> Result<String> {
    let read = || decode_text(&File::open(path)?, max_bytes);
    read().with_context(|| path.display().to_string())
}

/// Like [`read_text`], for an open file.
pub(crate) fn decode_text(file: &File, max_bytes: u64) -> Result<String> {
    let size = file.metadata()?.len();
    let mut bytes = Vec::new();
    if size <= max_bytes {
        let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
        decoder.take(max_bytes + 1).read_to_end(&mut bytes)?;
    }
    ensure!(
        size.max(bytes.len() as u64) <= max_bytes,
        "it is larger than the limit of {} MiB",
        max_bytes >> 20
    );
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

//! Text, in any encoding that a byte-order mark names.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A file's text, with any byte-order mark obeyed and dropped.
pub(crate) fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    let read = || decode_text(&File::open(path)?, most_bytes);
    read().with_context(|| path.display().to_string())
}

/// The same for a file that is open.
pub(crate) fn decode_text(file: &File, most_bytes: u64) -> Result<String> {
    let (size, mut bytes) = (file.metadata()?.len(), Vec::new());
    if size <= most_bytes {
        let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
        decoder.take(most_bytes + 1).read_to_end(&mut bytes)?;
    }
    ensure!(
        size.max(bytes.len() as u64) <= most_bytes,
        "it is larger than the limit of {} MiB",
        most_bytes >> 20
    );
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

//! Reads the files that users bring, as they really save them.

pub(crate) mod picture;
pub(crate) mod table;

use anyhow::{Context, Result, ensure};
use nullwell_model::Wells;
use nullwell_wells::SpawnWell;
use std::io::Read;
use std::path::Path;

pub(crate) const MOST_SCENARIO_BYTES: u64 = 16 << 20;

/// A file's text, with any byte-order mark obeyed and dropped.
pub(crate) fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    let read = || {
        let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
        let size = file.metadata()?.len();
        if size <= most_bytes {
            encoding_rs_io::DecodeReaderBytesBuilder::new()
                .strip_bom(true)
                .build(file)
                .take(most_bytes + 1)
                .read_to_end(&mut bytes)?;
        }
        ensure!(
            size.max(bytes.len() as u64) <= most_bytes,
            "it is larger than the limit of {} MiB",
            most_bytes >> 20
        );
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    read().with_context(|| path.display().to_string())
}

/// A table of wells, for `--wells`.
pub(crate) fn read_wells(path: &Path) -> Result<Vec<SpawnWell>> {
    read_bodies(path, Wells::LIMIT)
}

/// A table of at most so many bodies.
pub(crate) fn read_bodies(path: &Path, most: usize) -> Result<Vec<SpawnWell>> {
    let columns = ["row", "col", "mass", "v_row", "v_col", "spin_x", "spin_y", "spin_z"];
    table::read(path, columns, 3, most, |[row, col, mass, v_row, v_col, spin_x, spin_y, spin_z]| {
        let body = SpawnWell { row, col, mass, v_row, v_col, spin_x, spin_y, spin_z };
        body.well()?;
        Ok(body)
    })
}

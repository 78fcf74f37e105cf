//! A mod as one zip file. Nothing is ever unpacked to disk, so an entry's name cannot reach any other file.

use crate::limits;
use crate::manifest::Manifest;
use nullwell_core::{Error, Result};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The maximum size of a pack, including anything else that its author has zipped with the mod.
const MAX_BYTES: u64 = 16 << 20;
const MAX_ENTRIES: usize = 2000;

pub(super) fn is_pack(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The bytes of one of a pack's files. The `main` file may be in a subfolder, as when a folder was zipped by hand.
pub(super) fn read(path: &Path, main: &str, file: &str) -> io::Result<Vec<u8>> {
    let opened = File::open(path)?;
    let refusal = || {
        io::Error::other(format!("a pack may have at most {} MB and {MAX_ENTRIES} files", MAX_BYTES >> 20))
    };
    if opened.metadata()?.len() > MAX_BYTES {
        return Err(refusal());
    }
    let mut archive = ZipArchive::new(io::BufReader::new(opened))
        .map_err(|error| io::Error::other(format!("it is not a valid zip file ({error})")))?;
    if archive.len() > MAX_ENTRIES {
        return Err(refusal());
    }
    let names: Vec<_> =
        archive.file_names().map(|name| name.unwrap_or_default().replace('\\', "/")).collect();
    let folders = names
        .iter()
        .filter_map(|name| name.strip_suffix(main))
        .filter(|folder| folder.is_empty() || folder.ends_with('/'));
    let folder = folders
        .min_by_key(|folder| folder.len())
        .ok_or_else(|| io::Error::other(format!("the pack has no {main}")))?;
    let index = names
        .iter()
        .position(|name| name.strip_prefix(folder) == Some(file))
        .ok_or(io::ErrorKind::NotFound)?;
    let mut bytes = Vec::new();
    archive.by_index(index)?.take(limits::FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Zips the files. The same files always give the same bytes.
pub(super) fn write(files: &BTreeMap<String, String>) -> Result<(Manifest, Vec<u8>)> {
    let zipped = || {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in files {
            writer.start_file(name, SimpleFileOptions::default())?;
            writer.write_all(text.as_bytes())?;
        }
        writer.finish()
    };
    Ok((Manifest::parse(&files[Manifest::FILE], Manifest::FILE)?, zipped().map_err(Error::new)?.into_inner()))
}

//! The `.nullwell` format, which docs/formats.md describes.

use crate::{Branch, Checkpoint};
use nullwell_core::{Error, Result, Stored, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

/// How every save begins.
pub const MAGIC: &[u8; 8] = b"NULLWELL";
/// The version of the file's frame. Each piece of state within has a version of its own.
pub const FORMAT: u32 = 1;
/// The most that a save may be, packed or unpacked.
pub const MOST_BYTES: u64 = 2 << 30;

/// One universe at one moment, with its history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saved {
    /// The universe.
    pub state: Stored,
    /// Its digests, which a replay must reach.
    pub digests: Checkpoint,
    /// How many of the branch's commands it has had.
    pub commands: usize,
    /// The history that it stands on.
    pub branch: Branch,
    /// The futures that were left.
    pub kept: Vec<Branch>,
}

/// The file for a universe, which comes last, and the ancestors that wait above it.
pub fn write(universes: &[Saved]) -> Result<Vec<u8>> {
    let index = serde_json::to_string(universes).map_err(Error::new)?;
    let states: Vec<_> =
        universes.iter().flat_map(|saved| &saved.state.states).map(|state| Bytes(&state.bytes)).collect();
    let body = postcard::to_stdvec(&(index, states)).map_err(Error::new)?;
    ensure(body.len() as u64 <= MOST_BYTES, "it would be larger than the limit of 2 GiB")?;
    let packed = [&(body.len() as u64).to_le_bytes()[..], &lz4_flex::block::compress(&body)].concat();
    Ok([&MAGIC[..], &FORMAT.to_le_bytes(), &xxh3_128(&packed).to_le_bytes(), &packed].concat())
}

/// The universes of a file, of which there is at least one, or why it cannot be trusted.
pub fn read(file: &[u8]) -> Result<Vec<Saved>> {
    let damaged = || Error::new("the save is damaged or cut short");
    let rest = file.strip_prefix(MAGIC).ok_or_else(|| {
        if MAGIC.starts_with(file) { damaged() } else { Error::new("it is not a Nullwell save") }
    })?;
    let (format, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    match u32::from_le_bytes(*format) {
        FORMAT => {}
        0 => return Err(damaged()),
        newer => {
            return Err(Error(format!(
                "a newer release saved it, in format {newer}; this one reads format {FORMAT}"
            )));
        }
    }
    let (_, packed) = rest
        .split_first_chunk()
        .filter(|(sum, packed)| u128::from_le_bytes(**sum) == xxh3_128(packed))
        .ok_or_else(damaged)?;
    let (size, packed) = packed.split_first_chunk().ok_or_else(damaged)?;
    let size = u64::from_le_bytes(*size);
    ensure(size <= MOST_BYTES, "it unpacks to more than the limit of 2 GiB")?;
    // LZ4 packs no tighter than this, so a larger size is a lie that must not be allocated for.
    ensure(size <= 256 * packed.len() as u64, &damaged().0)?;
    let body = lz4_flex::block::decompress(packed, size as usize).map_err(|_| damaged())?;

    let (index, states): (&str, Vec<&[u8]>) = postcard::from_bytes(&body).map_err(|_| damaged())?;
    let mut universes: Vec<Saved> =
        serde_json::from_str(index).map_err(|error| Error(format!("its index cannot be read: {error}")))?;
    let mut states = states.into_iter();
    for state in universes.iter_mut().flat_map(|saved| &mut saved.state.states) {
        state.bytes = states.next().ok_or_else(damaged)?.to_vec();
    }
    if universes.is_empty() { Err(damaged()) } else { Ok(universes) }
}

/// Written in one piece, where a plain slice would go byte by byte.
struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

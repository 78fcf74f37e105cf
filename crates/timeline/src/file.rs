//! The `.nullwell` format, which docs/formats.md describes.

use crate::{Save, format1};
use nullwell_core::{Error, Result, ensure};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

/// How every save begins.
pub const MAGIC: &[u8; 8] = b"NULLWELL";
/// The version of the file's container. Each piece of state within has a version of its own.
pub const FORMAT: u32 = 2;
/// The maximum size of a save, compressed or not.
pub const MAX_BYTES: u64 = 2 << 30;

/// Encodes a save as the bytes of a file.
pub fn write(save: &Save) -> Result<Vec<u8>> {
    let index = serde_json::to_string(save).map_err(Error::new)?;
    let moments = save.universes.iter().flat_map(|saved| &saved.moments);
    let states: Vec<_> =
        moments.flat_map(|moment| &moment.state.states).map(|state| Bytes(&state.bytes)).collect();
    let body = postcard::to_vec(&(index, states)).map_err(Error::new)?;
    ensure(
        body.len() as u64 <= MAX_BYTES,
        "it would be larger than the limit of 2 GiB; forget some of its kept futures",
    )?;
    let packed = [&(body.len() as u64).to_le_bytes()[..], &lz4_flex::block::compress(&body)].concat();
    Ok([&MAGIC[..], &FORMAT.to_le_bytes(), &xxh3_128(&packed).to_le_bytes(), &packed].concat())
}

/// Decodes and validates a file of any released format.
pub fn read(file: &[u8]) -> Result<Save> {
    let damaged = || Error::new("the save is damaged or cut short");
    let rest = file.strip_prefix(MAGIC).ok_or_else(|| {
        if MAGIC.starts_with(file) { damaged() } else { Error::new("it is not a Nullwell save") }
    })?;
    let (format, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    let read_index = match u32::from_le_bytes(*format) {
        FORMAT => |index: &str| serde_json::from_str(index),
        1 => format1::read_index,
        0 => return Err(damaged()),
        newer => {
            return Err(Error(format!(
                "a newer release saved it, in format {newer}; this one reads formats 1 to {FORMAT}"
            )));
        }
    };
    let (_, packed) = rest
        .split_first_chunk()
        .filter(|(sum, packed)| u128::from_le_bytes(**sum) == xxh3_128(packed))
        .ok_or_else(damaged)?;
    let (size, packed) = packed.split_first_chunk().ok_or_else(damaged)?;
    let size = u64::from_le_bytes(*size);
    ensure(size <= MAX_BYTES, "it unpacks to more than the limit of 2 GiB")?;
    // LZ4 cannot compress further than this, so a larger size is false and must not be allocated.
    ensure(size <= 256 * packed.len() as u64, &damaged().0)?;
    let body = lz4_flex::block::decompress(packed, size as usize).map_err(|_| damaged())?;

    let (index, states): (&str, Vec<&[u8]>) = postcard::from_bytes(&body).map_err(|_| damaged())?;
    let mut save: Save =
        read_index(index).map_err(|error| Error(format!("its index cannot be read: {error}")))?;
    let mut states = states.into_iter();
    let moments = save.universes.iter_mut().flat_map(|saved| &mut saved.moments);
    for state in moments.flat_map(|moment| &mut moment.state.states) {
        state.bytes = states.next().ok_or_else(damaged)?.to_vec();
    }
    let is_empty = save.universes.is_empty() || save.universes.iter().any(|saved| saved.moments.is_empty());
    if is_empty { Err(damaged()) } else { Ok(save) }
}

/// A byte slice that is serialised in one piece, where a plain slice would go byte by byte.
struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

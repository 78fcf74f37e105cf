use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use xxhash_rust::xxh3::Xxh3;

/// The length and digest of the start of a file, by which a resumed run recognises its own earlier output.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Prefix {
    pub bytes: u64,
    digest: u64,
}

impl Prefix {
    /// The prefix that covers everything `from` yields.
    pub fn of(mut from: impl Read) -> io::Result<Self> {
        let mut hasher = Xxh3::new();
        let bytes = io::copy(&mut from, &mut hasher)?;
        Ok(Self { bytes, digest: hasher.digest() })
    }

    pub fn starts(self, path: &Path) -> bool {
        File::open(path).and_then(|file| Self::of(file.take(self.bytes))).is_ok_and(|found| found == self)
    }
}

use crate::{Error, Result, Snapshot};
use serde::{Serialize, de::DeserializeOwned};
use std::{any::Any, borrow::Cow, sync::Arc};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Part of a universe: it is hashed, saved and rewound, and drawing may read it.
///
/// It is encoded with postcard, so it cannot hold untyped values or flattened fields.
pub trait State: Any + Clone + Default + Serialize + DeserializeOwned + Send + Sync {
    /// Its name in saves.
    const NAME: &'static str;
    /// Bulk state is read in place, and only one plugin may write it in any one stage.
    const BULK: bool = false;
    /// Whether it counts towards the [hash](crate::Snapshot::hash). State that only records how the
    /// universe came about, such as a mod's source, does not.
    const HASHED: bool = true;
    /// The version of its layout in saves. Raise it when the layout changes, and [upgrade](Self::upgrade).
    const VERSION: u32 = 1;

    /// Reads the bytes that an earlier version of its layout saved.
    fn upgrade(version: u32, _bytes: &[u8]) -> Result<Self> {
        Err(Error(format!("its version {version} cannot be read")))
    }

    /// A copy without user-facing text, if the state holds any. The copy is hashed instead, so that rewording breaks no
    /// replay.
    fn without_wording(&self) -> Option<Self> {
        None
    }

    /// For a large state, its whole contents as plain little-endian bytes. Hashing and memory estimates then use these
    /// instead of the encoding, which is far slower to make.
    fn plain_bytes(&self) -> Option<Vec<Cow<'_, [u8]>>> {
        None
    }

    /// Refuses loaded state that systems could not run on. `snapshot` holds all that was loaded.
    fn check(&self, _snapshot: &Snapshot) -> Result {
        Ok(())
    }
}

pub(crate) trait AnyState: Any + Send + Sync {
    fn duplicate(&self) -> Arc<dyn AnyState>;
    fn encode(&self) -> Vec<u8>;
    fn memory(&self) -> usize;
    fn digest(&self) -> u64;
    fn check(&self, snapshot: &Snapshot) -> Result;
}

impl<T: State> AnyState for T {
    fn duplicate(&self) -> Arc<dyn AnyState> {
        Arc::new(self.clone())
    }

    fn check(&self, snapshot: &Snapshot) -> Result {
        State::check(self, snapshot)
    }

    fn encode(&self) -> Vec<u8> {
        postcard::to_vec(self)
            .unwrap_or_else(|error| panic!("state `{}` cannot be encoded: {error}", T::NAME))
    }

    fn memory(&self) -> usize {
        // Decoded state is larger than its encoding, but by less than 50%.
        let decoded = || postcard::serialized_size(self).unwrap_or_default() * 3 / 2;
        self.plain_bytes().map_or_else(decoded, |parts| parts.iter().map(|part| part.len()).sum())
    }

    fn digest(&self) -> u64 {
        match self.plain_bytes() {
            Some(parts) => parts.iter().fold(0, |digest, part| xxh3_64_with_seed(part, digest)),
            None => xxh3_64(&self.without_wording().as_ref().unwrap_or(self).encode()),
        }
    }
}

pub(crate) fn decode<T: State>(version: u32, bytes: &[u8]) -> Result<Arc<dyn AnyState>> {
    Ok(Arc::new(match version.cmp(&T::VERSION) {
        std::cmp::Ordering::Less => T::upgrade(version, bytes)?,
        std::cmp::Ordering::Equal => postcard::from_bytes(bytes).map_err(|_| Error::new("it is damaged"))?,
        std::cmp::Ordering::Greater => {
            return Err(Error::new("a newer release wrote it; upgrade to open it"));
        }
    }))
}

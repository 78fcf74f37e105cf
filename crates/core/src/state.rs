use serde::{Serialize, de::DeserializeOwned};
use std::{any::Any, sync::Arc};

/// Part of a universe: it is hashed, saved and rewound, and drawing may read it.
///
/// It is encoded with postcard, so it cannot hold untyped values or flattened fields.
pub trait State: Any + Clone + Default + Serialize + DeserializeOwned + Send + Sync {
    /// Its name in saves.
    const NAME: &'static str;
    /// Bulk state is read in place, and only one plugin may write it in any one stage.
    const BULK: bool = false;
    /// Whether it counts towards the [hash](crate::Snapshot::hash). What only says how the universe
    /// came to be as it is, such as a mod's source, does not.
    const HASHED: bool = true;
}

pub(crate) trait AnyState: Any + Send + Sync {
    fn duplicate(&self) -> Arc<dyn AnyState>;
    fn encode(&self) -> Vec<u8>;
}

impl<T: State> AnyState for T {
    fn duplicate(&self) -> Arc<dyn AnyState> {
        Arc::new(self.clone())
    }

    fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self)
            .unwrap_or_else(|error| panic!("state `{}` cannot be encoded: {error}", T::NAME))
    }
}

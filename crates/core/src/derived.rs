//! A cache of values that queries compute from a universe, cleared whenever the universe changes.

use crate::Snapshot;
use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Derived(RefCell<Vec<(String, Arc<dyn Any + Send + Sync>)>>);

/// A cloned snapshot may be kept for a long time, so it starts with an empty cache.
impl Clone for Derived {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Derived {
    #[inline]
    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }
}

impl Snapshot {
    /// The result of `make`, cached under `name` until any state or setting changes. `make` must depend on nothing
    /// else, and must not [spend](Self::spend), since a replay may not call it at the same times.
    pub fn derived<T: Any + Send + Sync>(&self, name: &str, make: impl FnOnce() -> T) -> Arc<T> {
        let cached =
            self.derived.0.borrow().iter().find(|(key, _)| key == name).map(|(_, value)| value.clone());
        cached.and_then(|value| value.downcast().ok()).unwrap_or_else(|| {
            let value = Arc::new(make());
            self.derived.0.borrow_mut().push((name.to_owned(), value.clone()));
            value
        })
    }
}

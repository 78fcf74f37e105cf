//! What queries work out from a universe, kept until that next changes.

use crate::Snapshot;
use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Derived(RefCell<Vec<(String, Arc<dyn Any + Send + Sync>)>>);

/// A copy of a snapshot may be kept for long, and so starts with none.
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
    /// What `make` gives, which is kept under its `name` until any state or setting changes. `make` must depend on
    /// nothing else, and must not [spend](Self::spend), since a replay may not call it at the same times.
    pub fn derived<T: Any + Send + Sync>(&self, name: &str, make: impl FnOnce() -> T) -> Arc<T> {
        let known =
            self.derived.0.borrow().iter().find(|(known, _)| known == name).map(|(_, value)| value.clone());
        known.and_then(|value| value.downcast().ok()).unwrap_or_else(|| {
            let value = Arc::new(make());
            self.derived.0.borrow_mut().push((name.to_owned(), value.clone()));
            value
        })
    }
}

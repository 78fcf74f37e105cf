//! Lists that any plugin can add to, such as the species or the tools, and that may change as a universe runs.

use crate::{Builder, Snapshot};

type Extend<T> = dyn Fn(&Snapshot, &mut Vec<T>) + Send + Sync;

struct Declarer<T>(Box<Extend<T>>);

impl Builder {
    /// Adds to the list of things of one type. `list` is called on every read, so it may use settings and state.
    pub fn declare<T: 'static, List: IntoIterator<Item = T>>(
        &mut self,
        list: impl Fn(&Snapshot) -> List + Send + Sync + 'static,
    ) -> &mut Self {
        self.provide(Declarer::<T>(Box::new(move |snapshot, all| all.extend(list(snapshot)))))
    }
}

impl Snapshot {
    /// All things of one type that plugins and mods [declare](Builder::declare), in their order.
    pub fn declared<T: 'static>(&self) -> Vec<T> {
        let mut all = Vec::new();
        self.registry().provided().for_each(|Declarer::<T>(extend)| extend(self, &mut all));
        all
    }
}

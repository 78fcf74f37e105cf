//! A store is checked after a step, when the line that spoiled it has long run. This finds that line in the text.

use crate::datum::Unfit;
use crate::outline::StoreWrite;

/// Each assignment to `store.…` in a mod, with its file.
#[derive(Default)]
pub(crate) struct StoreWrites(Vec<(String, StoreWrite)>);

impl StoreWrites {
    pub fn add(&mut self, path: &str, writes: &[StoreWrite]) {
        self.0.extend(writes.iter().map(|write| (path.to_owned(), write.clone())));
    }

    /// The refusal, at the assignment that reaches deepest towards the bad value. It names any others that do as well.
    pub fn explain(&self, unfit: &Unfit) -> String {
        let leads_there = |write: &StoreWrite| {
            let mut steps = write.keys.iter().zip(&unfit.keys);
            write.keys.len() <= unfit.keys.len()
                && steps.all(|(written, key)| written.is_none() || written.as_deref() == key.as_name())
        };
        let suspects = || self.0.iter().filter(|(_, write)| leads_there(write));
        let depth = suspects().map(|(_, write)| write.keys.len()).max();
        let mut places: Vec<_> = (suspects().filter(|(_, write)| Some(write.keys.len()) == depth))
            .map(|(path, write)| format!("{path}:{}", write.line))
            .collect();
        places.dedup();
        let refusal = unfit.words("store");
        match &places[..] {
            [] => refusal,
            [only] => format!("{only}: {refusal}"),
            [first, others @ ..] => {
                format!("{first}: {refusal}; it is assigned here and at {}", others.join(", "))
            }
        }
    }
}

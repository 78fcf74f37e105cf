//! A store is checked after a step, long after the line that put a bad value in it. This finds that line in the text.

use crate::datum::CopyError;
use crate::outline::StoreWrite;

/// Each assignment to `store.…` in a mod, with its file.
#[derive(Default)]
pub(crate) struct StoreWrites(Vec<(String, StoreWrite)>);

impl StoreWrites {
    pub fn add(&mut self, path: &str, writes: &[StoreWrite]) {
        self.0.extend(writes.iter().map(|write| (path.to_owned(), write.clone())));
    }

    /// The error message, located at the assignment whose path matches the bad value's most deeply. Any ties are listed
    /// too.
    pub fn explain(&self, copy_error: &CopyError) -> String {
        let leads_there = |write: &StoreWrite| {
            let mut steps = write.keys.iter().zip(&copy_error.keys);
            write.keys.len() <= copy_error.keys.len()
                && steps.all(|(written, key)| written.is_none() || written.as_deref() == key.as_name())
        };
        let suspects = || self.0.iter().filter(|(_, write)| leads_there(write));
        let depth = suspects().map(|(_, write)| write.keys.len()).max();
        let mut places: Vec<_> = (suspects().filter(|(_, write)| Some(write.keys.len()) == depth))
            .map(|(path, write)| format!("{path}:{}", write.line))
            .collect();
        places.dedup();
        let refusal = copy_error.words("store");
        match &places[..] {
            [] => refusal,
            [only] => format!("{only}: {refusal}"),
            [first, others @ ..] => {
                format!("{first}: {refusal}; it is assigned here and at {}", others.join(", "))
            }
        }
    }
}

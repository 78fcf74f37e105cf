//! Keeps the first input that panics at each place, and goes on, so that one fault does not hide the rest.

use crate::folder;
use std::backtrace::Backtrace;
use std::collections::BTreeSet;
use std::sync::Mutex;

/// The place and the account of the latest panic.
static LATEST: Mutex<Option<(String, String)>> = Mutex::new(None);
static KNOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// libFuzzer's own hook would abort, even on a panic that Nullwell catches.
pub fn listen() {
    std::panic::set_hook(Box::new(|panic| {
        let trace = Backtrace::force_capture().to_string();
        let callers: Vec<_> = trace.lines().filter(|line| line.contains("nullwell")).take(4).collect();
        // A place in a library, such as `clamp`, is told apart by who called it.
        let caller = callers.first().and_then(|line| line.split_once(": ")).unwrap_or_default().1;
        let place = format!("{:?} {caller}", panic.location());
        *LATEST.lock().unwrap() = Some((place, format!("{panic}\n{}\n", callers.join("\n"))));
    }));
}

pub fn survive(run: fn(&[u8]), input: &[u8]) {
    if std::panic::catch_unwind(|| run(input)).is_ok() {
        return;
    }
    let (place, account) = LATEST.lock().unwrap().take().unwrap_or_default();
    let name = format!("found/panic-{:016x}", xxhash_rust::xxh3::xxh3_64(place.as_bytes()));
    if KNOWN.lock().unwrap().insert(place) {
        eprintln!("{account}");
        folder::keep(&name, input);
        folder::keep(&format!("{name}.txt"), account.as_bytes());
    }
}

use crate::vm::library_names;
use crate::{Stores, console};
use nullwell_core::Snapshot;
use std::collections::BTreeSet;

/// The ways to finish the name that a console line ends in, each as the whole line, in order.
///
/// A dotted name is finished one part at a time. A function gets its opening bracket.
pub fn completions(snapshot: &Snapshot, line: &str) -> Vec<String> {
    let before =
        line.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || "_.".contains(letter));
    let typed = &line[before.len()..];

    let settings = snapshot.all_settings();
    let globals = snapshot.read::<Stores>().to_json(console::NAME);
    let names = (settings.iter().map(|setting| format!("settings.{}", setting.declaration.name)))
        .chain(library_names(snapshot.registry()))
        .chain(globals.as_object().into_iter().flat_map(|globals| globals.keys().cloned()));
    let finish = |name: String| {
        let next_part = name.strip_prefix(typed)?.split_inclusive('.').next()?;
        Some(format!("{line}{next_part}"))
    };
    names.filter_map(finish).collect::<BTreeSet<_>>().into_iter().collect()
}

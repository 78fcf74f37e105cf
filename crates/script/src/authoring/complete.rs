use crate::frame::CONSOLE;
use crate::instance::Instance;
use crate::mods::Stores;
use mlua::{Table, Value};
use nullwell_core::Snapshot;
use nullwell_sandbox::ModSource;
use std::collections::BTreeSet;

/// The completions of the name at the end of a console line, each as a whole line, in order.
///
/// A dotted name is completed one part at a time. A function gets its opening bracket.
pub fn completions(snapshot: &Snapshot, line: &str) -> Vec<String> {
    let before =
        line.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || "_.".contains(letter));
    let typed = &line[before.len()..];

    let settings = snapshot.all_settings();
    let globals = snapshot.read::<Stores>().to_json(CONSOLE);
    let blank = Instance::new(snapshot.registry(), ModSource::single("", "").into(), &Default::default());
    let names = (settings.iter().map(|setting| format!("settings.{}", setting.declaration.name)))
        .chain(names_in(blank.vm.provided()))
        .chain(globals.as_object().into_iter().flat_map(|globals| globals.keys().cloned()));
    let finish = |name: String| {
        let next_part = name.strip_prefix(typed)?.split_inclusive('.').next()?;
        Some(format!("{line}{next_part}"))
    };
    names.filter_map(finish).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The functions in a table, such as `print(` and `math.sin(`.
fn names_in(table: &Table) -> Vec<String> {
    let members = table.pairs::<String, Value>().flatten().filter(|(name, _)| !name.starts_with('_'));
    let spelled = members.flat_map(|(name, value)| match value {
        Value::Table(inner) => names_in(&inner).iter().map(|member| format!("{name}.{member}")).collect(),
        Value::Function(_) => vec![name + "("],
        Value::UserData(_) => Vec::new(),
        _ => vec![name],
    });
    spelled.collect()
}

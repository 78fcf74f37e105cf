//! How two universes differ, in words for titles and captions.

use nullwell_core::settings::{ModLayer, Setting};
use nullwell_core::{Begin, Command, Configure, Logged, ResetSetting, Snapshot, Value};
use nullwell_model::{Physics, UsePhysics};
use nullwell_script::{LoadMod, Mods, SwitchMod};
use nullwell_timeline::Timeline;

/// The most differences that a title names.
const MAX_NAMED: usize = 3;

/// The mods, physics and settings in which one universe differs from another, as the first has them.
pub fn differences(own: &Snapshot, other: &Snapshot) -> Vec<String> {
    let (own_mods, other_mods) = (own.read::<Mods>(), other.read::<Mods>());
    let files = |mods: &Mods, name: &str| {
        let entry = mods.iter().find(|entry| entry.name == name)?;
        Some(entry.running_source()?.clone())
    };
    let mut words = Vec::new();
    let mut differing_mods = Vec::new();
    for name in own_mods.iter().chain(other_mods.iter()).map(|entry| &entry.name) {
        let description = match (files(&own_mods, name), files(&other_mods, name)) {
            (Some(_), None) => format!("with {name}"),
            (None, Some(_)) => format!("without {name}"),
            (Some(own), Some(other)) if own.files != other.files => format!("another version of {name}"),
            _ => continue,
        };
        if !differing_mods.contains(&name) {
            differing_mods.push(name);
            words.push(description);
        }
    }
    let physics = |snapshot| Physics::chosen(snapshot).ok().map(|(name, _)| name.clone());
    words.extend(
        physics(own)
            .filter(|name| Some(name) != physics(other).as_ref())
            .map(|name| format!("{name} physics")),
    );

    let (own, other) = (own.all_settings(), other.all_settings());
    // The settings that a mod assigns are implied once that mod is named.
    let layers = || own.layers().mods.iter().chain(&other.layers().mods);
    let sets =
        |layer: &ModLayer, name: &str| layer.assignments.iter().any(|assignment| assignment.name == name);
    let is_implied =
        |name: &str| layers().any(|layer| differing_mods.contains(&&layer.name) && sets(layer, name));
    let differs = |Setting { declaration, value, .. }: &&Setting| {
        other.get(&declaration.name).is_ok_and(|other| other.value != *value)
            && !is_implied(&declaration.name)
    };
    let describe = |Setting { declaration, value, .. }: &Setting| {
        let looks_alike = other.get(&declaration.name).is_ok_and(|other| brief(&other.value) == brief(value));
        let shown = if looks_alike && value.is_number() { value.to_string() } else { brief(value) };
        format!("{} = {shown}", declaration.name)
    };
    words.extend(own.iter().filter(differs).map(describe));
    words
}

/// Joins differences into one line, abbreviating a long list.
pub fn in_one_line(mut words: Vec<String>) -> String {
    if words.len() > MAX_NAMED + 1 {
        let rest = words.split_off(MAX_NAMED);
        words.push(format!("{} more", rest.len()));
    }
    words.join(" · ")
}

/// Describes how many manual edits, such as strokes and keys, `own` has had that `other` has not.
pub(crate) fn manual_edits(own: &Timeline, other: &Timeline) -> Option<String> {
    const DESCRIBED_ELSEWHERE: [&str; 6] =
        [Begin::NAME, Configure::NAME, ResetSetting::NAME, LoadMod::NAME, SwitchMod::NAME, UsePhysics::NAME];
    let [own, other] = [own, other].map(|timeline| {
        let is_manual = |logged: &&Logged| {
            logged.step > 0 && !DESCRIBED_ELSEWHERE.contains(&logged.order.command.as_str())
        };
        timeline.simulation().log().iter().filter(is_manual)
    });
    let shared = own.clone().zip(other).take_while(|(own, other)| own == other).count();
    match own.count() - shared {
        0 => None,
        1 => Some("1 edit by hand".into()),
        count => Some(format!("{count} edits by hand")),
    }
}

/// Formats a value briefly. A number gets three significant figures.
fn brief(value: &Value) -> String {
    match value {
        Value::Number(number) if number.is_f64() => {
            let number = number.as_f64().unwrap_or_default();
            format!("{number:.2e}").parse().unwrap_or(number).to_string()
        }
        Value::String(text) => text.clone(),
        Value::Array(_) | Value::Object(_) => "a table".into(),
        other => other.to_string(),
    }
}

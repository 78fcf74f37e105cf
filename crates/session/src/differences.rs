//! How two universes differ, in words for titles and captions.

use nullwell_core::settings::{ModLayer, Setting};
use nullwell_core::{Begin, Command, Configure, Logged, ResetSetting, Snapshot, Value};
use nullwell_model::{Physics, UsePhysics};
use nullwell_script::{LoadMod, Mods, SwitchMod};
use nullwell_timeline::Timeline;

/// A title names no more than so many.
const MOST_NAMED: usize = 3;

/// The mods, physics and settings in which one universe differs from another, as the first has them.
pub fn differences(own: &Snapshot, other: &Snapshot) -> Vec<String> {
    let (own_mods, other_mods) = (own.read::<Mods>(), other.read::<Mods>());
    let files = |mods: &Mods, name: &str| {
        let entry = mods.iter().find(|entry| entry.name == name)?;
        Some(entry.running_source()?.clone())
    };
    let (mut words, mut unlike_mods) = (Vec::new(), Vec::new());
    for name in own_mods.iter().chain(other_mods.iter()).map(|entry| &entry.name) {
        let said = match (files(&own_mods, name), files(&other_mods, name)) {
            (Some(_), None) => format!("with {name}"),
            (None, Some(_)) => format!("without {name}"),
            (Some(own), Some(other)) if own.files != other.files => format!("another version of {name}"),
            _ => continue,
        };
        if !unlike_mods.contains(&name) {
            unlike_mods.push(name);
            words.push(said);
        }
    }
    let physics = |snapshot| Physics::chosen(snapshot).ok().map(|(name, _)| name.clone());
    words.extend(
        physics(own)
            .filter(|name| Some(name) != physics(other).as_ref())
            .map(|name| format!("{name} physics")),
    );

    let (own, other) = (own.all_settings(), other.all_settings());
    // What a mod sets goes without saying, once that mod is named.
    let layers = || own.layers().mods.iter().chain(&other.layers().mods);
    let sets =
        |layer: &ModLayer, name: &str| layer.assignments.iter().any(|assignment| assignment.name == name);
    let is_implied =
        |name: &str| layers().any(|layer| unlike_mods.contains(&&layer.name) && sets(layer, name));
    let differs = |Setting { declaration, value, .. }: &&Setting| {
        other.get(&declaration.name).is_ok_and(|other| other.value != *value)
            && !is_implied(&declaration.name)
    };
    let said = |Setting { declaration, value, .. }: &Setting| {
        let looks_alike = other.get(&declaration.name).is_ok_and(|other| brief(&other.value) == brief(value));
        let shown = if looks_alike && value.is_number() { value.to_string() } else { brief(value) };
        format!("{} = {shown}", declaration.name)
    };
    words.extend(own.iter().filter(differs).map(said));
    words
}

/// Some differences in one line.
pub fn in_one_line(mut words: Vec<String>) -> String {
    if words.len() > MOST_NAMED + 1 {
        let rest = words.split_off(MOST_NAMED);
        words.push(format!("{} more", rest.len()));
    }
    words.join(" · ")
}

/// How many of a future's other commands, such as strokes and keys, another has not had.
pub(crate) fn acts(own: &Timeline, other: &Timeline) -> Option<String> {
    const TOLD: [&str; 6] =
        [Begin::NAME, Configure::NAME, ResetSetting::NAME, LoadMod::NAME, SwitchMod::NAME, UsePhysics::NAME];
    let [own, other] = [own, other].map(|timeline| {
        let is_act = |logged: &&Logged| logged.step > 0 && !TOLD.contains(&logged.order.command.as_str());
        timeline.simulation().log().iter().filter(is_act)
    });
    let shared = own.clone().zip(other).take_while(|(own, other)| own == other).count();
    match own.count() - shared {
        0 => None,
        1 => Some("1 edit by hand".into()),
        count => Some(format!("{count} edits by hand")),
    }
}

/// A number to three figures.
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

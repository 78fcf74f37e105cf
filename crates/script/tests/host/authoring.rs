use crate::comets::Universe;
use nullwell_core::Configure;
use nullwell_script::{completions, edits_as_mod, type_definitions};
use serde_json::json;

const WIND: &str = "setting('wind.gusts', { default = {}, help = 'One\\nerror()' }) settings.gravity.g = 3";

#[test]
fn saved_edits_give_the_same_values_in_any_order_of_mods() {
    let edits = [
        ("gravity.g", json!(0.1 + 0.2)),
        ("wells.quasar_ratio", json!(1e-300)),
        ("wind.gusts", json!([{ "end": true, "name": "\") error(\"\n\u{1b}é\\" }])),
    ];
    let mut edited = Universe::with(WIND);
    edited.run(1).0.apply(Configure::live("universe.model_level", 5)).unwrap();
    for (name, value) in &edits {
        edited.0.apply(Configure::live(name, value.clone())).unwrap();
    }
    let text = edits_as_mod(&edited.0.snapshot().all_settings());
    assert!(text.contains("after(\"a\")") && text.matches("\nsettings.").count() == 4, "{text}");

    let mut fresh = Universe::with(WIND);
    fresh.load("saved", &text).unwrap();
    assert!(edits.iter().all(|(name, value)| fresh.setting(name) == *value), "{text}");
    assert_eq!(fresh.setting("universe.model_level"), 5, "an edit that waits for the next life");
}

#[test]
fn the_console_completes_one_part_at_a_time() {
    let mut universe = Universe::new();
    universe.console("answer = 42");
    let complete = |line| completions(universe.0.snapshot(), line);
    assert_eq!(complete("x = settings.gr"), ["x = settings.gravity."]);
    assert_eq!(complete("settings.wells.q"), ["settings.wells.quasar_ratio"]);
    assert_eq!(complete("world.c"), ["world.click(", "world.comets("]);
    assert_eq!(complete("é(math.fl"), ["é(math.floor("]);
    assert_eq!(complete("ans"), ["answer"]);
}

#[test]
fn a_new_plugin_gets_types_with_no_glue() {
    let types = type_definitions(Universe::new().0.snapshot());
    for line in [
        "glow: (input: Comet, default: (input: Comet?) -> number) -> number,",
        "comets: () -> { Comet },",
        "tail: { number }?,",
        "(event: \"sighted\", handler: (Sighted) -> ())",
    ] {
        assert!(types.contains(line), "{line} is not in\n{types}");
    }
}

use crate::support::*;
use approx::assert_relative_eq;
use nullwell::chronicle::{Finds, LifeLines};
use nullwell::core::Simulation;
use nullwell::model::WellId;
use nullwell::model::queries::AskChild;
use nullwell::script::{Console, LoadMod, ModPrinted, ModSource};
use serde_json::json;

/// Wells #2 and #3 merge at the first step, into 14.2% of the universe.
fn merged() -> Simulation {
    let mut simulation = bare(
        json!({ "gravity.g": 0 }),
        [at(99.0, 99.0, 849.8), at(10.0, 20.0, 74.6), at(10.0, 21.0, 74.6), at(200.0, 9.0, 1.0)],
    );
    simulation.step();
    simulation
}

#[test]
fn a_merger_goes_on_both_life_lines_and_an_ascendant_has_its_notice() {
    let simulation = merged();
    let lines = simulation.snapshot().read::<LifeLines>();
    let finds = simulation.snapshot().read::<Finds>();
    assert_eq!(
        lines.describe(WellId(2)),
        ["placed at Tempo 0", "merged with Well #3 at Tempo 1", "became Ascendant at Tempo 1"]
    );
    assert_eq!(lines.describe(WellId(3))[1], "fell into Well #2 at Tempo 1");
    assert_eq!(
        finds.kept.back().unwrap().text,
        "Two wells met and the one they made holds 14.2% of the universe, past an eighth: its child will stand at this universe's level or higher"
    );
}

#[test]
fn the_first_string_pops_and_then_only_epic_or_better() {
    let mut simulation = merged();
    light(
        &simulation,
        [(130, 25), (140, 47), (150, 48)]
            .into_iter()
            .flat_map(|(row, length)| (0..length).map(move |col| (row, col))),
    );
    steps(&mut simulation, 4);
    let finds = simulation
        .snapshot()
        .read::<Finds>()
        .kept
        .iter()
        .filter(|find| find.title == "String")
        .cloned()
        .collect::<Vec<_>>();
    assert_eq!(finds.iter().map(|find| find.pops).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(
        (finds[0].icon.as_str(), finds[0].text.as_str()),
        ("〰", "String generated from the void · 25 cells long")
    );
    let summary = simulation.snapshot().ask("summary", &json!({})).unwrap().to_string();
    assert!(summary.contains("↻ 1 merger · 〰 3 strings · best Epic"), "{summary}");
}

#[test]
fn a_childs_level_follows_its_wells_share_and_its_clock_the_last_merger() {
    let mut simulation = merged();
    let mut child = |id| simulation.query(AskChild { id: WellId(id) }).0.unwrap();
    let [giant, ascendant, tiny, again] = [1, 2, 4, 4].map(&mut child);
    // 8.1·share is 6.9, 1.15 and 0.0081, whose logs to base 8 round down to 0, 0 and −3.
    assert_eq!([giant.level, ascendant.level, tiny.level], [6, 6, 3]);
    assert_relative_eq!(
        &[giant.lineage[0].clock, ascendant.lineage[0].clock][..],
        &[1.0, 1.0 - 0.048_388][..],
        max_relative = 1e-6
    );
    assert!(tiny == again && tiny.seed != giant.seed);
}

#[test]
fn a_query_applies_a_mods_rule_and_leaves_no_trace_of_it() {
    let text = "function rules.chronicle.child_clock() store.asked = true print('asked') return 0.25 end";
    let [mut asked, mut unasked] = [merged(), merged()].map(|mut simulation| {
        simulation.apply(LoadMod { source: ModSource::single("slow", text) }).unwrap();
        simulation
    });
    let (child, events) = asked.query(AskChild { id: WellId(1) });
    assert_eq!(child.unwrap().lineage[0].clock, 0.25);
    assert_eq!(events[0].1.get::<ModPrinted>().unwrap().text, "asked");
    asked.step();
    unasked.step();
    assert_eq!((asked.snapshot().hash(), asked.log()), (unasked.snapshot().hash(), unasked.log()));

    let line = "world.child_of(1).lineage[1].clock".into();
    assert_eq!(asked.apply(Console { line }).unwrap()["text"], "0.25");
    assert!(
        asked.snapshot().ask("child_of", &json!({ "id": 1 })).unwrap_err().0.contains("only in a handler")
    );
}

#[test]
fn wording_is_not_hashed() {
    let simulation = merged();
    let before = simulation.snapshot().hash();
    for find in &mut simulation.world().write::<Finds>().kept {
        (find.icon, find.title, find.text) = ("*".into(), "Titre".into(), "Autres mots".into());
    }
    assert_eq!(simulation.snapshot().hash(), before);
    simulation.world().write::<Finds>().kept[0].step += 1;
    assert_ne!(simulation.snapshot().hash(), before);
}

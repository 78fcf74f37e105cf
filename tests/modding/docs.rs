use crate::desk::{Desk, ROUGH};
use nullwell::core::Level;
use nullwell::script::{reference_pages, type_definitions};
use std::path::Path;

fn lua_blocks(page: &str) -> Vec<&str> {
    page.split("```lua").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn the_reference_is_fresh() {
    let defaults = nullwell::app().simulation(0, Level::DEFAULT).unwrap();
    let mut pages = reference_pages(defaults.snapshot());
    pages.push(("nullwell.d.luau", type_definitions(defaults.snapshot())));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference");
    pages.retain(|(name, text)| {
        std::fs::read_to_string(folder.join(name)).unwrap_or_default().lines().ne(text.lines())
    });
    for (name, text) in &pages {
        std::fs::write(folder.join(name), text).unwrap();
    }
    assert!(pages.is_empty(), "docs/reference was stale and has been rewritten; commit it");
}

#[test]
fn each_step_of_the_tutorial_runs() {
    let blocks = lua_blocks(include_str!("../../docs/tutorial.md"));
    let desk = Desk::new();
    assert_eq!(blocks.len(), 5);
    desk.run(0, "new storm");
    for done in 1..=blocks.len() {
        desk.write("storm/init.lua", &blocks[..done].concat()).run(0, &format!("check storm {ROUGH}"));
    }
    desk.outcome("--steps 1 --mod storm --set storm.strength=0.005");
}

#[test]
fn the_manuals_examples_run() {
    for page in [
        include_str!("../../docs/modding.md"),
        include_str!("../../docs/matter.md"),
        include_str!("../../docs/games.md"),
    ] {
        let blocks = lua_blocks(page);
        assert!(!blocks.is_empty());
        Desk::new().write("a.lua", &blocks.concat()).run(0, &format!("check a.lua {ROUGH}"));
    }
    let test = lua_blocks(include_str!("../../docs/sharing.md")).concat();
    Desk::new()
        .write("a.lua", include_str!("../../scripts/bomb/init.lua"))
        .write("a.test.lua", &test)
        .run(0, "test a.lua");
}

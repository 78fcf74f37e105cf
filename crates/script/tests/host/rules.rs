use crate::comets::{Marks, Universe, assert_fails};
use nullwell_script::LookRules;

fn glow(rules: &[&str]) -> f64 {
    let mut universe = Universe::new();
    for (index, body) in rules.iter().enumerate() {
        universe
            .load(&format!("m{index}"), &format!("function rules.comets.glow(comet, default) {body} end"))
            .unwrap();
    }
    universe.run(2).sky().glow
}

#[test]
fn rules_chain_in_load_order() {
    assert_eq!(glow(&["return comet.mass"]), 10.0);
    assert_eq!(glow(&["return 2 * default(comet)", "return default() + 1"]), 23.0);
}

#[test]
fn default_takes_a_changed_input_down_the_chain() {
    assert_eq!(glow(&["comet.tail[2] = 5 return default(comet)"]), 15.0);
    assert_eq!(glow(&["return 2 * default(comet)", "return default({ mass = 3 })"]), 6.0);
}

#[test]
fn a_rule_sees_all_that_it_can_name_however_it_names_it() {
    for body in [
        "return comet.tail[2] + comet --[[ . ]] . mass",
        "return comet['ma' .. 'ss'] + 1",
        "local same = comet return same.mass + 1",
        "return tonumber(`{comet.mass}`) + 1",
        "return (function() return comet.mass end)() + 1",
        "local default = function(given) return given.mass end return default(comet) + 1",
        "local function default(given) return given.mass end return default(comet) + 1",
        "local tools = { default = function(given) return given.mass end } return tools.default(comet) + 1",
        "return default(copy(comet))",
        "local unused = comet.tail[1] return default(comet)",
        "comet.mass = 9 return default(comet) + 1",
        "local tail = comet.tail tail[2] = 0 return default(comet) + 1",
    ] {
        assert_eq!(glow(&[&format!("return 100 + (function() {body} end)()")]), 111.0, "{body}");
    }
}

#[test]
fn a_link_that_fails_drops_out_of_the_chain() {
    assert_eq!(glow(&["return 2 * default(comet)", "error('no')", "return default(comet) + 1"]), 23.0);
}

#[test]
fn a_deleted_rule_goes_back_to_the_default() {
    let mut universe = Universe::with("function rules.comets.glow() return 1 end");
    universe.run(1).load("a", "").unwrap();
    assert_eq!(universe.run(1).sky().glow, 11.0);
}

#[test]
fn answers_are_checked() {
    for (answer, words) in
        [("", "returned nothing"), ("-1", "negative"), ("1 / 0", "finite"), ("'x'", "expected a number")]
    {
        assert_fails(&format!("\nfunction rules.comets.glow()\nreturn {answer}\nend"), 2, words);
    }
    assert_fails("function rules.comets.glo() end", 1, "did you mean `comets.glow`?");
    assert_fails("function rules.comets.glow()\nworld.throw(1)\nend", 2, "only read");
}

#[test]
fn looks_read_the_store_and_change_nothing() {
    let counter = "on('step', function(now) store.step = now.step end)\n";
    let rule = |body| format!("{counter}function rules.look.marks(marks, default) {body} end");
    let mut universe = Universe::with(&rule("table.insert(marks, store.step) return default(marks)"));
    let mut looks = LookRules::default();
    let draw = |looks: &mut LookRules, universe: &Universe| {
        let snapshot = universe.0.snapshot().clone();
        looks.rules(&snapshot).get::<Marks>(&snapshot).apply(&vec![0.5], Clone::clone)
    };
    assert_eq!(draw(&mut looks, universe.run(2)), [0.5, 2.0]);
    assert_eq!(draw(&mut looks, universe.run(1)), [0.5, 3.0]);

    for body in ["store.step = 0", "world.throw(1)", "settings.gravity.g = 1"] {
        universe.load("a", &rule(body)).unwrap();
        assert_eq!(draw(&mut looks, &universe), [0.5]);
        assert_eq!(looks.take_failures().len(), 1);
        assert!(looks.take_failures().is_empty());
    }
    assert_eq!(universe.hash(), Universe::with(counter).run(3).hash());
}

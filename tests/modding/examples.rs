//! The API against the real plugins.

use crate::desk::{Desk, console, live, universe_with};
use approx::assert_relative_eq;
use nullwell::core::{Simulation, Value};
use nullwell::model::Ledger;
use nullwell::script::{Console, ModFailed, Stores};

const TUNING: &str = r##"
settings.wells.quasar_ratio = 0.2
settings.strings.tiers = {
  { name = "Thread", from = 0, color = "#9fb4c7" },
  { name = "Cable", from = 40, color = "#ffb347" },
}

function rules.mergers.radiated(pair, default)
  return 2 * default(pair)
end

on("merger", function(merger)
  store.seen = (store.seen or 0) + 1
  if store.seen % 10 == 0 then
    world.spawn_well({ row = merger.row, col = merger.col + 20, mass = 50 })
  end
end)
"##;

const WIND: &str = r#"
setting("wind.strength", { default = 0.001, min = 0, max = 0.01, help = "Eastward push on gas" })
forces.wind = { on = "gas", field = function(row, col) return 0, settings.wind.strength end }
"#;

fn store(simulation: &Simulation) -> Value {
    simulation.snapshot().read::<Stores>().to_json("a")
}

#[test]
fn a_mod_sets_tiers_and_spawns_a_well_at_every_tenth_merger() {
    let desk = Desk::new();
    let outcome = desk.write("a.lua", TUNING).outcome("--mod a.lua --events events.jsonl");
    let log = std::fs::read_to_string(desk.path("events.jsonl")).unwrap();
    let events: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let named = |name: &'static str| events.iter().filter(move |event| event["event"] == name);

    let spawned = named("well_born").filter(|well| well["mass"] == 50.0).count() as u64;
    assert!(spawned > 0 && spawned == outcome["mergers"].as_u64().unwrap() / 10, "{spawned} in {outcome}");
    assert!(named("string_found").count() > 0);
    assert!(named("string_found").all(|string| string["tier"] == "Thread" || string["tier"] == "Cable"));
    assert_eq!(named("mod_loaded").count(), 1);
    assert!(outcome["mass_error"].as_f64().unwrap() < 1e-6);
}

#[test]
fn a_probe_goes_through_a_mods_rule() {
    let desk = Desk::new();
    desk.write("a.lua", TUNING).write("in.csv", "q,chi1x,chi1y,chi1z,chi2x,chi2y,chi2z\n1,0,0,0,0,0,0\n");
    let [plain, doubled] = ["", "--mod a.lua"].map(|option| {
        let (table, _) = desk.run(0, &format!("probe remnants in.csv {option}"));
        table.lines().nth(1).unwrap().split(',').next().unwrap().parse::<f64>().unwrap()
    });
    assert_relative_eq!(doubled, 2.0 * plain);
    desk.write("a.lua", "function rules.mergers.radiated() return 7 end");
    let (out, error) = desk.run(1, "probe remnants in.csv --mod a.lua");
    assert!(out.is_empty() && error.contains("a.lua:1: "), "{out}{error}");
}

#[test]
fn a_wind_follows_its_slider_and_is_booked() {
    let mut simulation = universe_with(WIND);
    live(&mut simulation, 300);
    let ledger = simulation.snapshot().read::<Ledger>();
    assert!(ledger.added.momentum.col > 1000.0 && ledger.added.momentum.row == 0.0);
    let held = Ledger::held(simulation.snapshot()).momentum.col;
    assert_relative_eq!(held, ledger.balance().momentum.col, max_relative = 1e-4);

    let desk = Desk::new();
    desk.write("a.lua", WIND);
    assert_eq!(desk.outcome("--steps 300 --mod a.lua --set wind.strength=0"), desk.outcome("--steps 300"));
}

#[test]
fn every_rule_can_be_wrapped_and_may_ask_every_query() {
    let defaults = nullwell::app().simulation(1, 4).unwrap();
    let registry = defaults.snapshot().registry();
    let asks: String = registry
        .queries()
        .map(|query| format!("pcall(world.{}, {{ row = 1, col = 1, id = 1 }}) ", query.name))
        .collect();
    let rules = || registry.rules().map(|rule| rule.name).filter(|name| !name.starts_with("look."));
    let wrap = |name| {
        format!(
            "function rules.{name}(input, default)
                if not store['{name}'] then store['{name}'] = true {asks} end
                return default(input)
            end "
        )
    };
    let mut wrapped = universe_with(&rules().map(wrap).collect::<String>());
    let mut plain = universe_with("");
    for simulation in [&mut wrapped, &mut plain] {
        live(simulation, 1000);
        let first = simulation.snapshot().ask("wells", &serde_json::json!({})).unwrap()[0]["id"].clone();
        simulation.world().ask("child_of", &serde_json::json!({ "id": first })).unwrap();
        console(
            simulation,
            "world.spawn_well(1, 1, 5) world.set_well_data(world.spawn_well(1, 1, 5), 'a.b', 1)",
        );
        live(simulation, 1);
    }
    assert_eq!(rules().filter(|name| store(&wrapped).get(name).is_none()).collect::<Vec<_>>(), [""; 0]);
    let [mut wrapped, mut plain] = [wrapped, plain].map(|simulation| simulation.snapshot().digests());
    assert_ne!(wrapped.remove("mod_stores"), plain.remove("mod_stores"));
    assert_eq!(wrapped, plain);
}

#[test]
fn a_well_that_is_not_finite_is_refused_and_the_universe_untouched() {
    let mut simulation = universe_with("");
    live(&mut simulation, 130);
    let id = simulation.apply(Console { line: "world.spawn_well(1, 1, 5)".into() }).unwrap()["text"].clone();
    let before = simulation.snapshot().hash();
    for field in ["mass = 0 / 0", "row = math.huge", "v_col = -math.huge"] {
        let line = format!("world.change_well({{ id = {}, {field} }})", id.as_str().unwrap());
        let reply = simulation.apply(Console { line }).unwrap();
        assert!(reply["text"].as_str().unwrap().contains("must be a finite number"), "{reply}");
    }
    assert_eq!(simulation.snapshot().hash(), before);
}

#[test]
fn a_mod_cannot_flood_the_universe() {
    for flood in ["world.spray(1, 1, 9, 1e6)", "world.spawn_well(math.random(64), math.random(128), 1)"] {
        let mut simulation =
            universe_with(&format!("on('physical_nova', function() while true do {flood} end end)"));
        (0..127).for_each(|_| simulation.step());
        let events = simulation.take_events();
        let failed = events.iter().find_map(|(_, event)| event.get::<ModFailed>()).unwrap();
        assert!(failed.message.starts_with("a.lua:1: the mod was stopped"), "{}", failed.message);
    }
}

//! Random mods over the whole API give one hash: in a straight run, in one that is saved and resumed, and in a replay.
//!
//! They are written from the registry, so a new event, rule, command or query is covered with no change here.

use crate::support::{on_threads, rough, tune};
use nullwell::core::settings::Kind;
use nullwell::core::{Configure, Random, Signature, Simulation, Value};
use nullwell::model::controls::KeyEvent;
use nullwell::script::{Console, LoadMod, ModSource, ModStatus, Mods, Stores};
use nullwell::timeline::{self, Save, Timeline};
use std::collections::BTreeSet;

const SEEDS: u64 = 24;
/// Well past both novas of a level 3 life.
const STEPS: u64 = 130;

/// Folds all that a mod sees, errors too, into its store, and so into the hash.
const PREAMBLE: &str = "
    local function note(...)
        for _, value in { ... } do
            if type(value) == 'table' then for key, item in value do note(key, item) end continue end
            local text = `{value}`
            for place = 1, math.min(#text, 80) do store.sum = ((store.sum or 0) * 31 + text:byte(place)) % 1000003 end
        end
    end
    local function some_id()
        local wells = world.wells()
        return if #wells > 0 then wells[math.random(#wells)].id else 1
    end
    local began_with = store.sum or 0
    store.list = store.list or {}
    setting('NAME.dial', { default = 1, min = 0, max = 9 })
    species.NAME = { drag = math.random(0, 1) / 9, pulls = math.random() < 0.5 }
    conversions.to = { from = 'gas', to = 'NAME', rate = 0.01, denser_than = math.random() }
    conversions.back = { from = 'NAME', to = 'stars', rate = 0.01, older_than = 15 }
    add_tool('Prod', {})
    claim_key('w', 'Walk')
    metric('NAME.mass', function() return world.matter({ species = 'NAME' }).mass + math.random() end)";

/// What has let an address, a machine or a table's history show.
const IDIOMS: [&str; 17] = [
    "species.NAME = { sound_speed = math.random() / 99, pulled = math.random() < 0.8 }",
    "note(world.gravity_at(math.random(9), 3), world.flow_at(3, math.random(9)))",
    "note(pcall(world.set_well_data, some_id(), 'a.b', { math.random() }))",
    "note(math.random() ^ 1.37, math.sin(math.random(1e9)), began_with)",
    "store[math.random(40)] = if math.random() < 0.6 then 1 else nil note(#store)",
    "table.insert(store, 1) note(table.remove(store, 1), rawlen(store))",
    "table.insert(store.list, math.random(9)) table.sort(store.list) store.list[6] = nil",
    "store.twin = store.list store.twin[1] = math.random(9) note(store.list)",
    "local t = {} for i = 1, 20 do t[{}], t[math.random(20)] = 1, 1 end note(#t, pcall(next, t))",
    "local m = {} local t = setmetatable({}, m) m.__mode = 'v' for i = 1, 99 do t[i] = table.create(999) end note(#t)",
    "note(`{store}{note}`, string.format('%f', 0 / 0), pcall(error, note))",
    "local key = next(store) note(key, next(store, key))",
    "for key in next, store do note(key) end",
    "settings.NAME.dial = math.random(9) note(settings.NAME.dial)",
    "emit('random.ping', { from = 'NAME', luck = math.random() })",
    "print(store.sum) note(pcall(function() return settings.no.such end))",
    "if math.random() < 0.002 then error(store) end",
];

struct Author {
    random: Random,
    blank: Simulation,
    /// The names in the registry that it has used.
    used: BTreeSet<&'static str>,
}

impl Author {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.index(items.len())].clone()
    }

    fn use_one(&mut self, of: fn(&Simulation) -> Vec<(&'static str, Value)>) -> (&'static str, Value) {
        let all = of(&self.blank);
        let fresh: Vec<_> = all.iter().filter(|(name, _)| !self.used.contains(name)).cloned().collect();
        let chosen = self.pick(if fresh.is_empty() { &all } else { &fresh });
        self.used.insert(chosen.0);
        chosen
    }

    /// Lua for a value that fits a schema, as a rule.
    fn value(&mut self, name: &str, schema: &Value, root: &Value) -> String {
        if let Some(target) = schema["$ref"].as_str() {
            return self.value(name, root.pointer(&target[1..]).unwrap(), root);
        }
        if let Some(fields) = schema["properties"].as_object() {
            let is_required =
                |field: &str| schema["required"].as_array().is_some_and(|all| all.contains(&field.into()));
            // A region has all of its place, or none.
            let has_place = self.random.chance(0.7);
            let mut is_given = |field: &str| match field {
                "row" | "col" | "radius" => has_place,
                _ => self.random.chance(0.3),
            };
            let fields: Vec<_> =
                fields.iter().filter(|(field, _)| is_required(field) || is_given(field)).collect();
            let fields = fields
                .iter()
                .map(|(field, schema)| format!("{field} = {}, ", self.value(field, schema, root)));
            return format!("{{ {} }}", fields.collect::<String>());
        }
        match (name, schema["type"].as_str().or(schema["type"][0].as_str())) {
            ("id", _) => "some_id()".into(),
            ("species" | "to", _) => format!("'{}'", self.pick(&["gas", "stars", "NAME"])),
            ("color" | "tinted", _) => "'#f80'".into(),
            ("key", _) => "'w'".into(),
            ("tool", _) => "'Prod'".into(),
            ("phase", _) => "'drag'".into(),
            ("name", _) => "'a.b'".into(),
            (_, Some("array")) => {
                let count = schema["minItems"].as_u64().unwrap_or(2);
                format!(
                    "{{ {} }}",
                    (0..count).map(|_| self.value("", &schema["items"], root) + ", ").collect::<String>()
                )
            }
            (_, Some("boolean")) => "math.random() < 0.5".into(),
            (_, Some("string")) => "`{store.sum}`".into(),
            (_, Some("integer")) => "math.random(9)".into(),
            ("row" | "col" | "mass" | "matter", _) => "math.random() * 40".into(),
            ("radius", _) => "math.random() * 4".into(),
            _ => "math.random() / 2".into(),
        }
    }

    fn statement(&mut self) -> String {
        match self.random.index(5) {
            0 | 1 => format!("do {} end", self.pick(&IDIOMS)),
            2 => {
                let settings = self.blank.snapshot().all_settings();
                let numbers = settings
                    .iter()
                    .map(|setting| &setting.declaration)
                    .filter(|setting| setting.kind == Kind::Number);
                let name = self.pick(&numbers.map(|setting| setting.name.clone()).collect::<Vec<_>>());
                format!(
                    "if math.random() < 0.05 then note(pcall(function() settings.{name} *= 0.9 + math.random() / 5 end)) end"
                )
            }
            _ => {
                let (name, schema) = self.use_one(requests);
                let arguments = if schema["properties"].is_object() {
                    self.value("", &schema, &schema)
                } else {
                    "{}".into()
                };
                // The rarer, since a command may end the life or add a galaxy.
                format!("if math.random() < 0.08 then note(pcall(world.{name}, {arguments})) end")
            }
        }
    }

    fn write(&mut self, name: &str) -> LoadMod {
        let mut parts = vec![PREAMBLE.to_owned(), "on('random.ping', function(ping) note(ping) end)".into()];
        for event in ["step", self.use_one(events).0, self.use_one(events).0] {
            let body: Vec<_> = (0..if event == "step" { 6 } else { 1 }).map(|_| self.statement()).collect();
            let is_due = if event == "step" { "true" } else { "math.random() < 0.2" };
            parts.push(format!(
                "on('{event}', function(it) if {is_due} then note(it)\n{}\nend end)",
                body.join("\n")
            ));
        }
        let rule = self.use_one(rules).0;
        let species = self.pick(&["gas", "stars", "wells"]);
        parts.push(format!(
            "function rules.{rule}(input, default)
                if math.random() < 0.05 then note(input) end
                local answer = default(if math.random() < 0.5 then input else copy(input))
                return if type(answer) == 'number' and answer % 1 ~= 0 then answer * (1 - math.random() / 9) else answer
            end
            forces.push = {{ on = {{ '{species}', 'NAME' }}, rows = 2, field = function(row) return math.sin(row) / 999, math.random() / 999 end }}"
        ));
        LoadMod { source: ModSource::single(name, &parts.join("\n").replace("NAME", name)) }
    }
}

fn described<'a>(signatures: impl Iterator<Item = &'a Signature>) -> Vec<(&'static str, Value)> {
    signatures.map(|signature| (signature.name, (signature.input)().to_value())).collect()
}

fn requests(blank: &Simulation) -> Vec<(&'static str, Value)> {
    let registry = blank.snapshot().registry();
    let commands =
        registry.commands().filter(|command| !registry.is_setup(command.name) && command.name != "console");
    described(commands.chain(registry.queries()))
}

fn events(blank: &Simulation) -> Vec<(&'static str, Value)> {
    described(blank.snapshot().registry().events().filter(|event| event.name != "mod_printed"))
}

fn rules(blank: &Simulation) -> Vec<(&'static str, Value)> {
    described(blank.snapshot().registry().rules().filter(|rule| !rule.name.starts_with("look.")))
}

fn blank(seed: u64) -> Simulation {
    nullwell::app().simulation(seed, 3).unwrap()
}

/// Lives up to a step. Two mods are there from the start, and one of them is replaced half way.
fn live(timeline: &mut Timeline, mods: &[LoadMod; 3], until: u64) {
    while timeline.snapshot().step() < until {
        let step = timeline.snapshot().step();
        timeline.edit(|simulation| match step {
            0 => {
                tune(simulation, rough(300));
                simulation.apply(Configure::live("protos.count", 20)).unwrap();
                mods[..2].iter().for_each(|load| _ = simulation.apply(load.clone()).unwrap());
            }
            70 => _ = simulation.apply(mods[2].clone()).unwrap(),
            40 | 100 => _ = simulation.apply(KeyEvent { key: "w".into(), down: step == 40 }).unwrap(),
            90 => _ = simulation.apply(Console { line: "x = math.random() ^ 0.3".into() }).unwrap(),
            _ => {}
        });
        assert_eq!(timeline.step(), None);
    }
}

fn reopened(timeline: &Timeline) -> Timeline {
    let bytes =
        timeline::write(&Save { universes: vec![timeline.save().encode()], notes: Value::Null }).unwrap();
    let mut opened = Timeline::new(blank(timeline.snapshot().seed()), &[]);
    opened.load(timeline::read(&bytes).unwrap().universes.remove(0)).unwrap();
    opened
}

#[test]
fn a_straight_run_a_resumed_one_and_a_replay_have_one_hash() {
    on_threads(1, try_random_mods);
}

fn try_random_mods() {
    let mut author =
        Author { random: Random::keyed("random mods", &[]), blank: blank(0), used: BTreeSet::new() };
    let mut survivors = 0;
    for seed in 0..SEEDS {
        let mods = ["a", "b", "a"].map(|name| author.write(name));
        let mut straight = Timeline::new(blank(seed), &[]);
        live(&mut straight, &mods, STEPS);
        let hash = straight.snapshot().hash();

        let mut resumed = Timeline::new(blank(seed), &[]);
        for stop in [
            1 + author.random.index(68) as u64,
            71 + author.random.index(18) as u64,
            91 + author.random.index(30) as u64,
            STEPS,
        ] {
            live(&mut resumed, &mods, stop);
            resumed = reopened(&resumed);
        }
        assert_eq!(resumed.snapshot().hash(), hash, "resumed, seed {seed}: {mods:#?}");
        resumed.replay(|_| {}).unwrap();
        assert_eq!(resumed.snapshot().hash(), hash, "replayed, seed {seed}: {mods:#?}");

        let snapshot = straight.snapshot();
        assert!(snapshot.read::<Stores>().to_json("a")["sum"].is_number(), "seed {seed}");
        survivors +=
            snapshot.read::<Mods>().iter().filter(|entry| entry.status == ModStatus::On).count() as u64;
    }
    assert!(survivors > 3 * SEEDS / 2, "only {survivors} mods lasted, so little was tried");
    let names = [requests, events, rules].into_iter().flat_map(|of| of(&author.blank)).map(|(name, _)| name);
    assert_eq!(author.used, names.collect());
}

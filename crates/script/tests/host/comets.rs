//! A plugin with one of everything, and a universe that runs it.

use nullwell_core::{
    Builder, Command, Error, Plugin, Query, Result, Rule, Simulation, Snapshot, Stage, State, Value, World,
    event,
};
use nullwell_model::Model;
use nullwell_script::{Console, ConsoleReply, ModFailed, ModPrinted, ModSource, Reading, Script, Stores};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A comet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Comet {
    /// Its mass.
    pub mass: f64,
    /// Its tail's direction.
    #[serde(default)]
    pub tail: [f64; 2],
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sky {
    pub comets: Vec<Comet>,
    pub glow: f64,
}

impl State for Sky {
    const NAME: &'static str = "sky";
}

event! {
    /// A comet has appeared.
    pub struct Sighted as "sighted" {
        /// Its mass.
        pub mass: f64,
    }
}

impl Command for Comet {
    const NAME: &'static str = "throw";
    const HELP: &'static str = "Throws a comet.";
    type Output = usize;

    fn apply(self, world: &World) -> Result<usize> {
        world.emit(Sighted { mass: self.mass });
        world.write::<Sky>().comets.push(self);
        Ok(world.read::<Sky>().comets.len())
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct AllComets {}

impl Query for AllComets {
    const NAME: &'static str = "comets";
    const HELP: &'static str = "Every comet.";
    type Answer = Vec<Comet>;

    fn answer(self, snapshot: &Snapshot) -> Vec<Comet> {
        snapshot.read::<Sky>().comets.clone()
    }
}

/// By default, the mass plus the tail's second part.
pub struct Glow;

impl Rule for Glow {
    const NAME: &'static str = "comets.glow";
    const HELP: &'static str = "How brightly a comet glows.";
    type Input = Comet;
    type Output = f64;

    fn check(glow: &f64) -> Result {
        if *glow >= 0.0 { Ok(()) } else { Err(Error::new("a glow cannot be negative")) }
    }
}

pub struct Marks;

impl Rule for Marks {
    const NAME: &'static str = "look.marks";
    const HELP: &'static str = "The sizes of the marks to draw.";
    type Input = Vec<f64>;
    type Output = Vec<f64>;
}

struct Comets;

impl Plugin for Comets {
    fn name(&self) -> &'static str {
        "comets"
    }

    fn build(&self, builder: &mut Builder) {
        builder.state::<Sky>().event::<Sighted>().command::<Comet>().query::<AllComets>();
        builder.rule::<Glow>().rule::<Marks>().system(Stage::Measure, |world| {
            let comet = Comet { mass: 10.0, tail: [0.0, 1.0] };
            let glow = world.rule::<Glow>().apply(&comet, |comet| comet.mass + comet.tail[1]);
            world.write::<Sky>().glow = glow;
        });
    }
}

pub struct Universe(pub Simulation);

impl Universe {
    pub fn new() -> Self {
        Self(Simulation::new([&Model as &dyn Plugin, &Comets, &Script], 7, 3).unwrap())
    }

    /// With one mod, `a`.
    pub fn with(text: &str) -> Self {
        let mut universe = Self::new();
        universe.load("a", text).unwrap();
        universe
    }

    pub fn load(&mut self, name: &str, text: &str) -> Result {
        Reading { name: name.into(), source: Ok(ModSource::single(name, text)) }.apply(&mut self.0)
    }

    pub fn run(&mut self, steps: u64) -> &mut Self {
        (0..steps).for_each(|_| self.0.step());
        self
    }

    pub fn console(&mut self, line: &str) -> ConsoleReply {
        serde_json::from_value(self.0.apply(Console { line: line.into() }).unwrap()).unwrap()
    }

    pub fn setting(&self, name: &str) -> Value {
        self.0.snapshot().all_settings().get(name).unwrap().value.clone()
    }

    pub fn store(&self, name: &str) -> Value {
        self.0.snapshot().read::<Stores>().to_json(name)
    }

    pub fn sky(&self) -> Sky {
        self.0.snapshot().read::<Sky>().clone()
    }

    pub fn hash(&self) -> u64 {
        self.0.snapshot().hash()
    }

    pub fn events<E: nullwell_core::Event + Clone>(&mut self) -> Vec<E> {
        self.0.take_events().iter().filter_map(|(_, event)| event.get().cloned()).collect()
    }

    pub fn printed(&mut self) -> Vec<String> {
        self.events::<ModPrinted>().into_iter().map(|printed| printed.text).collect()
    }

    pub fn failures(&mut self) -> Vec<String> {
        self.events::<ModFailed>().into_iter().map(|failed| failed.message).collect()
    }
}

/// Asserts that the mod fails once, at load or within two steps, at this line and with these words.
#[track_caller]
pub fn assert_fails(text: &str, line: u32, words: &str) {
    let mut universe = Universe::new();
    let _ = universe.load("a", text);
    let failures = universe.run(2).failures();
    let is_right = |message: &str| message.starts_with(&format!("a.lua:{line}: ")) && message.contains(words);
    assert!(matches!(&failures[..], [message] if is_right(message)), "{text}\ngave {failures:#?}");
    assert_eq!(universe.run(1).sky().glow, 11.0, "the run goes on without the mod");
}

//! Data that mods and plugins attach to wells. It follows each well through its mergers, and is removed with the well.

use nullwell_core::{Builder, Command, Query, Result, Rule, Snapshot, State, Value, World, ensure, message};
use nullwell_model::events::{Merger, SiteJoined, WellBorn, WellRemoved};
use nullwell_model::{WellId, WellInfo, Wells};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The maximum number of values over all wells.
const MAX_VALUES: usize = 200_000;
/// The maximum size of a value as JSON, and of its name.
const MAX_BYTES: usize = 200;
/// In a merger, any of the lighter well's values beyond this limit are lost.
const MAX_VALUES_PER_WELL: usize = 64;

#[derive(Clone, Default, Serialize, Deserialize)]
struct WellData {
    /// By well and name, as JSON.
    values: BTreeMap<(WellId, String), String>,
    /// The mod that placed each well, where one did.
    placers: BTreeMap<WellId, String>,
}

impl State for WellData {
    const NAME: &'static str = "well_data";
}

impl WellData {
    /// One well's names, each with its JSON.
    fn entries(&self, id: WellId) -> impl Iterator<Item = (&String, &String)> {
        let own = self.values.range((id, String::new())..).take_while(move |((well, _), _)| *well == id);
        own.map(|((_, name), json)| (name, json))
    }

    fn of(&self, id: WellId) -> BTreeMap<String, Value> {
        self.entries(id).map(|(name, json)| (name.clone(), json.parse().unwrap_or_default())).collect()
    }

    fn set(&mut self, id: WellId, name: String, value: &Value) {
        _ = match value {
            Value::Null => self.values.remove(&(id, name)),
            value => self.values.insert((id, name), value.to_string()),
        };
    }
}

message! {
    /// One value for a well to keep.
    pub struct SetWellData {
        /// The id of the site or well.
        pub id: WellId,
        /// The value's name, with a dot in it, such as "pulsars.period".
        pub name: String,
        /// A number, a boolean, a string or a small table. With none, the name is forgotten.
        #[serde(default)]
        pub value: Value,
    }

    /// Asks what a well keeps.
    pub struct AskWellData {
        /// Its id.
        pub id: WellId,
    }

    /// Asks for the wells that keep a value.
    pub struct AskWellsWith {
        /// The value's name.
        pub name: String,
    }

    /// Asks who placed a well.
    pub struct AskPlacer {
        /// Its id.
        pub id: WellId,
    }

    /// One name that either of two merging wells has a value for.
    pub struct MergingData {
        /// The name.
        pub name: String,
        /// The heavier well's value, if it has one.
        #[serde(default)]
        pub heavier: Value,
        /// The lighter well's value, if it has one.
        #[serde(default)]
        pub lighter: Value,
    }
}

/// The rule `wells.merged_data`.
pub struct MergedData;

impl Rule for MergedData {
    const NAME: &'static str = "wells.merged_data";
    const HELP: &'static str = "The value that a remnant keeps under a name, or nil. By default it is the heavier well's, or else the lighter's.";
    type Input = MergingData;
    type Output = Value;

    fn check(value: &Value) -> Result {
        ensure(
            value.to_string().len() <= MAX_BYTES,
            &format!("a well's value may take at most {MAX_BYTES} bytes"),
        )
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.state::<WellData>().command::<SetWellData>().rule::<MergedData>();
    builder.query::<AskWellData>().query::<AskWellsWith>().query::<AskPlacer>();
    builder.on(|world, merger: &Merger| merge(world, merger.id, merger.lighter.id));
    builder.on(|world, joined: &SiteJoined| merge(world, joined.id, joined.site));
    builder.on(|world, removed: &WellRemoved| _ = take(world, removed.id));
}

/// Announces a well that a command has placed, and records which mod placed it.
pub(crate) fn announce(world: &World, born: WellBorn) {
    let placed_by = world.actor();
    world.write::<WellData>().placers.extend(placed_by.clone().map(|name| (born.id, name)));
    world.emit(WellBorn { placed_by, ..born });
}

/// Removes and returns the values of a well that has gone.
fn take(world: &World, id: WellId) -> BTreeMap<String, Value> {
    let data = &mut *world.write::<WellData>();
    data.placers.remove(&id);
    let values = data.of(id);
    values.keys().for_each(|name| data.set(id, name.clone(), &Value::Null));
    values
}

fn merge(world: &World, id: WellId, gone: WellId) {
    let mut lighter = take(world, gone);
    let mut heavier = world.read::<WellData>().of(id);
    let only_in_lighter = lighter.keys().filter(|name| !heavier.contains_key(*name));
    let names: Vec<_> = heavier.keys().chain(only_in_lighter).take(MAX_VALUES_PER_WELL).cloned().collect();
    for name in names {
        let [heavier, lighter] =
            [&mut heavier, &mut lighter].map(|values| values.remove(&name).unwrap_or_default());
        let both = MergingData { name, heavier, lighter };
        let default =
            |both: &MergingData| if both.heavier.is_null() { &both.lighter } else { &both.heavier }.clone();
        let value = world.rule::<MergedData>().apply(&both, default);
        world.write::<WellData>().set(id, both.name, &value);
    }
}

impl Command for SetWellData {
    const NAME: &'static str = "set_well_data";
    const HELP: &'static str = "Stores a value on a well, which keeps it through mergers.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        world.read::<Wells>().require(self.id)?;
        ensure(
            self.name.contains('.') && self.name.len() <= MAX_BYTES,
            "the name must be short and have a dot in it, such as \"pulsars.period\"",
        )?;
        MergedData::check(&self.value)?;
        let mut data = world.write::<WellData>();
        let has_room = data.values.len() < MAX_VALUES && data.entries(self.id).count() < MAX_VALUES_PER_WELL;
        let needs_no_room = self.value.is_null() || data.values.contains_key(&(self.id, self.name.clone()));
        ensure(
            has_room || needs_no_room,
            &format!("a well may keep {MAX_VALUES_PER_WELL} values, and all wells {MAX_VALUES}"),
        )?;
        data.set(self.id, self.name, &self.value);
        Ok(())
    }
}

impl Query for AskWellData {
    const NAME: &'static str = "well_data";
    const HELP: &'static str = "The values that a well keeps, by name.";
    type Answer = BTreeMap<String, Value>;

    fn answer(self, snapshot: &Snapshot) -> Self::Answer {
        snapshot.read::<WellData>().of(self.id)
    }
}

impl Query for AskWellsWith {
    const NAME: &'static str = "wells_with";
    const HELP: &'static str = "The sites and wells that keep a value of this name, oldest first.";
    type Answer = Vec<WellInfo>;

    fn answer(self, snapshot: &Snapshot) -> Vec<WellInfo> {
        let data = snapshot.read::<WellData>();
        let wells = snapshot.read::<Wells>();
        snapshot.spend(data.values.len() as u64);
        let ids = data.values.keys().filter(|(_, name)| *name == self.name).map(|(id, _)| *id);
        ids.filter_map(|id| wells.get(id)).map(WellInfo::from).collect()
    }
}

impl Query for AskPlacer {
    const NAME: &'static str = "placer_of";
    const HELP: &'static str = "Who placed a well: a mod's name, or \"player\" for the player, a scenario or a table. A well that was born has none.";
    type Answer = Option<String>;

    fn answer(self, snapshot: &Snapshot) -> Option<String> {
        let is_placed = snapshot.read::<Wells>().get(self.id)?.placed;
        snapshot.read::<WellData>().placers.get(&self.id).cloned().or(is_placed.then(|| "player".into()))
    }
}

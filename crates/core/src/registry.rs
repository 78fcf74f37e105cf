use crate::event::Envelope;
use crate::state::AnyState;
use crate::{Result, Snapshot, Value, World};
use schemars::{JsonSchema, Schema};
use serde::{Serialize, de::DeserializeOwned};
use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Plain data that can cross to Lua and into logs, and that describes itself for the reference.
pub trait Message: Any + Serialize + DeserializeOwned + JsonSchema {}
impl<T: Any + Serialize + DeserializeOwned + JsonSchema> Message for T {}

/// A run's outcome as named values, as `--json` prints it.
pub type Report = serde_json::Map<String, Value>;

/// The shape of an event, command, query or rule. Doc comments are the schemas' descriptions.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// The name that logs and mods use.
    pub name: &'static str,
    /// One line on what it is.
    pub help: &'static str,
    /// The schema of the arguments, or of an event's payload.
    pub input: fn() -> Schema,
    /// The schema of the result.
    pub output: fn() -> Schema,
}

impl Signature {
    pub(crate) fn of<I: JsonSchema, O: JsonSchema>(name: &'static str, help: &'static str) -> Self {
        Self { name, help, input: || schemars::schema_for!(I), output: || schemars::schema_for!(O) }
    }
}

pub(crate) struct Entry<F> {
    pub signature: Signature,
    pub call: F,
}

pub(crate) struct CommandCall {
    pub owner: &'static str,
    pub setup: bool,
    pub apply: fn(&World, &Value) -> Result<Value>,
}

pub(crate) enum QueryCall {
    Reads(fn(&Snapshot, &Value) -> Result<Value>),
    AppliesRules(fn(&World, &Value) -> Result<Value>),
}

pub(crate) struct StateSlot {
    pub name: &'static str,
    pub type_id: TypeId,
    pub owner: &'static str,
    pub version: u32,
    pub hashed: bool,
    pub decode: Decode,
    pub initial: fn() -> Arc<dyn AnyState>,
}

type Decode = fn(u32, &[u8]) -> Result<Arc<dyn AnyState>>;
type Table<F> = BTreeMap<&'static str, Entry<F>>;

/// Everything that the plugins registered by name. Hosts use it to expose any plugin without glue code.
#[derive(Default)]
pub struct Registry {
    pub(crate) plugins: Vec<&'static str>,
    pub(crate) states: Vec<StateSlot>,
    pub(crate) events: Table<fn(&Value) -> Result<Envelope>>,
    pub(crate) commands: Table<CommandCall>,
    pub(crate) queries: Table<QueryCall>,
    pub(crate) rules: Table<()>,
    pub(crate) reporters: Vec<fn(&Snapshot, &mut Report)>,
    pub(crate) provided: Vec<Box<dyn Any + Send + Sync>>,
}

impl Registry {
    /// The plugins' names, in order.
    pub fn plugins(&self) -> &[&'static str] {
        &self.plugins
    }

    /// The plugin that registered the state with this name.
    pub fn owner_of(&self, state: &str) -> Option<&'static str> {
        self.states.iter().find(|slot| slot.name == state).map(|slot| slot.owner)
    }

    /// Every event, by name.
    pub fn events(&self) -> impl Iterator<Item = &Signature> {
        signatures(&self.events)
    }

    /// Every command, by name.
    pub fn commands(&self) -> impl Iterator<Item = &Signature> {
        signatures(&self.commands)
    }

    /// Every query, by name.
    pub fn queries(&self) -> impl Iterator<Item = &Signature> {
        signatures(&self.queries)
    }

    /// Every rule, by name.
    pub fn rules(&self) -> impl Iterator<Item = &Signature> {
        signatures(&self.rules)
    }

    /// Whether the command sets a run up, as opposed to acting on its universe.
    pub fn is_setup(&self, command: &str) -> bool {
        self.commands.get(command).is_some_and(|entry| entry.call.setup)
    }

    /// The values of this type that plugins [provided](crate::Builder::provide), in plugin order.
    pub fn provided<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.provided.iter().filter_map(|value| value.downcast_ref())
    }

    #[inline]
    pub(crate) fn slot_of<T: crate::State>(&self) -> usize {
        let slot = self.states.iter().position(|slot| slot.type_id == TypeId::of::<T>());
        slot.unwrap_or_else(|| panic!("no plugin registered the state `{}`", T::NAME))
    }
}

fn signatures<F>(table: &Table<F>) -> impl Iterator<Item = &Signature> {
    table.values().map(|entry| &entry.signature)
}

pub(crate) fn look_up<'a, F>(table: &'a Table<F>, what: &str, name: &str) -> Result<&'a F> {
    table.get(name).map(|entry| &entry.call).ok_or_else(|| crate::unknown(what, name, table.keys().copied()))
}

/// Deserialises a value from a user. An error names the field, in a modder's terms rather than Rust's.
pub fn decode<'de, T: DeserializeOwned>(value: impl serde::Deserializer<'de>) -> Result<T> {
    const REWORDINGS: [(&str, &str); 6] = [
        ("expected f64", "expected a number"),
        ("expected u32", "expected a whole number from 0"),
        ("expected u64", "expected a whole number from 0"),
        ("expected a sequence", "expected a list"),
        ("floating point", "the number"),
        ("invalid type: ", "found "),
    ];
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().iter().map(|segment| match segment {
            serde_path_to_error::Segment::Seq { index } => format!("entry {}: ", index + 1),
            field => format!("`{field}`: "),
        });
        let cause = REWORDINGS
            .iter()
            .fold(error.inner().to_string(), |cause, (rust, plain)| cause.replace(rust, plain));
        crate::Error(path.chain([cause]).collect())
    })
}

pub(crate) fn encode(value: impl Serialize) -> Value {
    serde_json::to_value(value).expect("messages have string keys")
}

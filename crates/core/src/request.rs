use crate::{Message, Result, Snapshot, Value, World};
use serde::{Deserialize, Serialize};

/// A change asked for from outside: by the player, a scenario or a mod.
pub trait Command: Message {
    /// Its name in logs, and under `world.` in Lua.
    const NAME: &'static str;
    /// One line on what it does.
    const HELP: &'static str;
    /// A setup command may come before the life begins. Any other begins it.
    const SETUP: bool = false;
    /// The result's type.
    type Output: Message;

    /// Applies the command. A refusal must leave the world untouched.
    fn apply(self, world: &World) -> Result<Self::Output>;
}

/// A question about a universe, which changes nothing.
pub trait Query: Message {
    /// Its name under `world.` in Lua.
    const NAME: &'static str;
    /// One line on what it answers.
    const HELP: &'static str;
    /// The answer's type.
    type Answer: Message;

    /// Refuses an invalid query.
    fn check(&self, _snapshot: &Snapshot) -> Result {
        Ok(())
    }

    /// Answers the query.
    fn answer(self, snapshot: &Snapshot) -> Self::Answer;
}

/// A command of any type, as it is sent between threads and logged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnyCommand {
    /// The command's name.
    pub command: String,
    /// Its fields.
    pub arguments: Value,
}

impl AnyCommand {
    /// The command with this name and these fields.
    pub fn new(command: &str, arguments: impl Serialize) -> Self {
        Self { command: command.to_owned(), arguments: crate::registry::encode(arguments) }
    }
}

impl<C: Command> From<C> for AnyCommand {
    fn from(command: C) -> Self {
        Self::new(C::NAME, command)
    }
}

/// Declares a struct as plain data for a [`Command`], [`Query`] or [`Rule`](crate::Rule), in which
/// a misspelt field is an error.
///
/// The using crate needs `serde` and `schemars` among its dependencies.
#[macro_export]
macro_rules! message {
    ($($(#[$meta:meta])* $visibility:vis struct $type:ident { $($fields:tt)* })+) => {$(
        #[derive(Clone, Debug, Default, PartialEq, ::serde::Serialize, ::serde::Deserialize, ::schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        $visibility struct $type { $($fields)* }
    )+};
}

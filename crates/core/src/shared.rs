//! Queries and commands whose types are defined in a base crate, separately from the plugin that serves them.
//!
//! This lets panels and other hosts reach a plugin by type without depending on it.

use crate::registry::{CommandCall, QueryCall, decode, encode};
use crate::{Builder, Envelope, Error, Message, Result, Signature, Simulation, Snapshot, World};

/// A query that anyone can ask, and that a plugin [answers](Builder::answer).
pub trait SharedQuery: Message {
    /// Its name under `world.` in Lua.
    const NAME: &'static str;
    /// One line on what it answers.
    const HELP: &'static str;
    /// The answer's type.
    type Answer: Message;
}

/// A command that anyone can give, and that a plugin [carries out](Builder::carry_out).
/// [`shared_command!`](crate::shared_command!) implements it.
pub trait SharedCommand: Message {
    /// Its name in logs, and under `world.` in Lua.
    const NAME: &'static str;
    /// One line on what it does.
    const HELP: &'static str;
    /// A setup command may come before the life begins. Any other begins it.
    const SETUP: bool;
    /// The result's type.
    type Output: Message;
}

/// Makes a struct a [`SharedCommand`] that converts to an [`AnyCommand`](crate::AnyCommand). A trailing `setup`
/// makes it a setup command.
#[macro_export]
macro_rules! shared_command {
    ($type:ident as $name:literal -> $output:ty, $help:literal $(, $setup:ident)?) => {
        impl $crate::SharedCommand for $type {
            const NAME: &'static str = $name;
            const HELP: &'static str = $help;
            const SETUP: bool = !stringify!($($setup)?).is_empty();
            type Output = $output;
        }

        impl From<$type> for $crate::AnyCommand {
            fn from(command: $type) -> Self {
                Self::new($name, command)
            }
        }
    };
}

struct Reads<Q: SharedQuery>(fn(Q, &Snapshot) -> Q::Answer);
struct AppliesRules<Q: SharedQuery>(fn(Q, &World) -> Result<Q::Answer>);
struct CarriesOut<C: SharedCommand>(fn(C, &World) -> Result<C::Output>);

const PROVIDED: &str = "it was provided when its name was registered";

impl Builder {
    /// Answers a shared query from a snapshot.
    pub fn answer<Q: SharedQuery>(&mut self, answer: fn(Q, &Snapshot) -> Q::Answer) -> &mut Self {
        let call = QueryCall::Reads(|snapshot, arguments| {
            Ok(encode(snapshot.query(decode::<Q>(arguments)?).expect(PROVIDED)))
        });
        self.provide(Reads(answer)).add_query(Signature::of::<Q, Q::Answer>(Q::NAME, Q::HELP), call)
    }

    /// Answers a shared query that applies [rules](World::rule), and so needs a running universe.
    /// `answer` must change nothing.
    pub fn answer_by_rules<Q: SharedQuery>(
        &mut self,
        answer: fn(Q, &World) -> Result<Q::Answer>,
    ) -> &mut Self {
        let call = QueryCall::AppliesRules(|world, arguments| {
            world.query_by_rules(decode::<Q>(arguments)?).map(encode)
        });
        self.provide(AppliesRules(answer)).add_query(Signature::of::<Q, Q::Answer>(Q::NAME, Q::HELP), call)
    }

    /// Carries a shared command out. A refusal must leave the world untouched.
    pub fn carry_out<C: SharedCommand>(&mut self, apply: fn(C, &World) -> Result<C::Output>) -> &mut Self {
        let by_name = |world: &World, arguments: &_| {
            let CarriesOut::<C>(apply) = world.registry().provided().next().expect(PROVIDED);
            apply(decode(arguments)?, world).map(encode)
        };
        let call = CommandCall { owner: self.owner, setup: C::SETUP, apply: by_name };
        self.provide(CarriesOut(apply)).add_command(Signature::of::<C, C::Output>(C::NAME, C::HELP), call)
    }
}

impl Snapshot {
    /// The answer to a shared query, or `None` if no plugin answers it from a snapshot.
    pub fn query<Q: SharedQuery>(&self, query: Q) -> Option<Q::Answer> {
        self.registry().provided().next().map(|Reads::<Q>(answer)| answer(query, self))
    }
}

impl World {
    fn query_by_rules<Q: SharedQuery>(&self, query: Q) -> Result<Q::Answer> {
        match self.registry().provided().next() {
            Some(AppliesRules::<Q>(answer)) => answer(query, self),
            None => self.query(query).ok_or_else(|| Error(format!("no plugin answers `{}`", Q::NAME))),
        }
    }
}

impl Simulation {
    /// The answer to any shared query, with the events of the mods whose rules it applied.
    ///
    /// Nothing is logged, so whatever those rules did, such as changing a store, is undone.
    pub fn query<Q: SharedQuery>(&mut self, query: Q) -> (Result<Q::Answer>, Vec<(u64, Envelope)>) {
        self.dry_run(|world| world.query_by_rules(query))
    }
}

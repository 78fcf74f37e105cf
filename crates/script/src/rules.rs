//! Chains of rules: each mod's `default` is the rule of the mod before it, and at last the built-in one.

use crate::frame::Access;
use crate::instance::Instance;
use mlua::{ExternalResult, Function, Lua, Value};
use nullwell_core::{RuleCall, RuleOverride, Rules, Snapshot, Value as Json};
use nullwell_sandbox::{Datum, Tape, cause_of, to_lua};
use std::collections::BTreeMap;
use std::rc::Rc;

/// One mod's place in a chain.
struct Link {
    instance: Rc<Instance>,
    function: Function,
}

/// The chains of these mods, for the rules that are `wanted`.
pub(crate) fn overrides(instances: &[Rc<Instance>], wanted: impl Fn(&str) -> bool) -> Rules {
    let mut chains: BTreeMap<String, Vec<Link>> = BTreeMap::new();
    for instance in instances {
        for (name, function) in instance.hooks.rules.iter().filter(|(name, _)| wanted(name)) {
            let link = Link { instance: instance.clone(), function: function.clone() };
            chains.entry(name.clone()).or_default().push(link);
        }
    }
    let replacement = |(name, links): (String, Vec<Link>)| {
        let rule = name.clone();
        let decide: RuleOverride = Rc::new(move |snapshot, call| {
            Chain { rule: &rule, links: &links, snapshot, call, input: None }.decide();
        });
        (name, decide)
    };
    Rules(chains.into_iter().map(replacement).collect())
}

/// The links that have yet to be called in one application of a rule.
#[derive(Clone, Copy)]
struct Chain<'a> {
    rule: &'a str,
    links: &'a [Link],
    snapshot: &'a Snapshot,
    call: &'a dyn RuleCall,
    /// What a later link passed to `default`, if not the rule's own input.
    input: Option<&'a Json>,
}

impl Chain<'_> {
    /// Answers the call with the result of the last link that does not fail, and returns that result.
    fn decide(mut self) -> Option<Json> {
        while let Some((Link { instance, function }, earlier)) = self.links.split_last() {
            self.links = earlier;
            let input = Tape::of(self.input());
            let default =
                |lua: &Lua, given: &Value| self.default(lua, given, input.as_ref().map_err(Clone::clone)?);
            let answer = instance.enter(Access::Ask(self.snapshot, Some(&default)), function, |lua| {
                let input = input.as_ref().map_err(Clone::clone)?.build(lua)?;
                self.accept(&function.call((input, &instance.helpers.default))?)
            });
            if answer.is_some() {
                return answer;
            }
        }
        None
    }

    /// The input of the link that follows these.
    fn input(&self) -> &dyn erased_serde::Serialize {
        self.input.map_or(self.call.input(), |input| input)
    }

    fn accept(&self, answer: &Value) -> mlua::Result<Json> {
        let refuse = |cause: &str| mlua::Error::runtime(format!("rules.{}: {cause}", self.rule));
        let json = Datum::json_of(answer, "its answer").map_err(|error| refuse(&cause_of(&error)))?;
        match self.call.answer(&mut <dyn erased_serde::Deserializer>::erase(&json)) {
            Ok(()) => Ok(json),
            Err(_) if answer.is_nil() => Err(refuse("it returned nothing")),
            Err(error) => Err(refuse(&format!("its answer is refused: {error}"))),
        }
    }

    /// What `default(given)` returns to the link after these.
    fn default(&self, lua: &Lua, given: &Value, input: &Tape) -> mlua::Result<Value> {
        // Converting an input back from Lua costs several times as much as comparing it.
        let is_changed = !given.is_nil() && !input.matches(lua, given)?;
        let given = is_changed.then(|| Datum::json_of(given, "default's input")).transpose()?;
        let chain = Chain { input: given.as_ref().or(self.input), ..*self };
        if let Some(answer) = chain.decide() {
            return to_lua(lua, &answer);
        }
        let mut input = chain.input.map(<dyn erased_serde::Deserializer>::erase);
        let answer = self.call.default(input.as_mut().map(|input| input as _));
        to_lua(lua, &answer.map_err(|error| error.at("default's input")).into_lua_err()?)
    }
}

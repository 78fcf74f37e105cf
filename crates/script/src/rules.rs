//! Chains of rules: each mod's `default` is the rule of the mod before it, and at last the built-in one.

use crate::datum::Datum;
use crate::vm::{Access, Caller, Vm, to_lua};
use mlua::{ExternalResult, Lua, Value};
use nullwell_core::{RuleCall, RuleOverride, Rules, Snapshot, Value as Json};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Whether a rule is applied only while drawing.
pub(crate) fn is_look(rule: &str) -> bool {
    rule.starts_with("look.")
}

/// One mod's place in a chain.
struct Link {
    vm: Rc<Vm>,
    caller: Caller,
}

/// The chains of these mods, for the rules that are `wanted`.
pub(crate) fn overrides(vms: &[Rc<Vm>], wanted: impl Fn(&str) -> bool) -> Rules {
    let mut chains: BTreeMap<String, Vec<Link>> = BTreeMap::new();
    for vm in vms {
        for rule in vm.hooks.rules.iter().filter(|rule| wanted(&rule.name)) {
            let link = Link { vm: vm.clone(), caller: Caller::new(rule.clone()) };
            chains.entry(rule.name.clone()).or_default().push(link);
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

/// The links that have yet to speak in one application of a rule.
#[derive(Clone, Copy)]
pub(crate) struct Chain<'a> {
    rule: &'a str,
    links: &'a [Link],
    snapshot: &'a Snapshot,
    call: &'a dyn RuleCall,
    /// What a later link passed to `default`, if not the rule's own input.
    input: Option<&'a Json>,
}

impl Chain<'_> {
    /// Gives the call the answer of the last link that does not fail, and returns it.
    fn decide(mut self) -> Option<Json> {
        while let Some((link, earlier)) = self.links.split_last() {
            self.links = earlier;
            let answer =
                link.vm.enter(Access::Ask(self.snapshot, Some(&self)), &link.caller.rule.function, |lua| {
                    self.accept(&link.caller.call(lua, &link.vm, self.input())?)
                });
            if answer.is_some() {
                return answer;
            }
        }
        None
    }

    /// What the link after these is told.
    pub fn input(&self) -> &dyn erased_serde::Serialize {
        self.input.map_or(self.call.input(), |input| input)
    }

    fn accept(&self, answer: &Value) -> mlua::Result<Json> {
        let refuse = |cause: &str| mlua::Error::runtime(format!("rules.{}: {cause}", self.rule));
        let json =
            Datum::json_of(answer, "its answer").map_err(|error| refuse(&crate::vm::cause_of(&error)))?;
        match self.call.answer(&mut <dyn erased_serde::Deserializer>::erase(&json)) {
            Ok(()) => Ok(json),
            Err(_) if answer.is_nil() => Err(refuse("it returned nothing")),
            Err(error) => Err(refuse(&format!("its answer is refused: {error}"))),
        }
    }

    /// What `default(given)` returns to the link after these.
    pub fn default(&self, lua: &Lua, given: &Value) -> mlua::Result<Value> {
        let given = (!given.is_nil()).then(|| Datum::json_of(given, "default's input")).transpose()?;
        let chain = Chain { input: given.as_ref().or(self.input), ..*self };
        if let Some(answer) = chain.decide() {
            return to_lua(lua, &answer);
        }
        let mut input = chain.input.map(<dyn erased_serde::Deserializer>::erase);
        let answer = self.call.default(input.as_mut().map(|input| input as _));
        to_lua(lua, &answer.map_err(|error| error.at("default's input")).into_lua_err()?)
    }
}

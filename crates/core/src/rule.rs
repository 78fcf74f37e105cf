use crate::registry::decode;
use crate::{Message, Result, Snapshot};
use erased_serde::{Deserializer, Serialize};
use std::{collections::BTreeMap, rc::Rc};

/// A decision that a mod may replace or wrap. Its default is given where it is applied.
pub trait Rule: 'static {
    /// Its name under `rules.` in Lua. A name under `look.` is applied only while drawing.
    const NAME: &'static str;
    /// One line on what it decides.
    const HELP: &'static str;
    /// The rule's input.
    type Input: Message;
    /// The rule's answer.
    type Output: Message;

    /// Refuses an invalid answer from an override.
    fn check(_answer: &Self::Output) -> Result {
        Ok(())
    }
}

/// One application of a rule, as a host that does not know its types sees it.
pub trait RuleCall {
    /// The rule's input.
    fn input(&self) -> &dyn Serialize;
    /// The built-in answer to this input or, if one is given, to another.
    fn default(&self, other_input: Option<&mut dyn Deserializer>) -> Result<Box<dyn Serialize>>;
    /// Gives the answer, which is checked. Without one, the built-in answer stands.
    fn answer(&self, answer: &mut dyn Deserializer) -> Result;
}

/// A replacement for a rule's default.
pub type RuleOverride = Rc<dyn Fn(&Snapshot, &dyn RuleCall)>;

/// A plugin's wrapper for a rule. It receives the input and the rule that it wraps.
pub type RuleWrapper<R> = fn(
    &Snapshot,
    &<R as Rule>::Input,
    &dyn Fn(&<R as Rule>::Input) -> <R as Rule>::Output,
) -> <R as Rule>::Output;

pub(crate) struct Wrapped<R: Rule>(pub RuleWrapper<R>);

/// The overrides in force, by rule name.
#[derive(Clone, Default)]
pub struct Rules(pub BTreeMap<String, RuleOverride>);

impl Rules {
    /// Looks a rule up once, for any number of applications.
    pub fn get<'a, R: Rule>(&self, snapshot: &'a Snapshot) -> RuleHandle<'a, R> {
        let wrappers = snapshot.registry().provided().map(|Wrapped::<R>(wrapper)| *wrapper).collect();
        RuleHandle { snapshot, replacement: self.0.get(R::NAME).cloned(), wrappers }
    }
}

/// A rule, ready to apply. If it is not overridden, it costs one branch.
pub struct RuleHandle<'a, R: Rule> {
    snapshot: &'a Snapshot,
    replacement: Option<RuleOverride>,
    wrappers: Vec<RuleWrapper<R>>,
}

impl<R: Rule> RuleHandle<'_, R> {
    /// Whether a mod or a plugin has replaced or wrapped the rule.
    pub fn is_overridden(&self) -> bool {
        self.replacement.is_some() || !self.wrappers.is_empty()
    }

    /// Applies the rule. An override may read any state, so the caller must hold no state borrowed for writing.
    #[inline]
    pub fn apply(&self, input: &R::Input, default: impl Fn(&R::Input) -> R::Output) -> R::Output {
        self.apply_checked(input, default, |_| Ok(()))
    }

    /// Like [`apply`](Self::apply), with an extra `check` of an override's answer, for conditions that [`Rule::check`]
    /// cannot know.
    #[inline]
    pub fn apply_checked(
        &self,
        input: &R::Input,
        default: impl Fn(&R::Input) -> R::Output,
        check: impl Fn(&R::Output) -> Result,
    ) -> R::Output {
        if !self.is_overridden() {
            return default(input);
        }
        let default = |input: &R::Input| self.apply_wrappers(&self.wrappers, input, &default);
        let Some(replacement) = &self.replacement else { return default(input) };
        let call = Call::<R> { input, default: &default, check: &check, answer: None.into() };
        replacement(self.snapshot, &call);
        call.answer.take().unwrap_or_else(|| default(input))
    }

    fn apply_wrappers(
        &self,
        wrappers: &[RuleWrapper<R>],
        input: &R::Input,
        default: &dyn Fn(&R::Input) -> R::Output,
    ) -> R::Output {
        match wrappers.split_last() {
            Some((last, earlier)) => {
                last(self.snapshot, input, &|input| self.apply_wrappers(earlier, input, default))
            }
            None => default(input),
        }
    }
}

struct Call<'a, R: Rule> {
    input: &'a R::Input,
    default: &'a dyn Fn(&R::Input) -> R::Output,
    check: &'a dyn Fn(&R::Output) -> Result,
    answer: std::cell::Cell<Option<R::Output>>,
}

impl<R: Rule> RuleCall for Call<'_, R> {
    fn input(&self) -> &dyn Serialize {
        self.input
    }

    fn default(&self, other_input: Option<&mut dyn Deserializer>) -> Result<Box<dyn Serialize>> {
        let other = other_input.map(decode).transpose()?;
        Ok(Box::new((self.default)(other.as_ref().unwrap_or(self.input))))
    }

    fn answer(&self, answer: &mut dyn Deserializer) -> Result {
        let answer = decode(answer)?;
        R::check(&answer).and_then(|()| (self.check)(&answer))?;
        self.answer.set(Some(answer));
        Ok(())
    }
}

use crate::registry::decode;
use crate::{Message, Result, Snapshot};
use erased_serde::{Deserializer, Serialize};
use std::{collections::BTreeMap, marker::PhantomData, rc::Rc};

/// A decision that a mod may replace or wrap. Its default is given where it is applied.
pub trait Rule: 'static {
    /// Its name under `rules.` in Lua. A name under `look.` is applied only while drawing.
    const NAME: &'static str;
    /// One line on what it decides.
    const HELP: &'static str;
    /// What it is told.
    type Input: Message;
    /// What it decides.
    type Output: Message;

    /// Refuses an override's answer that makes no sense.
    fn check(_answer: &Self::Output) -> Result {
        Ok(())
    }
}

/// One application of a rule, as a host that does not know its types sees it.
pub trait RuleCall {
    /// What the rule is told.
    fn input(&self) -> &dyn Serialize;
    /// The built-in answer to this input or, if one is given, to another.
    fn default(&self, other_input: Option<&mut dyn Deserializer>) -> Result<Box<dyn Serialize>>;
    /// Gives the answer, which is checked. Without one, the built-in answer stands.
    fn answer(&self, answer: &mut dyn Deserializer) -> Result;
}

/// What stands in for a rule's default.
pub type RuleOverride = Rc<dyn Fn(&Snapshot, &dyn RuleCall)>;

/// The overrides in force, by rule name.
#[derive(Clone, Default)]
pub struct Rules(pub BTreeMap<String, RuleOverride>);

impl Rules {
    /// Looks a rule up once, for any number of applications.
    pub fn get<'a, R: Rule>(&self, snapshot: &'a Snapshot) -> RuleHandle<'a, R> {
        RuleHandle { snapshot, replacement: self.0.get(R::NAME).cloned(), rule: PhantomData }
    }
}

/// A rule, ready to apply. Untouched, it costs one branch.
pub struct RuleHandle<'a, R> {
    snapshot: &'a Snapshot,
    replacement: Option<RuleOverride>,
    rule: PhantomData<R>,
}

impl<R: Rule> RuleHandle<'_, R> {
    /// Whether a mod has touched it.
    pub fn is_overridden(&self) -> bool {
        self.replacement.is_some()
    }

    /// Decides. An override may read any state, so hold none for writing meanwhile.
    #[inline]
    pub fn apply(&self, input: &R::Input, default: impl Fn(&R::Input) -> R::Output) -> R::Output {
        self.apply_checked(input, default, |_| Ok(()))
    }

    /// The same, with a further `check` of an override's answer, for what [`Rule::check`] cannot know.
    #[inline]
    pub fn apply_checked(
        &self,
        input: &R::Input,
        default: impl Fn(&R::Input) -> R::Output,
        check: impl Fn(&R::Output) -> Result,
    ) -> R::Output {
        let Some(replacement) = &self.replacement else { return default(input) };
        let call = Call::<R> { input, default: &default, check: &check, answer: None.into() };
        replacement(self.snapshot, &call);
        call.answer.take().unwrap_or_else(|| default(input))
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

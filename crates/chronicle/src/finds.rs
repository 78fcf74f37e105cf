//! Finds: the notable moments of a life, some of which pop up as notices.

use nullwell_core::{Builder, Command, Error, Result, Snapshot, State, World, ensure_countable};
use nullwell_model::WellKind;
use nullwell_model::events::{Ascendant, Merger, StringFound, WellBorn};
use nullwell_model::queries::{AskFinds, Find};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const MAX_KEPT: usize = 2000;
const MAX_TEXT_BYTES: usize = 1000;

/// The finds of a life, and the counts shown in its summary.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finds {
    /// The latest finds, oldest first.
    pub kept: VecDeque<Find>,
    /// How many finds there have been in all.
    pub count: u64,
    /// How many wells have been born at sites.
    pub births: u64,
    /// How many mergers there have been.
    pub mergers: u64,
    /// How many Ascendant Wells have been announced.
    pub ascendants: u64,
    /// How many strings have been announced.
    pub strings: u64,
    /// The grade and name of the rarest tier found.
    pub best_string: Option<(u32, String)>,
}

impl State for Finds {
    const NAME: &'static str = "finds";

    fn check(&self, _snapshot: &Snapshot) -> Result {
        ensure_countable([self.count, self.births, self.mergers, self.ascendants, self.strings])
    }

    fn without_wording(&self) -> Option<Self> {
        let kept = self.kept.iter().map(|find| Find { step: find.step, pops: find.pops, ..Find::default() });
        let best_string = self.best_string.as_ref().map(|(grade, _)| (*grade, String::new()));
        Some(Self { kept: kept.collect(), best_string, ..*self })
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.state::<Finds>().command::<AddFind>().event::<FindAdded>().answer(answer);
    builder.on(|world, born: &WellBorn| {
        if born.kind == WellKind::Well && !born.placed && increment(world, |finds| &mut finds.births) == 1 {
            add(world, "●", "First well", "Gas has gathered at a site, and a well is born".into(), true);
        }
    });
    builder.on(|world, merger: &Merger| {
        if increment(world, |finds| &mut finds.mergers) == 1 {
            let radiated_percent = 100.0 * merger.radiated / (merger.mass + merger.radiated);
            add(
                world,
                "↻",
                "First merger",
                format!("Two wells met, and {radiated_percent:.1}% of their mass left as a ripple"),
                true,
            );
        }
    });
    builder.on(|world, ascendant: &Ascendant| {
        increment(world, |finds| &mut finds.ascendants);
        let how = if ascendant.radiated > 0.0 {
            "Two wells met and the one they made"
        } else {
            "A well has fed until it"
        };
        let text = format!(
            "{how} holds {:.1}% of the universe, past an eighth: \
             its child will stand at this universe's level or higher",
            100.0 * ascendant.share
        );
        add(world, "⅛", "Ascendant Well", text, true);
    });
    builder.on(|world, string: &StringFound| {
        let first = increment(world, |finds| &mut finds.strings) == 1;
        add(
            world,
            "〰",
            "String",
            format!("String generated from the void · {:.0} cells long", string.length),
            first || string.pops,
        );
        let best = &mut world.write::<Finds>().best_string;
        if best.as_ref().is_none_or(|(grade, _)| string.grade > *grade) {
            *best = Some((string.grade, string.tier.clone()));
        }
    });
}

/// Adds one to a counter, and returns its new value.
fn increment(world: &World, counter: fn(&mut Finds) -> &mut u64) -> u64 {
    let mut finds = world.write::<Finds>();
    let count = counter(&mut finds);
    *count += 1;
    *count
}

fn add(world: &World, icon: &str, title: &str, text: String, pops: bool) {
    let mut finds = world.write::<Finds>();
    if finds.kept.len() == MAX_KEPT {
        finds.kept.pop_front();
    }
    finds.kept.push_back(Find { step: world.step(), icon: icon.into(), title: title.into(), text, pops });
    finds.count += 1;
}

nullwell_core::message! {
    /// A find from a mod.
    pub struct AddFind {
        /// A word or two.
        pub title: String,
        /// A sentence.
        #[serde(default)]
        pub text: String,
        /// A glyph to show beside the title.
        #[serde(default)]
        pub icon: String,
        /// Whether it pops up as a notice.
        #[serde(default)]
        pub pops: bool,
    }
}

nullwell_core::event! {
    /// A mod has added a find.
    pub struct FindAdded as "find_added" {
        /// Its title.
        pub title: String,
        /// Its sentence.
        pub text: String,
        /// Whether it pops up as a notice.
        pub pops: bool,
    }
}

impl Command for AddFind {
    const NAME: &'static str = "add_find";
    const HELP: &'static str = "Adds a find. With `pops` it is a notice too.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        if self.icon.len() + self.title.len() + self.text.len() > MAX_TEXT_BYTES {
            return Err(Error(format!("a find may have at most {MAX_TEXT_BYTES} bytes of text")));
        }
        world.emit(FindAdded { title: self.title.clone(), text: self.text.clone(), pops: self.pops });
        add(world, &self.icon, &self.title, self.text, self.pops);
        Ok(())
    }
}

fn answer(AskFinds { since }: AskFinds, snapshot: &Snapshot) -> Vec<Find> {
    snapshot.read::<Finds>().kept.iter().filter(|find| find.step >= since).cloned().collect()
}

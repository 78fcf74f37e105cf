//! Child universes inside wells, and this universe's ancestors.

use crate::{ChronicleSettings, LifeLines};
use nullwell_core::{Builder, Error, Level, Random, Result, Rule, Snapshot, State, World};
use nullwell_model::commands::Inherit;
use nullwell_model::events::Merger;
use nullwell_model::queries::{Ancestor, AskChild, AskLineage, Child};
use nullwell_model::{Ledger, Thresholds, WellInfo, Wells};
use serde::{Deserialize, Serialize};

/// This universe's ancestors, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lineage(pub Vec<Ancestor>);

impl State for Lineage {
    const NAME: &'static str = "lineage";

    fn check(&self, _snapshot: &Snapshot) -> Result {
        self.0.iter().try_for_each(|ancestor| ChildClock::check(&ancestor.clock))
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.state::<Lineage>().rule::<ChildClock>().carry_out(inherit).answer_by_rules(child);
    builder.answer(|AskLineage {}, snapshot| snapshot.read::<Lineage>().0.clone());
}

nullwell_core::message! {
    /// A well that is being dived into.
    pub struct Descent {
        /// The well.
        pub well: WellInfo,
        /// The signature of its last merger, if it has had one.
        pub merger: Option<Merger>,
    }
}

/// The rule for a child universe's clock rate: its time compression factor.
pub struct ChildClock;

impl Rule for ChildClock {
    const NAME: &'static str = "chronicle.child_clock";
    const HELP: &'static str = "How fast the universe within a well runs, against its parent.";
    type Input = Descent;
    type Output = f64;

    fn check(clock: &f64) -> Result {
        if (1e-3..=1e3).contains(clock) {
            Ok(())
        } else {
            Err(Error(format!("a clock must be from 0.001 to 1000, not {clock}")))
        }
    }
}

fn child(AskChild { id }: AskChild, world: &World) -> Result<Child> {
    let wells = world.read::<Wells>();
    let thresholds = world.settings::<Thresholds>();
    let well = wells.require(id)?;
    if well.is_site() {
        return Err(Error::new("a site has no well yet, and so no child"));
    }
    let scaled_share = thresholds.ascendant_factor * world.read::<Ledger>().share(well, &thresholds);
    let level_change =
        (libm::log2(scaled_share) / libm::log2(world.settings::<ChronicleSettings>().level_ratio)).floor();
    let level = ((f64::from(world.level().own) + level_change) as u32)
        .clamp(*Level::RANGE.start(), *Level::RANGE.end());

    let merger =
        world.read::<LifeLines>().mergers_of(well.id).next_back().map(|(_, merger)| Merger::clone(merger));
    let mass_retained = |descent: &Descent| {
        descent.merger.as_ref().map_or(1.0, |merger| merger.mass / (merger.mass + merger.radiated))
    };
    let clock = world.rule::<ChildClock>().apply(&Descent { well: well.into(), merger }, mass_retained);

    let mut lineage = world.read::<Lineage>().0.clone();
    lineage.push(Ancestor {
        seed: world.seed(),
        level: world.level().own,
        well: well.id,
        rank: well.rank,
        clock,
    });
    // Nine digits at most, so that a player can note it down.
    let seed = Random::keyed("child", &[world.seed(), well.id.0]).index(1_000_000_000) as u64;
    Ok(Child { seed, level, lineage })
}

fn inherit(Inherit { lineage }: Inherit, world: &World) -> Result {
    let lineage = Lineage(lineage);
    lineage.check(world)?;
    *world.write::<Lineage>() = lineage;
    Ok(())
}

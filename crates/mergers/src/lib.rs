//! Wells that meet. One merger, from detection to ripple:
//!
//! 1. [`MergeSearch`] finds the pairs that pass the merge test (`search.rs`).
//! 2. `join.rs` takes them closest first, puts the remnant in the pair's place, books the waves, and
//!    announces a `Merger`.
//! 3. [`Binary`] gives that remnant its energy, spin and kick (`remnant.rs`).
//! 4. On the bus, `wells` judges Ascendancy, `ripples` starts a train, and `chronicle` writes life lines.
//!
//! Before they meet, bound pairs spiral in (`inspiral.rs`).

mod inspiral;
mod join;
mod orbit;
mod remnant;
mod rules;
mod search;

pub use inspiral::wave_power;
pub use orbit::{Orbit, SolveOrbit};
pub use remnant::{Binary, Kick};
pub use rules::{MergeTest, Outcome, Pair, Radiated, Remnant, RemnantRule, outcome};
pub use search::{Body, MergeSearch};

use nullwell_core::{Builder, Plugin, Result, Snapshot, Stage, State, ensure_countable};
use serde::{Deserialize, Serialize};

nullwell_core::settings! {
    /// When wells merge, and what they make.
    pub struct MergerSettings in "mergers" for level {
        /// Two bodies touch within this distance, however small their horizons.
        touch: f64 = 2.0 => range(0.01, 1000.0).slider(0.5, 10.0).unit("cells");
        /// When testing whether a pair is bound, its distance is taken to be at least this.
        bound_floor: f64 = 1.0 => range(0.01, 1000.0).slider(0.1, 10.0).unit("cells");
        /// Horizons touch at any moment of a step, and not only at its end.
        swept: bool = true;
        /// The extra distance within which pairs are offered to a mod's merge test.
        extra_reach: f64 = 0.0 => range(0.0, 100_000.0).slider(0.0, 50.0).unit("cells");
        /// In a crowd, how many partners are tested for each well in a step.
        partners: u32 = 12 => range(1.0, 1000.0).slider(1.0, 64.0).for_mods(1.0, 64.0);
        /// The most mergers in one step. The closest pairs go first.
        most_a_step: u32 = 1_000_000 => range(0.0, 1e6).slider(0.0, 10.0);
        /// Radiated energy depends on the spins. Without this it is the zero-spin polynomial.
        spin_aware: bool = true;
        /// What a remnant's recoil is multiplied by.
        kick_scale: f64 = 1.0 => range(0.0, 1e6).slider(0.0, 1000.0);
        /// What the power that bound pairs lose to waves is multiplied by.
        inspiral_scale: f64 = 1.0 => range(0.0, 1e12).slider(0.0, 1000.0);
        /// Waves drag correctly on an eccentric orbit, and make it rounder. Without this, every orbit loses the power
        /// of a circular one.
        eccentric: bool = true => in_older_saves(false);
        /// Bound pairs lose power within this distance.
        inspiral_reach: f64 = 16.0 * level.scale() => range(0.0, 100_000.0).slider(0.0, 100.0 * level.scale()).unit("cells");
        /// Bound pairs also lose power within this many times their horizons.
        inspiral_horizons: f64 = 50.0 => range(0.0, 1e6).slider(0.0, 200.0);
        /// Steps between the faint ripples of the strongest inspiral.
        inspiral_every: u32 = 150 => range(1.0, 1e9).slider(10.0, 1000.0).unit("steps");
    }
}

impl MergerSettings {
    /// Whether a pair of this total mass moves slower than its escape speed.
    #[inline]
    fn is_bound(
        &self,
        constants: &nullwell_model::Constants,
        mass: f64,
        distance: f64,
        speed_squared: f64,
    ) -> bool {
        speed_squared < 2.0 * constants.g * mass / distance.max(self.bound_floor)
    }
}

/// How many mergers there have been.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MergerCount(pub u64);

impl State for MergerCount {
    const NAME: &'static str = "mergers";

    fn check(&self, _snapshot: &Snapshot) -> Result {
        ensure_countable([self.0])
    }
}

/// Mergers and inspirals, as a plugin.
pub struct MergersPlugin;

impl Plugin for MergersPlugin {
    fn name(&self) -> &'static str {
        "mergers"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<MergerSettings>().state::<MergerCount>().query::<SolveOrbit>();
        builder.rule::<MergeTest>().rule::<Radiated>().rule::<RemnantRule>();
        let mut inspiral_search = Default::default();
        let mut merge_search = MergeSearch::default();
        builder.system(Stage::Push, move |world| inspiral::decay(world, &mut inspiral_search));
        builder.system(Stage::Meet, move |world| join::meet(world, &mut merge_search));
        builder.report(|snapshot, report| {
            _ = report.insert("mergers".into(), snapshot.read::<MergerCount>().0.into())
        });
    }
}

//! The decisions of a merger that mods may override.

use crate::{Binary, MergerSettings};
use nullwell_core::{Error, Result, Rule, World};
use nullwell_model::{Spin, WellInfo, check_spin};

nullwell_core::message! {
    /// Two bodies that are near each other. Either may be a site.
    pub struct Pair {
        /// The older body.
        pub a: WellInfo,
        /// The younger body.
        pub b: WellInfo,
        /// Their distance, in cells.
        pub distance: f64,
    }

    /// What a merger leaves, in the frame of the orbit, whose axis is z.
    pub struct Remnant {
        /// Its spin.
        pub spin: Spin,
        /// Its recoil in the plane, as a share of the speed of light.
        pub kick: f64,
    }
}

/// The merge test.
pub struct MergeTest;

impl Rule for MergeTest {
    const NAME: &'static str = "mergers.merges";
    const HELP: &'static str = "Whether a pair merges. It is asked of pairs that are touching or within reach, usually 2 cells; \
         to be asked from further away, set `mergers.extra_reach` to the extra cells.";
    type Input = Pair;
    type Output = bool;
}

/// The energy of a merger.
pub struct Radiated;

impl Rule for Radiated {
    const NAME: &'static str = "mergers.radiated";
    const HELP: &'static str = "The share of a merging pair's mass that leaves as waves.";
    type Input = Binary;
    type Output = f64;

    fn check(share: &f64) -> Result {
        if (0.0..1.0).contains(share) {
            Ok(())
        } else {
            Err(Error(format!("the share must be at least 0 and below 1, not {share}")))
        }
    }
}

/// The spin and recoil of a merger.
pub struct RemnantRule;

impl Rule for RemnantRule {
    const NAME: &'static str = "mergers.remnant";
    const HELP: &'static str = "The spin and recoil of a merger's remnant.";
    type Input = Binary;
    type Output = Remnant;

    fn check(remnant: &Remnant) -> Result {
        check_spin(remnant.spin)?;
        if (0.0..=1e6).contains(&remnant.kick) {
            Ok(())
        } else {
            Err(Error(format!("kick must be from 0 to 1e6, not {}", remnant.kick)))
        }
    }
}

/// All that is decided about a merger.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The share of the pair's mass that leaves as waves.
    pub radiated: f64,
    /// What is left.
    pub remnant: Remnant,
}

/// Works out a binary's merger under the current settings and rules.
pub fn outcome(world: &World, binary: &Binary) -> Outcome {
    let settings = world.settings::<MergerSettings>();
    let radiated = |binary: &Binary| {
        if settings.spin_aware { binary.radiated() } else { binary.radiated_without_spin() }
    };
    let remnant = |binary: &Binary| Remnant {
        spin: binary.final_spin(),
        kick: settings.kick_scale * binary.kick().in_plane,
    };
    Outcome {
        radiated: world.rule::<Radiated>().apply(binary, radiated),
        remnant: world.rule::<RemnantRule>().apply(binary, remnant),
    }
}

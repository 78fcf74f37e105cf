//! What the chronicle answers with, for panels and tables that do not know the chronicle.

use crate::WellId;

nullwell_core::message! {
    /// Something worth telling.
    pub struct Find {
        /// When it happened.
        pub step: u64,
        /// A glyph for it.
        pub icon: String,
        /// A word or two.
        pub title: String,
        /// A sentence.
        pub text: String,
        /// Whether it pops up as a notice, unless notices are quiet.
        pub pops: bool,
    }

    /// The counts at one step of the life.
    pub struct Sample {
        /// The step.
        pub step: u64,
        /// Wells, without the stellar ones.
        pub wells: u64,
        /// Quasars.
        pub quasars: u64,
        /// Galaxies.
        pub galaxies: u64,
        /// Mergers so far.
        pub mergers: u64,
        /// Strings so far.
        pub strings: u64,
        /// The share of the universe that is gas.
        pub gas_share: f64,
        /// The share that is stars.
        pub star_share: f64,
        /// The share that is wells.
        pub well_share: f64,
        /// Well #1's share.
        pub top_share: f64,
    }

    /// A universe above this one, and the well that leads down from it.
    pub struct Ancestor {
        /// Its seed.
        pub seed: u64,
        /// Its level.
        pub level: u32,
        /// The well.
        pub well: WellId,
        /// That well's rank at the dive.
        pub rank: u32,
        /// The clock of the universe within that well, against its parent's.
        pub clock: f64,
    }

    /// The universe within a well.
    pub struct Child {
        /// Its seed.
        pub seed: u64,
        /// Its level.
        pub level: u32,
        /// The universes above it, from the first down.
        pub lineage: Vec<Ancestor>,
    }
}

//! Queries that the panels and the session put to plugins without depending on them, and their answers.

use crate::WellId;
use crate::events::Merger;
use nullwell_core::SharedQuery;

/// What a galaxy looks like.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum GalaxyKind {
    /// Its matter rotates together.
    Spiral,
    /// Its matter moves in all directions.
    Elliptical,
    /// The heart of another galaxy of significant mass is within its disc.
    Merging,
    /// It is too light to be any of those.
    #[default]
    Dwarf,
}

impl GalaxyKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Spiral, Self::Elliptical, Self::Merging, Self::Dwarf];

    /// Its name.
    pub fn word(self) -> &'static str {
        ["spiral", "elliptical", "merging", "dwarf"][self as usize]
    }
}

nullwell_core::message! {
    /// A galaxy, as measured from the parcels round its heart.
    pub struct Galaxy {
        /// The id of its heart.
        pub id: WellId,
        /// What it looks like.
        pub kind: GalaxyKind,
        /// The mass of each species in it.
        pub masses: std::collections::BTreeMap<String, f64>,
        /// The mass of its dark halo.
        pub halo: f64,
        /// Its angular momentum over the maximum for its speeds: 1 for a cold disc, 0 for no net rotation.
        pub rotation: f64,
        /// Its rotation curve: radii in cells, each with the mean speed round the heart in cells a step.
        pub curve: Vec<[f64; 2]>,
    }

    /// One Plummer sphere of a dark halo.
    pub struct Sphere {
        /// Its mass.
        pub mass: f64,
        /// Its Plummer radius, in cells.
        pub radius: f64,
    }

    /// Asks for the galaxies.
    pub struct AskGalaxies {
        /// If given, only the galaxy with this heart is returned.
        #[serde(default)]
        pub id: Option<WellId>,
    }

    /// Asks for a dark halo.
    pub struct AskHalo {
        /// The id of its site or well.
        pub id: WellId,
    }

    /// A notable moment in the life.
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

    /// One metric over the life so far.
    pub struct MetricSeries {
        /// Its name.
        pub name: String,
        /// Each step of the series at which it had a value, with that value.
        pub points: Vec<[f64; 2]>,
    }

    /// Asks for the metrics' series.
    pub struct AskMetrics {}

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
        /// The clock of the universe within that well, relative to its parent's.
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

    /// How far the painting has come.
    pub struct FrontsInfo {
        /// How many strokes have been painted or scattered.
        pub sources: u32,
        /// Whether any front still spreads.
        pub spreading: bool,
    }

    /// Asks for the finds.
    pub struct AskFinds {
        /// Leaves out those before this step.
        #[serde(default)]
        pub since: u64,
    }

    /// Asks for a well's life line.
    pub struct AskLifeLine {
        /// The well's id.
        pub id: WellId,
    }

    /// Asks for a well's mergers.
    pub struct AskMergers {
        /// The well's id.
        pub id: WellId,
    }

    /// Asks which well another fell into.
    pub struct AskHeir {
        /// The id of the well that is gone.
        pub id: WellId,
    }

    /// Asks for the series.
    pub struct AskSeries {}

    /// Asks for the run summary.
    pub struct AskSummary {}

    /// Asks for the lineage.
    pub struct AskLineage {}

    /// Asks what universe a well opens.
    pub struct AskChild {
        /// The well's id.
        pub id: WellId,
    }

    /// Asks how far the painting has come.
    pub struct AskFronts {}
}

macro_rules! queries {
    ($($type:ident as $name:literal -> $answer:ty, $help:literal;)+) => {$(
        impl SharedQuery for $type {
            const NAME: &'static str = $name;
            const HELP: &'static str = $help;
            type Answer = $answer;
        }
    )+};
}

queries! {
    AskGalaxies as "galaxies" -> Vec<Galaxy>, "The galaxies, measured now, in order of their hearts' mass.";
    AskHalo as "halo_of" -> Vec<Sphere>, "The spheres that a site's or well's dark halo is made of, if it has one.";
    AskFinds as "finds" -> Vec<Find>, "The latest finds, oldest first.";
    AskLifeLine as "life_line" -> Vec<String>, "What has happened to a well, in words, even if it is gone.";
    AskMergers as "mergers_of" -> Vec<Merger>,
        "The signatures of the mergers that a well came out of, in order.";
    AskHeir as "heir_of" -> Option<WellId>, "The id of the well that this one fell into, if it has.";
    AskSeries as "series" -> Vec<Sample>,
        "The counts of the life so far, every few steps from the Physical Nova.";
    AskMetrics as "metrics" -> Vec<MetricSeries>, "Each metric that mods and plugins have added, at the steps of the series.";
    AskSummary as "summary" -> Vec<[String; 2]>, "The run summary, as rows of a heading and a line.";
    AskLineage as "lineage" -> Vec<Ancestor>, "The universes above this one, from the first down.";
    AskChild as "child_of" -> Child,
        "The seed, level and lineage of the universe within a well. It applies a rule, so only handlers and the console may ask it.";
    AskFronts as "fronts" -> FrontsInfo,
        "How many strokes have been painted, and whether their fronts still spread.";
}

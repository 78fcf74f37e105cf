//! Wells: their birth at sites, their feeding, their rank, and Ascendancy.

mod ascendancy;
mod birth;
mod census;
mod commands;
mod data;
mod draw;
mod feeding;
mod import;
pub mod kerr;
mod queries;

pub use ascendancy::Ascendancy;
pub use census::ProgenyLaw;
pub use commands::{ChangeWell, DrainWell, PlaceWells, PushWell, RemoveWell};
pub use data::{AskPlacer, AskWellData, AskWellsWith, MergedData, MergingData, SetWellData};
pub use draw::{CardRule, DiskLook, HoopLook, ShineLook, Sighting, StyleRule, WellLook, WellStyle};
pub use feeding::{Feeding, FeedingRule};
pub use import::{ImportWells, ImportedWell};
pub use nullwell_model::commands::SpawnWell;

use nullwell_core::{Builder, Plugin, SettingChanged, Stage};

nullwell_core::settings! {
    /// How wells are born and feed.
    pub struct WellSettings in "wells" for level {
        /// How fast a site in dense gas becomes a well.
        birth_rate: f64 = 0.005 => range(0.0, 1.0).slider(0.0, 0.05).unit("a step");
        /// The most spin that a well is born with.
        birth_spin: f64 = 0.7 => range(0.0, 0.998);
        /// The most that a newborn well's spin is tilted from the normal.
        birth_tilt: f64 = 60.0 => range(0.0, 180.0).unit("degrees");
        /// A well's feeding rate is this · G · m · the gas's surface density.
        feeding: f64 = 0.45 / level.scale() => range(0.0, 1e6).slider(0.0, 3.0 / level.scale()).unit("steps a cell").featured();
        /// A well feeds on the gas within 2·G·m over the square of this, so a giant clears its galaxy's middle.
        gas_speed: f64 = 0.45 * level.scale() => range(0.001, 1e6).slider(0.1 * level.scale(), 2.0 * level.scale()).unit("cells a step").in_older_saves(1e6);
        /// The time in which a well that feeds at its Eddington limit eats its own mass.
        e_fold: f64 = 500.0 => range(1.0, 1e9).slider(50.0, 5000.0).unit("steps");
        /// A multiplier for the light of a Kerr hole's disc, which takes from 4% to 32% of the gas eaten.
        light_scale: f64 = 1.0 => range(0.0, 3.0);
    }
}

/// Wells, as a plugin.
pub struct WellsPlugin;

impl Plugin for WellsPlugin {
    fn name(&self) -> &'static str {
        "wells"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<WellSettings>().report(census::report);
        builder.rule::<FeedingRule>().rule::<Ascendancy>().rule::<ProgenyLaw>();
        builder
            .carry_out(commands::spawn)
            .command::<PlaceWells>()
            .command::<ImportWells>()
            .command::<ChangeWell>();
        builder.command::<PushWell>().command::<DrainWell>().command::<RemoveWell>();
        builder.query::<queries::AskWells>().query::<queries::AskWell>().query::<queries::AskNearest>();
        builder.local(census::RanksStale::default()).on_boundary(census::rank_if_due);
        builder.on(|world, changed: &SettingChanged| {
            world.local::<census::RanksStale>().0 |= changed.name == "wells.star_mult";
        });
        builder.system(Stage::Demand, census::rank_if_due);
        builder.system(Stage::Demand, birth::form_wells).system(Stage::Demand, feeding::ask);
        builder.system(Stage::Move, feeding::digest).system(Stage::Move, census::rank);
        builder
            .on(ascendancy::judge)
            .system(Stage::Observe, ascendancy::judge_fed)
            .system(Stage::Observe, census::update);
        data::register(builder);
        draw::register(builder);
    }
}

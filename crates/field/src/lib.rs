//! The data layer: paint, the fronts that spread from it, the folds where they meet, the two novas,
//! and the Void that wells fold cells into.

#[expect(clippy::disallowed_methods, reason = "drawing need not be exact")]
mod draw;
mod epochs;
mod fronts;
mod paint;
mod void;

pub use epochs::{LifeInfo, SkipToMatter};
pub use fronts::{Crest, Fronts};
pub use nullwell_model::commands::{EndLife, Erase, Paint};
pub use paint::{PaintCells, Painted};
pub use void::{FoldRule, Folding, Void};

use nullwell_core::{Builder, Plugin, Stage};
use nullwell_model::queries::{AskFronts, FrontsInfo};

nullwell_core::settings! {
    /// How the field fills, and how long a life lasts.
    pub struct FieldSettings in "field" for level {
        /// How many sources the seed scatters when nothing is painted.
        sources: u32 = 40 => range(1.0, 10_000.0).slider(1.0, 200.0).per_life();
        /// How many clumps the scattered sources are grouped in.
        clumps: u32 = 8 => range(1.0, 10_000.0).slider(1.0, 40.0).per_life();
        /// How far sources stray from the middle of their clump.
        clump_spread: f64 = 45.0 * level.scale() => range(0.0, 100_000.0).slider(0.0, 128.0 * level.scale()).unit("cells").per_life();
        /// A well's birth folds the lit cells within this distance into the void.
        birth_fold: f64 = 2.5 * level.scale() => range(0.0, 500.0).slider(0.0, 12.0 * level.scale()).unit("cells").for_mods(0.0, 32.0);
        /// How long after the Physical Nova the universe returns to the Source.
        lifetime: u32 = 3000 => range(1.0, 1e9).slider(100.0, 20_000.0).unit("steps");
    }
}

/// The data layer, as a plugin.
pub struct FieldPlugin;

impl Plugin for FieldPlugin {
    fn name(&self) -> &'static str {
        "field"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<FieldSettings>().rule::<FoldRule>();
        builder.state::<Painted>().state::<Fronts>().state::<Void>().local(fronts::CrestIndex::default());
        builder.carry_out(paint::paint).carry_out(paint::erase).command::<PaintCells>();
        builder.command::<SkipToMatter>().carry_out(epochs::end_now).query::<epochs::AskLife>();
        builder.answer(|AskFronts {}, snapshot| {
            let fronts = snapshot.read::<Fronts>();
            FrontsInfo { sources: fronts.sources, spreading: !fronts.crests.is_empty() }
        });
        builder.on(paint::init_grid).on(epochs::schedule).on(void::fold_at_birth).on(void::count_string);
        builder.system(Stage::Pulse, paint::scatter_if_blank).system(Stage::Pulse, fronts::spread);
        builder.system(Stage::Pulse, epochs::advance).system(Stage::Meet, void::fold_crossed);
        builder.report(|snapshot, report| {
            _ = report.insert("void".into(), snapshot.read::<Void>().folded.into())
        });
        draw::register(builder);
    }
}

//! The record of a life: finds and notices, life lines, counts over time, and lineage.
//!
//! The chronicle only listens. Panels and mods read it through its queries.

mod finds;
mod life_lines;
mod lineage;
mod series;
mod summary;

pub use finds::{AddFind, FindAdded, Finds};
pub use life_lines::LifeLines;
pub use lineage::{ChildClock, Descent, Lineage};
pub use series::Series;

use nullwell_core::{Builder, Plugin};

nullwell_core::settings! {
    /// What is recorded, and what a well's child universe is like.
    pub struct ChronicleSettings in "chronicle" {
        /// Steps between the samples that plots show. In a very long life they are thinned.
        sample_every: u32 = 20 => range(1.0, 1e6).slider(1.0, 100.0).unit("steps");
        /// A child universe is one level lower each time its well's share of the mass falls by this factor.
        level_ratio: f64 = 8.0 => range(1.01, 1e6).slider(2.0, 64.0);
    }
}

/// The chronicle, as a plugin.
pub struct ChroniclePlugin;

impl Plugin for ChroniclePlugin {
    fn name(&self) -> &'static str {
        "chronicle"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<ChronicleSettings>().answer(summary::summary);
        finds::register(builder);
        life_lines::register(builder);
        lineage::register(builder);
        series::register(builder);
    }
}

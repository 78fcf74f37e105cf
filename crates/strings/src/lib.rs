//! Strings: thin, long filaments of lit cells that last. They are found, followed and graded.

#[expect(clippy::disallowed_methods, reason = "drawing need not be exact")]
mod draw;
mod find;
mod follow;
mod loops;
mod measure;
mod tiers;

pub use find::{Filament, FilamentInfo, Finder, IsString};
pub use follow::{Followed, StringInfo, Strings};
pub use tiers::{Rarity, Tier, Tiers, grade};

use nullwell_core::{Builder, Plugin, Stage};

nullwell_core::choice! {
    /// How a string is measured.
    pub enum Measure {
        /// Along its longest shortest path, between its true ends.
        Path = "path",
        /// Across its bounding box, from corner to corner.
        Box = "box",
    }
}

nullwell_core::settings! {
    /// What a string is.
    pub struct StringSettings in "strings" {
        /// The widest that a string may be: its cell count divided by its length.
        max_width: f64 = 2.2 => range(0.0, 1e6).slider(1.0, 6.0).unit("cells").featured().counting(find::tally);
        /// No string is shorter than this.
        min_length: f64 = 10.0 => range(1.0, 1e6).slider(2.0, 100.0).unit("cells").counting(find::tally);
        /// No string is shorter than the field's shorter side divided by this, rounded.
        side_over: f64 = 12.0 => range(0.01, 1e6).slider(2.0, 50.0).counting(find::tally);
        /// Strings, their centres and their tracking wrap across the seams.
        wrap: bool = true;
        /// How a string's length and ends are measured.
        measure: Measure = Measure::Path;
        /// A path is measured in chords of this many cells, so that a slanted one is not a staircase.
        chord: u32 = 8 => range(1.0, 1000.0).slider(1.0, 32.0).unit("cells");
        /// Pulses between searches.
        every: u32 = 2 => range(1.0, 10_000.0).slider(1.0, 30.0).unit("pulses");
        /// A filament matches a known one if their centres are within this distance, plus `same_share` of its length.
        same_within: f64 = 4.0 => range(0.0, 10_000.0).slider(0.0, 30.0).unit("cells");
        /// The share of a filament's length that is added to `same_within`.
        same_share: f64 = 0.15 => range(0.0, 100.0).slider(0.0, 1.0);
        /// A string is announced at this age.
        min_age: u32 = 3 => range(1.0, 1e6).slider(1.0, 100.0).unit("pulses");
        /// A string is dropped once it has not been seen for longer than this.
        lost_after: u32 = 2 => range(0.0, 1e6).slider(0.0, 100.0).unit("pulses");
        /// The tiers of rarity: each has a `name`, the length `from` which it applies, a `color`, and whether it `pops`
        /// a notice.
        tiers: Tiers = Tiers::default();
    }
}

impl StringSettings {
    /// The minimum length, and number of cells, of a string on this field.
    pub fn length_threshold(&self, torus: nullwell_model::Torus) -> f64 {
        self.min_length.max((f64::from(torus.rows.min(torus.cols)) / self.side_over).round())
    }

    fn admits(&self, info: &FilamentInfo, torus: nullwell_model::Torus) -> bool {
        info.width <= self.max_width && info.length >= self.length_threshold(torus)
    }
}

/// Strings, as a plugin.
pub struct StringsPlugin;

impl Plugin for StringsPlugin {
    fn name(&self) -> &'static str {
        "strings"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<StringSettings>().state::<Strings>().rule::<IsString>().rule::<Rarity>();
        builder.query::<follow::AskStrings>().query::<follow::AskNearest>();
        let mut finder = Finder::default();
        builder.system(Stage::Observe, move |world| follow::step(world, &mut finder));
        builder.on(follow::clear).on(follow::regrade);
        builder.report(|snapshot, report| {
            let strings = snapshot.read::<Strings>();
            report.insert("strings".into(), strings.announced.into());
            report.insert("live_strings".into(), strings.live().count().into());
        });
        draw::register(builder);
    }
}

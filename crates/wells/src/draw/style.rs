//! The rule for which wells are drawn, and how.

use super::WellLook;
use nullwell_core::{Color, Result, Rule, message};
use nullwell_model::{WellInfo, WellKind};

message! {
    /// A well that is about to be drawn, or not.
    pub struct Sighting {
        /// The well.
        pub well: WellInfo,
        /// Whether it feeds fast enough to shine.
        pub feeding: bool,
        /// Whether it has at least `look.wells.heavy_from` of the heaviest well's mass.
        pub heavy: bool,
        /// Whether it is inside a galaxy.
        pub in_galaxy: bool,
        /// Whether the player, a scenario or a mod put it here.
        pub placed: bool,
        /// Whether the player has selected it.
        pub selected: bool,
    }

    /// How a well is drawn.
    pub struct WellStyle {
        /// Whether it is drawn at all. A click finds it either way.
        pub drawn: bool,
        /// What its mark and core are multiplied by.
        pub scale: f64,
        /// The colour of its core.
        pub core_color: Color,
        /// The colour of its ring and tag.
        pub ring_color: Color,
        /// The opacity of its ring, from 0 to 1.
        pub ring_opacity: f64,
        /// Whether it has an accretion disk.
        pub disk: bool,
        /// The text shown beside it, if not empty.
        pub tag: String,
    }
}

/// Which wells are drawn, and how.
pub struct StyleRule;

impl Rule for StyleRule {
    const NAME: &'static str = "look.wells.style";
    const HELP: &'static str = "Whether a well is drawn, and its size, colours, disk and tag.";
    type Input = Sighting;
    type Output = WellStyle;

    fn check(style: &WellStyle) -> Result {
        nullwell_core::ensure_at_most([
            ("scale", style.scale, 100.0),
            ("ring_opacity", style.ring_opacity, 1.0),
        ])
    }
}

impl WellLook {
    pub(super) fn style(&self, sighting: &Sighting) -> WellStyle {
        let &Sighting { ref well, feeding, heavy, in_galaxy, placed, selected } = sighting;
        let (first, stellar) = (well.rank == 1, well.kind == WellKind::Stellar);
        let (ring_color, ring_opacity) = match () {
            _ if stellar => (self.ring_color, if feeding { self.faint_ring } else { 0.0 }),
            _ if first => (self.first_color, 1.0),
            _ if well.ascendant => (self.ascendant_color, 1.0),
            _ => (self.ring_color, if heavy && !in_galaxy { 1.0 } else { self.faint_ring }),
        };
        WellStyle {
            drawn: feeding
                || well.heart
                || well.ascendant
                || first
                || (self.draw_placed && (placed || selected)),
            scale: 1.0,
            core_color: self.core_color,
            ring_color,
            ring_opacity,
            disk: !stellar && (heavy || (well.heart && feeding)),
            tag: if well.ascendant { format!("#{} · Ascendant", well.rank) } else { String::new() },
        }
    }
}

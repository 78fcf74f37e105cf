//! How fast a session steps.

use nullwell_core::Snapshot;
use nullwell_model::queries::{AskFronts, AskLineage};
use nullwell_model::{Epoch, Life};
use std::time::Duration;

/// The paces that a life may be watched at, in steps a second.
pub const PACES: std::ops::RangeInclusive<f64> = 0.1..=100_000.0;

/// The speed-up during the wait between the finished web and the Data Nova.
const WAIT_SPEEDUP: f64 = 5.0;
/// The most seconds between steps, however slow the clocks of a deep dive are.
const MAX_INTERVAL: f64 = 3600.0;

/// How a session spaces its steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pacing {
    /// As fast as possible.
    #[default]
    FullSpeed,
    /// Evenly, at the family's pace.
    Steady,
    /// For a player. The pace depends on the epoch and on the clocks of dives, the session pauses for a first drawing
    /// and at the Source, and keyframes are kept for rewinding.
    Played,
}

impl Pacing {
    /// The time between steps.
    pub(crate) fn interval(self, snapshot: &Snapshot, pace: f64) -> Duration {
        let rate = match self {
            Self::FullSpeed => return Duration::ZERO,
            Self::Steady => pace,
            Self::Played => pace * story_rate(snapshot),
        };
        Duration::from_secs_f64(rate.recip().min(MAX_INTERVAL))
    }
}

fn story_rate(snapshot: &Snapshot) -> f64 {
    let clock: f64 = snapshot.query(AskLineage {}).iter().flatten().map(|ancestor| ancestor.clock).product();
    // Fronts cross a cell a pulse, so the data epochs take as long at every level.
    let is_data = snapshot.read::<Life>().epoch < Epoch::Physical;
    let field = if is_data { snapshot.level().scale().max(0.25) } else { 1.0 };
    clock * field * if is_hurrying(snapshot) { WAIT_SPEEDUP } else { 1.0 }
}

/// Whether the web is finished, and the Data Nova still to come.
pub(crate) fn is_hurrying(snapshot: &Snapshot) -> bool {
    let is_spreading = snapshot.query(AskFronts {}).is_some_and(|fronts| fronts.spreading);
    snapshot.step() > 0 && snapshot.read::<Life>().epoch == Epoch::Data && !is_spreading
}

/// Whether the universe is waiting for a first drawing.
pub(crate) fn is_blank(snapshot: &Snapshot) -> bool {
    let is_unpainted = snapshot.query(AskFronts {}).is_some_and(|fronts| fronts.sources == 0);
    snapshot.step() == 0 && snapshot.read::<Life>().epoch == Epoch::Data && is_unpainted
}

//! How fast the session steps.

use super::Session;
use nullwell_chronicle::Lineage;
use nullwell_field::Fronts;
use nullwell_model::{Epoch, Life};
use std::time::Duration;

/// How much quicker the wait between the finished web and the Data Nova goes.
const HURRY: f64 = 5.0;

impl Session<'_> {
    pub(super) fn is_hurrying(&self) -> bool {
        let snapshot = self.timeline.snapshot();
        let has_fronts = snapshot.has::<Fronts>() && !snapshot.read::<Fronts>().crests.is_empty();
        snapshot.step() > 0 && snapshot.read::<Life>().epoch == Epoch::Data && !has_fronts
    }

    /// The time between steps.
    pub(super) fn interval(&self) -> Duration {
        let snapshot = self.timeline.snapshot();
        let has_lineage = snapshot.has::<Lineage>();
        let clock = has_lineage
            .then(|| snapshot.read::<Lineage>().0.last().map(|parent| parent.clock))
            .flatten()
            .unwrap_or(1.0);
        // Fronts cross a cell a pulse, so the data epochs take as long at every level.
        let field = if snapshot.read::<Life>().epoch < Epoch::Physical {
            snapshot.level().scale().max(0.25)
        } else {
            1.0
        };
        Duration::from_secs_f64(
            (self.pace * clock * field * if self.is_hurrying() { HURRY } else { 1.0 }).recip(),
        )
    }
}

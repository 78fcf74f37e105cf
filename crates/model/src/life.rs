use crate::Torus;
use nullwell_core::settings::Occasion;
use nullwell_core::{Result, Snapshot, State, ensure};
use serde::{Deserialize, Serialize};

/// The ages of a universe, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Epoch {
    /// Fronts spread and weave the web.
    #[default]
    Data,
    /// From the Data Nova: the overflow collapses into Proto Wells.
    Proto,
    /// From the Physical Nova: gas, stars and wells.
    Physical,
    /// From the return to the Source: the life is over, though its bodies move on.
    Source,
}

impl Epoch {
    /// For a setting that only the Data Nova uses.
    pub const DATA_NOVA: Occasion = Occasion {
        name: "the Data Nova",
        has_passed: |snapshot| snapshot.read::<Life>().epoch >= Self::Proto,
    };
    /// For a setting that is not used after the Physical Nova.
    pub const PHYSICAL_NOVA: Occasion = Occasion {
        name: "the Physical Nova",
        has_passed: |snapshot| snapshot.read::<Life>().epoch >= Self::Physical,
    };

    /// Its name in reports.
    pub fn word(self) -> &'static str {
        match self {
            Self::Data => "data",
            Self::Proto => "proto",
            Self::Physical => "physical",
            Self::Source => "source",
        }
    }
}

/// Where a universe stands in its life.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Life {
    /// The field.
    pub torus: Torus,
    /// The present epoch.
    pub epoch: Epoch,
    /// The step of the Data Nova, past or to come.
    pub data_nova: u64,
    /// The step of the Physical Nova, past or to come.
    pub physical_nova: u64,
    /// The step of the return to the Source, past or to come.
    pub end: u64,
}

impl State for Life {
    const NAME: &'static str = "life";

    fn check(&self, snapshot: &Snapshot) -> Result {
        ensure(
            self.torus == Torus::with_rows(snapshot.level().rows()),
            "its field is not that of its level",
        )?;
        ensure(
            self.data_nova <= self.physical_nova && self.physical_nova <= self.torus.cells(),
            "its novas are out of order",
        )
    }
}

impl Life {
    /// How far through the physical epoch a step is, from 0 to 1.
    pub fn progress(&self, step: u64) -> f64 {
        (step.saturating_sub(self.physical_nova) as f64
            / self.end.saturating_sub(self.physical_nova).max(1) as f64)
            .min(1.0)
    }
}

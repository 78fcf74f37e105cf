//! The counts of a life over time.

use crate::{ChronicleSettings, Finds};
use nullwell_core::{Builder, Result, Snapshot, Stage, State, World, ensure};
use nullwell_model::queries::{AskSeries, Sample};
use nullwell_model::{Activity, Epoch, Ledger, Life, Parcels, Thresholds, WellKind, Wells};
use serde::{Deserialize, Serialize};

const MOST_SAMPLES: usize = 4096;

/// Samples from the Physical Nova on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Series {
    /// The samples, in order.
    pub samples: Vec<Sample>,
    /// How many times every second sample has been dropped, to keep their number bounded.
    thinnings: u32,
}

impl State for Series {
    const NAME: &'static str = "series";

    fn check(&self, _snapshot: &Snapshot) -> Result {
        ensure(self.thinnings < 32 && self.samples.len() <= MOST_SAMPLES, "it is longer than any life")
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.state::<Series>().system(Stage::Observe, record);
    builder.answer(|AskSeries {}, snapshot| snapshot.read::<Series>().samples.clone());
}

fn record(world: &World) {
    let every =
        u64::from(world.settings::<ChronicleSettings>().sample_every) << world.read::<Series>().thinnings;
    if world.read::<Life>().epoch < Epoch::Physical || !world.step().is_multiple_of(every) {
        return;
    }
    let mut series = world.write::<Series>();
    if series.samples.len() == MOST_SAMPLES {
        series.samples = series.samples.iter().step_by(2).cloned().collect();
        series.thinnings += 1;
    }
    series.samples.push(sample(world));
}

pub(crate) fn sample(snapshot: &Snapshot) -> Sample {
    let (wells, parcels, finds) =
        (snapshot.read::<Wells>(), snapshot.read::<Parcels>(), snapshot.read::<Finds>());
    let (thresholds, whole) =
        (snapshot.settings::<Thresholds>(), snapshot.read::<Ledger>().whole().max(f64::MIN_POSITIVE));
    let full_wells = wells.iter().filter(|well| well.kind == WellKind::Well);
    snapshot.spend((parcels.len() + wells.len()) as u64);
    let share = |masses: &[f32]| masses.iter().fold(0.0, |sum, mass| sum + f64::from(*mass)) / whole;
    Sample {
        step: snapshot.step(),
        wells: full_wells.clone().count() as u64,
        quasars: full_wells.filter(|well| thresholds.activity(well) == Activity::Quasar).count() as u64,
        galaxies: wells.iter().filter(|well| well.heart).count() as u64,
        mergers: finds.mergers,
        strings: finds.strings,
        gas_share: share(&parcels.masses[parcels.gas()]),
        star_share: share(&parcels.masses[parcels.stars()]),
        well_share: wells.born().fold(0.0, |sum, well| sum + well.mass) / whole,
        top_share: wells.born().map(|well| thresholds.own_mass(well)).fold(0.0, f64::max) / whole,
    }
}

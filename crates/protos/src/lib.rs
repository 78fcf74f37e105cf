//! Proto Wells: the data's forecast of where wells will form. They exist between the two novas.

mod collapse;
#[expect(clippy::disallowed_methods, reason = "drawing need not be exact")]
mod draw;
mod places;

pub use collapse::{Failure, ProtoInfo};

use nullwell_core::{Builder, Plugin, Result, Snapshot, Stage, State, ensure_countable};
use nullwell_model::{Epoch, Vector, WellId};
use serde::{Deserialize, Serialize};

nullwell_core::settings! {
    /// How overflowing data collapses into Proto Wells.
    pub struct ProtoSettings in "protos" for level {
        /// How many Proto Wells form, where the web has room.
        count: u32 = 400 => range(0.0, 1e6).slider(0.0, 2000.0).until(Epoch::DATA_NOVA);
        /// The minimum distance between two Proto Wells.
        spacing: f64 = 7.0 * level.scale() => range(0.0, 10_000.0).slider(0.0, 30.0 * level.scale()).unit("cells").until(Epoch::DATA_NOVA);
        /// How much the web is blurred to find its densest places.
        blur: f64 = 3.0 * level.scale() => range(0.0, 1000.0).slider(0.0, 12.0 * level.scale()).unit("cells").until(Epoch::DATA_NOVA);
        /// D: a Proto Well fails with probability 2^(−D).
        dimensions: f64 = 3.0 => range(0.0, 64.0).slider(0.0, 10.0).until(Epoch::PHYSICAL_NOVA);
        /// The share of the overflow at which the last Proto Well forms, which leaves it time to fail.
        formed_by: f64 = 0.85 => range(0.01, 0.95).until(Epoch::DATA_NOVA);
        /// The sites' mass, as a share of the gas's.
        site_share: f64 = 0.18 => range(0.0, 10.0).slider(0.0, 0.5).until(Epoch::PHYSICAL_NOVA);
        /// A site's mass is proportional to the web's density to this power.
        density_power: f64 = 12.0 => range(0.0, 32.0).until(Epoch::DATA_NOVA);
    }
}

/// One Proto Well.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proto {
    /// Its id, which its site and well will keep.
    pub id: WellId,
    /// Its place.
    pub at: Vector,
    /// Its mass of data. The mean is 1.
    pub mass: f64,
    /// The pulse at which it forms.
    pub forms: u64,
    /// The pulse at which it vanishes, if it fails.
    pub fails: Option<u64>,
}

/// The Proto Wells.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Protos {
    /// The protos that exist now, in order of id.
    pub standing: Vec<Proto>,
    /// The protos yet to form, with the next one last.
    pub waiting: Vec<Proto>,
    /// How many have formed.
    pub formed: u64,
    /// How many have failed.
    pub failed: u64,
}

impl State for Protos {
    const NAME: &'static str = "protos";

    fn check(&self, _snapshot: &Snapshot) -> Result {
        ensure_countable([self.formed, self.failed])
    }
}

/// The proto layer, as a plugin.
pub struct ProtosPlugin;

impl Plugin for ProtosPlugin {
    fn name(&self) -> &'static str {
        "protos"
    }

    fn build(&self, builder: &mut Builder) {
        builder
            .settings::<ProtoSettings>()
            .state::<Protos>()
            .rule::<Failure>()
            .query::<collapse::AskProtos>();
        builder.on(collapse::plan).system(Stage::Form, collapse::advance);
        builder.report(|snapshot, report| {
            let protos = snapshot.read::<Protos>();
            report.insert("protos".into(), protos.standing.len().into());
            report.insert("protos_formed".into(), protos.formed.into());
            report.insert("protos_failed".into(), protos.failed.into());
        });
        draw::register(builder);
    }
}

//! The vocabulary that plugins share: the life and its torus, bodies, the lit grid, the ledger,
//! events, shared commands and queries, G and c, and the gravity trait.
//! [`Model`] registers all of it, and comes first.

mod census;
pub mod commands;
pub mod conformance;
mod constants;
pub mod events;
mod gas;
mod gravity;
mod ledger;
mod life;
mod lit;
mod parcels;
pub mod queries;
mod well;
mod wells;

pub use census::Census;
pub use constants::{Constants, Thresholds};
pub use gas::{GasField, Meal};
pub use gravity::{Forecast, Gravity, HeavyBody, LightBodies, Physics, Pulls, UsePhysics, plummer};
pub use ledger::{Amount, Ledger};
pub use life::{Epoch, Life};
pub use lit::{Lit, WebDensity};
pub use nullwell_grid::{BitGrid, Spot, Torus, Vector};
pub use parcels::{Parcel, Parcels};
pub use well::{Activity, Spin, Well, WellId, WellInfo, WellKind, check_spin, spin_size};
pub use wells::Wells;

use nullwell_core::{Begun, Builder, Plugin, Stage, World};

/// The shared vocabulary, as a plugin.
pub struct Model;

impl Plugin for Model {
    fn name(&self) -> &'static str {
        "model"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<Constants>().settings::<Thresholds>();
        builder.state::<Life>().state::<Lit>().state::<Parcels>().state::<Wells>().state::<Ledger>();
        builder.state::<Census>().local(GasField::default());
        events::declare(builder);
        // By this stage all that comes has come, and nothing has left yet.
        builder.on(lay_out).system(Stage::Demand, |world| world.write::<Ledger>().note_matter());
        builder.report(|snapshot, report| {
            report.insert("epoch".into(), snapshot.read::<Life>().epoch.word().into());
            report.insert("mass_error".into(), Ledger::mass_error(snapshot).into());
        });
    }
}

fn lay_out(world: &World, _: &Begun) {
    let torus = Torus::with_rows(world.level().rows());
    world.write::<Life>().torus = torus;
    world.write::<Lit>().0 = BitGrid::new(torus);
}

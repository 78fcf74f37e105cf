//! The vocabulary that plugins share: the life and its torus, bodies and their species, the lit grid, the
//! ledger, events, shared commands and queries, G and c, the gravity trait, forces and motion.
//! [`Model`] registers all of it, and comes first.

mod bare;
mod batch;
mod census;
mod clouds;
pub mod commands;
pub mod conformance;
mod constants;
pub mod controls;
pub mod events;
mod forces;
mod gas;
mod gravity;
mod kicks;
mod laws;
mod ledger;
mod life;
mod lit;
mod metrics;
mod motion;
mod parcels;
mod passages;
mod physics;
pub mod queries;
mod species;
mod well;
mod wells;

pub use bare::NovaLaw;
pub use census::Census;
pub use clouds::{Cloud, Clouds, FluidMesh, Kick};
pub use constants::{Constants, Thresholds};
pub use forces::{Force, Forces, Subject};
pub use gas::{GasField, Meal};
pub use gravity::{
    AskGravity, Forecast, Gravity, HeavyBody, LightBodies, MeshPulls, ParticleMesh, PullField, Pulls,
    apply_response, plummer,
};
pub use laws::{GravityLaw, GravityResponse, Laws, LocalPull, Separation};
pub use ledger::{Amount, Ledger};
pub use life::{Epoch, Life};
pub use lit::{Lit, WebDensity};
pub use metrics::{DeclareMetric, MetricSource, Readings, checked_report, read_metrics};
pub use motion::Turning;
pub use nullwell_fourier::Law;
pub use nullwell_grid::{BitGrid, Spot, Torus, Vector};
pub use parcels::{Parcel, Parcels, Tint, tint_of};
pub use physics::{Physics, UsePhysics};
pub use species::{Conversion, DeclareSpecies, Glow, Species};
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
        builder.settings::<Constants>().settings::<Thresholds>().settings::<Turning>();
        builder.provide(NovaLaw("matter.turning")).provide(NovaLaw("gravity.fading"));
        builder.local(Clouds::default()).local(Forces::default());
        builder.system(Stage::Lead, motion::first_half).system(Stage::Measure, forces::book);
        builder.system(Stage::Move, motion::second_half);
        builder.state::<Life>().state::<Lit>().state::<Parcels>().state::<Wells>().state::<Ledger>();
        builder.state::<Census>().local(GasField::default());
        events::declare(builder);
        laws::register(builder);
        controls::register(builder);
        builder.query::<AskGravity>();
        // By this stage all of the step's new mass has been added, and none has been removed yet.
        builder.on(create_field).system(Stage::Demand, |world| world.write::<Ledger>().update_matter_max());
        builder.report(|snapshot, report| {
            report.insert("epoch".into(), snapshot.read::<Life>().epoch.word().into());
            report.insert("mass_error".into(), Ledger::mass_error(snapshot).into());
        });
        builder.report(metrics::report);
    }
}

fn create_field(world: &World, _: &Begun) {
    let torus = Torus::with_rows(world.level().rows());
    world.write::<Life>().torus = torus;
    world.write::<Lit>().0 = BitGrid::new(torus);
}

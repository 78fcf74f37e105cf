//! Gas, stars and galaxies.
//!
//! Each step the gas is measured, feeds the wells, and feels its pressure and drag (`flow.rs`).
//! What changes slowly happens every few steps, in a turnover (`turnover.rs`): stars form and die, the
//! fountain lifts gas, parcels are sorted by place, and galaxies find their hearts.

mod additions;
mod conversions;
#[expect(clippy::disallowed_methods, reason = "drawing need not be exact")]
mod draw;
mod edits;
mod expansion;
mod flow;
mod fountain;
mod galaxies;
mod hearts;
mod import;
mod meals;
mod nova;
mod pressure;
mod region;
mod settings;
mod sorting;
mod spawn;
mod surveys;
mod tallies;
mod turnover;

pub use additions::{AddMatter, AddParcels, NewParcel};
pub use edits::{ConvertMatter, PushMatter, RemoveMatter, TintMatter};
pub use import::ImportParcels;
pub use nullwell_model::commands::{SpawnGalaxy, Spray};
pub use settings::MatterSettings;
pub use surveys::{AskFlow, AskMatter, AskProfile, Flow, MatterInfo, ProfileRing};

use nullwell_core::{Builder, Plugin, Snapshot, Stage};
use nullwell_model::{DeclareSpecies, Epoch, FluidMesh, Forecast, Life, NovaLaw, Species};

/// Gas, stars and galaxies, as a plugin.
pub struct MatterPlugin;

impl Plugin for MatterPlugin {
    fn name(&self) -> &'static str {
        "matter"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<MatterSettings>().species(gas).species(stars).provide(NovaLaw("matter.fountain"));
        builder.on(nova::add_gas).carry_out(spawn::galaxy).command::<ImportParcels>();
        builder.provide(FluidMesh(|snapshot| {
            snapshot.read::<Life>().torus.mesh(snapshot.settings::<MatterSettings>().resolution)
        }));
        builder.local(flow::Buffers::default()).state::<fountain::Throws>();
        builder.system(Stage::Measure, flow::measure_gas).system(Stage::Supply, flow::kick_fluids);
        let mut turnover = turnover::Turnover::default();
        builder.system(Stage::Observe, move |world| turnover.run(world));
        builder.answer(galaxies::measure).report(galaxies::report);
        builder.provide(Forecast(|snapshot| {
            let is_coming = snapshot.read::<Life>().epoch < Epoch::Physical;
            if is_coming { snapshot.settings::<MatterSettings>().parcels as usize } else { 0 }
        }));
        additions::register(builder);
        edits::register(builder);
        surveys::register(builder);
        draw::register(builder);
    }
}

fn gas(snapshot: &Snapshot) -> Species {
    let MatterSettings { sound_speed, drag, .. } = *snapshot.settings();
    Species { sound_speed, drag, glows: Vec::new(), cloud: 1.0, ..Species::named(Species::GAS) }
}

fn stars(snapshot: &Snapshot) -> Species {
    Species { glows: draw::starlight(snapshot), ..Species::named(Species::STARS) }
}

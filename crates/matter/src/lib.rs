//! Gas, stars and galaxies.
//!
//! Each step the gas is measured, relaxes to its local flow, pays for the wells' meals, and moves.
//! What changes slowly happens every few steps, in a turnover: stars form and die, parcels are
//! sorted by place, galaxies are counted, and the expansion of space brakes the large flows.

mod draw;
mod expansion;
mod flow;
mod galaxies;
mod nova;
mod spray;
mod turnover;

pub use nullwell_model::commands::Spray;

use nullwell_core::{Builder, Plugin, Stage};
use nullwell_model::{Epoch, Forecast, Life, Parcels, Wells};

nullwell_core::settings! {
    /// How gas and stars behave.
    pub struct MatterSettings in "matter" for level {
        /// The mass of gas that the Physical Nova brings.
        mass: f64 = 30_000.0 => range(1.0, 1e9).slider(3000.0, 100_000.0).per_life();
        /// How many parcels that gas is cut into. More are finer, and slower.
        parcels: u32 = 30_000 => range(0.0, Parcels::LIMIT as f64).slider(1000.0, 1e6).per_life();
        /// The share of the gas that appears along the web.
        web_share: f64 = 0.7 => range(0.0, 1.0);
        /// How far that gas is spread from the web.
        web_blur: f64 = 3.0 * level.scale() => range(0.0, 1000.0).slider(0.0, 12.0 * level.scale()).unit("cells");
        /// The speed of the eddies that the gas appears with, which set galaxies turning.
        swirl: f64 = 0.03 * level.scale() => range(0.0, 100.0).slider(0.0, 0.3 * level.scale()).unit("cells a step");
        /// The width of those eddies.
        swirl_size: f64 = 10.0 * level.scale() => range(0.0, 10_000.0).slider(0.0, 60.0 * level.scale()).unit("cells");
        /// The distance over which gas density and flow are measured.
        resolution: f64 = 2.0 * level.scale() => range(0.01, 10_000.0).slider(level.scale(), 8.0 * level.scale()).unit("cells");
        /// How fast gas relaxes to the local gas flow.
        drag: f64 = 0.02 => range(0.0, 1.0).slider(0.0, 0.2).unit("a step").featured();
        /// The most of the gas round it that wells can eat in a step.
        most_eaten: f64 = 0.5 => range(0.0, 1.0);
        /// Gas is dense above this many times its first mean density.
        dense: f64 = 8.0 => range(0.0, 1e6).slider(0.0, 50.0);
        /// How fast dense gas turns to stars.
        star_rate: f64 = 0.001 => range(0.0, 1.0).slider(0.0, 0.02).unit("a step").featured();
        /// How fast stars die and give their mass back as gas.
        death_rate: f64 = 0.0003 => range(0.0, 1.0).slider(0.0, 0.005).unit("a step");
        /// How many stellar wells a unit mass of dying stars leaves.
        stellar_wells: f64 = 0.008 => range(0.0, 1.0).slider(0.0, 0.1);
        /// The share of its parcel that a stellar well keeps.
        stellar_share: f64 = 0.5 => range(0.001, 1.0);
        /// The least mass of stars that makes a galaxy: 30 parcels' worth, at the default count.
        galaxy_mass: f64 = 30.0 => range(0.001, 1e9).slider(1.0, 1000.0);
        /// A galaxy's stars are those within this distance of its heart.
        galaxy_radius: f64 = 8.0 * level.scale() => range(0.0, 1000.0).slider(0.0, 30.0 * level.scale()).unit("cells");
        /// How fast the expansion of space brakes large flows by the end of a life, so that galaxies stay apart.
        expansion: f64 = 0.02 => range(0.0, 1.0).slider(0.0, 0.1).unit("a step").featured();
        /// Flows narrower than this are bound, and the expansion leaves them alone.
        bound_within: f64 = 32.0 * level.scale() => range(0.01, 100_000.0).slider(8.0 * level.scale(), 128.0 * level.scale()).unit("cells");
        /// Steps between turnovers, in which stars form and die and galaxies are counted.
        turnover: u32 = 10 => range(1.0, 1000.0).slider(1.0, 50.0).unit("steps");
    }
}

impl MatterSettings {
    /// The mass that a parcel starts with.
    pub fn parcel_mass(&self) -> f64 {
        self.mass / f64::from(self.parcels.max(1))
    }

    /// The chance, in one turnover, of what happens at this rate a step.
    fn chance_a_turnover(&self, rate: f64) -> f64 {
        1.0 - libm::pow(1.0 - rate, self.turnover.into())
    }
}

/// Gas, stars and galaxies, as a plugin.
pub struct MatterPlugin;

impl Plugin for MatterPlugin {
    fn name(&self) -> &'static str {
        "matter"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<MatterSettings>().carry_out(spray::spray).on(nova::bring_gas);
        let (mut depositor, mut turnover) = (Default::default(), turnover::Turnover::default());
        builder.system(Stage::Measure, move |world| flow::measure(world, &mut depositor));
        builder.system(Stage::Supply, flow::relax_and_serve).system(Stage::Move, flow::drift);
        builder.system(Stage::Observe, move |world| turnover.run(world));
        builder.report(|snapshot, report| {
            let galaxies = snapshot.read::<Wells>().iter().filter(|well| well.heart).count();
            report.insert("galaxies".into(), galaxies.into());
        });
        builder.provide(Forecast(|snapshot| {
            let is_coming = snapshot.read::<Life>().epoch < Epoch::Physical;
            if is_coming { snapshot.settings::<MatterSettings>().parcels as usize } else { 0 }
        }));
        draw::register(builder);
    }
}

/// The shape of a mesh whose nodes stand about `spacing` apart, within what memory allows.
fn mesh_shape(torus: nullwell_model::Torus, spacing: f64) -> nullwell_grid::Shape {
    nullwell_grid::Shape::with_rows(((f64::from(torus.rows) / spacing).round() as u32).clamp(1, 1024))
}

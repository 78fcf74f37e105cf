use crate::tallies::{tally_dense_gas, tally_galaxies};
use nullwell_core::Level;
use nullwell_model::{Epoch, Parcels};

pub(crate) const DEFAULT_FOUNTAIN: f64 = 0.006;

nullwell_core::settings! {
    /// How gas and stars behave.
    pub struct MatterSettings in "matter" for level {
        /// The mass of gas that the Physical Nova brings.
        mass: f64 = 30_000.0 => range(1.0, 1e9).slider(3000.0, 100_000.0).per_life();
        /// How many parcels that gas is cut into. More are finer, and slower.
        parcels: u32 = default_parcels(level) => range(0.0, Parcels::LIMIT as f64).slider(1000.0, 2e6).per_life().for_mods(0.0, 2e6);
        /// The share of the gas that appears along the web.
        web_share: f64 = 0.4 => range(0.0, 1.0).until(Epoch::PHYSICAL_NOVA);
        /// How far that gas is spread from the web.
        web_blur: f64 = 3.0 * level.scale() => range(0.0, 1000.0).slider(0.0, 12.0 * level.scale()).unit("cells").until(Epoch::PHYSICAL_NOVA);
        /// The speed of the eddies that the gas appears with.
        swirl: f64 = 0.01 * level.scale() => range(0.0, 100.0).slider(0.0, 0.3 * level.scale()).unit("cells a step").until(Epoch::PHYSICAL_NOVA);
        /// The width of those eddies.
        swirl_size: f64 = 10.0 * level.scale() => range(0.0, 10_000.0).slider(0.0, 60.0 * level.scale()).unit("cells").until(Epoch::PHYSICAL_NOVA);
        /// The distance over which gas density and flow are measured.
        resolution: f64 = level.scale() * if level.field <= MAX_COARSE_LEVEL { 2.0 } else { 1.0 } => range(0.01, 10_000.0).slider(level.scale(), 8.0 * level.scale()).unit("cells").for_mods(0.5 * level.scale(), 10_000.0);
        /// How fast gas relaxes to the local gas flow.
        drag: f64 = 0.027 => range(0.0, 1.0).slider(0.0, 0.2).unit("a step");
        /// The speed of sound in gas, which sets its pressure.
        sound_speed: f64 = 0.016 * level.scale() => range(0.0, 100.0).slider(0.0, 0.08 * level.scale()).unit("cells a step").featured().in_older_saves(0.0);
        /// Gas is isothermal, but stiffens above this many times its initial mean density, so that no knot collapses to
        /// a point.
        stiff_above: f64 = 12.0 => range(1.0, 1e9).slider(5.0, 500.0).in_older_saves(12.0).counting(tally_dense_gas);
        /// The largest share of the gas round them that wells can eat in a step.
        most_eaten: f64 = 0.5 => range(0.0, 1.0);
        /// Gas is dense above this many times its initial mean density.
        dense: f64 = 4.0 => range(0.0, 1e6).slider(0.0, 50.0).counting(tally_dense_gas);
        /// How fast dense gas turns to stars.
        star_rate: f64 = 0.0005 => range(0.0, 1.0).slider(0.0, 0.005).unit("a step");
        /// Denser gas forms stars faster, by its density to this power.
        star_power: f64 = 0.5 => range(0.0, 2.0).in_older_saves(0.0);
        /// How fast young stars and quasars lift the gas round them off the skin, to rain down elsewhere at rest.
        fountain: f64 = DEFAULT_FOUNTAIN => range(0.0, 1.0).slider(0.0, 0.02).unit("a step").featured().in_older_saves(0.0);
        /// The fountain runs where its rate, times the density of young stars over the initial mean density of gas,
        /// exceeds this. It runs faster further above.
        fountain_hold: f64 = 0.012 => range(1e-6, 1e6).slider(0.002, 0.1).unit("a step").in_older_saves(0.012);
        /// How far away the fountain's gas rains down.
        fountain_width: f64 = 45.0 * level.scale() => range(0.0, 100_000.0).slider(0.0, 120.0 * level.scale()).unit("cells").in_older_saves(45.0 * level.scale());
        /// Stars drive the fountain for this long.
        youth: f64 = 60.0 => range(0.0, 1e6).slider(10.0, 300.0).unit("steps").in_older_saves(60.0);
        /// A quasar at its Eddington limit drives the fountain as young stars of this many times its mass would.
        quasar_drive: f64 = 0.02 => range(0.0, 1e6).slider(0.0, 0.5).in_older_saves(0.02);
        /// How fast stars die and give their mass back as gas.
        death_rate: f64 = 0.0025 => range(0.0, 1.0).slider(0.0, 0.01).unit("a step");
        /// How many stellar wells a unit mass of dying stars leaves, until there are 100,000 wells.
        stellar_wells: f64 = 0.003 => range(0.0, 1.0).slider(0.0, 0.1);
        /// The share of its parcel that a stellar well keeps.
        stellar_share: f64 = 0.5 => range(0.001, 1.0);
        /// The minimum mass of stars that makes a galaxy.
        galaxy_mass: f64 = 30.0 => range(0.001, 1e9).slider(1.0, 1000.0).counting(tally_galaxies);
        /// A galaxy's stars are those within this distance of its heart.
        galaxy_radius: f64 = 8.0 * level.scale() => range(0.0, 1000.0).slider(0.0, 30.0 * level.scale()).unit("cells");
        /// How fast the expansion of space brakes large flows by the end of a life. Placed wells do not feel it.
        expansion: f64 = 0.0 => range(0.0, 1.0).slider(0.0, 0.1).unit("a step");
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

    /// The mass at each node of a mesh, if the gas of the Physical Nova were spread evenly.
    pub(crate) fn mean_on(&self, shape: nullwell_grid::Shape) -> f64 {
        self.mass / shape.cells() as f64
    }

    /// The chance, in one turnover, of an event that has this chance a step.
    pub(crate) fn chance_per_turnover(&self, rate: f64) -> f64 {
        1.0 - libm::pow(1.0 - rate, self.turnover.into())
    }
}

/// Up to this level, gas is coarse by default, so as to be quick.
const MAX_COARSE_LEVEL: u32 = 4;

fn default_parcels(level: Level) -> u32 {
    match level.field {
        ..=MAX_COARSE_LEVEL => 30_000,
        5 => 200_000,
        _ => 400_000,
    }
}

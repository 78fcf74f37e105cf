//! Young stars and quasars lift gas off the skin. It rains down far away, at rest, and falls back with fresh spin.

use crate::MatterSettings;
use nullwell_core::{Random, State, World};
use nullwell_grid::Mesh;
use nullwell_model::{Activity, Ledger, Life, Parcels, Spot, Thresholds, Torus, Vector, Wells};
use serde::{Deserialize, Serialize};

/// The node spacing of the mesh that drives the fountain, as a multiple of `matter.resolution`.
const DRIVE_SPACING: f64 = 2.0;
/// A quasar's drive is spread over this share of a galaxy's radius.
const QUASAR_REACH: f64 = 0.5;

pub(crate) struct Fountain {
    torus: Torus,
    /// At each node, the chance that a parcel of gas is lifted in this turnover.
    pub chance: Mesh<f32>,
    width: f64,
}

impl Fountain {
    /// Returns `None` if the fountain is off.
    pub fn measure(world: &World, settings: &MatterSettings) -> Option<Self> {
        let rate = Some(settings.fountain * f64::from(settings.turnover)).filter(|rate| *rate > 0.0)? as f32;
        let torus = world.read::<Life>().torus;
        let parcels = world.read::<Parcels>();
        let shape = torus.mesh(DRIVE_SPACING * settings.resolution);
        let thresholds = world.settings::<Thresholds>();
        let mut drive = Mesh::<f32>::new(shape);
        let stars = parcels.each(parcels.stars()).zip(&parcels.since[parcels.stars()]);
        let young = stars
            .filter(|(_, since)| f64::from((world.step() as u32).wrapping_sub(**since)) < settings.youth);
        drive.deposit_all(young.map(|((spot, _, mass), _)| (spot, mass)));
        for quasar in
            world.read::<Wells>().born().filter(|well| thresholds.activity(well) == Activity::Quasar)
        {
            let mut nodes = Vec::new();
            let mass = settings.quasar_drive * quasar.eddington * quasar.mass;
            torus.nodes_within(shape, quasar.at, QUASAR_REACH * settings.galaxy_radius, |node, _| {
                nodes.push(node)
            });
            nodes.iter().for_each(|node| drive[*node] += (mass / nodes.len() as f64) as f32);
        }
        let threshold = (settings.fountain_hold / settings.fountain * settings.mean_on(shape)) as f32;
        for node in drive.nodes_mut() {
            *node = if *node > threshold { rate * (*node / threshold).sqrt() } else { 0.0 };
        }
        Some(Self { torus, chance: drive, width: settings.fountain_width })
    }

    /// Picks where a parcel lifted from `spot` lands.
    pub fn throw(&self, spot: Spot, random: &mut Random) -> Spot {
        let thrown = Vector::new(random.normal(), random.normal()) * self.width;
        self.torus.spot(self.torus.wrap(self.torus.place(spot) + thrown))
    }
}

/// Puts a parcel down at rest, and returns its throw and mass.
pub(crate) fn rain_down(world: &World, index: usize, to: Spot, chance: f32) -> (Throw, f32) {
    let mut parcels = world.write::<Parcels>();
    world.write::<Ledger>().fountain += parcels.get(index).amount().momentum;
    let from = std::mem::replace(&mut parcels.spots[index], to);
    parcels.velocities[index] = [0.0; 2];
    (Throw { from, to, step: world.step() as u32, chance }, parcels.masses[index])
}

/// The path of one lifted parcel.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Throw {
    pub from: Spot,
    pub to: Spot,
    pub step: u32,
    /// The chance per turnover of being lifted at `from`.
    pub chance: f32,
}

/// A sample of the latest throws, oldest first, for drawing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Throws(pub Vec<Throw>);

impl State for Throws {
    const NAME: &'static str = "throws";
}

impl Throws {
    /// How long a throw is kept.
    pub const KEPT_STEPS: u32 = 60;
    /// Each kept throw represents this share of the nova's gas, so their count is proportional to the mass lifted.
    const MASS_SHARE: f64 = 2e-6;
    const MAX_KEPT: usize = 20_000;

    /// Records a sample of one turnover's throws, each given with its mass.
    pub fn record(&mut self, thrown: &[(Throw, f32)], step: u32, settings: &MatterSettings) {
        self.0.retain(|throw| step.wrapping_sub(throw.step) < Self::KEPT_STEPS);
        let max_new =
            Self::MAX_KEPT * settings.turnover.min(Self::KEPT_STEPS) as usize / Self::KEPT_STEPS as usize;
        let mut accumulated = 0.0;
        let lifted: f64 = thrown.iter().map(|(_, mass)| f64::from(*mass)).sum();
        let mass_per_throw = (Self::MASS_SHARE * settings.mass).max(lifted / max_new as f64);
        for (throw, mass) in thrown {
            accumulated += f64::from(*mass);
            if accumulated >= mass_per_throw {
                accumulated %= mass_per_throw;
                self.0.push(*throw);
            }
        }
    }
}

//! Young stars and quasars lift gas off the skin. It rains down far away, at rest, and falls back with fresh spin.

use crate::MatterSettings;
use nullwell_core::{Random, State, World};
use nullwell_grid::Mesh;
use nullwell_model::{Activity, Ledger, Life, Parcels, Spot, Thresholds, Torus, Vector, Wells};
use serde::{Deserialize, Serialize};

/// The drive is felt over this many times the gas's resolution.
const GRAIN: f64 = 2.0;
/// A quasar's drive is spread over this share of a galaxy's radius.
const QUASAR_REACH: f64 = 0.5;

pub(crate) struct Fountain {
    torus: Torus,
    /// At each node, the chance that a parcel of gas is lifted in this turnover.
    pub chance: Mesh<f32>,
    width: f64,
}

impl Fountain {
    /// None if the law is off.
    pub fn measure(world: &World, settings: &MatterSettings) -> Option<Self> {
        let rate = Some(settings.fountain * f64::from(settings.turnover)).filter(|rate| *rate > 0.0)? as f32;
        let (torus, parcels) = (world.read::<Life>().torus, world.read::<Parcels>());
        let (shape, thresholds) = (torus.mesh(GRAIN * settings.resolution), world.settings::<Thresholds>());
        let mut drive = Mesh::<f32>::new(shape);
        let stars = parcels.each(parcels.stars()).zip(&parcels.since[parcels.stars()]);
        let young = stars
            .filter(|(_, since)| f64::from((world.step() as u32).wrapping_sub(**since)) < settings.youth);
        drive.deposit_all(young.map(|((spot, _, mass), _)| (spot, mass)));
        for quasar in
            world.read::<Wells>().born().filter(|well| thresholds.activity(well) == Activity::Quasar)
        {
            let (mut nodes, mass) = (Vec::new(), settings.quasar_drive * quasar.eddington * quasar.mass);
            torus.nodes_within(shape, quasar.at, QUASAR_REACH * settings.galaxy_radius, |node, _| {
                nodes.push(node)
            });
            nodes.iter().for_each(|node| drive[*node] += (mass / nodes.len() as f64) as f32);
        }
        let least = (settings.fountain_hold / settings.fountain * settings.mean_on(shape)) as f32;
        for node in drive.nodes_mut() {
            *node = if *node > least { rate * (*node / least).sqrt() } else { 0.0 };
        }
        Some(Self { torus, chance: drive, width: settings.fountain_width })
    }

    /// Where a parcel that it lifts rains down.
    pub fn throw(&self, spot: Spot, random: &mut Random) -> Spot {
        let thrown = Vector::new(random.normal(), random.normal()) * self.width;
        self.torus.spot(self.torus.wrap(self.torus.place(spot) + thrown))
    }
}

/// Puts a parcel down at rest, and gives its throw and mass.
pub(crate) fn rain_down(world: &World, index: usize, to: Spot, chance: f32) -> (Throw, f32) {
    let mut parcels = world.write::<Parcels>();
    world.write::<Ledger>().fountain += parcels.get(index).amount().momentum;
    let from = std::mem::replace(&mut parcels.spots[index], to);
    parcels.velocities[index] = [0.0; 2];
    (Throw { from, to, step: world.step() as u32, chance }, parcels.masses[index])
}

/// The way that one parcel went.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Throw {
    pub from: Spot,
    pub to: Spot,
    pub step: u32,
    /// That of being lifted where it was, in a turnover.
    pub chance: f32,
}

/// Some of the latest throws, oldest first, for the picture.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Throws(pub Vec<Throw>);

impl State for Throws {
    const NAME: &'static str = "throws";
}

impl Throws {
    /// The steps for which one is kept.
    pub const KEPT: u32 = 60;
    /// Each stands for this share of the nova's gas, so their count follows the mass that is lifted.
    const SHARE: f64 = 2e-6;
    const MOST: usize = 20_000;

    /// Takes in one turnover's throws, each with its mass.
    pub fn note(&mut self, thrown: &[(Throw, f32)], step: u32, settings: &MatterSettings) {
        self.0.retain(|throw| step.wrapping_sub(throw.step) < Self::KEPT);
        let (room, mut owed) =
            (Self::MOST * settings.turnover.min(Self::KEPT) as usize / Self::KEPT as usize, 0.0);
        let lifted: f64 = thrown.iter().map(|(_, mass)| f64::from(*mass)).sum();
        let each = (Self::SHARE * settings.mass).max(lifted / room as f64);
        for (throw, mass) in thrown {
            owed += f64::from(*mass);
            if owed >= each {
                owed %= each;
                self.0.push(*throw);
            }
        }
    }
}

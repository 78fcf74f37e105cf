//! Young stars and quasars lift gas off the skin. It rains down far away, at rest, and falls back with fresh spin.

use crate::MatterSettings;
use nullwell_core::{Random, Result, Snapshot, State, World, ensure};
use nullwell_grid::{Mesh, Shape};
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

/// Puts a parcel down at rest, and gives its place and mass.
pub(crate) fn rain_down(world: &World, index: usize, spot: Spot) -> (Spot, f32) {
    let mut parcels = world.write::<Parcels>();
    world.write::<Ledger>().fountain += parcels.get(index).amount().momentum;
    (parcels.spots[index], parcels.velocities[index]) = (spot, [0.0; 2]);
    (spot, parcels.masses[index])
}

/// How fast gas has lately rained down at each node of a coarse mesh, in mean densities a step. It is empty
/// until some has.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Rain(pub Vec<f32>);

impl State for Rain {
    const NAME: &'static str = "rain";

    fn check(&self, _snapshot: &Snapshot) -> Result {
        ensure([0, Self::SHAPE.cells() as usize].contains(&self.0.len()), "its mesh has another size")
    }
}

impl Rain {
    pub const SHAPE: Shape = Shape::with_rows(32);
    /// The share of the way to a turnover's own rain that it goes.
    const FORGETS: f32 = 0.2;
    /// In nodes.
    const BLUR: f64 = 1.5;

    /// Takes in the places and masses of one turnover's rain.
    pub fn note(&mut self, rained: &[(Spot, f32)], settings: &MatterSettings) {
        if rained.is_empty() && self.0.is_empty() {
            return;
        }
        let (mut now, unit) =
            (Mesh::new(Self::SHAPE), settings.mean_on(Self::SHAPE) * f64::from(settings.turnover));
        now.deposit_all(rained.iter().map(|(spot, mass)| (*spot, mass / unit as f32)));
        now.blur(Self::BLUR);
        self.0.resize(now.nodes().len(), 0.0);
        self.0
            .iter_mut()
            .zip(now.nodes())
            .for_each(|(lately, now)| *lately += (now - *lately) * Self::FORGETS);
    }
}

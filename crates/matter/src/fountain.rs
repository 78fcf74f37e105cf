//! Young stars and quasars lift gas off the skin. It rains down far away, at rest, and falls back with fresh spin.

use crate::MatterSettings;
use nullwell_core::{Random, World};
use nullwell_grid::Mesh;
use nullwell_model::{Activity, Life, Parcels, Spot, Thresholds, Torus, Vector, Wells};

/// The drive is felt over this many times the gas's resolution.
const GRAIN: f64 = 2.0;
/// A quasar's drive is spread over this share of a galaxy's radius.
const QUASAR_REACH: f64 = 0.5;

pub(crate) struct Fountain {
    torus: Torus,
    /// At each node, the chance that a parcel of gas is lifted in this turnover.
    chance: Mesh<f32>,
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
        let least = (settings.fountain_above * settings.mean_on(shape)) as f32;
        for node in drive.nodes_mut() {
            *node = if *node > least { rate * (*node / least).sqrt() } else { 0.0 };
        }
        Some(Self { torus, chance: drive, width: settings.fountain_width })
    }

    /// Where a parcel of gas rains down, if it is lifted.
    #[inline]
    pub fn lifts(&self, spot: Spot, random: &mut Random) -> Option<Spot> {
        let chance = self.chance.sample(spot);
        (chance > 0.0 && random.chance(chance.into())).then(|| {
            let thrown = Vector::new(random.normal(), random.normal()) * self.width;
            self.torus.spot(self.torus.wrap(self.torus.place(spot) + thrown))
        })
    }
}

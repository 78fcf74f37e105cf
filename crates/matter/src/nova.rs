//! The gas of the Physical Nova.

use crate::MatterSettings;
use glam::Vec2;
use nullwell_core::{Random, World};
use nullwell_grid::Mesh;
use nullwell_model::events::PhysicalNova;
use nullwell_model::{Ledger, Life, Lit, Parcel, Parcels, Species, Spot, Torus, Vector, WebDensity};

pub(crate) fn add_gas(world: &World, nova: &PhysicalNova) {
    if nova.bare {
        return;
    }
    let settings = world.settings::<MatterSettings>();
    let torus = world.read::<Life>().torus;
    let mut random = world.random();
    let web = WebDensity::new(&world.read::<Lit>(), settings.web_blur);
    let spots = scatter(&web, torus, &settings, &mut random);
    let velocities = swirl(&spots, torus, &settings, &mut random);

    let mass = settings.parcel_mass() as f32;
    let since = world.step() as u32;
    let gas = spots.into_iter().zip(velocities).enumerate().map(|(index, (spot, velocity))| Parcel {
        spot,
        velocity: velocity.into(),
        mass: jittered_mass(mass, index),
        since,
    });
    world.write::<Ledger>().nova += world.write::<Parcels>().add(Species::GAS, gas);
}

/// Varies a mass by about a part in ten thousand, according to `index`. Drawing uses this to tell stars apart.
pub(crate) fn jittered_mass(mass: f32, index: usize) -> f32 {
    // Each pair adds up to twice the mass exactly, even just above a power of two.
    let step = (index / 2 % 1024) as f32 * (mass.next_up() - mass);
    if index.is_multiple_of(2) { mass + step } else { mass - step }
}

/// Picks places on and between the web's lines. Sampling is stratified, so one pass over the nodes is enough.
fn scatter(web: &WebDensity, torus: Torus, settings: &MatterSettings, random: &mut Random) -> Vec<Spot> {
    let density = web.mesh.nodes();
    let total: f64 = density.iter().copied().map(f64::from).sum();
    let (on_web, between) =
        if total > 0.0 { (settings.web_share / total, 1.0 - settings.web_share) } else { (0.0, 1.0) };
    let probability = |node: usize| on_web * f64::from(density[node]) + between / density.len() as f64;

    let mut node = 0;
    let mut cumulative = probability(0);
    let place = |parcel: u32| {
        let drawn = (f64::from(parcel) + random.unit()) / f64::from(settings.parcels);
        while cumulative < drawn && node + 1 < density.len() {
            node += 1;
            cumulative += probability(node);
        }
        torus.spot(web.place(node, Vector::new(random.unit(), random.unit())))
    };
    (0..settings.parcels).map(place).collect()
}

/// Velocities along the contours of smooth noise: eddies that neither gather gas nor move it as a whole.
fn swirl(spots: &[Spot], torus: Torus, settings: &MatterSettings, random: &mut Random) -> Vec<Vec2> {
    const NODES_PER_EDDY: f64 = 3.0;
    let shape = torus.mesh(settings.swirl_size / NODES_PER_EDDY);
    let mut stream = Mesh::<f32>::new(shape);
    stream.nodes_mut().fill_with(|| random.normal() as f32);
    stream.blur(NODES_PER_EDDY);
    let [down, right] = [u32::MAX / shape.rows, u32::MAX / shape.cols];
    let mut velocities: Vec<_> = (spots.iter())
        .map(|&[row, col]| {
            let along_cols =
                stream.sample([row, col.wrapping_add(right)]) - stream.sample([row, col.wrapping_sub(right)]);
            let along_rows =
                stream.sample([row.wrapping_add(down), col]) - stream.sample([row.wrapping_sub(down), col]);
            Vec2::new(along_cols, -along_rows)
        })
        .collect();

    let count = spots.len() as f64;
    let mean = velocities.iter().map(|velocity| velocity.as_dvec2()).sum::<glam::DVec2>() / count;
    let spread = (velocities.iter().map(|velocity| velocity.as_dvec2().distance_squared(mean)).sum::<f64>()
        / count)
        .sqrt();
    let scale = if spread > 0.0 { settings.swirl / spread } else { 0.0 };
    velocities.iter_mut().for_each(|velocity| *velocity = ((velocity.as_dvec2() - mean) * scale).as_vec2());
    velocities
}

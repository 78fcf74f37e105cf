//! A galaxy that is placed whole: an exponential disc on circular orbits, under the laws in force.

use crate::nova::jittered_mass;
use crate::{MatterSettings, hearts};
use nullwell_core::{AnyCommand, Error, Result, World, ensure};
use nullwell_model::commands::{AddHalo, SpawnGalaxy, SpawnWell};
use nullwell_model::queries::{AskHalo, Sphere};
use nullwell_model::{
    Constants, Epoch, Laws, Ledger, Life, Parcel, Parcels, Physics, Species, Turning, Vector, Well, WellId,
    Wells,
};
use std::f64::consts::TAU;

/// The share of the galaxy's mass that is in its well.
const HEART_SHARE: f64 = 0.01;
/// The share of the disc that is gas, unless another is asked for.
const DEFAULT_GAS_SHARE: f64 = 0.5;
/// The radius that holds half of an exponential disc, in scale lengths.
const HALF_MASS_RADIUS: f64 = 1.678;
/// The disc ends at this many scale lengths.
const EDGE: f64 = 6.0;
/// A galaxy that would need more parcels than this gets heavier ones.
const MAX_PARCELS: f64 = 400_000.0;
/// Stars get random ages up to this many steps, so that most are too old to shine as young stars.
const MAX_STAR_AGE: f64 = 2000.0;
/// The number of radii at which the rotation is computed, and of waves summed for each.
const RINGS: usize = 48;
const WAVES: u32 = 1500;
/// The wave number of the shortest of those waves, times the scale length.
const MAX_WAVE_NUMBER: f64 = 30.0;

pub(crate) fn galaxy(galaxy: SpawnGalaxy, world: &World) -> Result<WellId> {
    let settings = world.settings::<MatterSettings>();
    let Life { torus, epoch, .. } = world.read::<Life>().clone();
    let SpawnGalaxy { row, col, mass, v_row, v_col, .. } = galaxy;
    let radius = galaxy.radius.unwrap_or(settings.galaxy_radius);
    let gas = galaxy.gas.unwrap_or(DEFAULT_GAS_SHARE);
    let max_radius = torus.size().row / 2.0 * HALF_MASS_RADIUS / EDGE;
    ensure(epoch >= Epoch::Physical, "there can be no galaxy before the Physical Nova")?;
    ensure(
        radius > 0.0 && radius <= max_radius,
        &format!("radius must be above 0 and at most {max_radius:.1}, not {radius}"),
    )?;
    ensure((0.0..=1.0).contains(&gas), &format!("gas must be from 0 to 1, not {gas}"))?;
    let min_mass = Well::MASSES.start() / HEART_SHARE;
    ensure(mass >= min_mass, &format!("mass must be at least {min_mass:.0e}, not {mass}"))?;
    let whole = SpawnWell { row, col, mass, v_row, v_col, ..SpawnWell::default() };
    let middle = whole.well()?;
    let disc = (1.0 - HEART_SHARE) * mass;
    let count = (disc / settings.parcel_mass()).ceil().min(MAX_PARCELS) as usize;
    world.read::<Parcels>().has_room_for(count)?;
    world.afford(count as u64 + u64::from(WAVES) * RINGS as u64)?;

    let run = |command: AnyCommand| world.run(&command.command, &command.arguments);
    let id = run(SpawnWell { mass: HEART_SHARE * mass, ..whole }.into())?.as_u64().map(WellId);
    let id = id.ok_or_else(|| Error::new("`spawn_well` gave no id"))?;
    // Unlike a placed well, the heart must turn with its disc.
    world.write::<Wells>().get_mut(id).into_iter().for_each(|heart| heart.placed = false);
    if world.query(AskHalo { id }).is_some() {
        run(AddHalo { id, matter: mass }.into())?;
    }
    let length = radius / HALF_MASS_RADIUS;
    let sense = if galaxy.retrograde { -1.0 } else { 1.0 };
    Physics::refresh_laws(world, torus);
    let pulls = pulls(world, mass, length, &world.query(AskHalo { id }).unwrap_or_default());

    let turning = sense * world.settings::<Turning>().turning;
    let mut random = world.random();
    let mut parcel = |index: usize, is_gas: bool| {
        let scaled_radius =
            std::iter::repeat_with(|| -libm::log((1.0 - random.unit()) * (1.0 - random.unit())))
                .find(|scaled_radius| *scaled_radius < EDGE)
                .expect("most fall within the edge");
        let ring = scaled_radius / EDGE * RINGS as f64;
        let direction = Vector::at_angle(random.angle());
        let pull = pulls[ring as usize] + (pulls[ring as usize + 1] - pulls[ring as usize]) * ring.fract();
        // Gas is partly held up by its pressure, and stars by a spread of velocities of the same size.
        let sound = settings.sound_speed;
        let distance = scaled_radius * length;
        let half_turn = turning * distance / 2.0;
        let speed = half_turn
            + (half_turn * half_turn + (pull * distance - sound * sound * scaled_radius).max(0.0)).sqrt();
        let random_velocity =
            Vector::new(random.normal(), random.normal()) * if is_gas { 0.0 } else { sound };
        Parcel {
            spot: torus.spot(torus.wrap(middle.at + direction * distance)),
            velocity: (middle.velocity
                + Vector::new(-direction.col, direction.row) * (sense * speed)
                + random_velocity)
                .narrow()
                .into(),
            mass: jittered_mass((disc / count as f64) as f32, index),
            since: (world.step() as u32).wrapping_sub((MAX_STAR_AGE * random.unit()) as u32),
        }
    };
    let gas_count = (gas * count as f64).round() as usize;
    for (species, count) in [(Species::GAS, gas_count), (Species::STARS, count - gas_count)] {
        let parcels = (0..count).map(|index| parcel(index, species == Species::GAS));
        world.write::<Ledger>().added += world.write::<Parcels>().add(species, parcels);
    }
    hearts::find(world, &settings);
    Ok(id)
}

/// The inward pull at each ring of an exponential disc with its heart and halo, by Hankel's transform.
fn pulls(world: &World, mass: f64, length: f64, halo: &[Sphere]) -> Vec<f64> {
    let constants = world.settings::<Constants>();
    let law = Laws::law(world);
    let response = Laws::response(world);
    let step = MAX_WAVE_NUMBER / length / f64::from(WAVES);
    let spheres = [
        vec![((1.0 - HEART_SHARE) * mass, constants.softening)],
        vec![(HEART_SHARE * mass, constants.softening_of(HEART_SHARE * mass))],
        halo.iter().map(|sphere| (sphere.mass, sphere.radius)).collect(),
    ];
    let [disc, heart, halo] =
        spheres.each_ref().map(|spheres| law.depth(spheres, step / 2.0..MAX_WAVE_NUMBER / length));
    let wave = |wave: u32| {
        let k = (f64::from(wave) + 0.5) * step;
        let spread = 1.0 + k * k * length * length;
        let weight = constants.g * step * k * k / TAU;
        (k, weight * (disc(k) / (spread * spread.sqrt()) + heart(k)), weight * halo(k))
    };
    let waves: Vec<_> = (0..WAVES).map(wave).collect();
    let pull = |ring: usize| {
        let radius = EDGE * length * ring as f64 / RINGS as f64;
        let mut of_bodies = 0.0;
        let mut of_halo = 0.0;
        for (k, bodies, halo) in &waves {
            let bessel = libm::j1(k * radius);
            (of_bodies, of_halo) = (of_bodies + bodies * bessel, of_halo + halo * bessel);
        }
        of_bodies * response.as_ref().map_or(1.0, |response| response.at(of_bodies)) + of_halo
    };
    (0..=RINGS).map(pull).collect()
}

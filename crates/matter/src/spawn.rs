//! A galaxy that is placed whole: an exponential disc on circular orbits, under the laws in force.

use crate::nova::uneven;
use crate::{MatterSettings, hearts};
use nullwell_core::{AnyCommand, Error, Result, World, ensure};
use nullwell_model::commands::{AddHalo, SpawnGalaxy, SpawnWell};
use nullwell_model::queries::{AskHalo, Sphere};
use nullwell_model::{
    Constants, Epoch, Laws, Ledger, Life, Parcel, Parcels, Physics, Species, Turning, Vector, Well, WellId,
    Wells,
};
use std::f64::consts::TAU;

/// The share of its mass that is in its well.
const HEART: f64 = 0.01;
/// The share of its disc that is gas, unless another is asked for.
const GAS: f64 = 0.5;
/// The radius that holds half of an exponential disc, in scale lengths.
const HALF_MASS: f64 = 1.678;
/// The disc ends at so many scale lengths.
const EDGE: f64 = 6.0;
/// A heavier galaxy is made of heavier parcels.
const MOST_PARCELS: f64 = 400_000.0;
/// Its stars are older than any young light lasts, by this many steps at most.
const OLDEST: f64 = 2000.0;
/// The radii at which its rotation is worked out, and the waves that are summed for each.
const RINGS: usize = 48;
const WAVES: u32 = 1500;
/// The shortest of those waves, as a wave number times the scale length.
const SHORTEST: f64 = 30.0;

pub(crate) fn galaxy(galaxy: SpawnGalaxy, world: &World) -> Result<WellId> {
    let (settings, Life { torus, epoch, .. }) =
        (world.settings::<MatterSettings>(), world.read::<Life>().clone());
    let SpawnGalaxy { row, col, mass, v_row, v_col, .. } = galaxy;
    let (radius, gas) = (galaxy.radius.unwrap_or(settings.galaxy_radius), galaxy.gas.unwrap_or(GAS));
    let widest = torus.size().row / 2.0 * HALF_MASS / EDGE;
    ensure(epoch >= Epoch::Physical, "there can be no galaxy before the Physical Nova")?;
    ensure(
        radius > 0.0 && radius <= widest,
        &format!("radius must be above 0 and at most {widest:.1}, not {radius}"),
    )?;
    ensure((0.0..=1.0).contains(&gas), &format!("gas must be from 0 to 1, not {gas}"))?;
    let lightest = Well::MASSES.start() / HEART;
    ensure(mass >= lightest, &format!("mass must be at least {lightest:.0e}, not {mass}"))?;
    let whole = SpawnWell { row, col, mass, v_row, v_col, ..SpawnWell::default() };
    let (middle, disc) = (whole.well()?, (1.0 - HEART) * mass);
    let count = (disc / settings.parcel_mass()).ceil().min(MOST_PARCELS) as usize;
    world.read::<Parcels>().has_room_for(count)?;
    world.afford(count as u64 + u64::from(WAVES) * RINGS as u64)?;

    let run = |order: AnyCommand| world.run(&order.command, &order.arguments);
    let id = run(SpawnWell { mass: HEART * mass, ..whole }.into())?.as_u64().map(WellId);
    let id = id.ok_or_else(|| Error::new("`spawn_well` gave no id"))?;
    // Unlike a placed well, it must turn with its disc.
    world.write::<Wells>().get_mut(id).into_iter().for_each(|heart| heart.placed = false);
    if world.query(AskHalo { id }).is_some() {
        run(AddHalo { id, matter: mass }.into())?;
    }
    let (length, sense) = (radius / HALF_MASS, if galaxy.retrograde { -1.0 } else { 1.0 });
    Physics::refresh_laws(world, torus);
    let pulls = pulls(world, mass, length, &world.query(AskHalo { id }).unwrap_or_default());

    let (turning, mut random) = (sense * world.settings::<Turning>().turning, world.random());
    let mut parcel = |index: usize, is_gas: bool| {
        let out = std::iter::repeat_with(|| -libm::log((1.0 - random.unit()) * (1.0 - random.unit())))
            .find(|out| *out < EDGE)
            .expect("most fall within the edge");
        let (ring, way) = (out / EDGE * RINGS as f64, Vector::at_angle(random.angle()));
        let pull = pulls[ring as usize] + (pulls[ring as usize + 1] - pulls[ring as usize]) * ring.fract();
        // Gas is partly held up by its pressure, and stars by a spread of velocities of the same size.
        let (sound, arm) = (settings.sound_speed, out * length);
        let half_turn = turning * arm / 2.0;
        let speed = half_turn + (half_turn * half_turn + (pull * arm - sound * sound * out).max(0.0)).sqrt();
        let stray = Vector::new(random.normal(), random.normal()) * if is_gas { 0.0 } else { sound };
        Parcel {
            spot: torus.spot(torus.wrap(middle.at + way * arm)),
            velocity: (middle.velocity + Vector::new(-way.col, way.row) * (sense * speed) + stray)
                .narrow()
                .into(),
            mass: uneven((disc / count as f64) as f32, index),
            since: (world.step() as u32).wrapping_sub((OLDEST * random.unit()) as u32),
        }
    };
    let of_gas = (gas * count as f64).round() as usize;
    for (species, count) in [(Species::GAS, of_gas), (Species::STARS, count - of_gas)] {
        let parcels = (0..count).map(|index| parcel(index, species == Species::GAS));
        world.write::<Ledger>().added += world.write::<Parcels>().add(species, parcels);
    }
    hearts::find(world, &settings);
    Ok(id)
}

/// The inward pull at each ring of an exponential disc with its heart and halo, by Hankel's transform.
fn pulls(world: &World, mass: f64, length: f64, halo: &[Sphere]) -> Vec<f64> {
    let (constants, law, response) = (world.settings::<Constants>(), Laws::law(world), Laws::response(world));
    let step = SHORTEST / length / f64::from(WAVES);
    let spheres = [
        vec![((1.0 - HEART) * mass, constants.softening)],
        vec![(HEART * mass, constants.softening_of(HEART * mass))],
        halo.iter().map(|sphere| (sphere.mass, sphere.radius)).collect(),
    ];
    let [disc, heart, halo] =
        spheres.each_ref().map(|spheres| law.depth(spheres, step / 2.0..SHORTEST / length));
    let wave = |wave: u32| {
        let k = (f64::from(wave) + 0.5) * step;
        let (spread, weight) = (1.0 + k * k * length * length, constants.g * step * k * k / TAU);
        (k, weight * (disc(k) / (spread * spread.sqrt()) + heart(k)), weight * halo(k))
    };
    let waves: Vec<_> = (0..WAVES).map(wave).collect();
    let pull = |ring: usize| {
        let (radius, mut of_bodies, mut of_halo) = (EDGE * length * ring as f64 / RINGS as f64, 0.0, 0.0);
        for (k, bodies, halo) in &waves {
            let bessel = libm::j1(k * radius);
            (of_bodies, of_halo) = (of_bodies + bodies * bessel, of_halo + halo * bessel);
        }
        of_bodies * response.as_ref().map_or(1.0, |response| response.at(of_bodies)) + of_halo
    };
    (0..=RINGS).map(pull).collect()
}

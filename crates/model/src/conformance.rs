//! The checks that any [`Gravity`] should pass, for the tests of its crate.
//!
//! Call [`check`] always, and [`check_newtonian`] if the law is the inverse square.

use crate::{
    Constants, Gravity, HeavyBody, LightBodies, Model, NovaLaw, Physics, Pulls, Torus, Vector, plummer,
};
use nullwell_core::{Error, Level, Plugin, Random, Result, Simulation};
use std::f64::consts::TAU;
use std::sync::Arc;

const TORUS: Torus = Torus::with_rows(256);

/// A place and a mass.
type Body = (Vector, f64);

/// A gravity at its default settings, at level 6, with no fading.
struct Rig(Simulation, Arc<dyn Gravity>);

impl Rig {
    fn new(gravity: Arc<dyn Gravity>) -> Result<Self> {
        let physics = Physics(vec![("tested".into(), gravity.clone())]);
        let simulation = Simulation::new([&Model as &dyn Plugin, &physics], 0, Level::DEFAULT)?;
        NovaLaw::disable_all(simulation.world());
        Ok(Self(simulation, gravity))
    }

    /// The accelerations of the parcels, then those of the wells.
    fn pulls(&self, parcels: &[Body], wells: &[Body]) -> Vec<Vector> {
        let constants = self.0.snapshot().settings::<Constants>();
        let (spots, masses): (Vec<_>, Vec<_>) =
            parcels.iter().map(|(at, mass)| (TORUS.spot(*at), *mass as f32)).unzip();
        let heavy = |&(at, mass): &Body| HeavyBody {
            at: TORUS.wrap(at),
            mass,
            softening: constants.softening_of(mass),
            velocity: Vector::ZERO,
        };
        let mut velocities = vec![[0.0; 2]; parcels.len()];
        let mut heavy: Vec<_> = wells.iter().map(heavy).collect();
        let light = LightBodies { spots: &spots, masses: &masses, velocities: &mut velocities };
        self.1.accelerate(
            self.0.world(),
            Pulls { torus: TORUS, constants: &constants, light, heavy: &mut heavy },
        );
        let parcels = velocities.iter().map(|&[row, col]| Vector::new(row.into(), col.into()));
        parcels.chain(heavy.iter().map(|body| body.velocity)).collect()
    }
}

fn ensure_within(what: &str, error: f64, tolerance: f64) -> Result {
    if error <= tolerance {
        Ok(())
    } else {
        Err(Error(format!("{what}: off by {error:.1e}, where {tolerance:.0e} is allowed")))
    }
}

/// A clump of parcels and one of wells, with a giant among them, round this place.
fn clump(middle: Vector) -> [Vec<Body>; 2] {
    let mut random = Random::keyed("conformance", &[]);
    let mut body =
        |mass: f64| (TORUS.wrap(middle + Vector::new(random.normal(), random.normal()) * 12.0), mass);
    [
        (0..5000).map(|_| body(1.0)).collect(),
        (0..20).map(|well| body(if well == 0 { 20_000.0 } else { 50.0 })).collect(),
    ]
}

/// Checks what any law must satisfy: conserved momentum, no self-force, no effect of the seam, and the same bits on any
/// number of threads.
pub fn check(gravity: impl Gravity) -> Result {
    let gravity = Arc::new(gravity);
    let rig = Rig::new(gravity.clone())?;
    let [parcels, wells] = clump(TORUS.size() / 2.0);
    let pulls = rig.pulls(&parcels, &wells);
    let forces = || parcels.iter().chain(&wells).zip(&pulls).map(|((_, mass), pull)| *pull * *mass);
    let typical = pulls.iter().map(|pull| pull.length()).sum::<f64>() / pulls.len() as f64;
    ensure_within(
        "momentum",
        forces().sum::<Vector>().length() / forces().map(Vector::length).sum::<f64>(),
        1e-5,
    )?;

    let lone = [(Vector::new(17.3, 401.9), 20_000.0)];
    ensure_within("a lone well's pull on itself", rig.pulls(&[], &lone)[0].length() / typical, 1e-4)?;
    ensure_within("a lone parcel's pull on itself", rig.pulls(&lone, &[])[0].length() / typical, 1e-4)?;

    let [on_seam, wells_on_seam] = clump(Vector::ZERO);
    let moved = rig
        .pulls(&on_seam, &wells_on_seam)
        .into_iter()
        .zip(&pulls)
        .map(|(there, here)| (there - *here).length());
    ensure_within("the same bodies on the seam", moved.fold(0.0, f64::max) / typical, 1e-3)?;

    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Error::new)?;
        let again = pool.install(|| Rig::new(gravity.clone()).map(|rig| rig.pulls(&parcels, &wells)))?;
        nullwell_core::ensure(again == pulls, &format!("the bits differ on {threads} threads"))?;
    }
    Ok(())
}

/// Checks the softened inverse square, by the period and energy of a two-body orbit.
pub fn check_newtonian(gravity: impl Gravity) -> Result {
    let rig = Rig::new(Arc::new(gravity))?;
    let constants = rig.0.snapshot().settings::<Constants>();
    let mass = 2500.0;
    let distance = 12.0;
    let gm = 2.0 * constants.g * mass;
    let softening = constants.softening_of(mass);
    let speed = (gm * plummer(Vector::new(distance, 0.0), softening).row * distance).sqrt();
    let period = TAU * distance / speed;
    let energy = |separation: Vector, velocity: Vector| {
        velocity.length_squared() / 2.0 - gm / (separation.length_squared() + softening * softening).sqrt()
    };

    // The pair orbits the corner of the field, across both seams.
    let relative_pull = |separation: Vector| {
        let pulls = rig.pulls(&[], &[(separation * -0.5, mass), (separation * 0.5, mass)]);
        pulls[1] - pulls[0]
    };
    let mut separation = Vector::new(distance, 0.0);
    let mut velocity = Vector::new(0.0, speed);
    let initial_energy = energy(separation, velocity);
    let steps = (2.0 * period) as u32;
    let mut turned = 0.0;
    let mut pull = relative_pull(separation);
    for _ in 0..steps {
        let next = separation + velocity + pull * 0.5;
        let next_pull = relative_pull(next);
        turned += libm::atan2(separation.cross(next), separation.dot(next));
        (separation, velocity, pull) = (next, velocity + (pull + next_pull) * 0.5, next_pull);
        ensure_within(
            "an orbit's energy",
            (energy(separation, velocity) / initial_energy - 1.0).abs(),
            1e-2,
        )?;
    }
    ensure_within("an orbit's period", (TAU * f64::from(steps) / turned / period - 1.0).abs(), 1e-2)
}

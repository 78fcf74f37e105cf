//! Bound pairs lose orbital energy to gravitational waves.
//!
//! That energy is not booked as mass here: a merger's radiated share covers the whole inspiral.

use crate::MergerSettings;
use nullwell_core::World;
use nullwell_grid::{Disc, PairSearch};
use nullwell_model::events::Inspiral;
use nullwell_model::{Constants, Life, Torus, Vector, Well, Wells, plummer};

/// P_GW = (32/5)·G⁴·m1²·m2²·(m1 + m2) / (c⁵·a⁵): the power of two masses a distance `a` apart.
pub fn wave_power(constants: &Constants, m1: f64, m2: f64, a: f64) -> f64 {
    let pull = constants.g * constants.g * m1 * m2;
    let span = constants.light_speed * a;
    32.0 / 5.0 * pull * pull * (m1 + m2) / (span * span * span * span * span)
}

pub(crate) fn decay(world: &World, search: &mut PairSearch) {
    let constants = world.settings::<Constants>();
    let settings = world.settings::<MergerSettings>();
    let torus = world.read::<Life>().torus;
    let mut wells: Vec<Well> = world.read::<Wells>().born().cloned().collect();
    let disc = |index: usize| Disc {
        at: wells[index].at,
        radius: (settings.inspiral_reach / 2.0)
            .max(settings.inspiral_horizons * constants.horizon(wells[index].mass)),
    };
    let pairs = search.find(torus, wells.len(), disc, settings.partners as usize, |_, _| true);
    if pairs.is_empty() {
        return;
    }

    let mut strongest = (0.0, [0, 0]);
    for pair in pairs.into_iter().map(|pair| pair.map(|index| index as usize)) {
        let [a, b] = wells.get_disjoint_mut(pair).expect("a pair is two wells");
        let energy = radiate(torus, &constants, &settings, a, b);
        if energy > strongest.0 {
            strongest = (energy, pair);
        }
    }
    if strongest.0 > 0.0 && world.step().is_multiple_of(settings.inspiral_every.into()) {
        let [a, b] = strongest.1.map(|index| &wells[index]);
        let (heavier, lighter) = if a.mass >= b.mass { (a, b) } else { (b, a) };
        let Vector { row, col } = torus.between(a.at, b.at, b.mass / (a.mass + b.mass));
        let radiated = strongest.0 / (constants.light_speed * constants.light_speed);
        world.emit(Inspiral {
            heavier: heavier.id,
            lighter: lighter.id,
            row,
            col,
            separation: torus.distance(a.at, b.at),
            radiated,
        });
    }
    let mut slowed = wells.iter().peekable();
    world.write::<Wells>().update(|well| {
        if let Some(slowed) = slowed.next_if(|slowed| slowed.id == well.id) {
            well.velocity = slowed.velocity;
        }
    });
}

/// Takes one step's wave energy from a bound pair's motion about its centre of mass, and returns that energy.
fn radiate(
    torus: Torus,
    constants: &Constants,
    settings: &MergerSettings,
    a: &mut Well,
    b: &mut Well,
) -> f64 {
    let mass = a.mass + b.mass;
    let velocity = b.velocity - a.velocity;
    let distance = torus.distance(a.at, b.at).max(settings.bound_floor);
    let kinetic_energy = 0.5 * a.mass * b.mass / mass * velocity.length_squared();
    if kinetic_energy == 0.0 || !settings.is_bound(constants, mass, distance, velocity.length_squared()) {
        return 0.0;
    }
    let power = settings.inspiral_scale * wave_power(constants, a.mass, b.mass, distance);
    let slowing = if settings.eccentric {
        // For a circular orbit at this distance, under the softened pull.
        let softening = constants.softening_of(a.mass.max(b.mass));
        let circular_speed_squared =
            constants.g * mass * distance * plummer(Vector::new(distance, 0.0), softening).row;
        let share = power * mass / (a.mass * b.mass * circular_speed_squared);
        let slowing =
            radiation_reaction(torus.offset(a.at, b.at) / distance, velocity, circular_speed_squared) * share;
        slowing * (velocity.length() / slowing.length()).min(1.0)
    } else {
        velocity * (1.0 - (1.0 - power.min(kinetic_energy) / kinetic_energy).sqrt())
    };
    let energy_lost =
        kinetic_energy * (1.0 - (velocity - slowing).length_squared() / velocity.length_squared());
    a.velocity += slowing * (b.mass / mass);
    b.velocity -= slowing * (a.mass / mass);
    energy_lost
}

/// The drag of waves on any orbit, relative to that on a circular one (Damour & Deruelle 1981). Averaged over an orbit,
/// it gives the rates of Peters 1964.
fn radiation_reaction(outward: Vector, velocity: Vector, circular_speed_squared: f64) -> Vector {
    let speed = velocity.length_squared() / circular_speed_squared;
    (velocity * (speed + 3.0) - outward * (outward.dot(velocity) * (3.0 * speed + 17.0 / 3.0))) / 4.0
}

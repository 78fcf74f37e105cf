//! Periodic gravity by the exact sum over every pair.
//!
//! A pair's pull is Plummer's law towards the nearest image, plus the smooth pull of all further
//! images, which is read from a table of Ewald sums (`images.rs`).

mod images;

use images::Images;
use nullwell_core::{Builder, Error, Result, World};
use nullwell_fourier::{Cached, Law};
use nullwell_model::{Gravity, HeavyBody, Laws, Pulls, Torus, Vector, plummer};
use rayon::prelude::*;

/// The exact [`Gravity`]. Its time grows with the square of the number of bodies.
pub struct DirectGravity;

/// The table of images, cached by field, law and softening.
type CachedImages = Cached<(Torus, Law, f64), Images>;

/// The maximum number of pair interactions in a job: about ten minutes' work for two cores.
const MAX_PULLS: f64 = 1e11;

impl Gravity for DirectGravity {
    fn build(&self, builder: &mut Builder) {
        builder.local(CachedImages::default());
    }

    fn can_finish(&self, bodies: usize, steps: u64) -> Result {
        let max_bodies = (MAX_PULLS / steps.max(1) as f64).sqrt() as usize;
        match bodies <= max_bodies {
            true => Ok(()),
            false => Err(Error(format!(
                "the exact sum cannot finish this with {bodies} bodies, only with up to {max_bodies}; \
                 use --physics mesh, with gravity.accuracy raised if need be, or fewer bodies (matter.parcels)"
            ))),
        }
    }

    fn is_inverse_square(&self) -> bool {
        true
    }

    fn can_fade(&self) -> bool {
        true
    }

    fn can_follow_law(&self) -> bool {
        true
    }

    fn accelerate(&self, world: &World, Pulls { torus, constants, light, heavy }: Pulls<'_>) {
        let mut images = world.local::<CachedImages>();
        let law = Laws::law(world);
        let softening = constants.softening;
        let images =
            &*images.get_or_make((torus, law.clone(), softening), || Images::new(torus, &law, softening));

        let parcels = light.spots.iter().zip(light.masses);
        let parcels =
            parcels.map(|(spot, mass)| HeavyBody::of_parcel(torus.place(*spot), *mass, constants.softening));
        let bodies: Vec<_> = parcels.chain(heavy.iter().copied()).collect();
        let pull_on = |body: &HeavyBody| {
            let pull_of = |source: &HeavyBody| {
                let step = torus.offset(body.at, source.at);
                let nearest = plummer(step, body.softening.max(source.softening)) * law.factor(step.length());
                (nearest + images.pull(step)) * source.mass
            };
            bodies.iter().map(pull_of).sum::<Vector>() * constants.g
        };
        let pulls: Vec<_> = bodies.par_iter().map(pull_on).collect();

        let (on_parcels, on_wells) = pulls.split_at(light.spots.len());
        for (velocity, pull) in light.velocities.iter_mut().zip(on_parcels) {
            *velocity = [velocity[0] + pull.row as f32, velocity[1] + pull.col as f32];
        }
        heavy.iter_mut().zip(on_wells).for_each(|(body, pull)| body.velocity += *pull);
    }
}

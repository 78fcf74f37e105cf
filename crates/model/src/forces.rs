//! Fields of force on parcels. Any number of plugins add theirs, and one pass applies and books them all.

use crate::{Ledger, Parcels, Species, Vector};
use glam::Vec2;
use nullwell_core::World;
use nullwell_grid::{Mesh, PARALLEL_GRAIN};
use rayon::prelude::*;

/// Which parcels a [`Force`] acts on.
#[derive(Clone, Debug)]
pub enum Subject {
    /// Those of the species with this name.
    Species(String),
    /// All that gravity pulls.
    Pulled,
}

/// One step's acceleration of some parcels.
pub struct Force {
    /// Whom it acts on.
    pub on: Subject,
    /// The acceleration at each node, in cells a step². The mesh may have any shape.
    pub field: Mesh<Vec2>,
    /// Books the momentum that the parcels gained.
    pub book: fn(&mut Ledger, Vector),
}

/// This step's forces, as a local value of the world. Add to them in `Stage::Pull` or `Stage::Push`.
#[derive(Default)]
pub struct Forces(pub Vec<Force>);

impl Force {
    fn acts_on(&self, species: &Species) -> bool {
        match &self.on {
            Subject::Species(name) => *name == species.name,
            Subject::Pulled => species.pulled,
        }
    }
}

pub(crate) fn apply(world: &World) {
    let forces = std::mem::take(&mut world.local::<Forces>().0);
    if forces.is_empty() {
        return;
    }
    let runs = world.read::<Parcels>().by_species(world);
    let Parcels { spots, velocities, masses, .. } = &mut *world.write::<Parcels>();
    for (species, run) in runs {
        let acting: Vec<_> = forces.iter().filter(|force| force.acts_on(&species)).collect();
        let blocks = (
            velocities[run.clone()].par_chunks_mut(PARALLEL_GRAIN),
            spots[run.clone()].par_chunks(PARALLEL_GRAIN),
            masses[run].par_chunks(PARALLEL_GRAIN),
        );
        let gains = blocks.into_par_iter().map(|(velocities, spots, masses)| {
            let push = |force: &&Force| {
                let (field, mut gained) = (force.field.sampler(), Vector::ZERO);
                for ((velocity, spot), mass) in velocities.iter_mut().zip(spots).zip(masses) {
                    let before = Vec2::from(*velocity);
                    let after = before + field.at::<2>(*spot);
                    *velocity = after.into();
                    // The books get what rounding left of the push, not what was asked.
                    gained += Vector::from(after - before) * f64::from(*mass);
                }
                gained
            };
            acting.iter().map(push).collect::<Vec<_>>()
        });
        for gains in gains.collect::<Vec<_>>() {
            acting
                .iter()
                .zip(gains)
                .for_each(|(force, gain)| (force.book)(&mut world.write::<Ledger>(), gain));
        }
    }
}

//! Fields of force on parcels. Any number of plugins add theirs. They are summed on meshes, and the pass that
//! moves the parcels applies them.

use crate::{Clouds, Ledger, Species, Vector};
use glam::Vec2;
use nullwell_core::World;
use nullwell_grid::{Mesh, PARALLEL_GRAIN, weighted_sum, widest};
use rayon::prelude::*;
use std::sync::Arc;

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
    /// The parcels that it acts on.
    pub on: Subject,
    /// The acceleration at each node, in cells a step². The mesh may have any shape, but is quickest if its rows are a
    /// power of two. It is released by the end of the step, so its owner can reuse it.
    pub field: Arc<Mesh<Vec2>>,
    /// Books the momentum that the parcels gained.
    pub book: fn(&mut Ledger, Vector),
}

/// This step's forces, as a local value of the world. Add to them in `Stage::Pull` or `Stage::Push`.
#[derive(Default)]
pub struct Forces {
    all: Vec<Force>,
    /// The momentum that the forces give to the parcels, as the parcels were when measured.
    pub(crate) booked: Vector,
}

impl Force {
    fn acts_on(&self, species: &Species) -> bool {
        match &self.on {
            Subject::Species(name) => *name == species.name,
            Subject::Pulled => species.pulled,
        }
    }
}

impl Forces {
    /// Adds a force.
    pub fn add(&mut self, force: Force) {
        self.all.push(force);
    }

    /// The fields that act on a species.
    pub fn on<'a>(&'a self, species: &'a Species) -> impl Iterator<Item = &'a Arc<Mesh<Vec2>>> {
        self.all.iter().filter(|force| force.acts_on(species)).map(|force| &force.field)
    }
}

/// Books the momentum that each force will give. It runs after all forces are added and the parcels are edited.
pub(crate) fn book(world: &World) {
    let mut clouds = world.local::<Clouds>();
    let forces = &mut *world.local::<Forces>();
    clouds.refresh(world);
    for force in &forces.all {
        for cloud in clouds.each.iter_mut().filter(|cloud| force.acts_on(&cloud.species)) {
            let gained = momentum_gained(cloud.mass_on(force.field.shape(), &world.read()), &force.field);
            (force.book)(&mut world.write::<Ledger>(), gained);
            forces.booked += gained;
        }
    }
}

/// The momentum that a field gives to the parcels deposited as `mass`. They sample it with the same weights.
pub(crate) fn momentum_gained(mass: &Mesh<f32>, field: &Mesh<Vec2>) -> Vector {
    let blocks = field.nodes().par_chunks(PARALLEL_GRAIN).zip(mass.nodes().par_chunks(PARALLEL_GRAIN));
    let sums = blocks.map(|(field, mass)| widest!(weighted_sum(field, mass)));
    sums.collect::<Vec<_>>().into_iter().sum()
}

//! What fluids do in every step: one pass measures them, and one gives them their drag and pressure.

use crate::pressure::Pressure;
use crate::{MatterSettings, meals};
use glam::{Vec2, Vec4, Vec4Swizzles};
use nullwell_core::World;
use nullwell_grid::{Depositor, Mesh, PARALLEL_GRAIN, Shape};
use nullwell_model::{Amount, GasField, Life, Parcels, Species};
use rayon::prelude::*;
use std::ops::Range;

/// A parcel gnawed to this share of the gas's mean one is swallowed whole.
const CRUMB: f32 = 1e-3;
/// That mean is taken from so many.
const WEIGHED: usize = 256;

#[derive(Default)]
pub(crate) struct Buffers {
    depositor: Depositor<Vec4>,
    pressure: Pressure,
    /// The mesh of whichever fluid is not gas.
    other: Mesh<Vec4>,
}

/// Publishes the gas's density and flow.
pub(crate) fn measure_gas(world: &World) {
    let (settings, torus) = (world.settings::<MatterSettings>(), world.read::<Life>().torus);
    let (parcels, mut gas) = (&*world.read::<Parcels>(), world.local::<GasField>());
    gas.torus = torus;
    gas.dense_above = settings.dense * settings.mean_on(torus);
    if parcels.gas().is_empty() {
        return gas.mesh.reset(Shape::default());
    }
    let depositor = &mut world.local::<Buffers>().depositor;
    deposit(depositor, &mut gas.mesh, torus.mesh(settings.resolution), parcels, parcels.gas());
    momentum_to_flow(&mut gas.mesh);
}

/// Fills a mesh with the momentum and mass of a run of parcels.
pub(crate) fn deposit(
    depositor: &mut Depositor<Vec4>,
    mesh: &mut Mesh<Vec4>,
    shape: Shape,
    parcels: &Parcels,
    run: Range<usize>,
) {
    depositor.fill(mesh, shape, run.len(), |mesh, share| {
        let share = parcels.each(run.start + share.start..run.start + share.end);
        mesh.deposit_all(share.map(|(spot, velocity, mass)| (spot, with_momentum(mass, velocity))));
    });
}

/// A node of momentum along rows and columns, and mass.
#[inline(always)]
pub(crate) fn with_momentum(mass: f32, velocity: Vec2) -> Vec4 {
    Vec4::new(velocity.x, velocity.y, 1.0, 0.0) * mass
}

pub(crate) fn momentum_to_flow(mesh: &mut Mesh<Vec4>) {
    for node in mesh.nodes_mut() {
        let flow = *node / node.zzzz().max(Vec4::splat(f32::MIN_POSITIVE));
        *node = Vec4::select(glam::BVec4A::new(true, true, false, false), flow, *node);
    }
}

/// Gives each species its drag and pressure, which keep momentum, and takes the wells' meals from the gas.
pub(crate) fn kick_fluids(world: &World) {
    let (settings, torus) = (world.settings::<MatterSettings>(), world.read::<Life>().torus);
    let (Buffers { depositor, pressure, other }, gas) =
        (&mut *world.local::<Buffers>(), &mut *world.local::<GasField>());
    let runs = world.read::<Parcels>().by_species(world);
    for (species, run) in runs {
        let is_gas = species.name == Species::GAS;
        let mut crumb = 0.0;
        let mesh = if is_gas && !gas.mesh.nodes().is_empty() {
            let masses = &world.read::<Parcels>().masses[run.clone()];
            let sampled = masses.iter().step_by(masses.len().div_ceil(WEIGHED));
            crumb = CRUMB * sampled.clone().sum::<f32>() / sampled.len() as f32;
            meals::lay_table(gas, settings.most_eaten as f32);
            &mut gas.mesh
        } else if !is_gas && species.drag + species.sound_speed > 0.0 {
            deposit(depositor, other, torus.mesh(settings.resolution), &world.read::<Parcels>(), run.clone());
            momentum_to_flow(other);
            &mut *other
        } else {
            continue;
        };
        let net = pressure.flow_to_kick(mesh, torus, &species, &settings);
        let eaten = kick(&mut world.write::<Parcels>(), run, mesh, species.drag as f32, net, crumb);
        if is_gas {
            meals::settle(gas, eaten);
        }
    }
}

/// Each node of `mesh` holds a kick and the share that is eaten. Gives what was eaten.
fn kick(
    parcels: &mut Parcels,
    run: Range<usize>,
    mesh: &Mesh<Vec4>,
    drag: f32,
    net: Vec2,
    crumb: f32,
) -> Amount {
    let columns = (
        parcels.spots[run.clone()].par_chunks(PARALLEL_GRAIN),
        parcels.velocities[run.clone()].par_chunks_mut(PARALLEL_GRAIN),
        parcels.masses[run].par_chunks_mut(PARALLEL_GRAIN),
    );
    let eaten = columns.into_par_iter().map(|(spots, velocities, masses)| {
        let (mesh, mut eaten) = (mesh.sampler(), Amount::default());
        for ((&spot, velocity), mass) in spots.iter().zip(velocities).zip(masses) {
            let (local, own) = (mesh.at::<2>(spot), Vec2::from(*velocity));
            *velocity = (own + (local.xy() - net - own * drag)).into();
            if local.w > 0.0 {
                let left = Some(*mass - *mass * local.w).filter(|left| *left > crumb).unwrap_or(0.0);
                eaten += Amount::moving(f64::from(*mass) - f64::from(left), Vec2::from(*velocity).into());
                *mass = left;
            }
        }
        eaten
    });
    eaten.collect::<Vec<_>>().into_iter().sum()
}

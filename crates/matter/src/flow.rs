//! What parcels do in every step.

use crate::{MatterSettings, mesh_shape};
use bytemuck::cast;
use glam::{Vec2, Vec4, Vec4Swizzles};
use nullwell_core::World;
use nullwell_grid::{Depositor, Mesh, Shape, Stencil};
use nullwell_model::{Amount, GasField, Life, Parcels, Spot, Vector};
use rayon::prelude::*;
use wide::{f32x4, i32x4};

/// Parcels go to threads in blocks of this many, whatever the threads, so sums keep their order.
pub(crate) const BLOCK: usize = nullwell_grid::PARALLEL_GRAIN;
/// A parcel gnawed to this share of its first mass is swallowed whole.
const CRUMB: f64 = 1e-3;

/// Publishes the gas's density and flow.
pub(crate) fn measure(world: &World, depositor: &mut Depositor<Vec4>) {
    let (settings, torus) = (world.settings::<MatterSettings>(), world.read::<Life>().torus);
    let (parcels, mut gas) = (&*world.read::<Parcels>(), world.local::<GasField>());
    gas.torus = torus;
    gas.dense_above = settings.dense * settings.mass / torus.cells() as f64;
    if parcels.gas_count == 0 {
        return gas.mesh.reset(Shape::default());
    }
    depositor.fill(
        &mut gas.mesh,
        mesh_shape(torus, settings.resolution),
        parcels.gas_count,
        |mesh, share| {
            mesh.deposit_all(
                parcels.each(share).map(|(spot, velocity, mass)| (spot, with_momentum(mass, velocity))),
            );
        },
    );
    momentum_to_flow(&mut gas.mesh);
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

/// Relaxes the gas to its flow, which keeps momentum, and takes the wells' meals from it.
pub(crate) fn relax_and_serve(world: &World) {
    let gas = &mut *world.local::<GasField>();
    if gas.mesh.nodes().is_empty() {
        return;
    }
    let settings = world.settings::<MatterSettings>();
    lay_table(gas, settings.most_eaten as f32);

    let Parcels { spots, velocities, masses, gas_count, .. } = &mut *world.write::<Parcels>();
    let (mesh, drag, crumb) = (&gas.mesh, settings.drag as f32, (CRUMB * settings.parcel_mass()) as f32);
    let columns = (
        spots[..*gas_count].par_chunks(BLOCK),
        velocities.par_chunks_mut(BLOCK),
        masses.par_chunks_mut(BLOCK),
    );
    let eaten = columns.into_par_iter().map(|(spots, velocities, masses)| {
        let (mesh, mut eaten) = (mesh.sampler(), Amount::default());
        for ((&spot, velocity), mass) in spots.iter().zip(velocities).zip(masses) {
            let (local, own) = (mesh.at::<2>(spot), Vec2::from(*velocity));
            *velocity = (own + (local.xy() - own) * drag).into();
            if local.w > 0.0 {
                let left = Some(*mass - *mass * local.w).filter(|left| *left > crumb).unwrap_or(0.0);
                eaten += Amount::moving(
                    f64::from(*mass) - f64::from(left),
                    Vector::new(velocity[0].into(), velocity[1].into()),
                );
                *mass = left;
            }
        }
        eaten
    });
    let eaten: Amount = eaten.collect::<Vec<_>>().into_iter().sum();

    // The parcels' masses round as they shrink, so the wells get just what was really taken.
    let planned: Amount = gas.meals.iter().map(|meal| meal.served).sum();
    for meal in gas.meals.iter_mut().filter(|meal| meal.served.mass > 0.0) {
        meal.served = meal.served + (eaten - planned) * (meal.served.mass / planned.mass);
    }
}

/// Works out each meal from the nodes round it, and marks what share of each node is eaten.
fn lay_table(GasField { torus, mesh, meals, .. }: &mut GasField, most_eaten: f32) {
    let shape = mesh.shape();
    let corners = |at| Stencil::<2>::new(shape, torus.spot(at)).nodes();
    for meal in meals.iter() {
        mesh.deposit(torus.spot(meal.at), Vec4::W * meal.wanted as f32);
    }
    let mut shares = Vec::with_capacity(4 * meals.len());
    for meal in meals {
        for (at, weight) in corners(meal.at).filter(|(at, _)| mesh[*at].w > 0.0) {
            let [flow_row, flow_col, mass, asked] = mesh[at].to_array();
            let given = asked.min(most_eaten * mass);
            let portion = meal.wanted * f64::from(weight) * f64::from(given / asked);
            meal.served += Amount::moving(portion, Vector::new(flow_row.into(), flow_col.into()));
            shares.push((at, given / mass.max(f32::MIN_POSITIVE)));
        }
    }
    for (at, share) in shares {
        mesh[at].w = share;
    }
}

pub(crate) fn drift(world: &World) {
    if world.read::<Parcels>().is_empty() {
        return;
    }
    let scale = world.read::<Life>().torus.spots_per_cell();
    let scale = f32x4::from_array([scale.row, scale.col, scale.row, scale.col].map(|scale| scale as f32));
    let moved = |spots: [Spot; 2], velocities: [[f32; 2]; 2]| -> [Spot; 2] {
        cast(cast::<_, i32x4>(spots) + (cast::<_, f32x4>(velocities) * scale).trunc_int())
    };
    let Parcels { spots, velocities, .. } = &mut *world.write::<Parcels>();
    spots.par_chunks_mut(BLOCK).zip(velocities.par_chunks(BLOCK)).for_each(|(spots, velocities)| {
        let ((pairs, odd), (pair_velocities, odd_velocity)) = (spots.as_chunks_mut(), velocities.as_chunks());
        pairs
            .iter_mut()
            .zip(pair_velocities)
            .for_each(|(pair, velocities)| *pair = moved(*pair, *velocities));
        odd.iter_mut()
            .zip(odd_velocity)
            .for_each(|(spot, velocity)| *spot = moved([*spot; 2], [*velocity; 2])[0]);
    });
}

//! The fluids' work in every step: measure them, then build a mesh of kicks from drag, pressure and the wells' meals.

use crate::pressure::Pressure;
use crate::{MatterSettings, meals};
use glam::{Vec2, Vec4};
use nullwell_core::World;
use nullwell_grid::{Mesh, PARALLEL_GRAIN, sum, weighted_sum, widest};
use nullwell_model::{Cloud, Clouds, Forces, GasField, Kick, Life, Parcels, Species, Vector};
use rayon::prelude::*;
use std::sync::Arc;

/// A parcel that is eaten down to this share of the mean mass of a gas parcel is swallowed whole.
const CRUMB_SHARE: f32 = 1e-3;
/// How many parcels are sampled for that mean.
const MASS_SAMPLES: usize = 256;

#[derive(Default)]
pub(crate) struct Buffers {
    pressure: Pressure,
    /// One for each fluid.
    kicks: Vec<Arc<Mesh<Vec4>>>,
}

/// Publishes the gas's density.
pub(crate) fn measure_gas(world: &World) {
    let settings = world.settings::<MatterSettings>();
    let torus = world.read::<Life>().torus;
    let clouds = world.local::<Clouds>();
    let mut gas = world.local::<GasField>();
    gas.torus = torus;
    gas.dense_above = settings.dense * settings.mean_on(torus);
    match clouds.each.iter().find(|cloud| cloud.species.name == Species::GAS).and_then(Cloud::mass) {
        Some(mass) => gas.mesh.fill_rows(mass.shape(), |row, nodes| nodes.copy_from_slice(mass.row(row))),
        None => gas.mesh = Mesh::default(),
    }
}

/// Gives each fluid its drag and pressure, which conserve momentum, and serves the wells' meals from the gas.
pub(crate) fn kick_fluids(world: &World) {
    let settings = world.settings::<MatterSettings>();
    let torus = world.read::<Life>().torus;
    let Buffers { pressure, kicks } = &mut *world.local::<Buffers>();
    let forces = world.local::<Forces>();
    let mut clouds = world.local::<Clouds>();
    kicks.resize_with(clouds.each.len(), Arc::default);
    for (cloud, mesh) in clouds.each.iter_mut().zip(kicks) {
        let Some(mass) = cloud.mass() else { continue };
        pressure.measure(mass, torus, &cloud.species, &settings);
        let fields: Vec<_> =
            forces.on(&cloud.species).filter(|field| mass.shape().nests(field.shape())).collect();
        let net = fill_kicks(Arc::make_mut(mesh), cloud, mass, pressure, &fields);
        let mut crumb = 0.0;
        if cloud.species.name == Species::GAS {
            let parcels = world.read::<Parcels>();
            let masses = &parcels.masses[parcels.gas()];
            let sampled = masses.iter().step_by(masses.len().div_ceil(MASS_SAMPLES).max(1));
            crumb = CRUMB_SHARE * sampled.clone().sum::<f32>() / sampled.len() as f32;
            let most_eaten = settings.most_eaten as f32;
            meals::serve(&mut world.local::<GasField>(), &cloud.momentum, Arc::make_mut(mesh), most_eaten);
        }
        cloud.kick = Some(Kick { mesh: mesh.clone(), net, crumb });
    }
}

/// Writes at each node the sum of the drag towards the local flow, the pressure, and the force `fields`. Returns the
/// mean kick of the pressure, a discretisation error that must be subtracted to conserve momentum.
fn fill_kicks(
    kicks: &mut Mesh<Vec4>,
    cloud: &Cloud,
    mass: &Mesh<f32>,
    pressure: &Pressure,
    fields: &[&Arc<Mesh<Vec2>>],
) -> Vec2 {
    kicks.reshape(mass.shape());
    let cols = mass.shape().cols as usize;
    let drag = cloud.species.drag as f32;
    let rows = kicks.nodes_mut().par_chunks_mut(cols).with_min_len(PARALLEL_GRAIN.div_ceil(4 * cols));
    let sums = rows.enumerate().map_init(
        || vec![Vec2::ZERO; cols],
        |pushes, (row, kicks)| {
            let masses = mass.row(row);
            let momenta = cloud.momentum.row(row);
            widest!({
                pressure.push_row(row, pushes);
                let force = weighted_sum(pushes, masses);
                for field in fields {
                    field.add_refined_row(row, pushes);
                }
                let kicks = bytemuck::cast_slice_mut::<_, [f32; 4]>(kicks);
                for (((kick, push), momentum), mass) in
                    kicks.iter_mut().zip(&*pushes).zip(momenta).zip(masses)
                {
                    let change = *push + *momentum * (drag / (mass + f32::MIN_POSITIVE));
                    *kick = [change.x, change.y, 0.0, 0.0];
                }
                (force, sum(masses))
            })
        },
    );
    let sums = sums.collect::<Vec<_>>().into_iter();
    let (force, mass) =
        sums.fold((Vector::ZERO, f64::MIN_POSITIVE), |all, row| (all.0 + row.0, all.1 + row.1));
    (force / mass).narrow()
}

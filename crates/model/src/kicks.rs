//! Every change to one species' velocities in a step, combined on as few meshes as possible.

use crate::batch::Batch;
use crate::{Amount, Forces, Kick, Species};
use glam::Vec2;
use nullwell_grid::{BATCH, Mesh, sum, widest};
use std::sync::Arc;

pub(crate) struct Kicks {
    /// A fluid's own kick and its drag. The kick's mesh already includes the forces whose meshes it nests.
    fluid: Option<(Kick, f32)>,
    /// The other forces, each summed into the finest mesh that nests its own.
    fields: Vec<Arc<Mesh<Vec2>>>,
}

impl Kicks {
    pub fn new(species: &Species, kick: Option<Kick>, forces: &Forces) -> Self {
        let is_in_fluid_kick =
            |field: &Mesh<Vec2>| kick.as_ref().is_some_and(|kick| kick.mesh.shape().nests(field.shape()));
        let mut others: Vec<_> = forces.on(species).filter(|field| !is_in_fluid_kick(field)).collect();
        others.sort_by_key(|field| std::cmp::Reverse(field.shape().rows));
        let mut fields: Vec<Arc<Mesh<Vec2>>> = Vec::new();
        for field in others {
            match fields.iter_mut().find(|finer| finer.shape().nests(field.shape())).map(Arc::make_mut) {
                Some(sum) => {
                    sum.fill_rows(sum.shape(), |row, sums| widest!(field.add_refined_row(row, sums)))
                }
                None => fields.push(field.clone()),
            }
        }
        Self { fluid: kick.map(|kick| (kick, species.drag as f32)), fields }
    }

    /// Kicks a batch of parcels, and returns the amount that wells eat from them, if any.
    #[inline(always)]
    pub fn apply(&self, batch: &mut Batch) -> Option<Amount> {
        // The OR of the bits of the wells' requests, which is 0 only if there are none. Comparing floats instead would
        // not vectorise.
        let mut shares = [0.0; BATCH];
        let mut asked_bits = 0;
        if let Some((Kick { mesh, net, .. }, drag)) = &self.fluid {
            let Batch { places, v_rows, v_cols, nodes, .. } = &mut *batch;
            let net = *net;
            let drag = *drag;
            places.read(mesh, nodes);
            for (at, [down, across, asked, share]) in
                bytemuck::cast_slice::<_, [f32; 4]>(nodes)[..BATCH].iter().enumerate()
            {
                v_rows[at] += down - net.x - v_rows[at] * drag;
                v_cols[at] += across - net.y - v_cols[at] * drag;
                shares[at] = *share;
                asked_bits |= asked.to_bits();
            }
        }
        for field in &self.fields {
            let mut pushes = [Vec2::ZERO; BATCH];
            batch.places.read(field, &mut pushes);
            for (at, push) in pushes.iter().enumerate() {
                batch.v_rows[at] += push.x;
                batch.v_cols[at] += push.y;
            }
        }
        match &self.fluid {
            Some((kick, _)) if asked_bits != 0 => Some(eat(batch, &shares, kick.crumb)),
            _ => None,
        }
    }
}

/// Takes a share of each parcel's mass, or all of it if no more than `crumb` would remain.
#[inline(always)]
fn eat(batch: &mut Batch, shares: &[f32; BATCH], crumb: f32) -> Amount {
    let mut eaten = [0.0; BATCH];
    for ((mass, lost), share) in batch.masses.iter_mut().zip(&mut eaten).zip(shares) {
        let remaining = *mass - *mass * share;
        let remaining = if (*share > 0.0) & (remaining <= crumb) { 0.0 } else { remaining };
        // Record the mass really lost after rounding, not the mass requested.
        (*mass, *lost) = (remaining, *mass - remaining);
    }
    Amount { mass: sum(&eaten), momentum: batch.momentum(&eaten) }
}

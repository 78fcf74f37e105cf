//! All that changes the velocities of one species in a step, on as few meshes as can hold it.

use crate::batch::Batch;
use crate::{Amount, Forces, Kick, Species};
use glam::Vec2;
use nullwell_grid::{BATCH, Mesh, sum, widest};
use std::sync::Arc;

pub(crate) struct Kicks {
    /// A fluid's own, with its drag. Its mesh holds the forces that it nests.
    fluid: Option<(Kick, f32)>,
    /// The other forces, each summed into the finest that nests it.
    fields: Vec<Arc<Mesh<Vec2>>>,
}

impl Kicks {
    pub fn new(species: &Species, kick: Option<Kick>, forces: &Forces) -> Self {
        let is_held =
            |field: &Mesh<Vec2>| kick.as_ref().is_some_and(|kick| kick.mesh.shape().nests(field.shape()));
        let mut others: Vec<_> = forces.on(species).filter(|field| !is_held(field)).collect();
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

    /// Kicks a batch of parcels, and gives what wells take of them, if anything.
    #[inline(always)]
    pub fn apply(&self, batch: &mut Batch) -> Option<Amount> {
        // The bits of all that wells ask for, which are 0 only if none asks. To compare floats would not fill vectors.
        let (mut shares, mut asked_bits) = ([0.0; BATCH], 0);
        if let Some((Kick { mesh, net, .. }, drag)) = &self.fluid {
            let (Batch { places, downs, acrosses, nodes, .. }, net, drag) = (&mut *batch, *net, *drag);
            places.read(mesh, nodes);
            for (at, [down, across, asked, share]) in
                bytemuck::cast_slice::<_, [f32; 4]>(nodes)[..BATCH].iter().enumerate()
            {
                downs[at] += down - net.x - downs[at] * drag;
                acrosses[at] += across - net.y - acrosses[at] * drag;
                shares[at] = *share;
                asked_bits |= asked.to_bits();
            }
        }
        for field in &self.fields {
            let mut pushes = [Vec2::ZERO; BATCH];
            batch.places.read(field, &mut pushes);
            for (at, push) in pushes.iter().enumerate() {
                batch.downs[at] += push.x;
                batch.acrosses[at] += push.y;
            }
        }
        match &self.fluid {
            Some((kick, _)) if asked_bits != 0 => Some(eat(batch, &shares, kick.crumb)),
            _ => None,
        }
    }
}

/// Takes a share of each parcel, or all of one that would be left a `crumb`.
#[inline(always)]
fn eat(batch: &mut Batch, shares: &[f32; BATCH], crumb: f32) -> Amount {
    let mut bites = [0.0; BATCH];
    for ((mass, bite), share) in batch.masses.iter_mut().zip(&mut bites).zip(shares) {
        let left = *mass - *mass * share;
        let left = if (*share > 0.0) & (left <= crumb) { 0.0 } else { left };
        // The bite is what rounding took, not what was asked.
        (*mass, *bite) = (left, *mass - left);
    }
    Amount { mass: sum(&bites), momentum: batch.momentum(&bites) }
}

//! Parcels a batch at a time, with a column for each number, so that plain loops over them fill vectors.

use crate::{Spot, Vector};
use glam::Vec4;
use nullwell_grid::{BATCH, Places, dot, unzip, zip};

/// Past the last parcel, masses are 0 and the rest means nothing.
#[repr(C)]
pub(crate) struct Batch {
    pub places: Places<2>,
    /// Velocities along rows.
    pub downs: [f32; BATCH],
    /// Velocities along columns.
    pub acrosses: [f32; BATCH],
    pub masses: [f32; BATCH],
    /// Room for what each gives to a fluid's mesh, or takes from it.
    pub nodes: [Vec4; BATCH],
}

impl Default for Batch {
    fn default() -> Self {
        let [downs, acrosses, masses] = [[0.0; BATCH]; 3];
        Self { places: Places::default(), downs, acrosses, masses, nodes: [Vec4::ZERO; BATCH] }
    }
}

impl Batch {
    #[inline(always)]
    pub fn load(&mut self, spots: &[Spot], velocities: &[[f32; 2]], masses: &[f32]) {
        self.places.load(spots);
        unzip(velocities, &mut self.downs, &mut self.acrosses);
        match masses.first_chunk() {
            Some(full) => self.masses = *full,
            None => {
                self.masses = [0.0; BATCH];
                self.masses[..masses.len()].copy_from_slice(masses);
            }
        }
    }

    #[inline(always)]
    pub fn store(&self, spots: &mut [Spot], velocities: &mut [[f32; 2]]) {
        zip(spots, &self.places.rows, &self.places.cols);
        zip(velocities, &self.downs, &self.acrosses);
    }

    /// Their momentum, if they had these masses.
    #[inline(always)]
    pub fn momentum(&self, masses: &[f32; BATCH]) -> Vector {
        Vector::new(dot(&self.downs, masses), dot(&self.acrosses, masses))
    }
}

//! Parcels a batch at a time, with a column for each number, so that plain loops over them vectorise.

use crate::{Spot, Vector};
use glam::Vec4;
use nullwell_grid::{BATCH, Places, dot, unzip, zip};

/// Past the last parcel, masses are 0 and the other columns are meaningless.
#[repr(C)]
pub(crate) struct Batch {
    pub places: Places<2>,
    /// Velocities along rows.
    pub v_rows: [f32; BATCH],
    /// Velocities along columns.
    pub v_cols: [f32; BATCH],
    pub masses: [f32; BATCH],
    /// Scratch space for the value that each parcel deposits on a fluid's mesh, or reads from it.
    pub nodes: [Vec4; BATCH],
}

impl Default for Batch {
    fn default() -> Self {
        let [v_rows, v_cols, masses] = [[0.0; BATCH]; 3];
        Self { places: Places::default(), v_rows, v_cols, masses, nodes: [Vec4::ZERO; BATCH] }
    }
}

impl Batch {
    #[inline(always)]
    pub fn load(&mut self, spots: &[Spot], velocities: &[[f32; 2]], masses: &[f32]) {
        self.places.load(spots);
        unzip(velocities, &mut self.v_rows, &mut self.v_cols);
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
        zip(velocities, &self.v_rows, &self.v_cols);
    }

    /// The parcels' total momentum, if they had these masses.
    #[inline(always)]
    pub fn momentum(&self, masses: &[f32; BATCH]) -> Vector {
        Vector::new(dot(&self.v_rows, masses), dot(&self.v_cols, masses))
    }
}

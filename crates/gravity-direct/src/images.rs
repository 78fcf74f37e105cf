//! The pull of every periodic image of a unit mass except the nearest, allowing for fading or another law.
//!
//! Plummer softening ε is a point mass at height ε, so the total is an Ewald sum for a slab.

use nullwell_fourier::{Green, Law, Solver, inverse_square};
use nullwell_model::{Torus, Vector, plummer};
use rayon::prelude::*;
use std::f64::consts::{PI, TAU};

/// The number of table intervals across half the rows. The pull is odd, so a quarter of the field is enough.
const STEPS: usize = 128;
/// Ewald's α, times the rows. With the cutoffs below, both halves of the sum are truncated at about e⁻¹⁶.
const SPLIT: f64 = 2.7;
const IMAGES: [i32; 2] = [1, 1];
const WAVES: [i32; 2] = [3, 7];

pub(crate) struct Images {
    steps_per_cell: f64,
    /// Row by row, with a spare row and column past the middle of the field.
    table: Vec<Vector>,
}

const TABLE_COLS: usize = 2 * STEPS + 2;

impl Images {
    pub fn new(torus: Torus, law: &Law, softening: f64) -> Self {
        let steps_per_cell = 2.0 * STEPS as f64 / torus.size().row;
        let waves = waves(torus, softening);
        // The share of the pull that another law removes, faded out for near bodies, since the nearest image is not
        // part of this table.
        let far_loss = |distance: f64| {
            let share = ((8.0 * distance / torus.size().row - 1.0) / 3.0).clamp(0.0, 1.0);
            (1.0 - law.factor(distance)) * share * share * (3.0 - 2.0 * share)
        };
        // This loss and the loss to fading are smooth, so they can be solved for on the table's own nodes.
        let nodes = Torus::with_rows(2 * STEPS as u32);
        let green = |fading| Green { softening, fading };
        let mut solver = match *law {
            Law::Fading(0.0) => None,
            Law::Fading(fading) => {
                Some(Solver::new(torus, nodes, 1, |k| green(0.0).depth(k) - green(fading).depth(k)))
            }
            Law::Scaled(_) => Some(Solver::for_pull(torus, nodes, 1, |distance| {
                inverse_square(distance, softening) * far_loss(distance)
            })),
        };
        let loss = solver.as_mut().map(Solver::unit_pull);
        let entry = |index: usize| {
            let step = Vector::new((index / TABLE_COLS) as f64, (index % TABLE_COLS) as f64) / steps_per_cell;
            let far: Vector = waves.iter().map(|&(k, weight)| k * (weight * libm::sin(k.dot(step)))).sum();
            let loss_here = loss.map_or(Vector::ZERO, |loss| {
                loss[[index / TABLE_COLS, index % TABLE_COLS].map(|x| x as u32)].into()
            });
            near(torus, softening, step) + far - plummer(step, softening) * (1.0 - far_loss(step.length()))
                + loss_here
        };
        Self { steps_per_cell, table: (0..(STEPS + 2) * TABLE_COLS).into_par_iter().map(entry).collect() }
    }

    /// The images' pull, for a unit mass whose nearest image is `step` away, with G = 1.
    #[inline]
    pub fn pull(&self, step: Vector) -> Vector {
        let (row, col) = (step.row.abs() * self.steps_per_cell, step.col.abs() * self.steps_per_cell);
        let (upper, left) = (row as u32, col as u32);
        let down = row - f64::from(upper);
        let right = col - f64::from(left);
        let corner = upper as usize * TABLE_COLS + left as usize;
        let along = |first: usize| self.table[first] + (self.table[first + 1] - self.table[first]) * right;
        let pull = along(corner) + (along(corner + TABLE_COLS) - along(corner)) * down;
        Vector::new(pull.row * step.row.signum(), pull.col * step.col.signum())
    }
}

fn lattice([rows, cols]: [i32; 2]) -> impl Iterator<Item = Vector> {
    (-rows..=rows).flat_map(move |row| (-cols..=cols).map(move |col| Vector::new(row.into(), col.into())))
}

/// The short-range half: the nearby images, each screened.
fn near(torus: Torus, softening: f64, step: Vector) -> Vector {
    let size = torus.size();
    let alpha = SPLIT / torus.size().row;
    let screened = |turns: Vector| {
        let step = step + Vector::new(turns.row * size.row, turns.col * size.col);
        let x = alpha * (step.length_squared() + softening * softening).sqrt();
        plummer(step, softening) * (libm::erfc(x) + 2.0 * x * libm::exp(-x * x) / PI.sqrt())
    };
    lattice(IMAGES).map(screened).sum()
}

/// The long-range half: each wave vector with its weight.
fn waves(torus: Torus, softening: f64) -> Vec<(Vector, f64)> {
    let size = torus.size();
    let alpha = SPLIT / torus.size().row;
    let with_weight = |turns: Vector| {
        let wave = Vector::new(TAU * turns.row / size.row, TAU * turns.col / size.col);
        let k = wave.length();
        // Where the exponential would overflow, the other factor is already zero.
        let side = |z: f64| libm::exp((k * z).min(700.0)) * libm::erfc(k / (2.0 * alpha) + alpha * z);
        (wave, PI / torus.cells() as f64 * (side(softening) + side(-softening)) / k)
    };
    lattice(WAVES).filter(|turns| *turns != Vector::ZERO).map(with_weight).collect()
}

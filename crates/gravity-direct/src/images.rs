//! The pull of every image of a unit mass but the nearest, and what fading or another law takes from them.
//!
//! Plummer softening ε is a point mass at height ε, so the whole sum is Ewald's for a slab.

use nullwell_fourier::{Green, Law, Solver, inverse_square};
use nullwell_model::{Torus, Vector, plummer};
use rayon::prelude::*;
use std::f64::consts::{PI, TAU};

/// The table's steps over half the rows. The pull is odd, so a quarter of the field holds all of it.
const STEPS: usize = 128;
/// Ewald's α, times the rows. With the reaches below, both halves of the sum are cut at about e⁻¹⁶.
const SPLIT: f64 = 2.7;
const IMAGES: [i32; 2] = [1, 1];
const WAVES: [i32; 2] = [3, 7];

pub(crate) struct Images {
    steps_a_cell: f64,
    /// Row by row, with a spare row and column past the middle of the field.
    table: Vec<Vector>,
}

const ACROSS: usize = 2 * STEPS + 2;

impl Images {
    pub fn new(torus: Torus, law: &Law, softening: f64) -> Self {
        let steps_a_cell = 2.0 * STEPS as f64 / torus.size().row;
        let waves = waves(torus, softening);
        // What another law takes from all but near bodies. The nearest image is no part of this table.
        let far_loss = |distance: f64| {
            let share = ((8.0 * distance / torus.size().row - 1.0) / 3.0).clamp(0.0, 1.0);
            (1.0 - law.factor(distance)) * share * share * (3.0 - 2.0 * share)
        };
        // That and what fading takes are smooth, so the table's own nodes can carry them.
        let (nodes, green) = (Torus::with_rows(2 * STEPS as u32), |fading| Green { softening, fading });
        let mut solver = match *law {
            Law::Fading(0.0) => None,
            Law::Fading(fading) => {
                Some(Solver::new(torus, nodes, 1, |k| green(0.0).depth(k) - green(fading).depth(k)))
            }
            Law::Scaled(_) => Some(Solver::for_pull(torus, nodes, 1, |distance| {
                inverse_square(distance, softening) * far_loss(distance)
            })),
        };
        let taken = solver.as_mut().map(Solver::unit_pull);
        let entry = |index: usize| {
            let step = Vector::new((index / ACROSS) as f64, (index % ACROSS) as f64) / steps_a_cell;
            let far: Vector = waves.iter().map(|&(k, weight)| k * (weight * libm::sin(k.dot(step)))).sum();
            let faded = taken.map_or(Vector::ZERO, |taken| {
                taken[[index / ACROSS, index % ACROSS].map(|x| x as u32)].into()
            });
            near(torus, softening, step) + far - plummer(step, softening) * (1.0 - far_loss(step.length()))
                + faded
        };
        Self { steps_a_cell, table: (0..(STEPS + 2) * ACROSS).into_par_iter().map(entry).collect() }
    }

    /// Towards a unit mass one shortest `step` away, with G = 1.
    #[inline]
    pub fn pull(&self, step: Vector) -> Vector {
        let (row, col) = (step.row.abs() * self.steps_a_cell, step.col.abs() * self.steps_a_cell);
        let (upper, left) = (row as u32, col as u32);
        let (down, right, corner) =
            (row - f64::from(upper), col - f64::from(left), upper as usize * ACROSS + left as usize);
        let along = |first: usize| self.table[first] + (self.table[first + 1] - self.table[first]) * right;
        let pull = along(corner) + (along(corner + ACROSS) - along(corner)) * down;
        Vector::new(pull.row * step.row.signum(), pull.col * step.col.signum())
    }
}

fn lattice([rows, cols]: [i32; 2]) -> impl Iterator<Item = Vector> {
    (-rows..=rows).flat_map(move |row| (-cols..=cols).map(move |col| Vector::new(row.into(), col.into())))
}

/// The short-range half: the nearby images, each screened.
fn near(torus: Torus, softening: f64, step: Vector) -> Vector {
    let (size, alpha) = (torus.size(), SPLIT / torus.size().row);
    let screened = |turns: Vector| {
        let step = step + Vector::new(turns.row * size.row, turns.col * size.col);
        let x = alpha * (step.length_squared() + softening * softening).sqrt();
        plummer(step, softening) * (libm::erfc(x) + 2.0 * x * libm::exp(-x * x) / PI.sqrt())
    };
    lattice(IMAGES).map(screened).sum()
}

/// The long-range half: each wave vector with its weight.
fn waves(torus: Torus, softening: f64) -> Vec<(Vector, f64)> {
    let (size, alpha) = (torus.size(), SPLIT / torus.size().row);
    let weigh = |turns: Vector| {
        let wave = Vector::new(TAU * turns.row / size.row, TAU * turns.col / size.col);
        let k = wave.length();
        // Where the exponential would overflow, the other factor is already zero.
        let side = |z: f64| libm::exp((k * z).min(700.0)) * libm::erfc(k / (2.0 * alpha) + alpha * z);
        (wave, PI / torus.cells() as f64 * (side(softening) + side(-softening)) / k)
    };
    lattice(WAVES).filter(|turns| *turns != Vector::ZERO).map(weigh).collect()
}

//! Hockney and Eastwood's optimal influence function.
//!
//! It undoes the blur of depositing and sampling, and includes the aliases that the mesh cannot tell apart. The aliases
//! cancel at the shortest wavelength, so a lone mass causes no cross-shaped ringing along the axes.

use nullwell_grid::Vector;
use std::f64::consts::{PI, TAU};

/// One wave of the mesh along one axis: its own wave number and its nearest alias's, each with a weight.
pub(crate) struct Wave([(f64, f64); 2]);

impl Wave {
    pub fn new(index: usize, nodes: u32, cells: u32, width: usize) -> Self {
        let index = index as f64;
        let nodes = f64::from(nodes);
        let turns = if 2.0 * index > nodes { index - nodes } else { index };
        let sine = libm::sin(PI * turns / nodes);
        let square = sine * sine;
        let all_aliases =
            if width == 2 { 1.0 - 2.0 / 3.0 * square } else { 1.0 - square + 2.0 / 15.0 * square * square };
        Self([turns, turns - nodes.copysign(turns)].map(|turns| {
            let sinc = if turns == 0.0 { 1.0 } else { sine / (PI * turns / nodes) };
            let weight = if width == 1 { 1.0 } else { libm::pow(sinc, width as f64) / all_aliases };
            (TAU * turns / f64::from(cells), weight * weight)
        }))
    }
}

/// The pull along rows and columns from a unit of mass in this wave, divided by i.
pub(crate) fn influence(row: &Wave, col: &Wave, depth: impl Fn(f64) -> f64) -> Vector {
    let mut pull = Vector::ZERO;
    for (row, row_weight) in row.0 {
        for (col, col_weight) in col.0 {
            let wave = Vector::new(row, col);
            let k = wave.length();
            if k > 0.0 {
                pull += wave * (depth(k) * row_weight * col_weight);
            }
        }
    }
    pull
}

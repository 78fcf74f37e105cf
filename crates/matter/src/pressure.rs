//! Pressure, as the slope of an enthalpy that is smoothed on both sides. On bare nodes it would throw gas
//! along the mesh's axes.

use crate::MatterSettings;
use glam::{Vec2, Vec4, Vec4Swizzles};
use nullwell_grid::{Mesh, Torus};
use nullwell_model::{Species, Vector};
use rayon::prelude::*;

/// Below this share of the mean density, parcels are too few to tell a logarithm's slope, and it is a line.
const THIN: f32 = 0.5;

#[derive(Default)]
pub(crate) struct Pressure {
    first: Mesh<f32>,
    second: Mesh<f32>,
}

/// In units of the sound speed's square, at so many times the mean density. Its slope against the density's
/// logarithm is 1 from `THIN` up, and grows from about `stiff`.
fn enthalpy(density: f32, stiff: f32) -> f32 {
    let isothermal = if density > THIN { libm::logf(density / THIN) } else { density / THIN - 1.0 };
    isothermal + density * density / ((density + stiff) * stiff)
}

/// A light blur, by 1, 6, 1 each way. A heavier one would leave gravity unopposed in waves of a few nodes.
#[inline(always)]
fn eased([above, middle, below]: [[f32; 3]; 3]) -> f32 {
    let along = |[left, middle, right]: [f32; 3]| left + right + middle * 6.0;
    (along(above) + along(below) + along(middle) * 6.0) * (1.0 / 64.0)
}

impl Pressure {
    /// Puts in the place of each node's flow its kick: the drag towards that flow, and the pressure. Gives the
    /// mean kick of the pressure, which the mesh's error leaves and which must be taken off to keep momentum.
    pub fn flow_to_kick(
        &mut self,
        mesh: &mut Mesh<Vec4>,
        torus: Torus,
        species: &Species,
        settings: &MatterSettings,
    ) -> Vec2 {
        let (shape, drag) = (mesh.shape(), Vec4::new(species.drag as f32, species.drag as f32, 1.0, 1.0));
        if species.sound_speed == 0.0 {
            mesh.nodes_mut().iter_mut().for_each(|node| *node *= drag);
            return Vec2::ZERO;
        }
        let (unit, stiff) = (settings.mean_on(shape).recip() as f32, settings.stiff_above as f32);
        let Self { first, second } = self;
        first.fill_rows(shape, |row, masses| {
            masses.iter_mut().zip(mesh.row(row)).for_each(|(mass, node)| *mass = node.z)
        });
        first.filter(second, |node, around| *node = enthalpy(eased(around) * unit, stiff));
        second.filter(first, |node, around| *node = eased(around));

        let spacing = torus.size().row / shape.size().row;
        // Sound that crossed more than a node in a step would shake the gas apart.
        let sound = species.sound_speed.min(spacing);
        let (strength, cols) = ((sound * sound / (2.0 * spacing)) as f32, shape.cols as usize);
        let rows = mesh
            .nodes_mut()
            .par_chunks_mut(cols)
            .with_min_len(nullwell_grid::PARALLEL_GRAIN.div_ceil(2 * cols));
        let sums = rows.enumerate().map(|(row, nodes)| {
            let [above, middle, below] =
                [row + shape.rows as usize - 1, row, row + 1].map(|row| first.row(row));
            let mut sum = Vec4::ZERO;
            for (col, node) in nodes.iter_mut().enumerate() {
                let (left, right) =
                    (col.checked_sub(1).unwrap_or(cols - 1), if col + 1 == cols { 0 } else { col + 1 });
                let push =
                    Vec4::new(above[col] - below[col], middle[left] - middle[right], 0.0, 0.0) * strength;
                sum += (push + Vec4::Z) * node.z;
                *node = *node * drag + push;
            }
            (Vector::from(sum.xy()), f64::from(sum.z))
        });
        let sums = sums.collect::<Vec<_>>().into_iter();
        let (force, mass) =
            sums.fold((Vector::ZERO, f64::MIN_POSITIVE), |all, row| (all.0 + row.0, all.1 + row.1));
        (force / mass).narrow()
    }
}

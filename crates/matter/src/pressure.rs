//! Pressure, as the slope of an enthalpy that is smoothed on both sides. On bare nodes it would throw gas
//! along the mesh's axes.

use crate::MatterSettings;
use glam::Vec2;
use nullwell_grid::{Mesh, Torus, eased};
use nullwell_model::Species;

/// Below this share of the mean density, parcels are too few to tell a logarithm's slope, and it is a line.
const THIN: f32 = 0.5;

#[derive(Default)]
pub(crate) struct Pressure {
    rough: Mesh<f32>,
    enthalpy: Mesh<f32>,
    /// From a difference of that across two nodes to an acceleration.
    strength: f32,
}

/// The natural logarithm of a normal number, within 10⁻⁶. Unlike `libm`'s, it has no branch, and so fills vectors.
#[inline(always)]
fn ln(x: f32) -> f32 {
    let doublings = (x.to_bits().wrapping_sub(std::f32::consts::FRAC_1_SQRT_2.to_bits()) as i32) >> 23;
    let near_one = f32::from_bits(x.to_bits().wrapping_sub((doublings << 23) as u32));
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let square = ratio * ratio;
    doublings as f32 * std::f32::consts::LN_2
        + ratio * (2.0 + square * (2.0 / 3.0 + square * (0.4 + square * (2.0 / 7.0))))
}

/// In units of the sound speed's square, at so many times the mean density. Its slope against the density's
/// logarithm is 1 from `THIN` up, and grows from about `stiff`.
#[inline(always)]
fn enthalpy(density: f32, stiff: f32) -> f32 {
    // A far greater one would overflow.
    let density = if density < 1e12 { density } else { 1e12 };
    let (line, curve) = (density / THIN - 1.0, ln(density / THIN));
    let isothermal = if density > THIN { curve } else { line };
    isothermal + density * density / ((density + stiff) * stiff)
}

impl Pressure {
    /// Works out that of a fluid with this mass at each node.
    pub fn measure(&mut self, mass: &Mesh<f32>, torus: Torus, species: &Species, settings: &MatterSettings) {
        let spacing = torus.size().row / mass.shape().size().row;
        // Sound that crossed more than a node in a step would shake the gas apart.
        let sound = species.sound_speed.min(spacing);
        self.strength = (sound * sound / (2.0 * spacing)) as f32;
        if self.strength > 0.0 {
            // A heavier blur would leave gravity unopposed in waves of a few nodes.
            let (unit, stiff) = (settings.mean_on(mass.shape()).recip() as f32, settings.stiff_above as f32);
            mass.filter(
                &mut self.rough,
                #[inline(always)]
                move |node, around| *node = enthalpy(eased(around) * unit, stiff),
            );
            self.rough.filter(
                &mut self.enthalpy,
                #[inline(always)]
                |node, around| *node = eased(around),
            );
        }
    }

    /// Writes its push at each node of a row.
    #[inline(always)]
    pub fn push_row(&self, row: usize, pushes: &mut [Vec2]) {
        if self.strength == 0.0 {
            return pushes.fill(Vec2::ZERO);
        }
        let (rows, cols, strength) = (self.enthalpy.shape().rows as usize, pushes.len(), self.strength);
        let [above, middle, below] =
            [row + rows - 1, row, row + 1].map(|row| &self.enthalpy.row(row)[..cols]);
        let push = |left: usize, col: usize, right: usize| {
            Vec2::new(above[col] - below[col], middle[left] - middle[right]) * strength
        };
        (pushes[0], pushes[cols - 1]) = (push(cols - 1, 0, 1), push(cols - 2, cols - 1, 0));
        for (col, (node, _)) in (1..).zip(pushes[1..].iter_mut().zip(&middle[2..])) {
            *node = push(col - 1, col, col + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithm_is_within_a_millionth() {
        for x in (0..3000).map(|step| 1.003f32.powi(step)) {
            assert!((f64::from(super::ln(x)) - f64::from(x).ln()).abs() < 1e-6, "{x}");
        }
    }
}

//! Pressure, as the gradient of an enthalpy. Both the density and the enthalpy are smoothed: otherwise gas would be
//! thrown along the mesh's axes.

use crate::MatterSettings;
use glam::Vec2;
use nullwell_grid::{Mesh, Torus, eased};
use nullwell_model::Species;

/// Below this share of the mean density, parcels are too few for a logarithm's slope, so the enthalpy is linear.
const THIN_DENSITY: f32 = 0.5;

#[derive(Default)]
pub(crate) struct Pressure {
    raw_enthalpy: Mesh<f32>,
    enthalpy: Mesh<f32>,
    /// Converts a difference in enthalpy across two nodes to an acceleration.
    strength: f32,
}

/// The natural logarithm of a normal number, within 10⁻⁶. Unlike `libm`'s, it has no branch, and so vectorises.
#[inline(always)]
fn ln(x: f32) -> f32 {
    let exponent = (x.to_bits().wrapping_sub(std::f32::consts::FRAC_1_SQRT_2.to_bits()) as i32) >> 23;
    let near_one = f32::from_bits(x.to_bits().wrapping_sub((exponent << 23) as u32));
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let square = ratio * ratio;
    exponent as f32 * std::f32::consts::LN_2
        + ratio * (2.0 + square * (2.0 / 3.0 + square * (0.4 + square * (2.0 / 7.0))))
}

/// The enthalpy, in units of the sound speed squared, at a density in units of the mean. Its slope against the
/// density's logarithm is 1 from `THIN_DENSITY` up, and grows from about `stiff`.
#[inline(always)]
fn enthalpy(density: f32, stiff: f32) -> f32 {
    // A far greater density would overflow.
    let density = if density < 1e12 { density } else { 1e12 };
    let linear = density / THIN_DENSITY - 1.0;
    let logarithmic = ln(density / THIN_DENSITY);
    let isothermal = if density > THIN_DENSITY { logarithmic } else { linear };
    isothermal + density * density / ((density + stiff) * stiff)
}

impl Pressure {
    /// Works out the pressure of a fluid with this mass at each node.
    pub fn measure(&mut self, mass: &Mesh<f32>, torus: Torus, species: &Species, settings: &MatterSettings) {
        let spacing = torus.size().row / mass.shape().size().row;
        // Sound that crossed more than a node in a step would shake the gas apart.
        let sound = species.sound_speed.min(spacing);
        self.strength = (sound * sound / (2.0 * spacing)) as f32;
        if self.strength > 0.0 {
            // A heavier blur would leave gravity unopposed in waves of a few nodes.
            let unit = settings.mean_on(mass.shape()).recip() as f32;
            let stiff = settings.stiff_above as f32;
            mass.filter(
                &mut self.raw_enthalpy,
                #[inline(always)]
                move |node, around| *node = enthalpy(eased(around) * unit, stiff),
            );
            self.raw_enthalpy.filter(
                &mut self.enthalpy,
                #[inline(always)]
                |node, around| *node = eased(around),
            );
        }
    }

    /// Writes the pressure's acceleration at each node of a row.
    #[inline(always)]
    pub fn push_row(&self, row: usize, pushes: &mut [Vec2]) {
        if self.strength == 0.0 {
            return pushes.fill(Vec2::ZERO);
        }
        let rows = self.enthalpy.shape().rows as usize;
        let cols = pushes.len();
        let strength = self.strength;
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
        for x in (0..3000).map(|step| libm::powf(1.003, step as f32)) {
            assert!((f64::from(super::ln(x)) - libm::log(x.into())).abs() < 1e-6, "{x}");
        }
    }
}

//! Fits to numerical relativity for a merger's energy, final spin and recoil, with G = c = 1.
//!
//! Energy and aligned spin: Jiménez-Forteza et al. 2017 (arXiv:1611.00332), scaled onto the
//! zero-spin polynomial of Husa et al. 2016 (arXiv:1508.07250). Axis: Barausse & Rezzolla 2009
//! (arXiv:0904.2577). Recoil: as gathered by Gerosa & Kesden 2016 (arXiv:1605.01067).

use nullwell_model::{Spin, Vector, Well};

const LIGHT_SPEED_KM_PER_S: f64 = 299_792.458;

nullwell_core::message! {
    /// Two wells about to merge, in the frame of their orbit, whose axis is z.
    pub struct Binary {
        /// The heavier mass.
        pub m1: f64,
        /// The lighter mass.
        pub m2: f64,
        /// The heavier well's spin.
        pub chi1: Spin,
        /// The lighter well's spin.
        pub chi2: Spin,
        /// Their distance, in units of G·M/c².
        pub separation: f64,
    }
}

/// A remnant's recoil, as shares of the speed of light.
#[derive(Clone, Copy, Debug)]
pub struct Kick {
    /// In the plane of the orbit.
    pub in_plane: f64,
    /// Along the orbit's axis, at the merger phase that maximises it.
    pub max_out_of_plane: f64,
}

/// The combinations of masses and spins that the fits are written in.
struct Terms {
    eta: f64,
    /// (m1 − m2) / M.
    delta: f64,
    /// (m1² + m2²) / M².
    weight: f64,
    /// The total spin S, along z and across it.
    total_z: f64,
    total_across: Vector,
    /// The mass-weighted difference of the spins Δ, along z and across it.
    difference_z: f64,
    difference_across: f64,
    /// χ1z − χ2z.
    spin_gap: f64,
}

/// `coefficients[0] + coefficients[1]·x + …`
fn polynomial<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

impl Binary {
    /// The symmetric mass ratio η = m1·m2 / M².
    pub fn eta(&self) -> f64 {
        let total = self.m1 + self.m2;
        (self.m1 / total) * (self.m2 / total)
    }

    fn terms(&self) -> Terms {
        let [x1, x2] = [self.m1, self.m2].map(|mass| mass / (self.m1 + self.m2));
        let mix = |first: f64, second: f64| {
            [0, 1, 2].map(|axis| first * self.chi1[axis] + second * self.chi2[axis])
        };
        let (total, difference) = (mix(x1 * x1, x2 * x2), mix(x1, -x2));
        Terms {
            eta: self.eta(),
            delta: x1 - x2,
            weight: x1 * x1 + x2 * x2,
            total_z: total[2],
            total_across: Vector::new(total[0], total[1]),
            difference_z: difference[2],
            difference_across: Vector::new(difference[0], difference[1]).length(),
            spin_gap: self.chi1[2] - self.chi2[2],
        }
    }

    /// E/M for wells that do not spin.
    pub fn radiated_without_spin(&self) -> f64 {
        polynomial(self.eta(), [0.0, 0.055_974_5, 0.580_951, -0.960_663, 3.352_41])
    }

    /// E/M. With no spin it is exactly [`radiated_without_spin`](Self::radiated_without_spin).
    pub fn radiated(&self) -> f64 {
        let Terms { eta, delta, weight, total_z, total_across, difference_across, spin_gap, .. } =
            self.terms();
        // 0.238 and 0.138 are fitted to tilted runs; they do nothing when both spins lie along z.
        let spin = total_z / weight
            + 0.238 * total_across.length_squared() / (weight * weight)
            + 0.138 * difference_across * difference_across;
        let numerator = [
            1.0,
            polynomial(eta, [-0.130_843_891_8, -1.138_731_158, 5.490_744_644]),
            polynomial(eta, [-0.177_628_021_5, 0.0, 2.176_667_9]),
            polynomial(eta, [-0.632_019_164_5, 4.952_698_547, -10.023_747_99]),
        ];
        let equal_spins = polynomial(spin, numerator)
            / (1.0 + spin * polynomial(eta, [-0.991_947_534_7, 0.367_620_218_7, 4.274_567_338]));
        // Both of these have a factor η taken out, so that their ratio is finite at η = 0.
        let unequal_spins = -0.098_037_304_46 * spin_gap * delta * (1.0 - 3.228_371_338 * eta) * eta
            + 0.011_185_303_35 * spin_gap * spin_gap * eta * eta
            - 0.019_782_389_72 * spin_gap * delta * (1.0 - 4.916_677_49 * eta) * spin;
        let no_spins = polynomial(eta, [0.057_190_958_42, 0.560_990_413_5, -0.846_675_637_6, 3.145_145_224]);
        self.radiated_without_spin() * (equal_spins + unequal_spins / no_spins)
    }

    /// The part of the final spin along z, as if the spins had no other components.
    pub fn final_spin_z(&self) -> f64 {
        let Terms { eta, delta, weight, total_z, spin_gap, .. } = self.terms();
        let spin = total_z / weight;
        let orbit =
            polynomial(eta, [0.0, 3.464_101_615, 20.083_003_01, -12.333_573_4]) / (1.0 + 7.238_844_042 * eta);
        let numerator = [
            0.0,
            polynomial(eta, [0.0, -0.856_195_131, -0.099_390_656_76, 1.668_810_43]),
            polynomial(eta, [0.0, 0.588_166_036_3, -2.149_269_068, 3.476_826_393]),
            polynomial(eta, [0.0, 0.142_443_244_7, -0.959_835_384, 1.959_564_311]),
        ];
        let equal_spins = polynomial(spin, numerator)
            / (1.0 + spin * polynomial(eta, [-0.914_223_269_3, 2.319_136_343, 0.0, -9.710_576_749]));
        let unequal_spins = 0.322_366_056_3 * spin_gap * delta * (1.0 + 9.332_575_956 * eta)
            - 0.059_808_322_56 * spin_gap * spin_gap * eta
            + 2.317_039_751 * spin_gap * delta * (1.0 - 3.262_464_988 * eta) * eta * spin;
        orbit + total_z + equal_spins + unequal_spins * eta * eta
    }

    /// The total angular momentum J over M², at the binary's separation.
    pub fn angular_momentum(&self) -> Spin {
        let Terms { eta, total_z, total_across, .. } = self.terms();
        [total_across.row, total_across.col, total_z + eta * self.separation.sqrt()]
    }

    /// The remnant's spin, which lies along J.
    pub fn final_spin(&self) -> Spin {
        let Terms { eta, total_across, .. } = self.terms();
        let along = self.final_spin_z();
        // 3.7 is fitted to tilted runs.
        let size = (along * along + (1.0 - 3.7 * eta * eta) * total_across.length_squared())
            .sqrt()
            .min(Well::MAX_SPIN);
        if total_across.length() == 0.0 {
            return [0.0, 0.0, size.copysign(along)];
        }
        let axis = self.angular_momentum();
        axis.map(|part| size * part / nullwell_model::spin_size(axis))
    }

    /// The remnant's recoil.
    pub fn kick(&self) -> Kick {
        let Terms { eta, delta, total_z, total_across, difference_z, difference_across, .. } = self.terms();
        let scale = eta * eta / LIGHT_SPEED_KM_PER_S;
        let by_mass = Vector::new(12_000.0 * delta * (1.0 - 0.93 * eta), 0.0);
        let by_spin = Vector::at_angle(145f64.to_radians()) * (6900.0 * difference_z);
        let out_of_plane = difference_across
            * polynomial(2.0 * total_z, [3677.76, 2481.21, 1792.45, 1506.52])
            + total_across.length() * difference_z * polynomial(2.0 * total_z, [2.0 * 1140.0, 2.0 * 2481.0]);
        Kick {
            in_plane: scale * (by_mass + by_spin).length(),
            max_out_of_plane: 16.0 * scale * out_of_plane.abs(),
        }
    }
}

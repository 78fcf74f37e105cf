//! The spinning cases' values come from LALSuite's PhenomX functions and the `precession` package.

use approx::assert_abs_diff_eq;
use nullwell::core::Random;
use nullwell::mergers::Binary;
use nullwell::model::{Spin, spin_size};

fn binary(q: f64, chi1: Spin, chi2: Spin) -> Binary {
    Binary { m1: 1.0, m2: q, chi1, chi2, separation: 10.0 }
}

#[test]
fn with_no_spin_the_energy_is_exactly_the_polynomial() {
    assert_abs_diff_eq!(binary(1.0, [0.0; 3], [0.0; 3]).radiated(), 0.048_388_054_687_5, epsilon = 1e-15);
    for q in [1.0, 0.5, 0.01, 1e-9, 0.0] {
        let binary = binary(q, [0.0; 3], [0.0; 3]);
        assert_eq!(binary.radiated(), binary.radiated_without_spin());
    }
}

#[test]
fn spinning_wells_match_reference_values() {
    let cases = [
        (binary(1.0, [0.0, 0.0, 0.998], [0.0, 0.0, 0.998]), [0.113_772_433, 0.950_668_546, 0.0, 0.0, 0.0]),
        (
            binary(1.0, [0.9, 0.0, 0.0], [-0.9, 0.0, 0.0]),
            [0.051_622_114, 0.686_369_879, 0.0, 0.0, 0.011_040_918],
        ),
        (
            binary(0.127_777, [0.160_574, -0.154_017, -0.439_044], [0.311_808, 0.721_242, 0.125_719]),
            [0.008_548_493, 0.168_441_834, 1.720_457_875, 0.000_364_037, 0.000_503_154],
        ),
    ];
    for (binary, expected) in cases {
        let spin = binary.final_spin();
        let kick = binary.kick();
        let tilt = spin[0].hypot(spin[1]).atan2(spin[2]);
        let found = [
            binary.radiated(),
            spin_size(spin),
            tilt,
            kick.in_plane,
            kick.in_plane.hypot(kick.max_out_of_plane),
        ];
        assert_abs_diff_eq!(&found[..], &expected[..], epsilon = 1e-8);
    }
}

#[test]
fn extreme_spins_leave_a_spin_below_one_and_an_energy_that_makes_sense() {
    let mut random = Random::keyed("remnants", &[]);
    let mut spin = || {
        let axis = [(); 3].map(|()| random.normal());
        axis.map(|part| part / spin_size(axis))
    };
    let aligned = [1.0, 1e-6].map(|q| binary(q, [0.0, 0.0, 1.0], [0.0, 0.0, 1.0]));
    for binary in
        aligned.into_iter().chain((0..5000).map(|case| binary(0.9f64.powi(case % 130), spin(), spin())))
    {
        assert!((0.0..1.0).contains(&spin_size(binary.final_spin())), "{binary:?}");
        assert!(binary.radiated() > 0.0 && binary.radiated() < 0.13, "{binary:?}");
    }
}

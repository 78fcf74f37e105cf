//! The two physics crates, and a hole's feeding and ringing.

use crate::desk::{Desk, SMALL};
use crate::support::*;
use approx::{assert_abs_diff_eq, assert_relative_eq};
use nullwell::core::World;
use nullwell::model::events::Merger;
use nullwell::model::{Gravity, Pulls, UsePhysics, conformance};
use nullwell::ui::{Ringdown, Waveform, time_to_merge};
use nullwell::wells::kerr;
use nullwell::{gravity_direct::DirectGravity, gravity_mesh::MeshGravity};
use serde_json::json;

#[test]
fn both_physics_crates_conform() {
    assert_eq!(
        [conformance::check(MeshGravity), conformance::check_newtonian(MeshGravity)],
        [Ok(()), Ok(())]
    );
    assert_eq!(
        [conformance::check(DirectGravity), conformance::check_newtonian(DirectGravity)],
        [Ok(()), Ok(())]
    );
}

#[test]
fn the_suite_catches_a_law_that_makes_momentum() {
    struct Wind;
    impl Gravity for Wind {
        fn accelerate(&self, _: &World, pulls: Pulls<'_>) {
            pulls.light.velocities.iter_mut().for_each(|velocity| velocity[0] += 1.0);
        }
    }
    assert!(conformance::check(Wind).unwrap_err().0.starts_with("momentum"));
}

#[test]
fn the_exact_sum_matches_a_sum_over_images_and_the_mesh_comes_close() {
    let desk = Desk::new();
    desk.write("two.csv", "row,col,mass\n3,5,1\n23,40,1\n");
    // The sum over a square of images falls short by a tail in 1 ÷ its half-side, which two squares cancel.
    let images = |reach: i32| {
        let steps = (-reach..=reach).flat_map(|down| {
            (-reach..=reach).map(move |right| (20.0 + 48.0 * f64::from(down), 35.0 + 96.0 * f64::from(right)))
        });
        steps.fold([0.0; 2], |sum, (row, col)| {
            [row, col]
                .map(|part| part / (row * row + col * col + 4.0f64).powf(1.5))
                .into_iter()
                .zip(sum)
                .map(|(a, b)| a + b)
                .collect::<Vec<_>>()
                .try_into()
                .unwrap()
        })
    };
    let wide = images(121);
    let narrow = images(40);
    let expected = [0, 1].map(|axis| (3.0 * wide[axis] - narrow[axis]) / 2.0);
    for (options, tolerance) in [("--physics direct", 2e-4), ("--set gravity.accuracy=2", 1e-2)] {
        let table = desk.run(0, &format!("probe forces two.csv --rows 48 --set gravity.g=1 {options}")).0;
        let pull: Vec<f64> =
            table.lines().nth(1).unwrap().split(',').map(|cell| cell.parse().unwrap()).collect();
        assert_abs_diff_eq!(&pull[..], &expected[..], epsilon = tolerance * expected[0].hypot(expected[1]));
    }
}

#[test]
fn the_exact_sum_refuses_what_it_cannot_finish_and_says_what_to_use() {
    let desk = Desk::new();
    assert!(desk.run(1, "run --physics direct").1.contains("--physics mesh"));
    assert_ne!(
        desk.outcome("--set matter.parcels=300 --steps 200 --physics direct")["hash"],
        desk.outcome("--set matter.parcels=300 --steps 200")["hash"]
    );
    desk.run(0, "run binary --physics direct --until first-merger");
    assert!(desk.run(1, &format!("run {SMALL} --physics drect")).1.contains("did you mean `direct`"));
}

#[test]
fn a_switch_of_physics_is_logged() {
    let mut simulation = bare(json!({}), [at(9.0, 9.0, 100.0), at(9.0, 90.0, 100.0)]);
    simulation.step();
    simulation.apply(UsePhysics { name: "direct".into() }).unwrap();
    assert_eq!(
        simulation.log().last().map(|logged| (logged.step, logged.order.command.as_str())),
        Some((1, "use_physics"))
    );
}

#[test]
fn a_discs_efficiency_and_spin_up_are_a_kerr_holes() {
    let efficiencies = [-1.0, 0.0, 0.998, 1.0].map(|spin| kerr::efficiency(kerr::innermost_orbit(spin)));
    assert_abs_diff_eq!(&efficiencies[..], &[0.0377, 0.0572, 0.3210, 0.4226][..], epsilon = 1e-4);
    let (growth, spin) = kerr::feed(0.0, 0.215_039_809_84);
    assert_abs_diff_eq!(&[growth, spin][..], &[1.2, 0.516_862_510_538][..], epsilon = 1e-7);
    let [(gorged, limit), (more, _)] = [10.0, 11.0].map(|meal| kerr::feed(0.0, meal));
    assert_abs_diff_eq!(&[limit, more - gorged][..], &[0.998, 1.0 - 0.3210][..], epsilon = 1e-4);
}

#[test]
fn a_wave_chirps_up_to_the_remnants_ring_and_dies_away() {
    let Ringdown { frequency, quality } = Ringdown::of(0.686_369_879_389);
    assert_relative_eq!(
        &[frequency, quality][..],
        &[0.529_246_497_404, 3.230_335_473_11][..],
        max_relative = 1e-9
    );
    assert_eq!(time_to_merge(0.25, 100.0), 7_812_500.0);

    let waveform = Waveform::of(&Merger {
        q: 1.0,
        mass: 0.95,
        radiated: 0.05,
        final_spin: 0.686_369_879_389,
        ..Merger::default()
    });
    assert_relative_eq!(waveform.period(), std::f64::consts::TAU * 0.95 / frequency);
    assert_relative_eq!(
        waveform.strain(waveform.period()),
        (-std::f64::consts::PI / quality).exp(),
        max_relative = 1e-9
    );
    let sound = waveform.sound();
    let hertz: Vec<_> = sound
        .chunks(22_050)
        .take(4)
        .map(|half| half.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count())
        .collect();
    assert!(hertz.is_sorted() && hertz[0] > 20 && hertz[3] < 880, "{hertz:?}");
    assert!(sound.iter().all(|sample| sample.abs() < 1.0) && sound[sound.len() - 1].abs() < 1e-3);
}

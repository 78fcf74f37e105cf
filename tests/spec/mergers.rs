use crate::support::*;
use approx::assert_relative_eq;
use nullwell::core::settings::SettingsGroup;
use nullwell::core::{Builder, Plugin, Query, Random, Value};
use nullwell::mergers::{Body, MergeSearch, SolveOrbit, wave_power};
use nullwell::model::events::{Ascendant, Inspiral, Merger};
use nullwell::model::{Constants, Ledger, Torus, Vector, WellId, WellKind, Wells};
use nullwell::wells::{PlaceWells, SpawnWell};
use serde_json::json;
use std::collections::BTreeSet;

/// E/M at η = 1/4.
const EQUAL_MASSES: f64 = 0.048_388_054_687_5;

fn pairs(settings: Value, rows: u32, bodies: &[Body]) -> Vec<[u32; 2]> {
    MergeSearch::default().standing(
        universe(1, 6, settings).world(),
        Torus::with_rows(rows),
        bodies,
        |_| unreachable!(),
    )
}

fn moving(v_col: f64, well: SpawnWell) -> SpawnWell {
    SpawnWell { v_col, ..well }
}

#[test]
fn a_pair_merges_if_it_touches_or_is_bound_within_reach() {
    let passes = |mass: f64, distance: f64, speed: f64| {
        let body = |col, v_row| Body { at: Vector::new(9.0, col), velocity: Vector::new(v_row, 0.0), mass };
        !pairs(
            json!({ "gravity.g": 0.1, "gravity.light_speed": 5 }),
            256,
            &[body(0.0, 0.0), body(distance, speed)],
        )
        .is_empty()
    };
    assert!(passes(0.001, 1.99, 50.0) && !passes(0.001, 2.01, 50.0), "the floor of 2 cells");
    assert!(passes(1000.0, 15.9, 50.0) && !passes(1000.0, 16.1, 50.0), "2·0.1·2000 ÷ 25 = 16");
    assert!(passes(27.0, 5.9, 0.0) && !passes(27.0, 6.1, 0.0), "2·∛27 = 6");
    assert!(passes(27.0, 5.4, 1.41) && !passes(27.0, 5.4, 1.42), "2·0.1·54 ÷ 5.4 = 1.414²");
}

#[test]
fn the_search_matches_brute_force() {
    let mut random = Random::keyed("pairs", &[]);
    for case in 0..40 {
        let torus = Torus::with_rows(8 + random.index(400) as u32);
        let g = random.unit();
        let c = 0.5 + 5.0 * random.unit();
        let spread = 100.0 * random.unit();
        let mut scatter = |size: f64| Vector::new(random.normal(), random.normal()) * size;
        let bodies: Vec<_> = (0..300)
            .map(|_| Body {
                at: torus.wrap(scatter(spread)),
                velocity: scatter(0.4),
                mass: scatter(2.0).row.exp(),
            })
            .collect();
        let passes = |[a, b]: [Body; 2]| {
            let d = torus.distance(a.at, b.at);
            let pull = 2.0 * g * (a.mass + b.mass);
            let in_reach = d < (10.0 * g * a.mass).cbrt() + (10.0 * g * b.mass).cbrt();
            d < (pull / (c * c)).max(2.0)
                || in_reach && (a.velocity - b.velocity).length_squared() < pull / d.max(1.0)
        };
        let every_pair = (0..300).flat_map(|a| (a + 1..300).map(move |b| [a, b]));
        let expected: Vec<_> =
            every_pair.filter(|pair| passes(pair.map(|index| bodies[index as usize]))).collect();
        assert_eq!(
            pairs(json!({ "gravity.g": g, "gravity.light_speed": c }), torus.rows, &bodies),
            expected,
            "case {case}"
        );
    }
}

#[test]
fn the_remnant_stands_at_the_centre_of_mass_and_keeps_its_velocity() {
    let mut simulation = bare(
        json!({ "gravity.g": 0, "mergers.kick_scale": 0 }),
        [moving(0.4, at(10.0, 20.0, 10.0)), at(10.0, 21.4, 30.0), at(99.0, 99.0, 960.0)],
    );
    simulation.world().write::<Wells>().get_mut(WellId(1)).unwrap().heart = true;
    simulation.step();
    // η = 3/16 gives E/M = 0.028730.
    let remnant = well(&simulation, 2);
    let [(_, merger)] = heard::<Merger>(&mut simulation).try_into().unwrap();
    assert_relative_eq!(remnant.mass, 40.0 * (1.0 - 0.028_730), max_relative = 1e-5);
    assert_relative_eq!(
        &[remnant.at.col, remnant.velocity.col, remnant.suns / remnant.mass][..],
        &[21.15, 0.1, 1e6][..],
        max_relative = 1e-12
    );
    assert!(remnant.heart && !remnant.ascendant);
    assert_eq!(
        (merger.heavier.rank, merger.lighter.rank, merger.heavier_share, merger.lighter_share),
        (2, 3, 0.03, 0.01)
    );
    assert_relative_eq!(
        &[merger.q, merger.radiated, merger.life][..],
        &[1.0 / 3.0, 40.0 - remnant.mass, 1.0 / 3000.0][..]
    );
    assert_relative_eq!(
        simulation.snapshot().read::<Ledger>().waves.momentum.col,
        0.1 * merger.radiated,
        max_relative = 1e-12
    );
}

#[test]
fn a_signature_gives_the_spins_and_a_clockwise_orbit_leaves_a_spin_downwards() {
    let spinning = [
        SpawnWell { spin_x: 0.3, ..at(10.0, 20.0, 5.0) },
        SpawnWell { spin_z: 0.4, v_row: 0.01, ..at(10.0, 21.0, 5.0) },
    ];
    let mut simulation = bare(json!({}), spinning);
    simulation.step();
    let [(_, merger)] = heard::<Merger>(&mut simulation).try_into().unwrap();
    assert_relative_eq!(
        &[merger.a1, merger.a2, merger.theta][..],
        &[0.3, 0.4, std::f64::consts::FRAC_PI_2][..]
    );
    assert!(merger.axis[2] < -0.99 && merger.spin_out > 0.0);
    assert_relative_eq!(merger.final_spin, well(&simulation, 1).spin_size());
}

#[test]
fn the_recoil_is_the_kick_times_the_speed_of_light_and_is_booked() {
    let mut simulation = bare(json!({ "gravity.g": 0 }), [at(10.0, 20.0, 2.0), at(10.0, 21.0, 1.0)]);
    simulation.step();
    // 12000·(2/9)²·(1/3)·(1 − 0.93·2/9) = 156.71 km/s.
    assert_relative_eq!(
        well(&simulation, 1).velocity.length(),
        1.5 * 156.71 / 299_792.458,
        max_relative = 1e-4
    );
    assert_books_close(simulation.snapshot());
}

#[test]
fn a_merger_past_an_eighth_makes_an_ascendant_once() {
    // 8.1·share reaches 1 at 123.46 of 1,000, which two equal wells reach from 129.73.
    for (pair, ascends) in [(129.7, false), (129.8, true)] {
        let mut simulation = bare(
            json!({ "gravity.g": 0 }),
            [at(10.0, 20.0, pair / 2.0), at(10.0, 21.0, pair / 2.0), at(99.0, 99.0, 1000.0 - pair)],
        );
        simulation.step();
        assert_eq!((well(&simulation, 1).ascendant, well(&simulation, 3).ascendant), (ascends, false));
        assert_eq!(heard::<Ascendant>(&mut simulation).len(), usize::from(ascends));
        simulation.apply(at(10.0, 20.0, 50.0)).unwrap();
        simulation.step();
        assert_eq!(heard::<Ascendant>(&mut simulation).len(), usize::from(!ascends));
    }
}

#[test]
fn a_stellar_remnants_share_is_divided_by_star_mult() {
    let mut simulation = bare(json!({}), [at(10.0, 20.0, 1.0), at(10.0, 21.0, 1.0)]);
    simulation.world().write::<Wells>().update(|well| well.kind = WellKind::Stellar);
    simulation.step();
    let [(_, merger)] = heard::<Merger>(&mut simulation).try_into().unwrap();
    assert_relative_eq!(merger.share, (1.0 - EQUAL_MASSES) / 1000.0, max_relative = 1e-12);
    assert!(!well(&simulation, 1).ascendant);
}

#[test]
fn sites_join_with_no_merger() {
    for (kinds, id, kind) in
        [([WellKind::Site; 2], 1, WellKind::Site), ([WellKind::Site, WellKind::Well], 2, WellKind::Well)]
    {
        let mut simulation = bare(json!({}), [at(10.0, 20.0, 7.0), at(10.0, 21.0, 1.0)]);
        simulation.world().write::<Wells>().update(|well| well.kind = kinds[well.id.0 as usize - 1]);
        simulation.step();
        assert_eq!(
            wells(&simulation).iter().map(|well| (well.id.0, well.kind, well.mass)).collect::<Vec<_>>(),
            [(id, kind, 8.0)]
        );
        assert!(heard::<Merger>(&mut simulation).is_empty());
    }
}

#[test]
fn the_closest_pairs_merge_first_each_well_once_and_in_the_classic_game_one_a_step() {
    let row = [20.0, 21.5, 22.5, 40.0, 41.2].map(|col| at(10.0, col, 1.0));
    for (most, expected) in [(1000, &[(2, 3), (4, 5)][..]), (1, &[(2, 3)])] {
        let mut simulation = bare(json!({ "gravity.g": 0, "mergers.most_a_step": most }), row.clone());
        simulation.step();
        let merged = heard::<Merger>(&mut simulation)
            .into_iter()
            .map(|(_, merger)| (merger.heavier.id.0, merger.lighter.id.0));
        assert_eq!(merged.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn fast_wells_pass_through_each_other_only_in_the_classic_game() {
    for (swept, left) in [(true, 1), (false, 2)] {
        let mut simulation = bare(
            json!({ "mergers.swept": swept }),
            [moving(10.0, at(10.0, 507.0, 1.0)), moving(-10.0, at(11.0, 5.0, 1.0))],
        );
        simulation.step();
        assert_eq!(wells(&simulation).len(), left);
    }
}

#[test]
fn equal_wells_either_side_of_the_seam_merge_on_it() {
    let mut simulation = bare(json!({}), [at(10.0, 0.5, 1.0), at(10.0, 511.5, 1.0)]);
    simulation.step();
    assert!(Torus::with_rows(256).distance(well(&simulation, 1).at, Vector::new(10.0, 0.0)) < 1e-6);
}

#[test]
fn a_crowd_on_one_spot_merges_in_a_few_dozen_steps_each_well_once() {
    for count in [50, 100_000] {
        let mut simulation = bare(json!({}), std::iter::repeat_n(at(77.0, 77.0, 1.0), count));
        steps(&mut simulation, 36);
        let absorbed: Vec<_> =
            heard::<Merger>(&mut simulation).iter().map(|(_, merger)| merger.lighter.id).collect();
        assert_eq!(
            (wells(&simulation).len(), absorbed.len(), BTreeSet::from_iter(absorbed).len()),
            (1, count - 1, count - 1)
        );
        assert_books_close(simulation.snapshot());
    }
}

#[test]
fn no_other_well_merges_in_the_place_of_one_that_is_removed() {
    /// At the first merger, removes the well that is next in line and puts another far away in its slot.
    struct Remover;
    impl Plugin for Remover {
        fn name(&self) -> &'static str {
            "remover"
        }

        fn build(&self, builder: &mut Builder) {
            builder.on(|world, _: &Merger| {
                if world.run("remove_well", &json!({ "id": 3 })).is_ok() {
                    world.run("spawn_well", &json!({ "row": 200, "col": 200, "mass": 1 })).unwrap();
                }
            });
        }
    }
    let mut simulation = nullwell::app().plugin(Remover).simulation(1, 6).unwrap();
    simulation.apply(PlaceWells { wells: [20.0, 20.5, 21.5].map(|col| at(10.0, col, 1.0)).into() }).unwrap();
    steps(&mut simulation, 3);
    assert_eq!(wells(&simulation).iter().map(|well| well.id.0).collect::<Vec<_>>(), [1, 4]);
    assert_eq!(heard::<Merger>(&mut simulation).len(), 1);
    assert_books_close(simulation.snapshot());
}

#[test]
fn a_light_well_that_the_remnants_horizon_swallows_is_captured() {
    // Each horizon is 8 cells and the remnant's 15.2. The light well is 11.7 from both, and fleeing.
    let heavy = [at(100.0, 94.0, 1000.0), at(100.0, 106.0, 1000.0)];
    for physics in
        nullwell::model::Physics::of(universe(1, 6, json!({})).snapshot()).0.iter().map(|(name, _)| name)
    {
        let light = SpawnWell { v_row: 9.0, ..at(101.0, 100.0, 0.001) };
        let mut simulation = bare(
            json!({ "gravity.g": 0.1, "gravity.light_speed": 5, "mergers.swept": false }),
            heavy.iter().cloned().chain([light]),
        );
        simulation.apply(command("use_physics", json!({ "name": physics }))).unwrap();
        simulation.step();
        assert_eq!(wells(&simulation).len(), 2, "{physics}");
        tune(&mut simulation, json!({ "mergers.swept": true }));
        simulation.step();
        assert_eq!(wells(&simulation).len(), 1, "{physics}");
    }
}

#[test]
fn a_bound_pair_loses_the_wave_power_and_a_free_one_does_not() {
    let constants = Constants { g: 2.0, light_speed: 4.0, ..Constants::at_level(6) };
    assert_relative_eq!(
        wave_power(&constants, 3.0, 5.0, 10.0),
        6.4 * 16.0 * 9.0 * 25.0 * 8.0 / (1024.0 * 1e5)
    );

    let kinetic_energy_after = |speed: f64, scale: f64, eccentric: bool| {
        let settings = json!({ "gravity.g": 0.1, "gravity.light_speed": 3, "mergers.inspiral_scale": scale, "mergers.eccentric": eccentric, "mergers.inspiral_every": 1 });
        let mut simulation =
            bare(settings, [moving(speed, at(80.0, 50.0, 100.0)), moving(-speed, at(100.0, 50.0, 100.0))]);
        simulation.step();
        (
            wells(&simulation).iter().map(|well| 50.0 * well.velocity.length_squared()).sum::<f64>(),
            heard::<Inspiral>(&mut simulation),
        )
    };
    // 6.4·10⁻⁴·10⁸·200 ÷ (243·20⁵) = 0.016461.
    // By default that is the power of a circular orbit, which the softening of ∛100 slows. `classic` gives it to any.
    let circular = 0.5 * (1.0 + 100f64.cbrt().powi(2) / 400.0).powf(-0.75);
    for (speed, eccentric, tolerance) in [(circular, true, 5e-3), (0.3, false, 1e-4), (0.5, false, 1e-4)] {
        let (kinetic_energy, inspirals) = kinetic_energy_after(speed, 1.0, eccentric);
        // At mid-step they are further apart, by half a step's motion.
        let power = 0.016_461 * (1.0 + speed * speed / 400.0f64).powf(-2.5);
        assert_relative_eq!(
            kinetic_energy_after(speed, 0.0, eccentric).0 - kinetic_energy,
            power,
            max_relative = tolerance
        );
        assert_relative_eq!(inspirals[0].1.radiated, power / 9.0, max_relative = tolerance);
    }
    assert_eq!(kinetic_energy_after(0.8, 1.0, true), kinetic_energy_after(0.8, 0.0, true));
}

#[test]
fn a_solved_orbit_merges_after_its_turns() {
    let settings = json!({ "gravity.g": 0.0022, "gravity.light_speed": 4.4 });
    let torus = Torus::with_rows(256);
    let orbit = SolveOrbit { m1: 15_000.0, m2: 15_000.0, orbits: 8.0 }
        .answer(bare(settings.clone(), []).snapshot())
        .unwrap();
    let mut simulation = bare(
        settings,
        [-0.5, 0.5]
            .map(|side| moving(side * orbit.speed, at(100.0 + side * orbit.separation, 100.0, 15_000.0))),
    );
    let mut turned = 0.0;
    let mut arm = Vector::new(1.0, 0.0);
    while let [a, b] = &wells(&simulation)[..] {
        let next = torus.offset(a.at, b.at);
        (turned, arm) = (turned + arm.cross(next).atan2(arm.dot(next)), next);
        simulation.step();
    }
    assert_relative_eq!(turned / std::f64::consts::TAU, 8.0, max_relative = 0.1);
}

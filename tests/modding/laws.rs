//! Other laws of gravity, under both physics.

use crate::desk::{Desk, ROUGH, console, live, universe_with};
use crate::support::*;
use approx::assert_relative_eq;
use nullwell::core::{Builder, Configure, Plugin};
use nullwell::model::{DeclareMetric, GravityLaw, Wells};
use serde_json::json;

/// The pull on a light body from a unit mass at a distance, with G = 1 and a softening of 1.
fn probed(text: &str, physics: &str, distance: f64) -> f64 {
    let desk = Desk::new();
    desk.write("a.lua", text)
        .write("in.csv", &format!("row,col,mass\n50.3,50.2,1e-6\n50.3,{},1\n", 50.2 + distance));
    let options = format!(
        "--rows 128 --mod a.lua --physics {physics} --set gravity.g=1 --set gravity.softening=1 --set gravity.accuracy=2"
    );
    desk.run(0, &format!("probe forces in.csv {options}"))
        .0
        .lines()
        .nth(1)
        .unwrap()
        .split(',')
        .nth(1)
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn each_law_gives_its_known_pull_under_both_physics() {
    let plummer = |distance: f64| distance / (distance * distance + 1.0).powf(1.5);
    let laws: [(&str, &dyn Fn(f64) -> f64); 3] = [
        (
            "function rules.gravity.law(pair, default) return default(pair) * math.exp(-pair.distance / 15) end",
            &|r| plummer(r) * (-r / 15.0).exp(),
        ),
        // Rows of images and the mean density, which pulls nothing, have a closed form.
        ("function rules.gravity.law(pair) return pair.distance / (pair.distance ^ 2 + 1) end", &|r| {
            let turn = std::f64::consts::PI / 128.0;
            r / (r * r + 1.0) - 1.0 / r + turn / (turn * r).tanh() - turn * r / 128.0
        }),
        ("function rules.gravity.response(body) return math.sqrt(body.pull) end", &|r| plummer(r).sqrt()),
    ];
    for (text, pull) in laws {
        for (physics, distance) in
            ["mesh", "direct"].into_iter().flat_map(|physics| [(physics, 4.0), (physics, 20.0)])
        {
            let error = probed(text, physics, distance) / pull(distance) - 1.0;
            assert!(error.abs() < 0.01, "{text} under {physics} at {distance}: {error}");
        }
    }
}

#[test]
fn twice_the_law_is_twice_g_for_parcels_wells_and_halos_and_a_slider_takes_effect_at_once() {
    let pulls = |change: Configure| {
        let mut simulation = universe_with(
            "settings.gravity.reach_factor = 0 setting('a.times', { default = 1 })
            function rules.gravity.law(pair, default) return settings.a.times * default(pair) end",
        );
        console(&mut simulation, "world.skip_to_matter() world.spawn_galaxy(30, 60, 1000)");
        live(&mut simulation, 1);
        simulation.apply(change).unwrap();
        let asked: f64 = console(&mut simulation, "-world.gravity_at(30, 70).col").parse().unwrap();
        let id = simulation.apply(at(30.0, 70.0, 1e-3)).unwrap().as_u64().unwrap();
        live(&mut simulation, 1);
        [-well(&simulation, id).velocity.col, asked]
    };
    let doubled_g = Configure::live("gravity.g", 2.0 * 8.0 / 30_000.0 / 64.0);
    let ([felt, asked], [expected, _]) = (pulls(Configure::live("a.times", 2)), pulls(doubled_g));
    assert_relative_eq!(felt, expected, max_relative = 0.005);
    assert_relative_eq!(asked, expected, max_relative = 0.03);
}

#[test]
fn the_books_close_under_a_response() {
    for physics in ["mesh", "direct"] {
        let mut simulation = universe_with(
            "settings.matter.parcels = 300 function rules.gravity.response(body) return math.sqrt(1e-4 * body.pull) end",
        );
        simulation.apply(command("use_physics", json!({ "name": physics }))).unwrap();
        live(&mut simulation, 200);
        assert_books_close(simulation.snapshot());
    }
}

#[test]
fn a_law_that_fails_stops_the_run_at_its_line() {
    let desk = Desk::new();
    let error = desk
        .write("a.lua", "function rules.gravity.law() return 1e300 end")
        .run(1, &format!("run {ROUGH} --mod a.lua"))
        .1;
    assert!(error.contains("a.lua:1: ") && error.contains("within ±1,000,000"), "{error}");
}

struct Repulsion;

impl Plugin for Repulsion {
    fn name(&self) -> &'static str {
        "repulsion"
    }

    fn build(&self, builder: &mut Builder) {
        builder.wrap_rule::<GravityLaw>(|_, pair, default| -default(pair));
        builder.metric("first.speed", |snapshot| {
            snapshot.read::<Wells>().iter().map(|well| well.velocity.col).next().unwrap_or(0.0)
        });
    }
}

#[test]
fn a_plugin_can_bring_a_law_and_a_metric() {
    let mut simulation = nullwell::app().plugin(Repulsion).simulation(1, 4).unwrap();
    [at(9.0, 9.0, 10.0), at(9.0, 12.0, 10.0)]
        .into_iter()
        .for_each(|well| _ = simulation.apply(well).unwrap());
    simulation.step();
    assert!(simulation.snapshot().report()["first.speed"].as_f64().unwrap() < 0.0);
}

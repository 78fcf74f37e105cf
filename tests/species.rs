//! A plugin's own species, forces that add up, and tables of parcels.

use crate::desk::Desk;
use crate::support::*;
use approx::assert_relative_eq;
use nullwell::core::{Builder, Color, Plugin, Rules, Simulation, Stage};
use nullwell::field::SkipToMatter;
use nullwell::matter::{ImportParcels, SpawnGalaxy};
use nullwell::model::queries::{AskGalaxies, GalaxyKind};
use nullwell::model::{DeclareSpecies, Glow, Ledger, Parcel, Parcels, Species, Torus, Vector};
use nullwell::scene::{Scene, Shot, View, Viewport};
use nullwell::script::{LoadMod, ModSource};
use serde_json::json;

const TORUS: Torus = Torus::with_rows(32);

/// Tracers that only feel gravity, anchors that only give it, a green fluid, and a push on all of them.
struct Zoo;

impl Plugin for Zoo {
    fn name(&self) -> &'static str {
        "zoo"
    }

    fn build(&self, builder: &mut Builder) {
        builder.species(|_| Species { pulls: false, ..Species::named("tracers") });
        builder.species(|_| Species { pulled: false, ..Species::named("anchors") });
        builder.species(|_| {
            let glows = vec![Glow::steady(Color::hex(0x00ff00), 1.0)];
            Species { sound_speed: 0.05, drag: 0.1, glows, ..Species::named("slime") }
        });
        builder.system(Stage::Push, |world| {
            let mut parcels = world.write::<Parcels>();
            parcels.velocities.iter_mut().for_each(|velocity| velocity[0] += 0.001);
            world.write::<Ledger>().added.momentum.row += 0.001 * parcels.amount(0..parcels.len()).mass;
        });
    }
}

/// Each parcel weighs 100, and rests in row 16 at its column.
fn zoo(g: f64, parcels: &[(&str, &[f64])]) -> Simulation {
    let mut simulation = nullwell::app().plugin(Zoo).simulation(1, 3).unwrap();
    tune(&mut simulation, json!({ "gravity.g": g, "matter.resolution": 1 }));
    simulation.apply(SkipToMatter::default()).unwrap();
    let parcel = |col: &f64| Parcel {
        spot: TORUS.spot(Vector::new(16.0, *col)),
        velocity: [0.0; 2],
        mass: 100.0,
        since: 0,
    };
    let species = parcels.iter().map(|(name, cols)| (name.to_string(), cols.iter().map(parcel).collect()));
    simulation.apply(ImportParcels::new(species.collect())).unwrap();
    simulation
}

fn velocities(simulation: &Simulation, species: &str) -> Vec<[f32; 2]> {
    let parcels = simulation.snapshot().read::<Parcels>();
    parcels.velocities[parcels.of(species)].to_vec()
}

#[test]
fn gravity_serves_a_species_as_it_is_declared_and_books_what_has_no_reaction() {
    let pulled = |first: &str, second: &str| {
        let mut simulation = zoo(1e-3, &[(first, &[28.0]), (second, &[33.0])]);
        steps(&mut simulation, 12);
        assert_books_close(simulation.snapshot());
        [first, second].map(|species| velocities(&simulation, species)[0][1].abs() > 1e-3)
    };
    assert_eq!(pulled("stars", "tracers"), [false, true]);
    assert_eq!(pulled("stars", "anchors"), [true, false]);
    assert_eq!(pulled("stars", "gas"), [true, true]);
}

#[test]
fn a_fluid_has_its_own_pressure_and_shines_in_its_own_colour() {
    let mut simulation = zoo(0.0, &[("slime", &[31.5, 32.5]), ("tracers", &[1.5, 2.5])]);
    steps(&mut simulation, 10);
    let [[_, left], [_, right]] = velocities(&simulation, "slime")[..] else { panic!("there are two") };
    assert!(
        left < -1e-3
            && right > 1e-3
            && velocities(&simulation, "tracers").iter().all(|velocity| velocity[1] == 0.0)
    );
    assert_books_close(simulation.snapshot());
    let rules = Rules::default();
    let mut shot = Shot::new(simulation.snapshot(), &rules, Viewport::new(256, 128));
    shot.camera.view = View::Flat;
    let picture = nullwell_render_soft::render(&Scene::compose(&shot));
    let [red, green, _] = *picture
        .rgb
        .as_chunks()
        .0
        .iter()
        .skip(64 * 256 + 120)
        .take(16)
        .max_by_key(|[_, green, _]| green)
        .unwrap();
    assert!(green > 50 && green / 2 > red, "{red}, {green}");
}

#[test]
fn the_forces_of_plugins_and_mods_add_up() {
    let mut simulation = zoo(0.0, &[("tracers", &[9.0]), ("stars", &[40.0])]);
    let text = "for _, name in { 'a', 'b' } do forces[name] = { on = 'tracers', field = function() return 0.01, 0 end } end";
    simulation.apply(LoadMod { source: ModSource::single("winds", text) }).unwrap();
    simulation.step();
    assert_relative_eq!(velocities(&simulation, "tracers")[0][0], 0.021);
    assert_relative_eq!(velocities(&simulation, "stars")[0][0], 0.001);
    assert_books_close(simulation.snapshot());
}

#[test]
fn a_force_on_any_mesh_pushes_a_fluid_as_it_does_stars() {
    // The fluid's mesh has 32 rows, which nests only the first two.
    for rows in [8, 32, 12, 64] {
        let mut simulation = zoo(0.0, &[("gas", &[9.3]), ("stars", &[9.3])]);
        tune(&mut simulation, json!({ "matter.sound_speed": 0, "matter.drag": 0.5 }));
        let field = "function(row, col) return 0.001 * col, 0.002 * row end";
        let text = format!(
            "for _, on in {{ 'gas', 'stars' }} do forces[on] = {{ on = on, rows = {rows}, field = {field} }} end"
        );
        simulation.apply(LoadMod { source: ModSource::single("winds", &text) }).unwrap();
        simulation.step();
        for species in ["gas", "stars"] {
            assert_relative_eq!(
                &velocities(&simulation, species)[0][..],
                &[0.0103, 0.032][..],
                max_relative = 1e-4
            );
        }
        assert_books_close(simulation.snapshot());
    }
}

#[test]
fn gas_that_a_mod_adds_in_the_middle_of_a_step_is_booked() {
    let mut simulation = small(1);
    let text = "on('well_born', function(well) world.spray({ row = well.row + 1, col = well.col, radius = 0, mass = 400, v_col = 1 }) end)";
    simulation.apply(LoadMod { source: ModSource::single("puffs", text) }).unwrap();
    while simulation.snapshot().read::<Ledger>().added.mass < 1000.0 {
        simulation.step();
    }
    assert_books_close(simulation.snapshot());
}

#[test]
fn a_table_of_parcels_comes_back_as_it_was_written_and_replays() {
    let desk = Desk::new();
    let life = desk.outcome("--steps 705 --parcels-out a.csv --wells-out wells.csv");
    let table = desk.read("a.csv");
    assert!(
        table.starts_with("row,col,v_row,v_col,mass,species,age\n")
            && table.contains(",gas,")
            && table.contains(",stars,")
    );
    let again = desk.json("run --level 4 --parcels a.csv --wells wells.csv --steps 0 --parcels-out b.csv");
    assert!(desk.read("b.csv") == table);
    assert_eq!((&again["wells"], &again["sites"]), (&life["wells"], &json!(0)));
    let moved = desk.json("run --level 4 --parcels a.csv --steps 30 --save moved.nullwell");
    assert!(desk.run(0, "replay moved.nullwell").0.contains(moved["hash"].as_str().unwrap()));
}

#[test]
fn a_bad_parcel_is_refused_by_its_line() {
    let desk = Desk::new();
    for (row, cause) in
        [("1,2,3,stras", "did you mean `stars`"), ("1,2,-3,gas", "mass must be"), ("1,x,3,gas", "`col`")]
    {
        desk.write("bad.csv", &format!("row,col,mass,species\n1,2,3, Gas\n{row}\n"));
        let error = desk.run(1, "run --parcels bad.csv").1;
        assert!(error.contains("bad.csv:3") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_galaxy_that_makes_no_sense_is_refused_and_leaves_nothing() {
    let galaxy = SpawnGalaxy { row: 9.0, col: 9.0, mass: 100.0, ..SpawnGalaxy::default() };
    assert!(small(1).apply(galaxy.clone()).unwrap_err().0.contains("before the Physical Nova"));
    let mut simulation = bare(json!({}), []);
    let before = simulation.snapshot().hash();
    for bad in [
        SpawnGalaxy { radius: Some(0.0), ..galaxy },
        SpawnGalaxy { radius: Some(1e9), ..galaxy },
        SpawnGalaxy { gas: Some(1.5), ..galaxy },
        SpawnGalaxy { mass: 1e-12, ..galaxy },
        SpawnGalaxy { mass: -1.0, ..galaxy },
    ] {
        simulation.apply(bad).unwrap_err();
        assert_eq!(simulation.snapshot().hash(), before);
    }
    simulation.apply(galaxy).unwrap();
    assert_relative_eq!(Ledger::held(simulation.snapshot()).mass, 100.0, max_relative = 1e-6);
}

#[test]
fn a_galaxy_that_is_flung_on_a_turning_lattice_stays_whole() {
    let mut simulation = universe(1, 4, json!({ "matter.turning": 0.007, "field.lifetime": 100 }));
    simulation.apply(SkipToMatter::default()).unwrap();
    simulation
        .apply(SpawnGalaxy { row: 32.0, col: 9.0, mass: 3000.0, v_col: 0.25, ..SpawnGalaxy::default() })
        .unwrap();
    steps(&mut simulation, 300);
    let galaxy = simulation.snapshot().query(AskGalaxies::default()).unwrap().remove(0);
    assert!(galaxy.kind == GalaxyKind::Spiral && galaxy.masses.values().sum::<f64>() > 2500.0, "{galaxy:?}");
    assert_relative_eq!(well(&simulation, galaxy.id.0).velocity.length(), 0.25, max_relative = 0.05);
}

#[test]
fn a_well_feeds_on_a_table_of_light_parcels_whatever_the_novas_would_weigh() {
    let desk = Desk::new();
    let gas: String = (0..900)
        .map(|index| {
            format!("{},{},5e-4\n", 9.0 + f64::from(index / 30) / 15.0, 9.0 + f64::from(index % 30) / 15.0)
        })
        .collect();
    desk.write("gas.csv", &format!("row,col,mass\n{gas}")).write("well.csv", "row,col,mass\n10,10,10\n");
    let [coarse, fine] = [3000, 3_000_000].map(|parcels| {
        desk.json(&format!("run --seed 1 --level 4 --parcels gas.csv --wells well.csv --steps 9 --set matter.parcels={parcels}"))
    });
    assert_eq!(coarse, fine);
}

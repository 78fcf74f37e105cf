//! Maps, light themes, nebulae of their own colours, and what thresholds count.

use super::*;
use crate::desk::console;
use nullwell::model::{BitGrid, Life, Lit, Torus, Well, WellId, WellKind, Wells};
use nullwell::script::{LoadMod, ModSource};

/// What a map's legend reads at a place.
fn reading(life: &mut Simulation, map: &str, row: f64, col: f64) -> f64 {
    set(life, "look.map", map);
    let map = flat(life).map.unwrap();
    let share = map.nodes.sample(life.snapshot().read::<Life>().torus.spot(Vector::new(row, col))).x;
    f64::from(map.legend.min * 10f32.powf(share * f32::from(map.legend.decades)))
}

#[track_caller]
fn assert_within(found: f64, expected: f64, share: f64) {
    approx::assert_relative_eq!(found, expected, max_relative = share);
}

#[test]
fn maps_read_the_density_and_speed_of_gas_and_the_age_of_stars() {
    let mut life = bare(6);
    set(&mut life, "gravity.g", 0);
    set(&mut life, "matter.turnover", 1000);
    console(
        &mut life,
        "world.add_matter({ species = 'stars', row = 50, col = 300, radius = 20, mass = 900, count = 3000 })",
    );
    (0..90).for_each(|_| life.step());
    console(
        &mut life,
        "world.add_matter({ species = 'gas', row = 100, col = 100, radius = 30, mass = 5000, count = 2e5, v_col = 0.2 })",
    );
    let mean = (0..20).map(|col| reading(&mut life, "gas", 100.0, 90.0 + f64::from(col))).sum::<f64>() / 20.0;
    assert_within(mean, 5000.0 / (std::f64::consts::PI * 900.0), 0.1);
    assert_within(reading(&mut life, "gas", 50.0, 300.0), 0.01, 1e-3);
    assert_within(reading(&mut life, "ages", 50.0, 300.0), 90.0, 0.01);
    assert_within(reading(&mut life, "flow", 100.0, 100.0), 0.2, 0.01);

    let scene = flat(&life);
    let shafts: Vec<_> = scene
        .lines
        .iter()
        .filter(|line| line.path.len() == 2)
        .map(|line| line.path[1] - line.path[0])
        .collect();
    assert!(
        shafts.len() > 4 && shafts.iter().all(|shaft| shaft.col > 0.0 && shaft.row.abs() < 1e-3),
        "{shafts:?}"
    );
    let words: Vec<_> = scene.captions().iter().map(|caption| caption.text).collect();
    assert_eq!(words, ["Gas flow, cells a step", "0.01", "0.1", "1"]);
}

#[test]
fn maps_read_the_pull_that_mods_are_told_and_all_of_a_halo() {
    let mut life = bare(6);
    set(&mut life, "matter.parcels", 20_000);
    console(&mut life, "world.spawn_galaxy({ row = 128, col = 256, mass = 3000 })");
    life.step();
    let pull: f64 = console(&mut life, "world.gravity_at(128, 280).col").parse().unwrap();
    assert_within(reading(&mut life, "gravity", 128.0, 280.0), -pull, 0.01);

    let ring = |step: u8| (f64::from(step) + 0.5) * 3.0;
    let mass = |radius: f64| {
        reading(&mut life, "halos", 128.0, 256.0 + radius) * std::f64::consts::TAU * radius * 3.0
    };
    // A halo has no edge, and about a seventh of it lies further out.
    assert_within((0..30).map(ring).map(mass).sum(), 0.86 * 3.8 * 3000.0, 0.15);
}

#[test]
fn a_map_with_nothing_to_show_says_so() {
    let mut life = simulated(3, 2);
    set(&mut life, "look.map", "ages");
    assert_eq!(scene(&life).captions()[0].text, "Star ages: there is nothing to map yet");
}

/// The pixel in the middle of a cloud of a species, under a mod.
fn cloud(species: &str, text: &str) -> [u8; 3] {
    let mut life = bare(6);
    life.apply(LoadMod { source: ModSource::single("a", text) }).unwrap();
    console(
        &mut life,
        &format!(
            "world.add_matter({{ species = '{species}', row = 128, col = 256, radius = 40, mass = 4000, count = 2e4 }})"
        ),
    );
    let scene = shoot(life.snapshot(), |shot| {
        (shot.camera.view, shot.viewport) = (View::Flat, Viewport::new(128, 64))
    });
    nullwell_render_soft::render(&scene).rgb.as_chunks().0[33 * 128 + 65]
}

#[test]
fn a_species_is_a_nebula_of_its_own_colour() {
    let [red, green, blue] = cloud("ooze", "species.ooze = { color = '#20ff20', cloud = 1, brightness = 0 }");
    assert!(green > 100 && red < green - 50 && blue < green - 50, "{red} {green} {blue}");
}

#[test]
fn matter_is_ink_on_a_light_theme() {
    let paper = "settings.look.torus.color = '#fffaf0' settings.look.matter.gas_color = '#1030a0'";
    let [red, green, blue] = cloud("gas", paper);
    assert!(green < 200 && blue > red, "{red} {green} {blue}");
    assert!(
        cloud("unseen", &format!("{paper} species.unseen = {{ brightness = 0 }}"))
            .iter()
            .all(|channel| *channel > 230)
    );
}

#[test]
fn a_threshold_counts_at_once_with_no_step() {
    let mut life = bare(4);
    for (id, eddington) in (1..).zip([0.02, 0.2, 0.5]) {
        life.world().write::<Wells>().insert(Well {
            id: WellId(id),
            kind: WellKind::Well,
            mass: 1.0,
            eddington,
            ..Well::default()
        });
    }
    let is_lit = |[row, col]: [u32; 2]| [10, 30, 31, 32].contains(&row) && (20..80).contains(&col);
    life.world().write::<Lit>().0 = BitGrid::from_fn(Torus::with_rows(64), is_lit);
    let mut tally = |name: &str, value: f64| {
        set(&mut life, name, value);
        life.snapshot().all_settings().get(name).unwrap().declaration.tally.unwrap()(life.snapshot())
    };
    assert_eq!(tally("wells.quasar_ratio", 0.1), "Quasars: 2 · Seyferts: 1 · wells: 3");
    assert_eq!(tally("wells.quasar_ratio", 0.3), "Quasars: 1 · Seyferts: 2 · wells: 3");
    assert_eq!(tally("strings.max_width", 2.0), "Filaments that fit: 1 · strings: 0");
    assert_eq!(tally("strings.max_width", 4.0), "Filaments that fit: 2 · strings: 0");
}

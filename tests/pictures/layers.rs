//! How protos, ripples, strings, the field and matter are drawn.

use super::*;
use nullwell::core::Color;
use nullwell::model::{Life, Lit, Parcels, Spot, Well, WellId, Wells};
use nullwell::protos::{Proto, Protos};
use nullwell::ripples::SendRipple;
use nullwell::scene::{Line, Nebula, Tip, Vec2};
use nullwell::strings::StringSettings;

/// Proto 3, of mass 3: its mark is 0.011 and its glow 0.062.
fn one_proto() -> Simulation {
    let life = simulated(6, 100);
    let proto = Proto { id: WellId(3), at: NEAR, mass: 3.0, forms: 0, fails: None };
    life.world().write::<Protos>().standing.push(proto);
    life
}

fn stars(spots: Vec<Spot>) -> Parcels {
    let count = spots.len();
    Parcels {
        spots,
        velocities: vec![[0.0; 2]; count],
        masses: vec![1.0; count],
        since: vec![u32::MAX - 5000; count],
        tints: Vec::new(),
        counts: vec![("stars".into(), count)],
    }
}

fn lines_of(scene: &Scene, color: Color) -> Vec<&Line> {
    scene.lines.iter().filter(|line| line.ink.color == color).collect()
}

#[test]
fn a_proto_is_a_core_in_a_ring_and_larger_in_a_narrow_window() {
    let mut life = one_proto();
    for (width, scale, k) in [(700, 1.0, 2.2), (699, 1.0, 3.4), (1398, 2.0, 3.4)] {
        let scene = shoot(life.snapshot(), |shot| shot.viewport = Viewport { width, height: 720, scale });
        assert_close(units(scene.sprites[0].radius), 0.011 * k);
        assert_close(units(scene.rings[0].radius), 1.9 * 0.011 * k);
        assert_close(units(scene.rings[0].width), 0.18 * 0.011 * k);
        assert_eq!(scene.pick(scene.projection.project(NEAR).pixel), Some(3));
    }
    let tiny = shoot(life.snapshot(), |shot| shot.viewport = Viewport::new(32, 18));
    assert_close(2.0 * tiny.targets[0].radius * tiny.projection.project(NEAR).scale, 3.0);

    set(&mut life, "look.rings", false);
    set(&mut life, "look.labels", true);
    let scene = scene(&life);
    assert!(scene.rings.is_empty() && scene.labels[0].text.starts_with("3 data well · near side"));
}

#[test]
fn a_proto_breathes_out_of_step_with_the_rest() {
    let life = one_proto();
    for (breaths, swell) in [(1.0, 1.0), (1.25, 1.2), (1.75, 0.8)] {
        let scene = shoot(life.snapshot(), |shot| shot.time.seconds = (breaths - 0.854) / 0.8);
        assert_close(2.0 * units(scene.sprites[1].radius), 0.062 * swell);
    }
}

#[test]
fn the_readout_is_labelled_proto_wells_while_they_stand() {
    let life = simulated(4, 110);
    let standing = life.snapshot().read::<Protos>().standing.len();
    assert!(standing > 0);
    assert_eq!(readouts(&scene(&life)), ["Void: 0 in · 0 out", &format!("Proto Wells: {standing} · law 32")]);
    assert_eq!(scene(&life).targets.len(), standing);
}

const CYAN: Color = Color::hex(0x7fdcff);

fn rippling(row: f64, share: f64, steps: u32) -> Simulation {
    let mut life = bare(6);
    life.apply(SendRipple { row, col: 256.0, share }).unwrap();
    (0..steps).for_each(|_| life.step());
    life
}

#[test]
fn a_ripple_is_three_crests_that_spread_and_fade() {
    // A quarter of 3.6 seconds, at a strength of 0.45 + 6 × 0.05.
    let scene = flat(&rippling(100.0, 0.05, 27));
    let crests = lines_of(&scene, CYAN);
    assert_eq!(crests.len(), 3);
    for (crest, j) in crests.into_iter().zip([0.0, 1.0, 2.0]) {
        assert_eq!(crest.path.len(), 97);
        crest
            .path
            .iter()
            .for_each(|at| assert_close((*at - Vector::new(100.0, 256.0)).length(), 32.5 - 8.96 * j));
        assert_close(units(crest.width), 1.1 * CELL_WIDTH);
        assert_close(crest.ink.opacity, 0.8875 * 0.75f64.powf(0.7) * (1.0 - 0.3 * j));
    }
    let newborn = flat(&rippling(100.0, 1.0, 0));
    assert_close(lines_of(&newborn, CYAN)[2].path[0].row, 100.3);
    assert_close(lines_of(&newborn, CYAN)[0].ink.opacity, 1.0);
}

#[test]
fn a_ripple_is_round_on_the_torus() {
    for row in [0.0, 64.0, 128.0] {
        let scene = scene(&rippling(row, 0.0, 5));
        let surface = scene.projection.surface;
        let middle = surface.position(Vector::new(row, 256.0));
        for at in &lines_of(&scene, CYAN)[0].path {
            let radius = surface.position(*at).distance(middle) / surface.cell_size(row).x;
            approx::assert_relative_eq!(radius, 0.5 + 128.0 * 5.0 / 108.0, max_relative = 0.02);
        }
    }
}

/// A Rare string, from (50, 129) down to (79, 100).
fn one_string() -> Simulation {
    let mut life = bare(6);
    life.world().write::<Wells>().insert(Well { id: WellId(1), mass: 1.0, ..Well::default() });
    (0..30).for_each(|along| _ = life.world().write::<Lit>().0.set([50 + along, 129 - along], true));
    (0..6).for_each(|_| life.step());
    life
}

#[test]
fn a_string_is_its_own_filament_in_its_tiers_hue_on_gold_cells() {
    let life = one_string();
    let hue = life.snapshot().settings::<StringSettings>().tiers.get(2).color;
    for scene in [scene(&life), flat(&life)] {
        let [line] = lines_of(&scene, hue)[..] else { panic!("there is one string") };
        assert!(line.path.iter().all(|at| (at.row + at.col - 180.0).abs() < 1e-9));
        assert_close((line.path[0] - line.path[line.path.len() - 1]).length(), 29.0 * 2f64.sqrt());
        assert_close(line.ink.opacity, 0.8);
        assert_eq!(readouts(&scene)[0], "Void: 0 in · 1 out");
    }
    let gold = |scene: &Scene| {
        Some(scene.skin.0.sample([60 << 24, 119 << 23])).map_or(0.0, |light| light.x - light.z)
    };
    assert!(gold(&scene(&life)) > 0.1);
    *life.world().write::<Parcels>() = stars(vec![[0; 2]]);
    assert!(gold(&scene(&life)) <= 0.0);
}

#[test]
fn a_classic_string_is_a_gold_chord_or_a_spoke() {
    let mut life = one_string();
    set(&mut life, "look.strings.line", "chord");
    set(&mut life, "strings.measure", "box");
    (0..2).for_each(|_| life.step());
    let flat = flat(&life);
    let chord = lines_of(&flat, Color([255, 230, 120]))[0];
    assert_eq!([chord.path[0], chord.path[3]], [Vector::new(50.5, 100.5), Vector::new(79.5, 129.5)]);
    assert_eq!((chord.width, chord.ink.opacity), (Size::Points(2.0), 0.9));
    let spoke = scene(&life).beams[0];
    assert_eq!((spoke.at, spoke.tip, spoke.ink.opacity), (Vector::new(65.0, 115.0), Tip::Centre, 0.8));
}

#[test]
fn the_torus_grows_until_the_data_nova_and_both_novas_light_the_picture() {
    let mut life = simulated(4, 0);
    let Life { data_nova, physical_nova, .. } = *life.snapshot().read::<Life>();
    let mut tubes = Vec::new();
    let mut brightness = Vec::new();
    set(&mut life, "look.field.nova_duration", 1.0);
    while life.snapshot().step() <= physical_nova {
        let scene = shoot(life.snapshot(), |shot| shot.viewport = Viewport::new(480, 270));
        tubes.push(scene.projection.surface.tube);
        brightness.push(nullwell_render_soft::render(&scene).rgb.into_iter().map(u32::from).sum::<u32>());
        life.step();
    }
    assert!(tubes[..=data_nova as usize].is_sorted_by(|a, b| a < b));
    assert!(tubes[data_nova as usize..].iter().all(|tube| *tube == 0.7));
    for nova in [data_nova as usize, physical_nova as usize] {
        assert!(brightness[nova] > 3 * brightness[nova - 1], "{:?}", &brightness[nova - 1..=nova]);
    }
}

#[test]
fn a_front_is_round_and_moves_between_pulses() {
    let mut life = simulated(6, 0);
    set(&mut life, "look.field.first_scale", 1.0);
    life.apply(nullwell::field::Paint { points: vec![NEAR], radius: 0.0 }).unwrap();
    (0..20).for_each(|_| life.step());
    let scene = shoot(life.snapshot(), |shot| shot.time.fraction = 0.5);
    let front: Vec<_> = scene.points.iter().filter(|point| point.streak != Vec2::ZERO).collect();
    assert!(front.len() > 100);
    front.iter().for_each(|point| assert_close((point.at - NEAR - Vector::new(0.5, 0.5)).length(), 20.5));
}

#[test]
fn stars_past_the_limit_are_thinned_by_what_a_sort_keeps() {
    let mut life = simulated(4, 900);
    set(&mut life, "look.matter.points", 2000);
    set(&mut life, "look.matter.fountain", 0);
    let places = |life: &Simulation| {
        let mut places: Vec<_> =
            flat(life).points.iter().map(|point| [point.at.row, point.at.col].map(f64::to_bits)).collect();
        places.sort_unstable();
        places
    };
    let before = places(&life);
    let stars = life.snapshot().read::<Parcels>().stars();
    assert!(stars.len() > 2500 && (1000..=2000).contains(&before.len()), "{} of {stars:?}", before.len());
    {
        let Parcels { spots, velocities, masses, since, .. } = &mut *life.world().write::<Parcels>();
        spots[stars.clone()].reverse();
        velocities[stars.clone()].reverse();
        masses[stars.clone()].reverse();
        since[stars].reverse();
    }
    assert!(places(&life) == before);
}

#[test]
fn a_galaxy_glows_and_a_click_anywhere_in_it_picks_its_heart() {
    let life = bare(6);
    life.world().write::<Wells>().insert(Well {
        id: WellId(1),
        at: NEAR,
        mass: 9.0,
        rank: 1,
        galaxy: 900.0,
        heart: true,
        ..Well::default()
    });
    let torus = life.snapshot().read::<Life>().torus;
    *life.world().write::<Parcels>() = stars(
        (0..900)
            .map(f64::from)
            .map(|star| torus.spot(NEAR + Vector::at_angle(star) * (star / 150.0)))
            .collect(),
    );
    let scene = flat(&life);
    let pick = |cells| scene.pick(scene.projection.project(NEAR + Vector::new(cells, 0.0)).pixel);
    assert_eq!((pick(7.5), pick(8.5)), (Some(1), None));
    let glow = |cells| scene.skin.0.sample(torus.spot(NEAR + Vector::new(cells, 0.0))).x;
    let [inside, outside, far] = [3.0, 20.0, 120.0].map(glow);
    assert!(inside > 10.0 * outside && outside > 0.0 && far == 0.0, "{inside}, {outside}, {far}");

    let wide =
        (0..9000).map(f64::from).map(|star| torus.spot(NEAR + Vector::at_angle(star) * (star / 500.0)));
    *life.world().write::<Parcels>() = stars(wide.collect());
    let scene = flat(&life);
    let pick = |cells| scene.pick(scene.projection.project(NEAR + Vector::new(cells, 0.0)).pixel);
    assert_eq!((pick(15.0), pick(22.0)), (Some(1), None));
}

#[test]
fn a_close_view_of_gas_has_finer_texels_than_a_far_one_and_as_much_gas() {
    let life = simulated(4, 500);
    let [(far_rows, far_mean), (close_rows, close_mean)] = [1.0, 4.0].map(|zoom| {
        let rules = Rules::default();
        let mut shot = Shot::new(life.snapshot(), &rules, Viewport::new(800, 400));
        (shot.camera.view, shot.camera.zoom) = (View::Flat, zoom);
        let Nebula { chart, density, .. } = Scene::compose(&shot).nebula.unwrap();
        // Over the middle fifth each way, which both views hold.
        let along = |part: u32| (0.4 + 0.2 * f64::from(part) / 400.0) * f64::from(u32::MAX);
        let sample = |at: u32| {
            density.sample([
                chart.rows.warp(along(at / 400) as u32).0,
                chart.cols.warp(along(at % 400) as u32).0,
            ])
        };
        (
            chart.rows.warp(1 << 31).1 * chart.shape().rows as f32,
            (0..160_000).map(sample).sum::<f32>() / 160_000.0,
        )
    });
    assert!(close_rows > 3.0 * far_rows, "{close_rows} against {far_rows}");
    assert!(far_mean > 0.1 && (close_mean / far_mean - 1.0).abs() < 0.03, "{close_mean} against {far_mean}");
}

#[test]
fn doubling_the_fountain_makes_its_sparks_many_times_as_bright() {
    let [usual, doubled] = [0.006, 0.012].map(|rate| {
        let mut life = simulated(4, 700);
        set(&mut life, "matter.fountain", rate);
        (0..60).for_each(|_| life.step());
        let scene = flat(&life);
        scene.points.iter().filter(|point| point.streak != Vec2::ZERO).map(|spark| spark.light.x).sum::<f32>()
    });
    assert!(usual > 0.0 && doubled > 8.0 * usual, "{doubled} against {usual}");
}

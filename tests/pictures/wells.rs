//! How wells are drawn. At level 6, a mass m has a horizon of m × 0.000237 cells.

use super::*;
use nullwell::core::{Color, Rule, RuleCall};
use nullwell::model::{Well, WellId, WellKind, Wells};
use nullwell::scene::{Orientation, Ring, Tip};
use nullwell::wells::StyleRule;
use std::rc::Rc;

/// Of mass 15, so that its mark is 0.006 + 0.0025 × 4.
fn plain() -> Well {
    Well { id: WellId(7), at: NEAR, mass: 15.0, rank: 5, ..Well::default() }
}

const MARK: f32 = 0.016;

fn with(wells: impl IntoIterator<Item = Well>) -> Simulation {
    let life = bare(6);
    wells.into_iter().for_each(|well| life.world().write::<Wells>().insert(well));
    life
}

fn drawn(well: Well) -> Scene {
    scene(&with([Well { placed: true, ..well }]))
}

fn hoop(scene: &Scene) -> Ring {
    *scene.rings.iter().find(|ring| ring.orientation == Orientation::Screen).unwrap()
}

#[test]
fn a_well_is_drawn_only_when_it_can_be_seen_but_always_picks() {
    for (well, shows) in [
        (plain(), false),
        (Well { eddington: 0.009, ..plain() }, false),
        (Well { galaxy: 50.0, ..plain() }, false),
        (Well { kind: WellKind::Stellar, ..plain() }, false),
        (Well { eddington: 0.01, ..plain() }, true),
        (Well { heart: true, ..plain() }, true),
        (Well { ascendant: true, ..plain() }, true),
        (Well { rank: 1, ..plain() }, true),
    ] {
        let scene = scene(&with([well.clone()]));
        assert_eq!(!scene.cores.is_empty(), shows, "{well:?}");
        assert_eq!(scene.pick(scene.projection.project(NEAR).pixel), Some(7));
    }
    let site = scene(&with([Well { kind: WellKind::Site, heart: true, ..plain() }]));
    assert!(site.cores.is_empty() && site.targets.is_empty());
}

#[test]
fn a_placed_or_selected_well_is_drawn_except_by_the_classic_rule() {
    for (placed, selected) in [(true, None), (false, Some(7))] {
        let mut life = with([Well { placed, ..plain() }]);
        assert_eq!(shoot(life.snapshot(), |shot| shot.selected = selected).cores.len(), 1);
        set(&mut life, "look.wells.draw_placed", false);
        assert_eq!(shoot(life.snapshot(), |shot| shot.selected = selected).cores.len(), 0);
    }
}

#[test]
fn the_ring_is_sized_by_the_mark() {
    for (well, size) in [
        (plain(), MARK),
        (Well { mass: 3000.0, ..plain() }, 0.031),
        (Well { rank: 1, ..plain() }, 2.2 * MARK),
        (Well { ascendant: true, ..plain() }, 1.7 * MARK),
        (Well { rank: 1, galaxy: 50.0, mass: 1023.0, ..plain() }, 2.2 * 0.35 * 0.031),
    ] {
        let ring = drawn(well).rings[0];
        assert_close(units(ring.radius), 1.9 * size);
        assert_close(units(ring.width), 2.0 * 0.3 * size);
        assert_eq!(ring.orientation, Orientation::Skin);
    }
}

#[test]
fn a_core_has_its_least_share_of_the_span_and_pushes_its_ring_out() {
    let light = Well { mass: 1.0, ..plain() };
    for (well, share) in [
        (Well { rank: 1, ..light.clone() }, 0.03),
        (Well { ascendant: true, ..light.clone() }, 0.026),
        (Well { galaxy: 50.0, ..light.clone() }, 0.022),
        (light.clone(), 0.016),
        (Well { kind: WellKind::Stellar, eddington: 0.5, ..light }, 0.011),
    ] {
        let scene = drawn(well);
        assert_close(2.0 * scene.cores[0].radius, share * SPAN);
        assert_eq!(scene.cores[0].color, Color([0; 3]));
        assert!(units(scene.rings[0].radius) > scene.cores[0].radius);
    }
}

#[test]
fn a_stellar_well_is_half_its_mark_with_a_ring_only_while_it_feeds() {
    let quiet = drawn(Well { kind: WellKind::Stellar, mass: 1023.0, ..plain() });
    assert_close(quiet.cores[0].radius, 0.031 / 2.0);
    assert!(quiet.rings.is_empty() && quiet.disks.is_empty());
}

#[test]
fn a_horizon_wider_than_its_mark_lies_flat_at_its_true_size() {
    let scene = drawn(Well { mass: 42_187.5, ..plain() });
    let horizon = 10.0 * CELL_WIDTH;
    assert_eq!(
        scene.cores.iter().map(|core| core.orientation).collect::<Vec<_>>(),
        [Orientation::Skin, Orientation::Upright]
    );
    assert_close(scene.cores[0].radius, horizon);
    assert_close(units(scene.rings[0].radius), 1.9 * horizon);
    assert_close(scene.lenses[0].radius, 30f32.sqrt() * CELL_WIDTH);
    assert_eq!(drawn(plain()).cores.len(), 1);
}

#[test]
fn rings_are_faint_for_light_wells_and_in_galaxies_and_can_be_hidden() {
    let well = |id, mass, galaxy| Well { id: WellId(id), mass, galaxy, placed: true, ..plain() };
    let mut life = with([well(1, 100.0, 0.0), well(2, 10.0, 0.0), well(3, 9.9, 0.0), well(4, 50.0, 40.0)]);
    let faint: Vec<_> = scene(&life).rings.iter().map(|ring| ring.ink.opacity < 1.0).collect();
    assert_eq!(faint, [false, false, true, true]);
    set(&mut life, "look.rings", false);
    assert!(scene(&life).rings.is_empty());
}

#[test]
fn a_heavy_well_or_a_feeding_heart_has_a_disk() {
    let giant = Well { id: WellId(1), mass: 1000.0, at: Vector::ZERO, placed: true, ..plain() };
    for (heart, eddington, disks) in [(false, 0.5, 1), (true, 0.0, 1), (true, 0.5, 2)] {
        assert_eq!(scene(&with([giant.clone(), Well { heart, eddington, ..plain() }])).disks.len(), disks);
    }
    assert_close(drawn(plain()).disks[0].radius, 6.0 * MARK);
    assert_close(
        drawn(Well { mass: 21_093.75, ..plain() }).disks[0].radius,
        2.0 * 5.0 * CELL_WIDTH + 5.0 * 0.031,
    );
}

#[test]
fn a_disk_has_three_trailing_arms_and_turns_with_the_steps() {
    let life = with([Well { placed: true, ..plain() }]);
    let spiral = scene(&life).disks[0].spiral;
    let on_arm = |r: f32, arm: f32| spiral.opacity(r, (arm * std::f32::consts::TAU - 9.0 * r.ln()) / 3.0);
    for (r, arm) in [(0.26f32, 0.0), (0.5, 1.0), (0.9, 2.0)] {
        assert_close(on_arm(r, arm), (1.0 - (r - 0.22) / 0.78).powf(1.6));
        assert!(on_arm(r, arm + 0.5) < 0.5 * on_arm(r, arm));
    }
    assert_eq!(on_arm(0.21, 0.0), 0.0);

    let turn = |fraction, seconds| {
        shoot(life.snapshot(), |shot| (shot.time.fraction, shot.time.seconds) = (fraction, seconds)).disks[0]
            .turn
    };
    assert_close(turn(0.5, 0.0) - turn(0.0, 0.0), 0.025);
    assert_eq!(turn(0.0, 9.0), turn(0.0, 0.0));
}

#[test]
fn a_seyfert_glows_and_a_quasar_has_two_jets() {
    for (eddington, glow, jet) in [(0.05, 0.0425, None), (0.1, 0.115, Some(0.165)), (3.0, 0.34, Some(0.57))] {
        let scene = drawn(Well { eddington, ..plain() });
        assert_close(2.0 * (units(scene.sprites[0].radius) - scene.cores[0].radius), glow);
        let tips: Vec<_> =
            jet.into_iter().flat_map(|jet: f32| [Tip::Height(jet), Tip::Height(-jet)]).collect();
        assert_eq!(scene.beams.iter().map(|beam| beam.tip).collect::<Vec<_>>(), tips);
        assert!(scene.beams.iter().all(|beam| beam.width == Size::Units(0.012)));
    }
    let mut life = with([Well { eddington: 1.0, ..plain() }]);
    set(&mut life, "look.shine.jet_gain", 2.0);
    assert_eq!(scene(&life).beams[0].tip, Tip::Height(0.6));
}

#[test]
fn well_one_wears_a_hoop_of_22_to_48_points_that_dims_on_the_far_side() {
    let life = with([Well { rank: 1, ..plain() }]);
    let at_height = |height| shoot(life.snapshot(), |shot| shot.viewport = Viewport::new(2 * height, height));
    assert_eq!(hoop(&at_height(300)).radius, Size::Points(11.0));
    assert_eq!(hoop(&at_height(5000)).radius, Size::Points(24.0));
    let between = at_height(1500);
    let Size::Points(radius) = hoop(&between).radius else { panic!("the hoop is on the screen") };
    assert_close(radius, 1.3 * between.cores[0].radius * between.projection.project(NEAR).scale);

    let far = drawn(Well { rank: 1, at: Vector::new(140.0, 0.0), ..plain() });
    assert!(hoop(&far).ink.opacity < 0.5 * hoop(&between).ink.opacity);
}

#[test]
fn an_ascendant_is_tagged_and_labels_say_where_a_well_is() {
    let mut life = with([Well { ascendant: true, rank: 3, at: Vector::new(64.0, 384.0), ..plain() }]);
    let texts =
        |life: &Simulation| scene(life).labels.into_iter().map(|label| label.text).collect::<Vec<_>>();
    assert_eq!(texts(&life), ["#3 · Ascendant"]);
    set(&mut life, "look.labels", true);
    assert_eq!(texts(&life)[1], "W7 · near side · u 90°, v 90° · (1.70, 0.70, 0.00)");
}

#[test]
fn every_well_of_a_great_crowd_is_drawn_with_a_few_corners() {
    let well = |id: u32| Well {
        id: WellId(id.into()),
        at: Vector::centre_of([id % 200, id / 200]),
        placed: true,
        ..plain()
    };
    let scene = flat(&with((0..20_000).map(well)));
    assert_eq!(scene.cores.len(), 20_000);
    assert!((4 * 20_000..25 * 20_000).contains(&scene.lower().marks.vertices.len()));
}

#[test]
fn a_well_moves_between_steps() {
    let life = with([Well { velocity: Vector::new(2.0, -4.0), placed: true, ..plain() }]);
    let scene = shoot(life.snapshot(), |shot| shot.time.fraction = 0.25);
    assert_eq!(scene.cores[0].at, NEAR + Vector::new(0.5, -1.0));
}

#[test]
fn the_readout_compares_the_wells_with_the_law() {
    let site = Well { id: WellId(8), kind: WellKind::Site, at: Vector::ZERO, ..plain() };
    for (level, text) in [
        (6, "Wells: 1 · law 128 · 1 sites waiting"),
        (10, "Wells: 4 counted · 1 drawn · law 2048, 3 unseen at level 10 · 1 sites waiting"),
    ] {
        let mut life = bare(level);
        [plain(), site.clone()].into_iter().for_each(|well| life.world().write::<Wells>().insert(well));
        life.step();
        let scene = scene(&life);
        assert_eq!(readouts(&scene)[1], text);
        assert!(scene.readouts[1].tooltip.contains("the law is compared, never imposed"));
    }
}

#[test]
fn a_rule_decides_which_wells_are_drawn_and_how() {
    let style = |_: &Snapshot, call: &dyn RuleCall| {
        let mut style = serde_json::to_value(call.default(None).unwrap()).unwrap();
        (style["drawn"], style["core_color"], style["tag"]) = (true.into(), "#f00".into(), "mine".into());
        call.answer(&mut <dyn erased_serde::Deserializer>::erase(style)).unwrap();
    };
    let life = with([plain()]);
    let rules = Rules([(StyleRule::NAME.to_owned(), Rc::new(style) as _)].into());
    let scene = Scene::compose(&Shot::new(life.snapshot(), &rules, HD));
    assert_eq!((scene.cores[0].color, scene.labels[0].text.as_str()), (Color([255, 0, 0]), "mine"));
}

#[test]
fn no_ascendants_tag_is_left_out_however_they_crowd() {
    let crowd = (1..=12).map(|rank| Well { id: WellId(rank.into()), rank, ascendant: true, ..plain() });
    assert_eq!(scene(&with(crowd)).captions().len(), 12);
}

#[test]
fn in_classic_a_cores_share_of_the_span_is_its_radius() {
    let mut life = with([Well { rank: 1, ..plain() }]);
    assert_close(scene(&life).cores[0].radius, 0.03 * 2.4 / 2.0);
    let source = nullwell::script::ModSource::single("classic", include_str!("../../scripts/classic.lua"));
    life.apply(nullwell::script::LoadMod { source }).unwrap();
    assert_close(scene(&life).cores[0].radius, 0.03 * 2.4);
}

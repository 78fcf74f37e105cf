//! The camera, picking, labels, overlays and lowering, on a universe with no other plugin.

use approx::assert_relative_eq;
use nullwell_core::{Color, Plugin, Rule, RuleCall, Rules, Simulation, Snapshot};
use nullwell_grid::{BitGrid, Torus, Vector};
use nullwell_scene::*;
use std::rc::Rc;

const HD: Viewport = Viewport::new(1280, 720);
const VIEWS: [View; 2] = [View::Torus, View::Flat];
/// On the near side of the torus, and on the far side.
const NEAR: Vector = Vector::new(90.0, 270.0);
const FAR: Vector = Vector::new(140.0, 10.0);

fn compose(edit: impl FnOnce(&mut Shot), rules: &Rules) -> Scene {
    let simulation = Simulation::new([&Looks as &dyn Plugin], 1, 6).unwrap();
    let mut shot = Shot::new(simulation.snapshot(), rules, HD);
    edit(&mut shot);
    Scene::compose(&shot)
}

fn seen_by(camera: Camera, seconds: f64) -> Scene {
    compose(|shot| (shot.camera, shot.time.seconds) = (camera, seconds), &Rules::default())
}

fn pixel_of(at: Vector, camera: Camera, seconds: f64) -> Vec2 {
    seen_by(camera, seconds).projection.project(at).pixel
}

#[test]
fn the_torus_has_the_stated_radii() {
    let surface = seen_by(Camera::default(), 0.0).projection.surface;
    assert_relative_eq!(surface.span(), 2.4);
    assert_relative_eq!(surface.cell_width(), std::f32::consts::TAU * 1.7 / 512.0);
    assert_relative_eq!(surface.position(Vector::new(0.0, 77.0)).length(), 1.0, epsilon = 1e-5);
    assert_relative_eq!(surface.position(Vector::new(128.0, 77.0)).length(), 2.4, epsilon = 1e-5);
}

#[test]
fn a_length_covers_the_pixels_that_perspective_gives() {
    let seen = seen_by(Camera::default(), 0.0).projection.project(NEAR);
    assert_relative_eq!(
        seen.scale,
        720.0 / (2.0 * 18f32.to_radians().tan() * seen.depth),
        max_relative = 1e-4
    );
}

#[test]
fn every_place_that_shows_is_found_under_its_pixel() {
    for view in VIEWS {
        let projection = seen_by(Camera { view, ..Camera::default() }, 7.0).projection;
        let places = (0..900)
            .map(|index| Vector::new(f64::from(index % 30) * 8.4 + 1.0, f64::from(index / 30) * 17.0 + 1.0));
        let shown: Vec<_> =
            places.filter(|at| !projection.hides(*at) && projection.project(*at).facing > 0.2).collect();
        assert!(shown.len() > 250, "only {} show in {view:?}", shown.len());
        for at in shown {
            let found = projection.unproject(projection.project(at).pixel).unwrap();
            assert!(projection.surface.torus.distance(at, found) < 0.05, "{at:?} came back as {found:?}");
        }
        assert_eq!(projection.unproject(Vec2::new(3.0, 3.0)), None);
    }
}

#[test]
fn the_whole_view_holds_the_whole_torus_in_any_frame() {
    for (width, height) in [(1280, 720), (400, 900), (640, 640), (3000, 400)] {
        let viewport = Viewport::new(width, height);
        let skin = compose(|shot| shot.viewport = viewport, &Rules::default()).lower().skin;
        assert!(
            skin.vertices.iter().all(|corner| viewport.contains(Vec2::from_slice(&corner.position), 0.0))
        );
    }
}

#[test]
fn zooming_keeps_the_place_under_the_pointer_even_as_the_torus_turns() {
    for view in VIEWS {
        let mut camera = Camera { view, ..Camera::default() };
        let pointer = pixel_of(NEAR, camera, 9.0);
        for _ in 0..20 {
            camera.zoom_at(&seen_by(camera, 9.0).projection, pointer, 1.2);
        }
        let under = seen_by(camera, 60.0).projection.unproject(pointer).unwrap();
        assert!((under - NEAR).length() < 1.0, "{under:?} in {view:?}");
    }
}

#[test]
fn zooming_out_again_comes_back_to_the_whole() {
    let mut camera = Camera::default();
    for factor in [5.0, 0.2] {
        camera.zoom_at(&seen_by(camera, 9.0).projection, Vec2::new(500.0, 500.0), factor);
    }
    assert!(pixel_of(NEAR, camera, 9.0).distance(pixel_of(NEAR, Camera::default(), 9.0)) < 0.01);
}

#[test]
fn a_pan_moves_the_flat_view_with_the_pointer() {
    let mut camera = Camera { view: View::Flat, ..Camera::default() };
    let before = pixel_of(NEAR, camera, 0.0);
    let drag = Vec2::new(40.0, -25.0);
    camera.drag(&seen_by(camera, 0.0).projection, drag);
    assert!(pixel_of(NEAR, camera, 0.0).distance(before + drag) < 0.01);
}

#[test]
fn a_followed_place_stays_in_the_middle_and_in_sight() {
    for (view, row) in
        VIEWS.into_iter().flat_map(|view| (0..16).map(move |row| (view, 16.0 * f64::from(row))))
    {
        let mut camera = Camera { view, ..Camera::default() };
        let at = Vector::new(row, 3.0);
        camera.follow(at);
        let projection = seen_by(camera, row).projection;
        assert!(
            projection.project(at).pixel.distance(HD.size() / 2.0) < 0.1 && !projection.hides(at),
            "{at:?}"
        );
    }
}

#[test]
fn a_click_picks_the_nearest_target_that_shows_at_any_scale_factor() {
    for scale in [1.0, 2.0] {
        let viewport = Viewport { width: 1280 * scale as u32, height: 720 * scale as u32, scale };
        let mut scene = compose(|shot| shot.viewport = viewport, &Rules::default());
        let beside = NEAR + Vector::new(0.0, 6.0);
        let targets = [(1, NEAR, 0.0), (2, beside, 0.4), (3, FAR, 0.0)];
        scene.targets.extend(targets.map(|(id, at, reach)| Target { id, at, radius: 0.0, reach }));
        let pick = |at, offset: Vec2| scene.pick(scene.projection.project(at).pixel + offset * scale);
        assert_eq!(pick(NEAR, Vec2::new(-9.0, 0.0)), Some(1));
        assert_eq!(pick(beside, Vec2::new(40.0, 0.0)), Some(2));
        assert_eq!(pick(FAR, Vec2::ZERO), None);
    }
}

#[test]
fn crowded_labels_neither_overlap_nor_leave_the_frame_and_the_first_stays() {
    let mut scene = seen_by(Camera { view: View::Flat, ..Camera::default() }, 0.0);
    scene.labels.extend((0..300).rev().map(|index| Label {
        at: Vector::new(f64::from(index * 7 % 256), f64::from(index * 37 % 512)),
        text: format!("label number {index}"),
        color: Color::default(),
        clearance: 0.0,
        precedence: index,
    }));
    let captions = scene.captions();
    assert!(captions.len() > 50 && captions[0].text == "label number 0");
    for (index, a) in captions.iter().enumerate() {
        assert!(HD.contains(a.middle - a.room / 2.0, 0.01) && HD.contains(a.middle + a.room / 2.0, 0.01));
        assert!(
            captions[..index]
                .iter()
                .all(|b| (2.0 * (a.middle - b.middle).abs()).cmpge(a.room + b.room).any())
        );
    }
}

#[test]
fn a_mod_draws_through_the_overlay_rule() {
    let marks = |_: &Snapshot, call: &dyn RuleCall| {
        let marks = serde_json::json!([
            { "shape": "ring", "row": 10, "col": -2, "radius": 5, "color": "#f80" },
            { "shape": "readout", "text": "Score: 3" },
        ]);
        call.answer(&mut <dyn erased_serde::Deserializer>::erase(marks)).unwrap();
    };
    let scene = compose(|_| {}, &Rules([(Overlay::NAME.to_owned(), Rc::new(marks) as _)].into()));
    assert_eq!(scene.rings[0].at, Vector::new(10.0, 510.0));
    assert_eq!(scene.rings[0].radius, Size::Units(5.0 * scene.projection.surface.cell_width()));
    assert_eq!(scene.readouts[0].text, "Score: 3");
    assert!(Overlay::check(&vec![Mark { row: Some(f64::NAN), col: Some(1.0), ..Mark::default() }]).is_err());
    assert!(
        Overlay::check(&vec![Mark { radius: -1.0, row: Some(1.0), col: Some(1.0), ..Mark::default() }])
            .is_err()
    );
}

#[test]
fn a_core_is_drawn_after_every_light() {
    let mut scene = seen_by(Camera::default(), 0.0);
    scene.cores.push(Core {
        at: NEAR,
        radius: 0.1,
        color: Color::default(),
        orientation: Orientation::Upright,
    });
    let ink = Ink::new(Color::hex(0xffffff), 1.0);
    scene.sprites.push(Sprite { at: NEAR, radius: Size::Units(0.3), ink, profile: Profile::Glow });
    let corners = scene.lower().marks.vertices;
    let last_light = corners.iter().rposition(|corner| corner.color[0] > 0.0);
    assert!(last_light < corners.iter().position(|corner| corner.color == [0.0, 0.0, 0.0, 1.0]));
}

#[test]
fn a_line_over_the_flat_views_edge_does_not_cross_the_picture() {
    let mut scene = seen_by(Camera { view: View::Flat, ..Camera::default() }, 0.0);
    let path = vec![Vector::new(50.0, 500.0), Vector::new(50.0, 12.0)];
    scene.lines = vec![Line::new(path, Size::Points(2.0), Ink::new(Color::hex(0xffffff), 1.0))];
    let marks = scene.lower().marks;
    let is_lit = |triangle: &&[u32; 3]| marks.vertices[triangle[0] as usize].color[3] == 0.0;
    assert!(marks.triangles.iter().filter(is_lit).count() >= 10);
    for triangle in marks.triangles.iter().filter(is_lit) {
        let [a, b, c] = triangle.map(|corner| marks.vertices[corner as usize].position[0]);
        assert!(a.max(b).max(c) - a.min(b).min(c) < 40.0);
    }
}

#[test]
fn a_staircase_of_cells_is_traced_as_one_straight_path_and_a_loop_closes() {
    let torus = Torus::with_rows(32);
    let close = seen_by(Camera { zoom: 8.0, ..Camera::default() }, 0.0).projection;
    let stairs = BitGrid::from_fn(torus, |[row, col]| col < 40 && row == col / 2);
    let paths = Tracer::new(&stairs).paths(stairs.cells(), &close);
    assert_eq!(paths.iter().map(Vec::len).collect::<Vec<_>>(), [40]);
    assert!(paths[0][6..34].iter().all(|at| (at.row - at.col / 2.0).abs() < 0.02));

    let lap = BitGrid::from_fn(torus, |[row, _]| row == 5);
    let paths = Tracer::new(&lap).paths(lap.cells(), &close);
    assert_eq!(paths.len(), 1);
    assert_eq!((paths[0][0] - *paths[0].last().unwrap()).length(), 64.0);
}

//! What the CPU renderer makes of a scene.

use nullwell_core::{Color, Plugin, Rules, Simulation};
use nullwell_render_soft::{Gif, render, write_png};
use nullwell_scene::*;

const SMALL: Viewport = Viewport::new(320, 180);
const WHITE: Ink = Ink { color: Color::hex(0xffffff), opacity: 1.0 };

fn bare(view: View, viewport: Viewport) -> Scene {
    let simulation = Simulation::new([&Looks as &dyn Plugin], 1, 6).unwrap();
    let rules = Rules::default();
    let shot = Shot::new(simulation.snapshot(), &rules, viewport);
    Scene::empty(&Shot { camera: Camera { view, ..shot.camera }, ..shot })
}

fn pixel(picture: &Picture, at: Vec2) -> [u8; 3] {
    let first = 3 * (at.y as usize * picture.width as usize + at.x as usize);
    picture.rgb[first..first + 3].try_into().unwrap()
}

#[test]
fn a_core_shows_its_own_colour_over_a_glow() {
    for view in [View::Torus, View::Flat] {
        let mut scene = bare(view, SMALL);
        let spot = Vec2::new(160.0, 125.0);
        let at = scene.projection.unproject(spot).unwrap();
        scene.sprites.push(Sprite { at, radius: Size::Points(30.0), ink: WHITE, profile: Profile::Dot });
        assert!(pixel(&render(&scene), spot).iter().all(|channel| *channel > 250));
        scene.cores.push(Core {
            at,
            radius: 0.2,
            color: Color::hex(0x8040c0),
            orientation: Orientation::Upright,
        });
        assert_eq!(pixel(&render(&scene), spot), [0x80, 0x40, 0xc0]);
    }
}

#[test]
fn the_torus_hides_what_is_on_its_far_side() {
    let mut scene = bare(View::Torus, SMALL);
    let empty = render(&scene);
    let at = scene.projection.surface.place(Vec2::new(0.0, -2.4));
    scene.sprites.push(Sprite { at, radius: Size::Points(8.0), ink: WHITE, profile: Profile::Dot });
    assert!(render(&scene) == empty);
}

#[test]
fn triangles_leave_no_gaps() {
    let mut scene = bare(View::Flat, Viewport::new(322, 161));
    scene.skin.add(|_| Vec3A::ONE);
    assert!(render(&scene).rgb.iter().all(|channel| *channel == 255));
}

#[test]
fn a_label_is_written_within_its_room() {
    let mut scene = bare(View::Flat, SMALL);
    let empty = render(&scene);
    let at = scene.projection.unproject(SMALL.size() / 2.0).unwrap();
    scene.labels.push(Label {
        at,
        text: "#3 · Ascendant".into(),
        color: WHITE.color,
        clearance: 0.0,
        precedence: 0,
    });
    let written = render(&scene);
    let caption = &scene.captions()[0];
    let pixels = (0..180u16).flat_map(|y| (0..320u16).map(move |x| Vec2::new(x.into(), y.into())));
    let changed: Vec<_> = pixels.filter(|at| pixel(&written, *at) != pixel(&empty, *at)).collect();
    assert!(changed.iter().all(|at| (*at - caption.middle).abs().cmple(caption.room / 2.0 + 1.0).all()));
    assert!(changed.iter().filter(|at| pixel(&written, **at)[0] > 128).count() > 80);
}

#[test]
fn a_viewport_with_no_pixels_gives_an_empty_picture() {
    for (width, height) in [(0, 0), (0, 9), (9, 0)] {
        assert!(render(&bare(View::Torus, Viewport::new(width, height))).rgb.is_empty());
    }
}

#[test]
fn a_png_reads_back_the_same() {
    let picture = render(&bare(View::Torus, SMALL));
    let mut bytes = Vec::new();
    write_png(&picture, &mut bytes).unwrap();
    assert!(image::load_from_memory(&bytes).unwrap().into_rgb8().into_raw() == picture.rgb);
}

#[test]
fn a_gif_lasts_as_long_as_its_frames_should() {
    let picture = render(&bare(View::Torus, Viewport::new(32, 18)));
    let mut bytes = Vec::new();
    let mut gif = Gif::new(&mut bytes, 32, 18).unwrap();
    (0..30).for_each(|_| gif.add(&picture, 1.0 / 30.0).unwrap());
    assert!(gif.add(&Picture::default(), 1.0).is_err());
    gif.finish().unwrap();
    let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter();
    assert_eq!(frames.map(|frame| frame.unwrap().delay).sum::<u16>(), 100);
}

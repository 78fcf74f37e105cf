//! The two renderers draw the same picture.

use super::*;
use nullwell::scene::{Picture, Renderer};
use nullwell_render_kiss3d::Kiss3d;

/// The mean difference of a channel, and the share of channels that differ by more than 16.
fn difference(a: &Picture, b: &Picture) -> (f64, f64) {
    assert_eq!((a.width, a.height), (b.width, b.height));
    let apart = a.rgb.iter().zip(&b.rgb).map(|(a, b)| a.abs_diff(*b));
    let count = a.rgb.len() as f64;
    (
        apart.clone().map(f64::from).sum::<f64>() / count,
        apart.filter(|apart| *apart > 16).count() as f64 / count,
    )
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_adapter_and_the_cpu_draw_the_same_picture() {
    let viewport = Viewport::new(640, 360);
    let mut adapter = Kiss3d::offscreen(viewport.width, viewport.height).unwrap();
    let mut life = simulated(5, 0);
    for step in [15, 190, 250, 900, 901, 902] {
        while life.snapshot().step() < step {
            life.step();
        }
        set(&mut life, "look.map", if step == 901 { "flow" } else { "none" });
        set(&mut life, "look.torus.color", if step == 902 { "#fffaf0" } else { "#080e26" });
        for (view, zoom) in [(View::Torus, 1.0), (View::Flat, 1.0), (View::Torus, 2.5), (View::Flat, 8.0)] {
            let mut scene = shoot(life.snapshot(), |shot| {
                (shot.viewport, shot.camera.view, shot.camera.zoom) = (viewport, view, zoom)
            });
            // Each renderer has its own font.
            scene.labels.clear();
            scene.screen.words.clear();
            adapter.show(&scene).unwrap();
            let (mean, far) = difference(&adapter.picture(), &nullwell_render_soft::render(&scene));
            println!("step {step}, {view:?} at {zoom}: {mean:.3} and {far:.6}");
            assert!(mean < 0.5 && far < 0.0005, "step {step}, {view:?} at {zoom}: {mean} and {far}");
        }
    }
    adapter.show(&shoot(life.snapshot(), |shot| shot.viewport = Viewport::new(0, 0))).unwrap();
    adapter.finish().unwrap();
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_device_that_is_lost_is_an_error_of_one_line() {
    let mut adapter = Kiss3d::offscreen(HD.width, HD.height).unwrap();
    let scene = scene(&simulated(3, 5));
    adapter.show(&scene).unwrap();
    adapter.device().destroy();
    let error = (0..3).try_for_each(|_| adapter.show(&scene)).unwrap_err().0;
    assert!(error.starts_with("the graphics device") && !error.contains('\n'), "{error}");
}

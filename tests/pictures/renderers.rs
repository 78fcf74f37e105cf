//! The two renderers draw the same picture.

use super::*;
use nullwell::scene::{Picture, Renderer};
use nullwell_render_kiss3d::Kiss3d;

/// The mean difference of a channel, and the share of channels that differ by more than 16.
fn difference(a: &Picture, b: &Picture) -> (f64, f64) {
    assert_eq!((a.width, a.height), (b.width, b.height));
    let (apart, count) = (a.rgb.iter().zip(&b.rgb).map(|(a, b)| a.abs_diff(*b)), a.rgb.len() as f64);
    (
        apart.clone().map(f64::from).sum::<f64>() / count,
        apart.filter(|apart| *apart > 16).count() as f64 / count,
    )
}

#[test]
fn the_adapter_and_the_cpu_draw_the_same_picture() {
    let viewport = Viewport::new(640, 360);
    let mut adapter = match Kiss3d::offscreen(viewport.width, viewport.height) {
        Ok(adapter) => adapter,
        Err(refusal) => {
            assert_eq!(refusal.0, "there is no graphics adapter to draw with");
            return eprintln!("skipped: {refusal}");
        }
    };
    let mut life = lived(5, 0);
    for step in [15, 190, 250, 900] {
        while life.snapshot().step() < step {
            life.step();
        }
        for (view, zoom) in [(View::Torus, 1.0), (View::Flat, 1.0), (View::Torus, 2.5), (View::Flat, 8.0)] {
            let mut scene = shoot(life.snapshot(), |shot| {
                (shot.viewport, shot.camera.view, shot.camera.zoom) = (viewport, view, zoom)
            });
            // Each renderer has its own font.
            scene.labels.clear();
            adapter.show(&scene).unwrap();
            let (mean, far) = difference(&adapter.picture(), &nullwell_render_soft::render(&scene));
            println!("step {step}, {view:?} at {zoom}: {mean:.3} and {far:.6}");
            assert!(mean < 0.5 && far < 0.0005, "step {step}, {view:?} at {zoom}: {mean} and {far}");
        }
    }
    adapter.show(&shoot(life.snapshot(), |shot| shot.viewport = Viewport::new(0, 0))).unwrap();
    adapter.finish().unwrap();
}

//! What a frame costs at 1280 × 720, against an empty kiss3d frame: `cargo bench --bench frame`.
//!
//! A frame is composing, lowering, uploading and drawing, up to the adapter's last pixel.

mod support;

use nullwell::core::{Configure, Result, Rules, Snapshot};
use nullwell::model::Life;
use nullwell::scene::{Renderer, Scene, Shot, Viewport};
use nullwell_render_kiss3d::Kiss3d;
use support::median;

/// As the program has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const VIEWPORT: Viewport = Viewport::new(1280, 720);
const FRAMES: usize = 41;

fn main() -> Result {
    let mut renderer = Kiss3d::offscreen(VIEWPORT.width, VIEWPORT.height)?;
    let rules = Rules::default();
    println!("| Life | Compose, ms | Lower, ms | Frame, ms | Empty, ms | Ratio | Target | On the CPU, ms |");
    println!("|---|---|---|---|---|---|---|---|");
    for (name, parcels, point, target) in [
        ("default, at its busiest", 400_000, 0.2, 3),
        ("default, at mid-life", 400_000, 0.5, 3),
        ("a million parcels, at mid-life", 1_000_000, 0.5, 5),
    ] {
        let snapshot = run_until(parcels, point)?;
        let shot = Shot::new(&snapshot, &rules, VIEWPORT);
        let scene = Scene::compose(&shot);
        let mut times: [Vec<f64>; 5] = Default::default();
        // In turns, so that whatever else the machine does slows all alike.
        for _ in 0..FRAMES {
            times[0].push(milliseconds(|| Ok(Scene::compose(&shot)))?);
            times[1].push(milliseconds(|| Ok(scene.lower()))?);
            times[2].push(milliseconds(|| {
                renderer.show(&Scene::compose(&shot)).and_then(|()| renderer.finish())
            })?);
            times[3].push(milliseconds(|| {
                renderer.show_nothing();
                renderer.finish()
            })?);
            times[4].push(milliseconds(|| Ok(nullwell_render_soft::render(&scene)))?);
        }
        let [compose, lower, frame, empty, soft] = times.map(median);
        let ratio = frame / empty;
        println!(
            "| {name} | {compose:.1} | {lower:.1} | {frame:.1} | {empty:.1} | {ratio:.2} | {target} | {soft:.1} |"
        );
    }
    Ok(())
}

fn run_until(parcels: u32, point: f64) -> Result<Snapshot> {
    let mut life = nullwell::app().simulation(1, 6)?;
    life.apply(Configure::live("matter.parcels", parcels))?;
    life.begin();
    while life.snapshot().read::<Life>().progress(life.snapshot().step()) < point {
        life.step();
    }
    Ok(life.snapshot().clone())
}

fn milliseconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let mut outcome = None;
    let time = support::milliseconds(|| outcome = Some(work()));
    outcome.transpose().map(|_| time)
}

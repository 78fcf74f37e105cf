//! What a user waits for, at the end of a life, when keyframes are furthest apart, in a default universe and in one of a million parcels:
//! `cargo bench --bench waits`. Frames are in `frame.rs`, and rule calls in `mods.rs`.

mod support;

use anyhow::Result;
use nullwell::core::{Random, Rules};
use nullwell::field::Paint;
use nullwell::model::{Life, Vector};
use nullwell::scene::{Scene, Shot, Vec2, Viewport};
use nullwell::script::{LoadMod, ModSource};
use nullwell::timeline::{self, Save, Timeline};
use nullwell_render_soft::{Gif, render, write_png};
use support::{median, milliseconds, tune};

/// As the program has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn write(life: &Timeline) -> Result<Vec<u8>> {
    Ok(timeline::write(&Save { universes: vec![life.save().encode()], notes: Default::default() })?)
}

fn waits(level: u32, settings: &[(&str, nullwell::core::Value)]) -> Result<Vec<(&'static str, f64)>> {
    let blank = || anyhow::Ok(Timeline::new(nullwell::app().simulation(22, level)?, &[]));
    let mut life = blank()?;
    life.set_budget(Timeline::BUDGET);
    life.edit(|simulation| tune(simulation, settings))?;
    while life.snapshot().read::<Life>().progress(life.snapshot().step()) < 1.0 {
        life.step();
    }
    let snapshot = life.snapshot().clone();
    let rules = Rules::default();
    let compose = |width, height| Scene::compose(&Shot::new(&snapshot, &rules, Viewport::new(width, height)));
    let scene = compose(1280, 720);
    let file = write(&life)?;
    let typical = |work: &mut dyn FnMut() -> Result<()>| {
        median((0..7).map(|_| milliseconds(|| work().expect("the job works"))).collect())
    };

    let mut random = Random::keyed("seeks", &[]);
    let mut gif = Gif::new(Vec::new(), 640, 360)?;
    let mut back = 0f64;
    let mut pictures = 0f64;
    let mut seeks = 0f64;
    for step in (snapshot.step() - 150..snapshot.step()).rev() {
        // A paused window does this between two presses of a key.
        if life.needs_backfill_nearby() {
            life.start_backfill(nullwell::app().simulation(22, level)?);
            while life.advance_backfill()? {}
        }
        back = back.max(milliseconds(|| life.seek(step).expect("it replays")));
    }
    for step in (0..24).map(|_| random.index(snapshot.step() as usize) as u64) {
        let first = milliseconds(|| life.advance_seek(step).expect("it replays"));
        let shot = Shot::new(life.snapshot(), &rules, Viewport::new(1280, 720));
        pictures = pictures.max(first + milliseconds(|| Scene::compose(&shot).lower()));
        seeks = seeks.max(first + milliseconds(|| life.seek(step).expect("it replays")));
    }
    let mut waits = vec![
        ("One step back, the slowest of 150 in a row", back),
        ("Dragging the timeline, to a picture; the slowest of 24", pictures),
        ("The same, to the exact step", seeks),
    ];
    life.seek(snapshot.step())?;
    let stroke = Paint { points: vec![Vector::new(9.0, 9.0), Vector::new(90.0, 120.0)], radius: 3.0 };
    let reload = LoadMod { source: ModSource::single("wind", include_str!("../scripts/wind.lua")) };
    waits.extend([
        (
            "Setting a universe up",
            typical(&mut || blank().map(|mut life| life.edit(nullwell::core::Simulation::begin))),
        ),
        (
            "Building a scene",
            typical(&mut || {
                std::hint::black_box(compose(1280, 720));
                Ok(())
            }),
        ),
        ("A pick", milliseconds(|| scene.pick(Vec2::new(600.0, 500.0)))),
        ("Save, on the step's thread", milliseconds(|| life.save())),
        ("Save, on its own thread", typical(&mut || write(&life).map(drop))),
        ("Load", typical(&mut || Ok(blank()?.load(timeline::read(&file)?.universes.remove(0)).map(drop)?))),
        (
            "A brush stroke",
            typical(&mut || Ok(life.edit(|simulation| simulation.apply(stroke.clone())).map(drop)?)),
        ),
        (
            "A reload",
            typical(&mut || Ok(life.edit(|simulation| simulation.apply(reload.clone())).map(drop)?)),
        ),
        ("A PNG, 1280 × 720", typical(&mut || Ok(write_png(&render(&compose(1280, 720)), Vec::new())?))),
        ("A GIF's frame, 640 × 360", typical(&mut || Ok(gif.add(&render(&compose(640, 360)), 0.1)?))),
    ]);
    Ok(waits)
}

fn main() -> Result<()> {
    let small = waits(6, &[])?;
    let large = waits(8, &[("matter.parcels", 1_000_000.into()), ("gravity.softening", 2.into())])?;
    println!("| Wait | Default, ms | A million parcels, ms |\n|---|---|---|");
    for ((name, small), (_, large)) in small.into_iter().zip(large) {
        println!("| {name} | {small:.2} | {large:.2} |");
    }
    Ok(())
}

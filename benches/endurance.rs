//! 200 lives on random seeds, levels and settings, and 1,000 reloads: `cargo bench --bench endurance`.
//! It fails at a panic, a NaN, an open ledger or a heap that grows.

mod support;

use anyhow::{Result, ensure};
use nullwell::core::settings::Kind;
use nullwell::core::{Random, Rules, Simulation, Value};
use nullwell::model::{Epoch, Ledger};
use nullwell::scene::{Scene, Shot, Viewport};
use nullwell::script::{ModSource, Reading};
use rayon::prelude::*;
use support::{milliseconds, run_until, tune};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// Lives one life with six settings drawn from their whole ranges, and gives its ledger's drift.
fn life(seed: u64) -> Result<f64> {
    let mut random = Random::keyed("endurance", &[seed]);
    let mut life = nullwell::app().simulation(seed, 3 + random.index(4) as u32)?;
    let settings = life.snapshot().all_settings();
    let numbers: Vec<_> = settings
        .iter()
        .map(|setting| &setting.declaration)
        .filter(|declaration| declaration.range.is_some() && !declaration.name.starts_with("look."))
        .collect();
    let mut draw = || {
        let declaration = numbers[random.index(numbers.len())];
        let ((least, most), share) = (declaration.range.unwrap_or_default(), random.unit().powi(4));
        let value = least + share * (most - least);
        (
            declaration.name.as_str(),
            Value::from(if declaration.kind == Kind::Integer { value.round() } else { value }),
        )
    };
    let drawn: Vec<_> = (0..6).map(|_| draw()).collect();
    tune(&mut life, &drawn)?;
    // Its size is drawn last, and small, so that the lives take minutes in all.
    tune(
        &mut life,
        &[
            ("matter.parcels", (500 + random.index(3000)).into()),
            ("field.lifetime", (300 + random.index(900)).into()),
        ],
    )?;
    run_until(&mut life, Epoch::Source);

    let snapshot = life.snapshot();
    let drift = Ledger::mass_error(life.snapshot());
    let corners = Scene::compose(&Shot::new(snapshot, &Rules::default(), Viewport::new(320, 180)))
        .lower()
        .marks
        .vertices;
    let is_finite = Ledger::held(snapshot).momentum.length().is_finite()
        && corners.iter().flat_map(|corner| corner.position).all(f32::is_finite);
    ensure!(is_finite && drift < 1e-6, "seed {seed} with {drawn:?} drifts by {drift}, or is not finite");
    Ok(drift)
}

/// Reloads a mod, broken every third time, and gives the heap that is in use but for the log.
fn reload(life: &mut Simulation, count: u32) -> Result<usize> {
    const BROKEN: [&str; 4] =
        ["on(", "settings.gravity.gg = 1", "while true do end", r#"on("step", function() error("no") end)"#];
    for round in 0..count as usize {
        let text = if round % 3 == 2 { BROKEN[round / 3 % 4] } else { include_str!("../scripts/wind.lua") };
        _ = Reading { name: "mod".into(), source: Ok(ModSource::single("mod", text)) }.apply(life);
        life.step();
        life.take_events();
    }
    ensure!(Ledger::mass_error(life.snapshot()) < 1e-6, "the ledger is open");
    let snapshot = life.snapshot().clone();
    life.restore(snapshot, Vec::new());
    Ok(HEAP.current_usage())
}

fn main() -> Result<()> {
    let mut drifts = Ok(Vec::new());
    let time = milliseconds(|| drifts = (1..=200).into_par_iter().map(life).collect());
    println!(
        "200 lives in {:.0} s; the ledger's worst drift is {:.1e}",
        time / 1e3,
        drifts?.into_iter().fold(0.0, f64::max)
    );

    let mut life = nullwell::app().simulation(1, 4)?;
    tune(&mut life, &[("matter.parcels", 3000.into())])?;
    run_until(&mut life, Epoch::Source);
    let (early, late) = (reload(&mut life, 100)?, reload(&mut life, 900)?);
    println!(
        "1,000 reloads: {:.2} MB of heap after the first 100, and {:.2} MB after all",
        early as f64 / 1e6,
        late as f64 / 1e6
    );
    ensure!(late < early + early / 10, "the heap has grown");
    Ok(())
}

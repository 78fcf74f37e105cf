//! Time and peak memory as the parcels, wells, protos and cells grow: `cargo bench --bench scaling`.

mod support;

use nullwell::core::{Random, Result, Simulation};
use nullwell::field::SkipToMatter;
use nullwell::model::Epoch;
use nullwell::protos::Protos;
use nullwell::wells::{PlaceWells, SpawnWell};
use support::{milliseconds, run_until, tune};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn step_time(simulation: &mut Simulation) -> f64 {
    simulation.step();
    milliseconds(|| (0..20).for_each(|_| simulation.step())) / 20.0
}

fn parcels(count: u32) -> Result<f64> {
    let mut life = nullwell::app().simulation(21, 6)?;
    tune(&mut life, &[("matter.parcels", count.into())])?;
    run_until(&mut life, Epoch::Physical);
    Ok(step_time(&mut life))
}

/// Light wells, a hundred cells to each, and one giant among them.
fn wells(count: u32) -> Result<f64> {
    let mut life = nullwell::app().simulation(21, 9)?;
    let mut random = Random::keyed("wells", &[]);
    tune(
        &mut life,
        &[
            ("universe.model_level", 9.into()),
            ("gravity.softening", 16.into()),
            ("gravity.near_field", 1.into()),
            ("mergers.inspiral_reach", 16.into()),
        ],
    )?;
    life.apply(SkipToMatter::default())?;
    let side = (100.0 * f64::from(count)).sqrt() / 2f64.sqrt();
    let mut well = |mass| SpawnWell {
        row: side * random.unit(),
        col: 2.0 * side * random.unit(),
        mass,
        ..SpawnWell::default()
    };
    life.apply(PlaceWells {
        wells: (0..count).map(|place| well(if place == 0 { 3000.0 } else { 0.01 })).collect(),
    })?;
    Ok(step_time(&mut life))
}

/// From the Data Nova until the protos have become sites.
fn protos(count: u32) -> Result<f64> {
    let mut life = nullwell::app().simulation(21, 6)?;
    tune(
        &mut life,
        &[
            ("protos.count", count.into()),
            ("protos.spacing", 0.into()),
            ("field.sources", 400.into()),
            ("field.clump_spread", 999.into()),
            ("matter.parcels", 0.into()),
        ],
    )?;
    (0..361).for_each(|_| life.step());
    let time = milliseconds(|| run_until(&mut life, Epoch::Physical));
    assert_eq!(life.snapshot().read::<Protos>().formed, u64::from(count));
    Ok(time)
}

/// From the first pulse to the Data Nova.
fn cells(count: u32) -> Result<f64> {
    let level = (count / 32).ilog2() / 2;
    let mut life = nullwell::app().simulation(21, level)?;
    tune(&mut life, &[("universe.model_level", level.into())])?;
    Ok(milliseconds(|| run_until(&mut life, Epoch::Proto)))
}

fn main() -> Result {
    type Job = fn(u32) -> Result<f64>;
    let jobs: [(&str, Job, [u32; 3]); 4] = [
        ("parcels, a step", parcels, [100_000, 1_000_000, 10_000_000]),
        ("wells, a step", wells, [1000, 10_000, 100_000]),
        ("protos, their epoch", protos, [1000, 10_000, 100_000]),
        ("cells, the data epoch", cells, [1 << 17, 1 << 21, 1 << 25]),
    ];
    println!("| Job | Count | ms | Peak MB | Bytes each |\n|---|---|---|---|---|");
    for (name, job, counts) in jobs {
        for count in counts {
            HEAP.reset_peak_usage();
            let time = job(count)?;
            let bytes = HEAP.peak_usage() as f64;
            println!(
                "| {name} | {count} | {time:.1} | {:.0} | {:.0} |",
                bytes / 1e6,
                bytes / f64::from(count)
            );
        }
    }
    Ok(())
}

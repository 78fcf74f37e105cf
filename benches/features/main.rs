//! Each feature through each interface, in a default life and in one with ten times its parcels and wells:
//! `cargo bench --bench features`. Rewinding is in `waits.rs`, and the adapter's part of a frame in `frame.rs`.

mod command_line;
mod lua;
#[path = "../support/mod.rs"]
mod support;
mod window;

use anyhow::Result;
use nullwell::core::Random;
use nullwell::files::Claim;
use nullwell::model::Wells;
use nullwell::session::{Family, Opened, Options, Session};
use nullwell::wells::{PlaceWells, SpawnWell};
use std::path::Path;

/// As the program has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The step at which features are tried: in mid-life.
const STEP: u64 = 1700;
const SAVE: &str = "mid.nullwell";

/// Each feature's name, and its milliseconds.
type Timings = Vec<(String, f64)>;

fn save_mid_life(folder: &Path, times: usize) -> Result<()> {
    let mut family = Family::new(nullwell::app().maker(), 23, 6)?;
    let life = family.timeline_mut();
    life.edit(|simulation| support::tune(simulation, &[("matter.parcels", (400_000 * times).into())]))?;
    while life.snapshot().step() < STEP {
        life.step();
    }
    let mut random = Random::keyed("wells", &[]);
    let more = (times - 1) * life.snapshot().read::<Wells>().len();
    let well = |_| SpawnWell {
        row: 256.0 * random.unit(),
        col: 512.0 * random.unit(),
        mass: 0.1,
        ..SpawnWell::default()
    };
    life.edit(|simulation| simulation.apply(PlaceWells { wells: (0..more).map(well).collect() }))?;
    let save = Some(Claim::new(&folder.join(SAVE))?);
    Ok(Session::new(family, Options { save, ..Options::default() }).close()?)
}

fn open(folder: &Path) -> Result<Family> {
    Ok(Opened::from_file(nullwell::app().maker(), &folder.join(SAVE))?.family)
}

fn time_all(times: usize) -> Result<Timings> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    save_mid_life(folder, times)?;
    Ok([window::time(folder)?, command_line::time(folder, times)?, lua::time(folder, times)?].concat())
}

fn main() -> Result<()> {
    // On the pool's own thread, as the program runs.
    let (usual, large) = rayon::scope(|_| anyhow::Ok((time_all(1)?, time_all(10)?)))?;
    println!("| Feature | Usual, ms | Ten times, ms |\n|---|---|---|");
    for ((name, usual), (_, large)) in usual.into_iter().zip(large) {
        println!("| {name} | {usual:.2} | {large:.2} |");
    }
    Ok(())
}

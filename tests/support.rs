//! Universes for tests to work on.

use nullwell::core::{AnyCommand, Configure, Event, Simulation, Snapshot, Value};
use nullwell::field::SkipToMatter;
use nullwell::model::{BitGrid, Epoch, Ledger, Life, Lit, Well, WellId, Wells};
use nullwell::wells::{PlaceWells, SpawnWell};
use serde_json::json;

/// A universe that has not begun, with the settings of a JSON object.
pub fn universe(seed: u64, level: u32, settings: Value) -> Simulation {
    let mut simulation = nullwell::app().simulation(seed, level).unwrap();
    tune(&mut simulation, settings);
    simulation
}

/// A level 4 universe with few parcels, whose life is over in a moment.
pub fn small(seed: u64) -> Simulation {
    universe(seed, 4, json!({ "matter.parcels": 3000 }))
}

/// Settings with so many parcels and coarse meshes, for a test that is not about the physics. A small life spends
/// most of its time on its meshes.
pub fn rough(parcels: u32) -> Value {
    json!({ "matter.parcels": parcels, "gravity.accuracy": 0.25, "matter.resolution": 2, "halos.size": 8 })
}

#[track_caller]
pub fn tune(simulation: &mut Simulation, settings: Value) {
    for (name, value) in settings.as_object().unwrap() {
        simulation.apply(Configure::live(name, value.clone())).unwrap();
    }
}

/// A level 6 universe just after its Physical Nova, with these wells alone. Their ids count from 1.
pub fn bare(settings: Value, wells: impl IntoIterator<Item = SpawnWell>) -> Simulation {
    let mut simulation = universe(1, 6, settings);
    simulation.apply(SkipToMatter::default()).unwrap();
    simulation.apply(PlaceWells { wells: wells.into_iter().collect() }).unwrap();
    simulation.take_events();
    simulation
}

pub fn at(row: f64, col: f64, mass: f64) -> SpawnWell {
    SpawnWell { row, col, mass, ..SpawnWell::default() }
}

pub fn command(command: &str, arguments: Value) -> AnyCommand {
    AnyCommand { command: command.to_owned(), arguments }
}

pub fn steps(simulation: &mut Simulation, count: u64) {
    (0..count).for_each(|_| simulation.step());
}

pub fn run_until(simulation: &mut Simulation, epoch: Epoch) {
    while simulation.snapshot().read::<Life>().epoch < epoch {
        simulation.step();
    }
}

/// The events of one kind since events were last taken, each with its step.
pub fn heard<E: Event + Clone>(simulation: &mut Simulation) -> Vec<(u64, E)> {
    simulation
        .take_events()
        .iter()
        .filter_map(|(step, event)| Some((*step, event.get::<E>()?.clone())))
        .collect()
}

pub fn wells(simulation: &Simulation) -> Vec<Well> {
    simulation.snapshot().read::<Wells>().iter().cloned().collect()
}

#[track_caller]
pub fn well(simulation: &Simulation, id: u64) -> Well {
    simulation.snapshot().read::<Wells>().require(WellId(id)).unwrap().clone()
}

/// Lights just these cells, wrapped.
pub fn light(simulation: &Simulation, cells: impl IntoIterator<Item = (i64, i64)>) {
    let torus = simulation.snapshot().read::<Life>().torus;
    let mut grid = BitGrid::new(torus);
    cells.into_iter().for_each(|(row, col)| _ = grid.set(torus.cell(row, col), true));
    simulation.world().write::<Lit>().0 = grid;
}

/// Mass to 1e-6 of the whole, and momentum to 1e-6 of what the whole would have at a cell a step.
#[track_caller]
pub fn assert_books_close(snapshot: &Snapshot) {
    let ledger = snapshot.read::<Ledger>();
    let drift =
        (Ledger::held(snapshot).momentum - ledger.balance().momentum).length() / ledger.reference_mass();
    assert!(
        Ledger::mass_error(snapshot) < 1e-6 && drift < 1e-6,
        "mass {:e}, momentum {drift:e}",
        Ledger::mass_error(snapshot)
    );
}

/// Runs `work` on a pool of so many threads. A long test is quickest on one, as other tests keep the cores busy.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

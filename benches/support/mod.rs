//! What the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses a part")]

use nullwell::core::{Configure, Result, Simulation, Value};
use nullwell::model::{Epoch, Life};
use std::time::Instant;

pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    1e3 * start.elapsed().as_secs_f64()
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn tune(simulation: &mut Simulation, settings: &[(&str, Value)]) -> Result {
    settings
        .iter()
        .try_for_each(|(name, value)| simulation.apply(Configure::live(name, value.clone())).map(drop))
}

pub fn run_until(simulation: &mut Simulation, epoch: Epoch) {
    while simulation.snapshot().read::<Life>().epoch < epoch {
        simulation.step();
        simulation.take_events();
    }
}

//! What mods cost: `cargo bench --bench mods`.
//!
//! A life is lived several times, and each step counts with its least time, which sheds the noise of
//! a busy machine.

use nullwell::core::{Configure, Level, Result, Simulation};
use nullwell::model::{Epoch, Life};
use nullwell::script::{LoadMod, ModSource, Stores};
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;

/// What each mod's rule does. Neither changes the life, so all runs do the same other work.
const RULES: [(&str, &str); 2] = [
    ("calls `default()`", "return if meal.well.mass > 0 then default() else 0"),
    ("calls `default(meal)`", "return if meal.well.mass > 0 then default(meal) else 0"),
];
const HANDLER: &str = "on('step', function(now) store.last = now.step end)";

fn with_mod(text: &str) -> Result<Simulation> {
    let mut simulation = nullwell::app().simulation(1, Level::DEFAULT)?;
    // Coarse gas makes the life quick, so that what a mod adds stands out.
    simulation.apply(Configure::live("matter.parcels", 30_000))?;
    simulation.apply(Configure::live("matter.resolution", 2))?;
    simulation.apply(LoadMod { source: ModSource::single("bench", text) })?;
    Ok(simulation)
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Lives a life, and lowers each step's best time.
fn live(mut simulation: Simulation, best: &mut Vec<Duration>) -> Simulation {
    while simulation.snapshot().read::<Life>().epoch != Epoch::Source {
        let (step, time) = (simulation.snapshot().step() as usize, timed(|| simulation.step()));
        match best.get_mut(step) {
            Some(best) => *best = time.min(*best),
            None => best.push(time),
        }
    }
    simulation
}

fn measure() -> Result {
    let (mut plain, mut modded) = (Vec::new(), RULES.map(|_| Vec::new()));
    for _ in 0..ROUNDS {
        let report = live(with_mod("")?, &mut plain).snapshot().report();
        for ((_, rule), best) in RULES.iter().zip(&mut modded) {
            let text = format!("function rules.wells.feeding(meal, default) {rule} end {HANDLER}");
            let life = live(with_mod(&text)?, best);
            assert_eq!(life.snapshot().report(), report, "the lives must be the same");
            assert_eq!(
                life.snapshot().read::<Stores>().to_json("bench")["last"],
                best.len(),
                "the mod must last"
            );
        }
    }
    let millis = |steps: &[Duration]| 1e3 * steps.iter().sum::<Duration>().as_secs_f64();
    println!("a life on {} threads: {:.0} ms", rayon::current_num_threads(), millis(&plain));
    for ((does, _), steps) in RULES.iter().zip(modded) {
        let added = 100.0 * (millis(&steps) / millis(&plain) - 1.0);
        println!("with a step handler and a per-well rule that {does}: {added:+.1}%");
    }

    let (mut simulation, source) =
        (with_mod("")?, ModSource::single("golf", include_str!("../scripts/golf.lua")));
    let mut reload =
        || timed(|| _ = simulation.apply(LoadMod { source: source.clone() }).expect("golf loads"));
    println!("a reload of `golf`: {:.1?}", (0..ROUNDS).map(|_| reload()).min().unwrap_or_default());
    Ok(())
}

fn main() -> Result {
    // On the pool's own thread, as the command line runs a life.
    rayon::scope(|_| measure())
}

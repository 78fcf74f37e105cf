//! What mods cost: `cargo bench --bench mods`.
//!
//! A life is lived several times, and each step counts with its least time, which sheds the noise of
//! a busy machine.

use nullwell::core::{Level, Result, Simulation};
use nullwell::model::{Epoch, Life};
use nullwell::script::{LoadMod, ModSource, Stores};
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;

/// It leaves the life as it was, so that both runs do the same other work.
const RULE_AND_HANDLER: &str = "
    function rules.wells.feeding(meal, default)
        return if meal.well.mass > 0 then default(meal) else 0
    end
    on('step', function(now) store.last = now.step end)";

fn with_mod(text: &str) -> Result<Simulation> {
    let mut simulation = nullwell::app().simulation(1, Level::DEFAULT)?;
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
    let (mut plain, mut modded) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (a, b) = (live(with_mod("")?, &mut plain), live(with_mod(RULE_AND_HANDLER)?, &mut modded));
        assert_eq!(a.snapshot().report(), b.snapshot().report(), "both lives must be the same");
        assert_eq!(b.snapshot().read::<Stores>().to_json("bench")["last"], modded.len(), "the mod must last");
    }
    let [plain, modded] = [plain, modded].map(|steps| steps.iter().sum::<Duration>().as_secs_f64());
    println!("a default life on {} threads: {:.0} ms", rayon::current_num_threads(), 1e3 * plain);
    println!(
        "with a per-well rule and a step handler: {:.0} ms, {:+.1}%",
        1e3 * modded,
        100.0 * (modded / plain - 1.0)
    );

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

//! What mods cost: `cargo bench --bench mods`.
//!
//! A life is lived several times, and each step counts with its least time, which sheds the noise of
//! a busy machine.

use nullwell::core::{Level, Result, Simulation};
use nullwell::model::{Epoch, Life};
use nullwell::script::{LoadMod, ModSource, Mods};
use std::time::{Duration, Instant};

const ROUNDS: usize = 3;

/// What each mod has, and its text. Only the law changes the life, and barely, so all runs do the same other work.
const MODS: [(&str, &str); 5] = [
    (
        "a per-well rule that calls `default()`",
        "function rules.wells.feeding(meal, default) return if meal.well.mass > 0 then default() else 0 end",
    ),
    (
        "a per-well rule that calls `default(meal)`",
        "function rules.wells.feeding(meal, default) return if meal.well.mass > 0 then default(meal) else 0 end",
    ),
    ("a law of gravity", "function rules.gravity.law(pair, default) return 1.000001 * default(pair) end"),
    (
        "a response to the pull",
        "function rules.gravity.response(body) return if body.pull < 50 then body.pull else 50 end",
    ),
    (
        "a metric that sums the gas",
        "metric('bench.gas', function() return world.matter({ species = 'gas' }).mass end)",
    ),
];
/// Half a million parcels of a species, for a few hundred steps.
const CLOUD: &str = "species.dust = {} settings.field.lifetime = 500 settings.matter.turnover = 1000
    on('begun', function() world.skip_to_matter() world.add_matter({ species = 'NAME', mass = 3e4, count = 5e5 }) end)";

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
    let (mut plain, mut modded, mut clouds) =
        (Vec::new(), MODS.map(|_| Vec::new()), [Vec::new(), Vec::new()]);
    for _ in 0..ROUNDS {
        let hash = live(with_mod("")?, &mut plain).snapshot().hash();
        for ((_, text), best) in MODS.iter().zip(&mut modded) {
            let life = live(with_mod(text)?, best);
            assert_eq!(life.snapshot().hash() != hash, text.contains("gravity.law"), "{text}");
            assert!(
                life.snapshot().read::<Mods>().iter().all(|entry| entry.problem.is_none()),
                "the mod must last"
            );
        }
        for (species, best) in ["stars", "dust"].iter().zip(&mut clouds) {
            live(with_mod(&CLOUD.replace("NAME", species))?, best);
        }
    }
    let millis = |steps: &[Duration]| 1e3 * steps.iter().sum::<Duration>().as_secs_f64();
    let added = |steps: &[Duration], plain: &[Duration]| 100.0 * (millis(steps) / millis(plain) - 1.0);
    println!("a life on {} threads: {:.0} ms", rayon::current_num_threads(), millis(&plain));
    for ((has, _), steps) in MODS.iter().zip(modded) {
        println!("with {has}: {:+.1}%", added(&steps, &plain));
    }
    println!("a Lua species, against stars: {:+.1}%", added(&clouds[1], &clouds[0]));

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

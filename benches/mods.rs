//! What mods cost: `cargo bench --bench mods`.
//!
//! The lives take turns, a few steps at a time, so that whatever else the machine does slows all alike. They are lived
//! several times, and each turn counts with its least time.

use nullwell::core::{Level, Result, Simulation};
use nullwell::model::{Epoch, Life};
use nullwell::script::{LoadMod, ModSource, Mods};
use std::time::{Duration, Instant};

const ROUNDS: usize = 3;
const STEPS_A_TURN: usize = 20;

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

/// The milliseconds that a life takes with each mod, and the lives of the last round.
fn run_side_by_side(mods: &[String]) -> Result<(Vec<f64>, Vec<Simulation>)> {
    let mut best = Vec::<Vec<Duration>>::new();
    let mut lives = Vec::new();
    for _ in 0..ROUNDS {
        lives = mods.iter().map(|text| with_mod(text)).collect::<Result<_>>()?;
        for turn in 0.. {
            if lives[0].snapshot().read::<Life>().epoch == Epoch::Source {
                break;
            }
            best.resize(best.len().max(turn + 1), vec![Duration::MAX; mods.len()]);
            for (life, best) in lives.iter_mut().zip(&mut best[turn]) {
                *best = timed(|| (0..STEPS_A_TURN).for_each(|_| life.step())).min(*best);
            }
        }
    }
    let millis = |life: usize| 1e3 * best.iter().map(|turn| turn[life]).sum::<Duration>().as_secs_f64();
    Ok(((0..mods.len()).map(millis).collect(), lives))
}

fn measure() -> Result {
    // The second has no mod either, and so shows the noise.
    let cases: Vec<_> = [("", ""), ("nothing", "")].into_iter().chain(MODS).collect();
    let (millis, lives) =
        run_side_by_side(&cases.iter().map(|(_, text)| text.to_string()).collect::<Vec<_>>())?;
    println!("a life on {} threads: {:.0} ms", rayon::current_num_threads(), millis[0]);
    for (((has, text), life), own) in cases.iter().zip(&lives).zip(&millis).skip(1) {
        assert_eq!(
            life.snapshot().hash() != lives[0].snapshot().hash(),
            text.contains("gravity.law"),
            "{text}"
        );
        assert!(
            life.snapshot().read::<Mods>().iter().all(|entry| entry.problem.is_none()),
            "the mod must last"
        );
        println!("with {has}: {:+.1}%", 100.0 * (own / millis[0] - 1.0));
    }
    let (millis, _) = run_side_by_side(&["stars", "dust"].map(|species| CLOUD.replace("NAME", species)))?;
    println!("a Lua species, against stars: {:+.1}%", 100.0 * (millis[1] / millis[0] - 1.0));

    let mut simulation = with_mod("")?;
    let source = ModSource::single("golf", include_str!("../scripts/golf.lua"));
    let mut reload =
        || timed(|| _ = simulation.apply(LoadMod { source: source.clone() }).expect("golf loads"));
    println!("a reload of `golf`: {:.1?}", (0..ROUNDS).map(|_| reload()).min().unwrap_or_default());
    Ok(())
}

fn main() -> Result {
    // On the pool's own thread, as the command line runs a life.
    rayon::scope(|_| measure())
}

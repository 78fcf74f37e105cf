//! A life with no window: `cargo run --release --example life`.

use nullwell::core::{Configure, Result};
use nullwell::model::events::Merger;
use nullwell::model::{Epoch, Life};

fn main() -> Result {
    let mut life = nullwell::app().simulation(7, 6)?;
    life.apply(Configure::live("mergers.kick_scale", 10.0))?;

    while life.snapshot().read::<Life>().epoch != Epoch::Source {
        life.step();
        for (step, event) in life.take_events() {
            if let Some(merger) = event.get::<Merger>().filter(|merger| merger.mass > 1000.0) {
                println!(
                    "Tempo {step}: {:.0} and {:.0} made {:.0}",
                    merger.heavier.mass, merger.lighter.mass, merger.mass
                );
            }
        }
    }
    println!("hash {:016x}", life.snapshot().hash());
    Ok(())
}

//! Tells the simulation when a mod has taken too much time or memory, and how to go on without it.

use crate::commands::SetAside;
use crate::running::{Round, Running};
use nullwell_core::{Error, Overrun, Pass, Watchdog, World};
use nullwell_sandbox::Allowance;
use std::cell::Cell;
use std::time::{Duration, Instant};

/// The most work that is redone when a step is abandoned.
const FALLBACK_AGE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct ModWatchdog {
    fallback_taken: Cell<Option<Instant>>,
}

impl Watchdog for ModWatchdog {
    fn is_needed(&self, world: &World) -> bool {
        Running::instances(world).iter().any(|instance| instance.can_run_in_a_step())
    }

    fn is_fallback_old(&self) -> bool {
        let is_old = self.fallback_taken.get().is_none_or(|taken| taken.elapsed() > FALLBACK_AGE);
        if is_old {
            self.fallback_taken.set(Some(Instant::now()));
        }
        is_old
    }

    fn start(&self, world: &World, pass: Pass) {
        let mut running = world.local::<Running>();
        running.round = Round { pass: Some(pass), ..Round::default() };
        running.watchdog.start(match pass {
            Pass::First => Allowance::FIRST,
            Pass::Repeat => Allowance::REPEAT,
            Pass::CatchUp => Allowance::UNTIMED,
        });
    }

    fn finish(&self, world: &World) -> Option<Overrun> {
        let Round { incoming_mod, mut culprits, .. } = std::mem::take(&mut world.local::<Running>().round);
        let never_rebuilt = || Running::instances(world).iter().find_map(|instance| instance.overrun.clone());
        let overrun = Running::watchdog(world).finish().or_else(never_rebuilt)?;
        let name = &overrun.source.name;
        culprits.push((name.clone(), overrun.message.clone()));
        let remedy = (incoming_mod.as_ref() != Some(name)).then(|| SetAside { mods: culprits }.into());
        Some(Overrun { error: Error(overrun.message), remedy })
    }
}

//! Rerunning a log under the current rules, as a new future. Unlike a replay, a rerun may end differently.

use super::Timeline;
use crate::Branch;
use nullwell_core::{AnyCommand, Begin, Command, Error, Logged, Result, Simulation};
use std::collections::VecDeque;

/// A rerun in progress.
pub struct Rerun {
    commands: VecDeque<Logged>,
    end: u64,
    refusals: Vec<Error>,
}

impl Rerun {
    /// The step at which the rerun ends.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// A summary for the user. A command is left out if it no longer makes sense, such as one on a well that was not
    /// born this time.
    pub fn summary(&self) -> String {
        let headline = format!("The past was run again to step {}, as a new future", self.end);
        match &self.refusals[..] {
            [] => format!("{headline}."),
            [only] => format!("{headline}. One command was left out: {only}"),
            [first, ..] => {
                format!("{headline}. {} commands were left out, the first being {first}", self.refusals.len())
            }
        }
    }
}

impl Timeline {
    /// Keeps this branch, and starts another from the seed that will repeat its commands or those of a `kept` one.
    /// Continue with [`advance_rerun`](Self::advance_rerun).
    pub fn rerun(&mut self, kept: Option<usize>) -> Result<Rerun> {
        let branch = kept.map_or(Ok(&self.branch), |kept| self.require_kept(kept))?;
        Ok(self.start_rerun(branch.log.clone(), branch.end))
    }

    /// Like [`rerun`](Self::rerun) for this branch up to the present, with `command` inserted just before the life
    /// begins. Logged commands for which `undoes` is true are left out.
    pub fn rerun_with(&mut self, command: AnyCommand, undoes: impl Fn(&AnyCommand) -> bool) -> Rerun {
        let mut log = self.simulation.log().to_vec();
        log.retain(|logged| !undoes(&logged.order));
        let setup = log.iter().take_while(|logged| logged.order.command != Begin::NAME).count();
        log.insert(setup, Logged { step: 0, order: command });
        self.start_rerun(log, self.snapshot().step())
    }

    fn start_rerun(&mut self, log: Vec<Logged>, end: u64) -> Rerun {
        let mut rerun = Rerun { commands: log.into(), end, refusals: Vec::new() };
        self.hold_last();
        let left_at = Some(self.snapshot().step());
        self.kept.push(Branch { left_at, ..std::mem::take(&mut self.branch) });
        self.keyframes.retain(|_| false);
        self.backfill = None;
        self.restore(self.origin.clone());
        self.apply_due_commands(&mut rerun);
        self.edit(Simulation::begin);
        rerun
    }

    /// Takes at most one step of a rerun, and returns whether it is over.
    pub fn advance_rerun(&mut self, rerun: &mut Rerun) -> bool {
        if self.snapshot().step() < rerun.end {
            self.step();
            self.apply_due_commands(rerun);
        }
        self.snapshot().step() >= rerun.end
    }

    fn apply_due_commands(&mut self, rerun: &mut Rerun) {
        let step = self.snapshot().step();
        while let Some(Logged { order: command, .. }) =
            rerun.commands.pop_front_if(|logged| logged.step <= step)
        {
            let place = format!("`{}` at step {step}", command.command);
            rerun
                .refusals
                .extend(self.edit(|simulation| simulation.apply(command)).err().map(|error| error.at(place)));
        }
    }
}

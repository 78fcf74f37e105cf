//! Living a log again under today's rules, as a new future.

use super::Timeline;
use crate::Branch;
use nullwell_core::{AnyCommand, Begin, Command, Error, Logged, Result, Simulation};
use std::collections::VecDeque;

/// What is left to do of a log that is being lived again.
pub struct Reliving {
    commands: VecDeque<Logged>,
    end: u64,
    refusals: Vec<Error>,
}

impl Reliving {
    /// The step at which it will be over.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// What came of it, for the user. A command is left out if it no longer makes sense, such as one on
    /// a well that was not born this time.
    pub fn summary(&self) -> String {
        let lived = format!("The past was lived again to step {}, as a new future", self.end);
        match &self.refusals[..] {
            [] => format!("{lived}."),
            [only] => format!("{lived}. One command was left out: {only}"),
            [first, ..] => {
                format!("{lived}. {} commands were left out, the first being {first}", self.refusals.len())
            }
        }
    }
}

impl Timeline {
    /// Keeps this branch, and starts another from the seed that will repeat its commands or those of
    /// a `kept` one. Go on with [`relive_a_little`](Self::relive_a_little).
    pub fn relive(&mut self, kept: Option<usize>) -> Result<Reliving> {
        let branch = kept.map_or(Ok(&self.branch), |kept| self.require_kept(kept))?;
        Ok(self.start_reliving(branch.log.clone(), branch.end))
    }

    /// The same for this branch up to the present, with one more command just before the life begins. Those that
    /// would undo it are left out.
    pub fn relive_with(&mut self, order: AnyCommand, undoes: impl Fn(&AnyCommand) -> bool) -> Reliving {
        let mut log = self.simulation.log().to_vec();
        log.retain(|logged| !undoes(&logged.order));
        let setup = log.iter().take_while(|logged| logged.order.command != Begin::NAME).count();
        log.insert(setup, Logged { step: 0, order });
        self.start_reliving(log, self.snapshot().step())
    }

    fn start_reliving(&mut self, log: Vec<Logged>, end: u64) -> Reliving {
        let mut reliving = Reliving { commands: log.into(), end, refusals: Vec::new() };
        self.hold_last();
        let left_at = Some(self.snapshot().step());
        self.kept.push(Branch { left_at, ..std::mem::take(&mut self.branch) });
        self.keyframes.retain(|_| false);
        self.scout = None;
        self.restore(self.origin.clone());
        self.repeat_if_possible(&mut reliving);
        self.edit(Simulation::begin);
        reliving
    }

    /// Takes at most one step of it, and says whether it is over.
    pub fn relive_a_little(&mut self, reliving: &mut Reliving) -> bool {
        if self.snapshot().step() < reliving.end {
            self.step();
            self.repeat_if_possible(reliving);
        }
        self.snapshot().step() >= reliving.end
    }

    fn repeat_if_possible(&mut self, reliving: &mut Reliving) {
        let step = self.snapshot().step();
        while let Some(Logged { order, .. }) = reliving.commands.pop_front_if(|logged| logged.step <= step) {
            let place = format!("`{}` at step {step}", order.command);
            reliving
                .refusals
                .extend(self.edit(|simulation| simulation.apply(order)).err().map(|error| error.at(place)));
        }
    }
}

//! Living a log again under today's rules, as a new future.

use super::Timeline;
use crate::Branch;
use nullwell_core::{Error, Logged, Result, Simulation};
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
        let mut reliving =
            Reliving { commands: branch.log.clone().into(), end: branch.end, refusals: Vec::new() };
        self.hold_last();
        let left_at = Some(self.snapshot().step());
        self.kept.push(Branch { left_at, ..std::mem::take(&mut self.branch) });
        self.keyframes.retain(|_| false);
        self.scout = None;
        self.restore(self.origin.clone());
        self.repeat_if_possible(&mut reliving);
        self.edit(Simulation::begin);
        Ok(reliving)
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

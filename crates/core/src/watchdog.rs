//! How a simulation gets out of a step that does not end.

use crate::{AnyCommand, Error, World};

/// Whether a step or a command has been run before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// It has not.
    First,
    /// It has, perhaps on a quicker machine, and so it is given more room.
    Repeat,
    /// It has a moment ago, and is run again only to get back to the present. It must not fail.
    CatchUp,
}

/// A step or a command was abandoned. The universe is as it was before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Overrun {
    /// Who was at fault, and how.
    pub error: Error,
    /// The command that takes the culprit out of the run, unless the culprit was the abandoned command itself.
    pub remedy: Option<AnyCommand>,
}

/// Measures the code that a universe cannot trust, and stops it.
///
/// What it measures differs from run to run, so it stands outside the simulation. All that it can do to a run is to
/// have a step or a command abandoned, and to propose a command that is logged like any other.
pub trait Watchdog {
    /// Whether a step would run any such code.
    fn is_needed(&self, world: &World) -> bool;
    /// Whether the moment to fall back to should move up to the present. To hold one costs a copy of what the next step
    /// writes, and to use an old one costs the steps since.
    fn is_fallback_old(&self) -> bool;
    /// A step or a command starts.
    fn start(&self, world: &World, pass: Pass);
    /// It has ended. If this gives an overrun, the state is not to be trusted.
    fn finish(&self, world: &World) -> Option<Overrun>;
}

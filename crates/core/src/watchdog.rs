//! How a simulation gets out of a step that does not end.

use crate::{AnyCommand, Error, World};

/// Whether a step or a command has been run before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// This is the first run.
    First,
    /// It has run before, perhaps on a faster machine, so it gets looser limits.
    Repeat,
    /// It ran a moment ago, and is rerun only to get back to the present. It must not fail.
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

/// Monitors untrusted code, and stops it when it overruns.
///
/// The measurements differ from run to run, so the watchdog is kept outside the simulation. It can affect a run only by
/// having a step or a command abandoned, and by proposing a command that is logged like any other.
pub trait Watchdog {
    /// Whether a step would run any untrusted code.
    fn is_needed(&self, world: &World) -> bool;
    /// Whether the fallback snapshot should be replaced by one of the present. A new snapshot costs a copy of whatever
    /// the next step writes; falling back to an old one costs replaying the steps since.
    fn is_fallback_old(&self) -> bool;
    /// Called when a step or a command starts.
    fn start(&self, world: &World, pass: Pass);
    /// Called when the step or command has ended. If this returns an overrun, the state cannot be trusted.
    fn finish(&self, world: &World) -> Option<Overrun>;
}

//! The limits on one mod. All but [`TIME`] and [`MEMORY`] are counted, so every replay stops a mod at the same point.

pub use nullwell_sandbox::limits::*;

/// Commands given and events sent in a step.
pub const ACTS: u32 = 10_000;
/// The wells that a universe may hold after a mod has added some.
pub const WELLS: usize = 100_000;
/// The wells that all mods may add in a life. Each leaves a life line, even if it is removed.
pub const WELLS_ADDED: u64 = 500_000;
/// The parcels that a universe may hold after a mod has added some.
pub const PARCELS: usize = 2_000_000;
/// Bytes in all of a mod's files.
pub const MOD_SIZE: usize = 2 << 20;
/// Mods in a run.
pub const MODS: usize = 100;
/// Handlers and rules in one mod.
pub const HOOKS: usize = 10_000;
/// Forces in one mod.
pub const FORCES: usize = 100;
/// Species in one mod; and as many conversions, metrics, keys and tools.
pub const DECLARATIONS: usize = 64;
/// Bytes in the name of an event, a setting or a force.
pub const NAME: usize = 200;
/// The greatest acceleration of a force, in cells per step squared.
pub const FORCE: f64 = 1000.0;

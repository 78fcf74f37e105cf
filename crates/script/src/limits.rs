//! What one mod may use. Work is counted and never timed, so a mod is stopped alike in every replay.

/// Calls, returns and turns of loops in a step, a load or a frame.
pub const WORK: u64 = 10_000_000;
/// The work that each call of a handler or rule adds to [`WORK`], so that a crowd of wells is no fault.
pub const WORK_PER_CALL: u64 = 200;
/// Bytes of Lua memory.
pub const MEMORY: usize = 64 << 20;
/// Bytes allocated in a step, whether or not they are kept.
pub const ALLOCATION: usize = 1 << 30;
/// Commands given and events sent in a step.
pub const ACTS: u32 = 10_000;
/// The wells that a universe may hold after a mod has added some.
pub const WELLS: usize = 100_000;
/// The parcels that a universe may hold after a mod has added some.
pub const PARCELS: usize = 2_000_000;
/// Lines printed in a step. Further ones are dropped.
pub const PRINTED_LINES: usize = 100;
/// Characters in a printed line or an error's message. Further ones are dropped.
pub const LINE_LENGTH: usize = 2_000;
/// Values in a store, or in anything else that leaves Lua.
pub const VALUES: usize = 200_000;
/// Bytes of text in the same.
pub const TEXT: usize = 4 << 20;
/// How deep tables may nest in the same.
pub const DEPTH: usize = 32;
/// Bytes in one file.
pub const FILE_SIZE: usize = 1 << 20;
/// Files in one mod.
pub const FILES: usize = 200;
/// The greatest push of a force, in cells a step, each step.
pub const FORCE: f64 = 1000.0;

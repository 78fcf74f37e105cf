//! The limits on one mod's use of Lua.

use std::time::Duration;

/// Calls, returns and turns of loops in a step, a load or a frame.
pub const WORK: u64 = 10_000_000;
/// The work that each call of a handler or rule adds to [`WORK`], so that having many wells does not stop a mod.
pub const WORK_PER_CALL: u64 = 200;
/// The work that is counted for each value that crosses into or out of Lua.
pub const WORK_PER_VALUE: u64 = 10;
/// Processor time in a step or a load, for all mods together. The call that is under way still runs to its end.
pub const TIME: Duration = Duration::from_millis(1200);
/// Processor time in a frame. It is less, since what the mods ask for has yet to be drawn.
pub const FRAME_TIME: Duration = Duration::from_millis(600);
/// Bytes of Lua memory in use.
pub const MEMORY: usize = 64 << 20;
/// The length of a text multiplied by the length of the pattern searched for, which bounds the time of one search.
pub const SEARCH: usize = 1 << 28;
/// Lines printed in a step. Further ones are dropped.
pub const PRINTED_LINES: usize = 100;
/// Characters in a printed line or an error's message. Further ones are dropped.
pub const LINE_LENGTH: usize = 2_000;
/// Values in a store, or in anything else that leaves Lua.
pub const VALUES: usize = 200_000;
/// Bytes of text in a store, or in anything else that leaves Lua.
pub const TEXT: usize = 4 << 20;
/// How deep tables may nest in a store, or in anything else that leaves Lua.
pub const DEPTH: usize = 32;
/// Files in one mod.
pub const FILES: usize = 200;
/// Bytes in one file.
pub const FILE_SIZE: usize = 1 << 20;

//! A run's past and its other futures: rewinding, replaying and saving.
//!
//! A run is its seed and its log, so any step can be reached again by replaying. A [`Timeline`] keeps the log as a
//! [`Branch`], and keyframes to shorten replays. A past that was simulated under other rules cannot be replayed, so a
//! branch's exact history starts at its [`Root`]. [`write()`] and [`read`] turn timelines into the bytes of a
//! `.nullwell` file and back. Nothing here touches a file.

mod branch;
mod checkpoint;
mod file;
mod format1;
mod keyframes;
mod saved;
mod timeline;

pub use branch::{Branch, EventMark, Moment, Root};
pub use checkpoint::Checkpoint;
pub use file::{FORMAT, MAGIC, MAX_BYTES, read, write};
pub use saved::{Save, Saved};
pub use timeline::{Caveat, Rerun, Timeline};

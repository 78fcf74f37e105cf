//! A run's past and its other futures: rewinding, replaying and saving.
//!
//! A run is its seed and its log, so any step can be reached again by replaying. A [`Timeline`] keeps
//! the log as a [`Branch`], and keyframes to make the way short. [`write()`] and [`read`] turn timelines
//! into the bytes of a `.nullwell` file and back. Nothing here touches a file or knows a well.

mod branch;
mod file;
mod keyframes;
mod timeline;

pub use branch::{Branch, Checkpoint, Mark};
pub use file::{FORMAT, MAGIC, MOST_BYTES, Saved, read, write};
pub use timeline::Timeline;

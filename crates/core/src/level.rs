/// How deep a universe is, and the level of the field that it runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// The universe's own level.
    pub own: u32,
    /// The level of its field: its own, or the model level where that is lower.
    pub field: u32,
}

impl Level {
    /// The level at which defaults are stated.
    pub const DEFAULT: u32 = 6;
    /// The levels that a universe may have.
    pub const RANGE: std::ops::RangeInclusive<u32> = 3..=1000;

    /// Rows round the tube. There are twice as many columns round the ring.
    pub fn rows(self) -> u32 {
        4 << self.field
    }

    /// What lengths and speeds are multiplied by, so that a life unfolds in the same way at every level.
    pub fn scale(self) -> f64 {
        f64::from(1u32 << self.field) / f64::from(1u32 << Self::DEFAULT)
    }
}

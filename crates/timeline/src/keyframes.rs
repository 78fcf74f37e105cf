use crate::Moment;
use nullwell_core::Snapshot;

/// Moments along a branch. They are evenly spaced, as close together as the memory budget allows. Just behind the
/// present they are denser, and each gap is about twice the one after it.
#[derive(Clone)]
pub(crate) struct Keyframes {
    /// In order of step, each with its size.
    frames: Vec<(Moment, usize)>,
    /// One more moment, outside the budget: the target of a seek that has gone past it to verify a checkpoint.
    pub bookmark: Option<Moment>,
    every: u64,
    budget: usize,
}

impl Default for Keyframes {
    fn default() -> Self {
        Self { frames: Vec::new(), bookmark: None, every: Self::MIN_SPACING, budget: 0 }
    }
}

impl Keyframes {
    /// The smallest gap between the evenly spaced keyframes.
    const MIN_SPACING: u64 = 32;
    /// The gap just behind the present.
    pub const NEAR_SPACING: u64 = 8;

    pub fn set_budget(&mut self, bytes: usize, present: u64) {
        (self.budget, self.every) = (bytes, Self::MIN_SPACING);
        self.thin(present);
    }

    pub fn bytes(&self) -> usize {
        self.frames.iter().map(|(_, bytes)| bytes).sum()
    }

    /// Whether two keyframes of this size are sure to fit just behind the present.
    pub fn has_room_near(&self, bytes: usize) -> bool {
        2 * bytes <= self.budget / 4
    }

    pub fn iter(&self) -> impl Iterator<Item = &Moment> {
        self.frames.iter().map(|(moment, _)| moment).chain(&self.bookmark)
    }

    /// Keeps the snapshot if one is due at its step.
    pub fn offer(&mut self, snapshot: &Snapshot, commands: usize) {
        if self.budget == 0 || !snapshot.step().is_multiple_of(Self::NEAR_SPACING) {
            return;
        }
        if let Err(place) = self.frames.binary_search_by_key(&snapshot.step(), |(moment, _)| moment.step()) {
            self.frames.insert(place, (Moment { state: snapshot.clone(), commands }, snapshot.memory()));
            self.thin(snapshot.step());
        }
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Moment) -> bool) {
        self.frames.retain(|(moment, _)| is_kept(moment));
        self.bookmark = self.bookmark.take().filter(is_kept);
    }

    pub fn adopt(&mut self, other: Self, present: u64) {
        self.frames.extend(other.frames);
        self.frames.sort_by_key(|(moment, _)| moment.step());
        self.frames.dedup_by_key(|(moment, _)| moment.step());
        self.thin(present);
    }

    fn thin(&mut self, present: u64) {
        let every = (0..).map(|doublings| self.every << doublings).find(|every| self.fit(*every));
        self.every = every.expect("with none, they fit");
        let is_even = |moment: &Moment| moment.step().is_multiple_of(self.every);
        self.frames.retain(|(moment, _)| is_even(moment) || is_near(moment.step(), present));
        // Drop the near keyframes, oldest first.
        while self.bytes() > self.budget {
            let furthest = self.frames.iter().position(|(moment, _)| !is_even(moment));
            self.frames.remove(furthest.expect("the even ones fit"));
        }
    }

    /// Whether the keyframes at this spacing fit: in a third of the budget or, if they are few, in three quarters.
    fn fit(&self, every: u64) -> bool {
        const FEW: usize = 48;
        let even = self.frames.iter().filter(|(moment, _)| moment.step().is_multiple_of(every));
        let room = if even.clone().count() <= FEW { self.budget / 4 * 3 } else { self.budget / 3 };
        even.map(|(_, bytes)| bytes).sum::<usize>() <= room
    }
}

/// Whether the keyframe at `step` counts as near. It does for twice the greatest power of two that divides `step`: step
/// 24 for 16 steps, and step 64 for 128.
fn is_near(step: u64, present: u64) -> bool {
    step <= present + Keyframes::NEAR_SPACING && present <= step + (2 << step.trailing_zeros())
}

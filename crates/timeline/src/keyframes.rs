use crate::Moment;
use nullwell_core::Snapshot;

/// Moments along a branch: evenly spaced, as close together as their memory budget allows, and closer just behind the
/// present, where each gap is about twice the one after it.
#[derive(Clone)]
pub(crate) struct Keyframes {
    /// In order of step, each with its size.
    frames: Vec<(Moment, usize)>,
    /// One more, outside the budget: the goal of a seek that has gone past it to a checkpoint.
    pub bookmark: Option<Moment>,
    every: u64,
    budget: usize,
}

impl Default for Keyframes {
    fn default() -> Self {
        Self { frames: Vec::new(), bookmark: None, every: Self::CLOSEST, budget: 0 }
    }
}

impl Keyframes {
    /// The least gap between the even ones.
    const CLOSEST: u64 = 32;
    /// The gap just behind the present.
    pub const NEAR: u64 = 8;

    pub fn set_budget(&mut self, bytes: usize, present: u64) {
        (self.budget, self.every) = (bytes, Self::CLOSEST);
        self.thin(present);
    }

    pub fn bytes(&self) -> usize {
        self.frames.iter().map(|(_, bytes)| bytes).sum()
    }

    /// Whether there is sure to be room just behind the present for two of this size.
    pub fn has_room_near(&self, bytes: usize) -> bool {
        2 * bytes <= self.budget / 4
    }

    pub fn iter(&self) -> impl Iterator<Item = &Moment> {
        self.frames.iter().map(|(moment, _)| moment).chain(&self.bookmark)
    }

    /// Keeps the snapshot if one is due at its step.
    pub fn offer(&mut self, snapshot: &Snapshot, commands: usize) {
        if self.budget == 0 || !snapshot.step().is_multiple_of(Self::NEAR) {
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
        // Of the near ones, the furthest back go first.
        while self.bytes() > self.budget {
            let furthest = self.frames.iter().position(|(moment, _)| !is_even(moment));
            self.frames.remove(furthest.expect("the even ones fit"));
        }
    }

    /// Whether those at this spacing fit: in a third of the budget or, if they are few, in three quarters.
    fn fit(&self, every: u64) -> bool {
        const FEW: usize = 48;
        let even = self.frames.iter().filter(|(moment, _)| moment.step().is_multiple_of(every));
        let room = if even.clone().count() <= FEW { self.budget / 4 * 3 } else { self.budget / 3 };
        even.map(|(_, bytes)| bytes).sum::<usize>() <= room
    }
}

/// A step is near for twice as long as the greatest power of two that divides it: 24 for 16 steps, and 64 for 128.
fn is_near(step: u64, present: u64) -> bool {
    step <= present + Keyframes::NEAR && present <= step + (2 << step.trailing_zeros())
}

use crate::Moment;
use nullwell_core::Snapshot;

/// Moments along a branch, as close together as their memory budget allows.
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
    const CLOSEST: u64 = 32;

    pub fn set_budget(&mut self, bytes: usize) {
        (self.budget, self.every) = (bytes, Self::CLOSEST);
        self.thin();
    }

    pub fn bytes(&self) -> usize {
        self.frames.iter().map(|(_, bytes)| bytes).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Moment> {
        self.frames.iter().map(|(moment, _)| moment).chain(&self.bookmark)
    }

    /// Keeps the snapshot if one is due at its step.
    pub fn offer(&mut self, snapshot: &Snapshot, commands: usize) {
        if self.budget == 0 || !snapshot.step().is_multiple_of(self.every) {
            return;
        }
        if let Err(place) = self.frames.binary_search_by_key(&snapshot.step(), |(moment, _)| moment.step()) {
            // Decoded state is larger than its encoding, by less than half as much again.
            let bytes = snapshot.encoded_size() * 3 / 2;
            self.frames.insert(place, (Moment { state: snapshot.clone(), commands }, bytes));
            self.thin();
        }
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Moment) -> bool) {
        self.frames.retain(|(moment, _)| is_kept(moment));
        self.bookmark = self.bookmark.take().filter(is_kept);
    }

    pub fn adopt(&mut self, other: Self) {
        self.frames.extend(other.frames);
        self.frames.sort_by_key(|(moment, _)| moment.step());
        self.frames.dedup_by_key(|(moment, _)| moment.step());
        self.thin();
    }

    fn thin(&mut self) {
        while self.bytes() > self.budget {
            self.every *= 2;
            self.frames.retain(|(moment, _)| moment.step().is_multiple_of(self.every));
        }
    }
}

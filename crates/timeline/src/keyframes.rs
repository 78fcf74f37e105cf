use nullwell_core::Snapshot;

/// A universe just after a step, before any command, and how many commands led to it.
#[derive(Clone)]
pub(crate) struct Keyframe {
    pub snapshot: Snapshot,
    pub commands: usize,
    bytes: usize,
}

/// Snapshots along a branch, as close together as their memory budget allows.
pub(crate) struct Keyframes {
    /// The universe before its first command.
    origin: Keyframe,
    /// In order of step.
    frames: Vec<Keyframe>,
    every: u64,
    budget: usize,
}

impl Keyframes {
    const CLOSEST: u64 = 32;

    pub fn new(origin: Snapshot) -> Self {
        Self {
            origin: Keyframe { snapshot: origin, commands: 0, bytes: 0 },
            frames: Vec::new(),
            every: Self::CLOSEST,
            budget: 0,
        }
    }

    pub fn set_budget(&mut self, bytes: usize) {
        (self.budget, self.every) = (bytes, Self::CLOSEST);
        self.thin();
    }

    pub fn bytes(&self) -> usize {
        self.frames.iter().map(|frame| frame.bytes).sum()
    }

    /// Keeps the snapshot if one is due at its step.
    pub fn offer(&mut self, snapshot: &Snapshot, commands: usize) {
        if self.budget == 0 || !snapshot.step().is_multiple_of(self.every) {
            return;
        }
        if let Err(place) = self.frames.binary_search_by_key(&snapshot.step(), |frame| frame.snapshot.step())
        {
            // Decoded state is larger than its encoding, by less than half as much again.
            let bytes = snapshot.store().states.iter().map(|state| state.bytes.len()).sum::<usize>() * 3 / 2;
            self.frames.insert(place, Keyframe { snapshot: snapshot.clone(), commands, bytes });
            self.thin();
        }
    }

    /// The last keyframe at or before a step.
    pub fn before(&self, step: u64) -> &Keyframe {
        self.frames.iter().rfind(|frame| frame.snapshot.step() <= step).unwrap_or(&self.origin)
    }

    pub fn forget_after(&mut self, step: u64) {
        self.frames.retain(|frame| frame.snapshot.step() <= step);
    }

    fn thin(&mut self) {
        while self.bytes() > self.budget {
            self.every *= 2;
            self.frames.retain(|frame| frame.snapshot.step().is_multiple_of(self.every));
        }
    }
}

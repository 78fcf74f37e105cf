use nullwell_core::Snapshot;

/// A universe at a step, and how many commands led to it.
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
    /// The moment that was loaded, if any. It is kept whatever the budget, since a replay may not reach it.
    loaded: Option<Keyframe>,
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
            loaded: None,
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

    pub fn pin(&mut self, snapshot: &Snapshot, commands: usize) {
        self.loaded = Some(Keyframe { snapshot: snapshot.clone(), commands, bytes: 0 });
    }

    /// The step that was loaded, or 0.
    pub fn loaded_step(&self) -> u64 {
        self.loaded.as_ref().map_or(0, |frame| frame.snapshot.step())
    }

    /// The last keyframe at or before a step.
    pub fn before(&self, step: u64) -> &Keyframe {
        let earlier = self.frames.iter().chain(&self.loaded).filter(|frame| frame.snapshot.step() <= step);
        earlier.max_by_key(|frame| frame.snapshot.step()).unwrap_or(&self.origin)
    }

    /// Forgets all that comes after a step or so many commands.
    pub fn cut(&mut self, (step, commands): (u64, usize)) {
        let is_later = |frame: &Keyframe| frame.snapshot.step() > step || frame.commands > commands;
        self.frames.retain(|frame| !is_later(frame));
        self.loaded.take_if(|frame| is_later(frame));
    }

    pub fn adopt(&mut self, other: Self) {
        self.frames.extend(other.frames);
        self.frames.sort_by_key(|frame| frame.snapshot.step());
        self.frames.dedup_by_key(|frame| frame.snapshot.step());
        self.thin();
    }

    pub fn forget_unloaded(&mut self) {
        self.frames.clear();
    }

    fn thin(&mut self) {
        while self.bytes() > self.budget {
            self.every *= 2;
            self.frames.retain(|frame| frame.snapshot.step().is_multiple_of(self.every));
        }
    }
}

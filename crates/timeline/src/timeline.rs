use crate::keyframes::Keyframes;
use crate::{Branch, Checkpoint, Mark, Saved};
use nullwell_core::{Envelope, Error, Result, Simulation, Snapshot};

/// A simulation with its history. It can go to any step, and an edit in the past starts a branch.
pub struct Timeline {
    simulation: Simulation,
    branch: Branch,
    kept: Vec<Branch>,
    keyframes: Keyframes,
    marked: &'static [&'static str],
    events: Vec<(u64, Envelope)>,
}

impl Timeline {
    /// The memory that the window lets a timeline spend on keyframes.
    pub const BUDGET: usize = 256 << 20;

    /// The history of a simulation that has had no command yet. It marks the events named in `marked`,
    /// and keeps no keyframes until it [has a budget](Self::set_budget).
    pub fn new(simulation: Simulation, marked: &'static [&'static str]) -> Self {
        assert!(simulation.log().is_empty(), "a timeline starts before the first command");
        let keyframes = Keyframes::new(simulation.snapshot().clone());
        Self {
            simulation,
            branch: Branch::default(),
            kept: Vec::new(),
            keyframes,
            marked,
            events: Vec::new(),
        }
    }

    /// Goes to a saved moment, with its history. The timeline must be new, with the saved seed and level.
    pub fn load(&mut self, saved: Saved) -> Result {
        let Saved { state, commands, branch, kept, .. } = saved;
        let is_sound = |branch: &Branch| {
            branch.log.is_sorted_by_key(|logged| logged.step) && branch.end <= u32::MAX.into()
        };
        let log = branch
            .log
            .get(..commands)
            .filter(|_| state.step <= branch.end && kept.iter().chain([&branch]).all(is_sound));
        let log = log.ok_or_else(|| Error::new("its log does not lead to its state"))?.to_vec();
        self.simulation.restore(self.snapshot().clone().filled_with(state)?, log);
        self.keyframes.pin(self.simulation.snapshot(), commands);
        (self.branch, self.kept) = (branch, kept);
        Ok(())
    }

    /// This moment and its history, as plain data.
    pub fn save(&self) -> Saved {
        Saved {
            state: self.snapshot().store(),
            digests: Checkpoint::of(self.snapshot()),
            commands: self.simulation.log().len(),
            branch: self.branch.clone(),
            kept: self.kept.clone(),
        }
    }

    /// The universe as it stands.
    pub fn snapshot(&self) -> &Snapshot {
        self.simulation.snapshot()
    }

    /// The history that it stands on.
    pub fn branch(&self) -> &Branch {
        &self.branch
    }

    /// The futures that were left, oldest first.
    pub fn kept(&self) -> &[Branch] {
        &self.kept
    }

    /// Sets the memory that keyframes may take. With less they stand further apart.
    pub fn set_budget(&mut self, bytes: usize) {
        self.keyframes.set_budget(bytes);
    }

    /// The memory that keyframes take now.
    pub fn keyframe_bytes(&self) -> usize {
        self.keyframes.bytes()
    }

    /// The events of the steps and edits since this was last called. Those of seeking are left out.
    pub fn take_events(&mut self) -> Vec<(u64, Envelope)> {
        std::mem::take(&mut self.events)
    }

    /// Has `edit` apply commands. If there is a future, it is kept and a new branch starts.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Simulation) -> T) -> T {
        let commands = self.simulation.log().len();
        let output = edit(&mut self.simulation);
        if self.simulation.log().len() > commands {
            self.leave_future(self.snapshot().step(), commands);
            self.branch.log.extend_from_slice(&self.simulation.log()[commands..]);
            self.collect_events(true);
        }
        output
    }

    /// Takes a step. It repeats no command of the old future: where that had one, a branch starts.
    pub fn step(&mut self) {
        self.edit(Simulation::begin);
        let is_new = self.advance();
        self.collect_events(is_new);
        let (step, commands) = (self.snapshot().step(), self.simulation.log().len());
        if self.branch.log.get(commands).is_some_and(|next| next.step <= step) {
            self.leave_future(step, commands);
        }
    }

    /// Goes to a step of this branch, after its commands. Past the branch's end it steps on.
    pub fn seek(&mut self, step: u64) -> Result {
        while !self.seek_a_little(step)? {}
        Ok(())
    }

    /// Goes at most one step on the way to `step`, and says whether it is there.
    ///
    /// If the past of a loaded save cannot be lived again, it goes back to what was loaded, and says why.
    pub fn seek_a_little(&mut self, step: u64) -> Result<bool> {
        let (now, loaded) = (self.snapshot().step(), self.keyframes.loaded_step());
        let mut outcome = Ok(());
        if now > step || now < self.keyframes.before(step).snapshot.step() {
            self.go_to_keyframe(step);
        } else if now < step && self.simulation.log().len() == self.commands_until(now) {
            self.advance();
            outcome = if now < loaded { self.verify() } else { Ok(()) };
        }
        if let Err(error) = outcome.and_then(|()| self.repeat_commands()) {
            self.go_to_keyframe(loaded);
            self.keyframes.forget_unloaded();
            return Err(error.at("this past cannot be lived again here"));
        }
        Ok(self.snapshot().step() == step)
    }

    fn go_to_keyframe(&mut self, step: u64) {
        let keyframe = self.keyframes.before(step);
        self.simulation.restore(keyframe.snapshot.clone(), self.branch.log[..keyframe.commands].to_vec());
    }

    /// Holds the step just taken to its checkpoint, if it has one.
    fn verify(&self) -> Result {
        let place = self
            .branch
            .checkpoints
            .binary_search_by_key(&self.snapshot().step(), |checkpoint| checkpoint.step);
        place.map_or(Ok(()), |place| self.branch.checkpoints[place].verify(self.snapshot()))
    }

    /// Lives a saved run again from its seed, and checks it all the way. The timeline must be new.
    pub fn replay(&mut self, saved: Saved, mut progress: impl FnMut(u64)) -> Result {
        self.branch =
            Branch { log: saved.branch.log.into_iter().take(saved.commands).collect(), ..saved.branch };
        self.repeat_commands()?;
        while self.snapshot().step() < saved.state.step {
            self.advance();
            self.verify()?;
            self.repeat_commands()?;
            progress(self.snapshot().step());
        }
        saved.digests.verify(self.snapshot())
    }

    /// Swaps this branch for a kept one, and goes to that one's start. [Seek](Self::seek) from there.
    pub fn switch_to(&mut self, kept: usize) -> Result {
        let (step, other) = (
            self.snapshot().step(),
            self.kept.get_mut(kept).ok_or_else(|| Error::new("there is no such future"))?,
        );
        std::mem::swap(&mut self.branch, other);
        (other.left_at, self.branch.left_at) = (Some(step), None);
        self.keyframes.cut(self.branch.shared_with(other));
        self.go_to_keyframe(step);
        self.repeat_commands()
    }

    /// Takes the keyframes of a copy that has lived this past again, as far as the two histories agree.
    pub fn learn_from(&mut self, mut copy: Self) {
        copy.keyframes.cut(self.branch.shared_with(&copy.branch));
        self.keyframes.adopt(copy.keyframes);
    }

    /// Steps, records the step, and says whether the branch had not been this far.
    fn advance(&mut self) -> bool {
        self.simulation.step();
        let snapshot = self.simulation.snapshot();
        self.keyframes.offer(snapshot, self.simulation.log().len());
        let is_new = snapshot.step() > self.branch.end;
        if is_new {
            self.branch.end = snapshot.step();
            self.branch
                .checkpoints
                .extend(snapshot.step().is_multiple_of(Checkpoint::EVERY).then(|| Checkpoint::of(snapshot)));
        }
        is_new
    }

    fn commands_until(&self, step: u64) -> usize {
        self.branch.log.partition_point(|logged| logged.step <= step)
    }

    /// Applies what the branch has logged for this step.
    fn repeat_commands(&mut self) -> Result {
        let step = self.snapshot().step();
        for logged in self.branch.log.iter().take(self.commands_until(step)).skip(self.simulation.log().len())
        {
            let place = format!("the command `{}` of step {step} cannot be repeated", logged.order.command);
            self.simulation.apply(logged.order.clone()).map_err(|error| error.at(place))?;
        }
        self.simulation.take_events();
        Ok(())
    }

    fn leave_future(&mut self, step: u64, commands: usize) {
        if self.branch.end > step || self.branch.log.len() > commands {
            self.kept.push(Branch { left_at: Some(step), ..self.branch.clone() });
            self.branch.cut(step, commands);
            self.keyframes.cut((step, commands));
        }
    }

    fn collect_events(&mut self, are_new: bool) {
        for (step, event) in self.simulation.take_events() {
            let mark = Mark { step, event: event.name().to_owned() };
            if are_new && self.marked.contains(&event.name()) && self.branch.marks.last() != Some(&mark) {
                self.branch.marks.push(mark);
            }
            self.events.push((step, event));
        }
    }
}

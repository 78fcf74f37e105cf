//! The tree of universes that dives make.

use crate::looks::ChosenLooks;
use crate::protocol::{Future, Relative};
use crate::successor::inherit_setup;
use nullwell_core::{Error, Event, Logged, Random, Result, Simulation};
use nullwell_model::commands::Inherit;
use nullwell_model::events::{Ascendant, DataNova, Merger, PhysicalNova, ReturnToSource};
use nullwell_model::queries::{AskChild, Child};
use nullwell_model::{Life, WellId, Wells};
use nullwell_scene::{Camera, Time};
use nullwell_timeline::Timeline;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The events that a session's timelines mark.
pub const MARKED: &[&str] =
    &[DataNova::NAME, PhysicalNova::NAME, Merger::NAME, Ascendant::NAME, ReturnToSource::NAME];

/// Makes a universe that has not begun, from its seed and level.
pub(crate) type Maker = Rc<dyn Fn(u64, u32) -> Result<Simulation>>;

/// The well that a universe lies within.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Parent {
    /// The index of the well's universe in the family. It is less than the child's.
    pub universe: usize,
    pub well: WellId,
    /// The step of the well's birth. Another future may give its id to another well.
    pub born: u64,
    /// The well's rank at the first dive.
    pub rank: u32,
    /// How many commands led to the birth, and their digest.
    #[serde(default)]
    pub commands: (usize, u64),
}

/// The kept future that the current universe was being compared with when it was saved, and the names of the two.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Compared {
    pub kept: usize,
    pub names: [String; 2],
}

/// A digest of some commands, which is 0 for none.
fn digest(log: &[Logged]) -> u64 {
    let add = |sum, logged| Random::keyed(&serde_json::json!(logged).to_string(), &[sum]).bits();
    log.iter().fold(0, add)
}

pub(crate) struct Universe {
    pub timeline: Timeline,
    pub parent: Option<Parent>,
    pub camera: Camera,
    /// Whether the universe is paused when the player next visits it.
    pub was_paused: bool,
}

/// A root universe and every universe reached from it by dives. One of them is the current one.
pub struct Family {
    pub(crate) make: Maker,
    pub(crate) universes: Vec<Universe>,
    pub(crate) current: usize,
    /// The playback pace, in steps a second.
    pub pace: f64,
    /// The looks that the player has chosen.
    pub looks: ChosenLooks,
    pub(crate) compared: Option<Compared>,
}

impl Family {
    /// A family of one universe that has had no command. `make` creates such a universe from a seed and a level.
    pub fn new(
        make: impl Fn(u64, u32) -> Result<Simulation> + 'static,
        seed: u64,
        level: u32,
    ) -> Result<Self> {
        let timeline = Timeline::new(make(seed, level)?, MARKED);
        let first = Universe { timeline, parent: None, camera: Camera::default(), was_paused: false };
        let pace = Time::STEPS_PER_SECOND;
        let looks = ChosenLooks::default();
        Ok(Self { make: Rc::new(make), universes: vec![first], current: 0, pace, looks, compared: None })
    }

    /// The current universe.
    pub fn timeline(&self) -> &Timeline {
        &self.universes[self.current].timeline
    }

    /// The current universe, to change.
    pub fn timeline_mut(&mut self) -> &mut Timeline {
        &mut self.universes[self.current].timeline
    }

    /// Takes the current universe, and drops the others.
    pub fn into_timeline(mut self) -> Timeline {
        self.universes.swap_remove(self.current).timeline
    }

    /// The current universe's camera.
    pub fn camera(&self) -> Camera {
        self.universes[self.current].camera
    }

    /// Sets the current universe's camera.
    pub fn set_camera(&mut self, camera: Camera) {
        self.universes[self.current].camera = camera;
    }

    /// An independent copy of the current universe.
    pub fn copy(&self) -> Result<Timeline> {
        Ok(self.timeline().copy(self.blank()?))
    }

    pub(crate) fn other_future(&self, future: Future) -> Result<Timeline> {
        let mut other = self.copy()?;
        match future {
            Future::Unchanged => other.start_branch(),
            Future::Kept(kept) => other.switch_to(kept)?,
        }
        Ok(other)
    }

    /// Takes the future that was being compared when the family was saved, if any, with the names of the two.
    pub fn take_beside(&mut self) -> Result<Option<(Timeline, [String; 2])>> {
        let Some(Compared { kept, names }) = self.compared.take() else { return Ok(None) };
        Ok(Some((self.other_future(Future::Kept(kept))?, names)))
    }

    /// A new simulation with the current universe's seed and level.
    pub(crate) fn blank(&self) -> Result<Simulation> {
        let snapshot = self.timeline().snapshot();
        (self.make)(snapshot.seed(), snapshot.level().own)
    }

    /// Every universe, each followed by those within it.
    pub fn relatives(&self) -> Vec<Relative> {
        let mut children = vec![Vec::new(); self.universes.len()];
        for (place, universe) in self.universes.iter().enumerate().rev() {
            universe.parent.inspect(|parent| children[parent.universe].push(place));
        }
        let mut relatives = Vec::new();
        let mut waiting = vec![(0, 0)];
        while let Some((place, depth)) = waiting.pop() {
            let Universe { timeline, parent, .. } = &self.universes[place];
            let snapshot = timeline.snapshot();
            relatives.push(Relative {
                place,
                parent: parent.map(|parent| parent.universe),
                depth,
                well: parent.map(|parent| (parent.well, parent.rank)),
                seed: snapshot.seed(),
                level: snapshot.level().own,
                step: snapshot.step(),
                epoch: snapshot.read::<Life>().epoch,
            });
            waiting.extend(children[place].iter().map(|child| (*child, depth + 1)));
        }
        relatives
    }

    /// The index of the universe within a well of the current one. That universe is created at the first dive.
    pub(crate) fn child_of(&mut self, id: WellId) -> Result<usize> {
        let well = self.timeline().snapshot().read::<Wells>().require(id)?.clone();
        let log = &self.timeline().branch().log;
        let before_birth = &log[..log.partition_point(|logged| logged.step <= well.born)];
        let commands = (before_birth.len(), digest(before_birth));
        let parent = Parent { universe: self.current, well: id, born: well.born, rank: well.rank, commands };
        let is_within = |universe: &Universe| {
            universe.parent.is_some_and(|known| {
                (known.universe, known.well, known.born) == (parent.universe, parent.well, parent.born)
                    && before_birth.get(..known.commands.0).map(digest) == Some(known.commands.1)
            })
        };
        if let Some(place) = self.universes.iter().position(is_within) {
            return Ok(place);
        }
        let Child { seed, level, lineage } = self.timeline_mut().query(AskChild { id })?;
        let child = self.successor(seed, level, Some(Inherit { lineage }))?;
        self.universes.push(Universe { parent: Some(parent), ..child });
        Ok(self.universes.len() - 1)
    }

    /// A new family, whose first universe has the current one's mods and tuning.
    pub(crate) fn restarted(&self, seed: u64, level: u32) -> Result<Self> {
        let universes = vec![self.successor(seed, level, None)?];
        Ok(Self {
            make: self.make.clone(),
            universes,
            current: 0,
            pace: self.pace,
            looks: self.looks.clone(),
            compared: None,
        })
    }

    pub(crate) fn require(&self, place: usize) -> Result<usize> {
        Some(place)
            .filter(|place| *place < self.universes.len())
            .ok_or_else(|| Error::new("there is no such universe"))
    }

    fn successor(&self, seed: u64, level: u32, inherit: Option<Inherit>) -> Result<Universe> {
        let mut simulation = (self.make)(seed, level)?;
        let before = self.timeline().snapshot();
        simulation.restore(simulation.snapshot().clone().with_legacy_settings_of(before)?, Vec::new());
        let mut timeline = Timeline::new(simulation, MARKED);
        timeline.edit(|simulation| inherit_setup(simulation, before, inherit))?;
        let camera = Camera { view: self.camera().view, ..Camera::default() };
        Ok(Universe { timeline, parent: None, camera, was_paused: false })
    }
}

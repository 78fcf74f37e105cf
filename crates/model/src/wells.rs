use crate::{Life, Thresholds, Well, WellId, spin_size};
use nullwell_core::{Error, Result, Snapshot, State, ensure, ensure_countable};
use serde::{Deserialize, Serialize};
use slotmap::{DefaultKey, SlotMap};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// All sites and wells. They are always visited in order of id, so nothing depends on their slots.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Wells {
    slots: SlotMap<DefaultKey, Well>,
    keys: BTreeMap<WellId, DefaultKey>,
    last_id: u64,
}

impl State for Wells {
    const NAME: &'static str = "wells";

    fn check(&self, snapshot: &Snapshot) -> Result {
        let torus = snapshot.read::<Life>().torus;
        let is_valid =
            |well: &Well| well.id.0 <= self.last_id && torus.wrap(well.at) == well.at && well.mass > 0.0;
        ensure_countable([self.last_id])?;
        ensure(self.iter().all(is_valid), "a well is off the field or has no mass")?;
        // Far looser than `Well::check`, since mergers can exceed its limits.
        let is_absurd = |well: &Well| well.mass > 1e40 || spin_size(well.spin) > 2.0;
        ensure(!self.iter().any(is_absurd), "a well has more mass or spin than any life could give it")
    }
}

impl Wells {
    /// The maximum number of wells in a universe.
    pub const LIMIT: usize = 2_000_000;

    /// An id that no well has had.
    pub fn fresh_id(&mut self) -> WellId {
        self.last_id += 1;
        WellId(self.last_id)
    }

    /// Whether no well has had this id or a higher one.
    pub fn is_unused(&self, id: WellId) -> bool {
        id.0 > self.last_id
    }

    /// Makes sure that no [fresh id](Self::fresh_id) is this one.
    pub fn reserve_id(&mut self, id: WellId) {
        self.last_id = self.last_id.max(id.0);
    }

    /// Adds a well, or replaces the one with its id. The caller books it in the ledger.
    pub fn insert(&mut self, well: Well) {
        match self.keys.get(&well.id) {
            Some(key) => self.slots[*key] = well,
            None => _ = self.keys.insert(well.id, self.slots.insert(well)),
        }
    }

    /// Takes a well out. The caller books it in the ledger.
    pub fn remove(&mut self, id: WellId) -> Option<Well> {
        self.slots.remove(self.keys.remove(&id)?)
    }

    /// The well with this id, if it still exists.
    pub fn get(&self, id: WellId) -> Option<&Well> {
        self.keys.get(&id).map(|key| &self.slots[*key])
    }

    /// The well with this id, to change.
    pub fn get_mut(&mut self, id: WellId) -> Option<&mut Well> {
        self.keys.get(&id).map(|key| &mut self.slots[*key])
    }

    /// The well with this id, or an error for the user.
    pub fn require(&self, id: WellId) -> Result<&Well> {
        self.get(id).ok_or_else(|| Error(format!("there is no well with the id {}", id.0)))
    }

    /// How many sites and wells there are.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Sites and wells, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = &Well> + Clone {
        self.keys.values().map(|key| &self.slots[*key])
    }

    /// Wells and stellar wells, without the sites, in order of id.
    pub fn born(&self) -> impl Iterator<Item = &Well> + Clone {
        self.iter().filter(|well| !well.is_site())
    }

    /// Wells and stellar wells, heaviest first.
    pub fn by_rank(&self) -> Vec<&Well> {
        let mut wells: Vec<_> = self.born().collect();
        wells.sort_by_key(|well| well.rank);
        wells
    }

    /// The well of this rank, where 1 is the heaviest.
    pub fn with_rank(&self, rank: u32) -> Option<&Well> {
        self.born().find(|well| well.rank == rank)
    }

    /// Changes each site and well, in order of id.
    pub fn update(&mut self, mut change: impl FnMut(&mut Well)) {
        for key in self.keys.values() {
            change(&mut self.slots[*key]);
        }
    }

    /// Wells and stellar wells as they would be ranked now: heaviest first and, among equals, oldest first.
    pub fn heaviest_first(&self, thresholds: &Thresholds) -> Vec<&Well> {
        let mut order: Vec<_> = self.born().map(|well| (thresholds.own_mass(well), well)).collect();
        order.sort_by(|a, b| b.0.total_cmp(&a.0));
        order.into_iter().map(|(_, well)| well).collect()
    }

    /// One well's rank in the order of [`heaviest_first`](Self::heaviest_first). A site gets 0.
    pub fn rank_of(&self, well: &Well, thresholds: &Thresholds) -> u32 {
        let rank_key = |well: &Well| (thresholds.own_mass(well), Reverse(well.id));
        let own = rank_key(well);
        let ahead = self.slots.values().filter(|other| !other.is_site() && rank_key(other) > own);
        if well.is_site() { 0 } else { 1 + ahead.count() as u32 }
    }

    /// Sets every well's rank, in the order of [`heaviest_first`](Self::heaviest_first).
    pub fn rank(&mut self, thresholds: &Thresholds) {
        let ranked = self.heaviest_first(thresholds).into_iter().zip(1..);
        let moved: Vec<_> =
            ranked.filter(|(well, rank)| well.rank != *rank).map(|(well, rank)| (well.id, rank)).collect();
        for (id, rank) in moved {
            self.slots[self.keys[&id]].rank = rank;
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    wells: Vec<Well>,
    last_id: u64,
}

impl From<Wells> for Stored {
    fn from(wells: Wells) -> Self {
        Self { wells: wells.iter().cloned().collect(), last_id: wells.last_id }
    }
}

impl From<Stored> for Wells {
    fn from(stored: Stored) -> Self {
        let mut wells = Self { last_id: stored.last_id, ..Self::default() };
        stored.wells.into_iter().for_each(|well| wells.insert(well));
        wells
    }
}

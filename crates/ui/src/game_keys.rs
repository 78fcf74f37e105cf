//! Sends keys to games: one event for each press, and one for each release.

use nullwell_core::Snapshot;
use nullwell_model::controls::{HeldKeys, KeyEvent};
use nullwell_session::{Request, Status};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// If the renderer reports no releases, a key counts as held until it has not repeated for this long.
const REPEAT_TIMEOUT: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(crate) struct GameKeys {
    held: BTreeMap<String, Held>,
    /// After a rewind or a load, the universe may hold keys that the player does not.
    pub may_be_stuck: bool,
}

struct Held {
    /// The step at which the key went down.
    step: u64,
    /// When the key comes up, once that is known.
    until: Option<Instant>,
}

fn request(key: &str, down: bool) -> Request {
    Request::Command(KeyEvent { key: key.to_owned(), down }.into())
}

impl GameKeys {
    pub fn press(
        &mut self,
        key: String,
        snapshot: &Snapshot,
        now: Instant,
        tells_releases: bool,
    ) -> Vec<Request> {
        let mut requests = self.release_stuck_keys(snapshot);
        match self.held.get(&key) {
            Some(Held { until: None, .. }) => return requests,
            Some(_) => requests.push(request(&key, false)),
            None => {}
        }
        requests.push(request(&key, true));
        self.held.insert(
            key,
            Held { step: snapshot.step(), until: (!tells_releases).then(|| now + REPEAT_TIMEOUT) },
        );
        requests
    }

    pub fn are_held(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn release(&mut self, key: &str, now: Instant) {
        self.held.get_mut(key).into_iter().for_each(|held| held.until = Some(now));
    }

    /// The releases that are due. A key stays down for at least a step, so that a game that polls sees every tap.
    pub fn releases(&mut self, status: &Status, now: Instant) -> Vec<Request> {
        let step = status.snapshot.step();
        let is_over = |_: &String, held: &mut Held| {
            held.until.is_some_and(|until| until <= now) && (status.paused || step != held.step)
        };
        let mut requests: Vec<_> =
            self.held.extract_if(.., is_over).map(|(key, _)| request(&key, false)).collect();
        // Releasing keys while paused would edit a past that the player is only looking at.
        if !status.paused {
            requests.extend(self.release_stuck_keys(&status.snapshot));
        }
        requests
    }

    fn release_stuck_keys(&mut self, snapshot: &Snapshot) -> Vec<Request> {
        let may_be_stuck = std::mem::take(&mut self.may_be_stuck);
        let down = snapshot.read::<HeldKeys>();
        down.0
            .iter()
            .filter(|key| may_be_stuck && !self.held.contains_key(*key))
            .map(|key| request(key, false))
            .collect()
    }
}

use crate::registry::{QueryCall, look_up};
use crate::settings::{Assignment, Settings, SettingsGroup};
use crate::state::AnyState;
use crate::{Error, Level, Registry, Report, Result, State, Value};
use std::any::Any;
use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use xxhash_rust::xxh3::Xxh3;

/// A read-only view of a universe at one moment. A clone shares each piece of state until it is next written.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) registry: Arc<Registry>,
    pub(crate) seed: u64,
    pub(crate) step: u64,
    pub(crate) states: Vec<RefCell<Arc<dyn AnyState>>>,
    pub(crate) settings: RefCell<Arc<Settings>>,
    /// How many random streams each name has opened in this step.
    pub(crate) streams: RefCell<BTreeMap<String, u64>>,
    /// Loaded state whose plugin is absent. It is saved again unchanged.
    pub(crate) dormant: Arc<Vec<crate::StoredState>>,
    pub(crate) work: Cell<Work>,
    pub(crate) derived: crate::derived::Derived,
}

/// The work done on a mod's behalf, and its limit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    spent: u64,
    allowed: Option<u64>,
}

impl Snapshot {
    /// The seed of every random stream.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of the step under way or last finished: the Tempo.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The universe's level.
    pub fn level(&self) -> Level {
        self.settings.borrow().level()
    }

    /// What the plugins registered.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Whether a plugin registered this state. It is false if that plugin was left out or replaced.
    pub fn has<T: State>(&self) -> bool {
        self.registry.states.iter().any(|slot| slot.type_id == std::any::TypeId::of::<T>())
    }

    /// Reads a piece of state in place.
    pub fn read<T: State>(&self) -> Ref<'_, T> {
        Ref::map(self.states[self.registry.slot_of::<T>()].borrow(), |state| {
            (&**state as &dyn Any).downcast_ref().expect("a slot holds its own type")
        })
    }

    /// The values in force for one group of settings.
    pub fn settings<T: SettingsGroup>(&self) -> Arc<T> {
        self.settings.borrow().group()
    }

    /// Every setting, by name.
    pub fn all_settings(&self) -> Arc<Settings> {
        self.settings.borrow().clone()
    }

    /// A copy for display, with these live edits applied. No event is emitted, so the edits are not part of any run.
    pub fn with_edits(&self, edits: &[Assignment]) -> Result<Self> {
        let copy = self.clone();
        if !edits.is_empty() {
            let settings = self.all_settings();
            let mut layers = settings.layers().clone();
            edits.iter().for_each(|edit| layers.edit_live(edit.clone(), None));
            copy.settings.replace(Arc::new(settings.with_layers(layers)?));
        }
        Ok(copy)
    }

    /// Answers a query by name. A query that applies rules is refused, since it needs a [`World`](crate::World).
    pub fn ask(&self, query: &str, arguments: &Value) -> Result<Value> {
        match look_up(&self.registry.queries, "query", query)? {
            QueryCall::Reads(answer) => answer(self, arguments),
            QueryCall::AppliesRules(_) => {
                Err(Error::new("it applies rules, so it can be asked only in a handler"))
            }
        }
    }

    /// Records that a command or query visits `work` items, so that the calling mod can be charged.
    pub fn spend(&self, work: u64) {
        self.work.update(|so_far| Work { spent: so_far.spent.saturating_add(work), ..so_far });
    }

    /// [Spends](Self::spend) before a job that could be long, and refuses the job if it exceeds the mod's budget.
    pub fn afford(&self, work: u64) -> Result {
        self.spend(work);
        let Work { spent, allowed } = self.work.get();
        crate::ensure(allowed.is_none_or(|allowed| spent <= allowed), "it is too much work for one step")
    }

    /// Runs `job` with `allowed` as the budget for [`afford`](Self::afford). Returns its result and the work that it
    /// [spent](Self::spend).
    pub fn metered<T>(&self, allowed: u64, job: impl FnOnce() -> T) -> (T, u64) {
        let outer = self.work.replace(Work { spent: 0, allowed: Some(allowed) });
        (job(), self.work.replace(outer).spent)
    }

    /// A digest of each piece of state, by name. When two runs differ, these show which state differs.
    pub fn digests(&self) -> BTreeMap<&'static str, u64> {
        let states = self.registry.states.iter().zip(&self.states).filter(|(slot, _)| slot.hashed);
        states.map(|(slot, state)| (slot.name, state.borrow().digest())).collect()
    }

    /// A digest of the universe's state. Settings, looks, wording and the log are not part of it.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for word in [self.step].into_iter().chain(self.digests().into_values()) {
            hasher.update(&word.to_le_bytes());
        }
        hasher.digest()
    }

    /// The outcome so far, as the plugins report it.
    pub fn report(&self) -> Report {
        let mut report = Report::new();
        report.insert("seed".into(), self.seed.into());
        report.insert("level".into(), self.level().own.into());
        report.insert("step".into(), self.step.into());
        for reporter in &self.registry.reporters {
            reporter(self, &mut report);
        }
        report
    }
}

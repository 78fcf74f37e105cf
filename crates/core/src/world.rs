use crate::registry::{QueryCall, look_up};
use crate::settings::{Assignment, Layers, Settings};
use crate::{
    Envelope, Event, Random, Result, Rule, RuleHandle, Rules, SettingChanged, Snapshot, Stage, State, Value,
};
use std::any::{Any, TypeId, type_name};
use std::cell::{Cell, RefCell, RefMut};
use std::collections::VecDeque;
use std::sync::Arc;

/// A running universe, as systems, subscribers and commands see it: a [`Snapshot`] they can write.
pub struct World {
    pub(crate) snapshot: Snapshot,
    pub(crate) queue: RefCell<VecDeque<Envelope>>,
    /// The plugin whose code is running.
    pub(crate) owner: Cell<&'static str>,
    actor: RefCell<Option<String>>,
    stage: Option<Stage>,
    /// The slot of each bulk state written in this stage, with the plugin that wrote it.
    writers: RefCell<Vec<(usize, &'static str)>>,
    /// How many times each state has been borrowed for writing.
    writes: Vec<Cell<u64>>,
    locals: Vec<(TypeId, RefCell<Box<dyn Any>>)>,
    rules: RefCell<Rules>,
}

/// Refuses new settings that a universe cannot support. A plugin [provides](crate::Builder::provide) it.
pub struct SettingsValidator(pub fn(&Snapshot, &Settings) -> Result);

impl std::ops::Deref for World {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl World {
    pub(crate) fn new(snapshot: Snapshot, locals: Vec<Box<dyn Any>>) -> Self {
        Self {
            writes: vec![Cell::default(); snapshot.states.len()],
            snapshot,
            queue: RefCell::default(),
            owner: Cell::default(),
            actor: RefCell::default(),
            stage: None,
            writers: RefCell::default(),
            locals: locals.into_iter().map(|local| ((*local).type_id(), RefCell::new(local))).collect(),
            rules: RefCell::default(),
        }
    }

    /// Borrows a piece of state to change it.
    ///
    /// # Panics
    /// If it is borrowed already, or is bulk state that another plugin's system wrote in this stage.
    pub fn write<T: State>(&self) -> RefMut<'_, T> {
        let slot = self.registry.slot_of::<T>();
        if let (true, Some(stage)) = (T::BULK, self.stage.filter(|stage| *stage != Stage::Push)) {
            let mut writers = self.writers.borrow_mut();
            let owner = self.owner.get();
            match writers.iter().find(|(written, _)| *written == slot) {
                Some(&(_, first)) => {
                    assert!(first == owner, "`{first}` and `{owner}` both write `{}` in {stage:?}", T::NAME);
                }
                None => writers.push((slot, owner)),
            }
        }
        self.writes[slot].update(|writes| writes + 1);
        self.derived.clear();
        RefMut::map(self.states[slot].borrow_mut(), |state| {
            if Arc::get_mut(state).is_none() {
                *state = state.duplicate();
            }
            let state: &mut dyn Any = Arc::get_mut(state).expect("it was just made unique");
            state.downcast_mut().expect("a slot holds its own type")
        })
    }

    /// A counter that rises with each [`write`](Self::write) of a state. Compare it to tell whether a value computed
    /// from that state earlier in the step is stale.
    pub fn writes<T: State>(&self) -> u64 {
        self.writes[self.registry.slot_of::<T>()].get()
    }

    /// Borrows a value that a plugin added with [`Builder::local`](crate::Builder::local).
    pub fn local<T: Any>(&self) -> RefMut<'_, T> {
        let found = self.locals.iter().find(|(type_id, _)| *type_id == TypeId::of::<T>());
        let (_, local) = found.unwrap_or_else(|| panic!("no plugin added a `{}`", type_name::<T>()));
        RefMut::map(local.borrow_mut(), |local| local.downcast_mut().expect("it was found by its type"))
    }

    /// Emits an event. Subscribers receive it once the running system or command has returned.
    pub fn emit<E: Event>(&self, event: E) {
        self.queue.borrow_mut().push_back(Envelope::typed(event));
    }

    /// Emits an event by name. If a plugin declared the name, the payload must fit its type.
    pub fn emit_named(&self, name: &str, payload: Value) -> Result {
        let envelope = match self.registry.events.get(name) {
            Some(entry) => (entry.call)(&payload)?,
            None => Envelope::untyped(name, payload),
        };
        self.queue.borrow_mut().push_back(envelope);
        Ok(())
    }

    /// Runs a command immediately, as the plugin that registered it, without logging it. Use this for commands that the
    /// run itself causes, such as those from a mod's handler.
    pub fn run(&self, command: &str, arguments: &Value) -> Result<Value> {
        let call = look_up(&self.registry.commands, "command", command)?;
        let caller = self.owner.replace(call.owner);
        let output = (call.apply)(self, arguments);
        self.owner.set(caller);
        output
    }

    /// Like [`run`](Self::run), on behalf of a mod or a plugin.
    pub fn run_as(&self, actor: &str, command: &str, arguments: &Value) -> Result<Value> {
        let outer = self.actor.replace(Some(actor.to_owned()));
        let output = self.run(command, arguments);
        self.actor.replace(outer);
        output
    }

    /// The mod or plugin that the current command [runs as](Self::run_as), or `None` for the user.
    pub fn actor(&self) -> Option<String> {
        self.actor.borrow().clone()
    }

    /// Answers a query by name, including queries that apply rules.
    pub fn ask(&self, query: &str, arguments: &Value) -> Result<Value> {
        match look_up(&self.registry.queries, "query", query)? {
            QueryCall::Reads(answer) => answer(self, arguments),
            QueryCall::AppliesRules(answer) => answer(self, arguments),
        }
    }

    /// Fresh random numbers from the running plugin's own stream.
    pub fn random(&self) -> Random {
        self.random_for(self.owner.get())
    }

    /// Fresh random numbers from the stream with this name.
    ///
    /// Streams are also keyed by step, so two futures keep drawing the same numbers wherever they still agree.
    pub fn random_for(&self, name: &str) -> Random {
        let mut streams = self.streams.borrow_mut();
        let count = streams.entry(name.to_owned()).or_default();
        *count += 1;
        Random::keyed(name, &[self.seed, self.step, *count])
    }

    /// Looks a rule up.
    pub fn rule<R: Rule>(&self) -> RuleHandle<'_, R> {
        self.rules.borrow().get(self)
    }

    /// Replaces all rule overrides.
    pub fn set_rules(&self, rules: Rules) {
        self.rules.replace(rules);
    }

    /// Edits the settings layers atomically, and emits an event for each setting that changed.
    pub fn configure(&self, edit: impl FnOnce(&mut Layers)) -> Result {
        let before = self.all_settings();
        let mut layers = before.layers().clone();
        edit(&mut layers);
        let after: Settings = before.with_layers(layers)?;
        self.registry.provided().try_for_each(|SettingsValidator(validate)| validate(self, &after))?;
        for setting in after.iter().filter(|_| before.layers().begun()) {
            let name = &setting.declaration.name;
            if before.get(name).is_ok_and(|old| old.value != setting.value) {
                self.emit(SettingChanged {
                    name: name.clone(),
                    value: setting.value.clone(),
                    source: setting.source.clone(),
                });
            }
        }
        self.snapshot.settings.replace(Arc::new(after));
        self.derived.clear();
        Ok(())
    }

    /// Switches a law off by making 0 the default of its setting, with `reason` as the source. A value that the user
    /// gives still wins. This is part of a universe's setup, so it emits no event.
    pub fn default_to_zero(&self, law: &str, reason: &str) {
        let before = self.all_settings();
        let mut layers = before.layers().clone();
        layers.scenario.insert(0, Assignment::set(law, 0.0, reason));
        let after = before.with_layers(layers).expect("a law's setting can be 0");
        self.snapshot.settings.replace(Arc::new(after));
        self.derived.clear();
    }

    /// Sets the stage whose systems run next. With `None`, any command or subscriber may write bulk state.
    pub(crate) fn set_stage(&mut self, stage: Option<Stage>) {
        self.stage = stage;
    }

    pub(crate) fn clear_writers(&mut self) {
        self.writers.get_mut().clear();
    }
}

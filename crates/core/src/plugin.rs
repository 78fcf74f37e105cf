use crate::registry::{CommandCall, Entry, QueryCall, StateSlot, decode, encode};
use crate::rule::Wrapped;
use crate::settings::{Group, SettingsGroup};
use crate::{
    Command, Envelope, Event, Query, Registry, Report, Rule, RuleWrapper, Signature, Snapshot, Stage, State,
    Watchdog, World,
};
use schemars::generate::SchemaSettings;
use std::any::{Any, TypeId};
use std::rc::Rc;
use std::sync::Arc;

/// A part of the universe. Plugins know each other only through events and shared state.
pub trait Plugin: Send + Sync {
    /// A short, stable name. It keys the plugin's random stream.
    fn name(&self) -> &'static str;
    /// Registers everything that the plugin adds.
    fn build(&self, builder: &mut Builder);
}

pub(crate) struct System {
    pub owner: &'static str,
    pub stage: Stage,
    pub run: Box<dyn FnMut(&World)>,
}

type Handler = Box<dyn FnMut(&World, &Envelope)>;

pub(crate) struct Subscriber {
    pub owner: &'static str,
    pub handler: Handler,
}

/// Collects what plugins register. Registering a name twice is a bug, and panics.
#[derive(Default)]
pub struct Builder {
    pub(crate) registry: Registry,
    pub(crate) groups: Vec<Group>,
    pub(crate) systems: Vec<System>,
    pub(crate) subscribers: Vec<Subscriber>,
    pub(crate) locals: Vec<Box<dyn Any>>,
    pub(crate) restore_hooks: Vec<fn(&World)>,
    pub(crate) boundary_hooks: Vec<fn(&World)>,
    pub(crate) watchdog: Option<Rc<dyn Watchdog>>,
    pub(crate) owner: &'static str,
}

impl Builder {
    pub(crate) fn add(&mut self, plugin: &dyn Plugin) {
        self.owner = plugin.name();
        assert!(!self.registry.plugins.contains(&self.owner), "two plugins are named `{}`", self.owner);
        self.registry.plugins.push(self.owner);
        plugin.build(self);
    }

    /// Adds a piece of saved state, which starts as its default.
    pub fn state<T: State>(&mut self) -> &mut Self {
        assert!(
            self.registry.states.iter().all(|slot| slot.name != T::NAME),
            "two states are named `{}`",
            T::NAME
        );
        let initial = || Arc::new(T::default()) as _;
        self.registry.states.push(StateSlot {
            name: T::NAME,
            type_id: TypeId::of::<T>(),
            owner: self.owner,
            version: T::VERSION,
            hashed: T::HASHED,
            decode: crate::state::decode::<T>,
            initial,
        });
        self
    }

    /// Adds a value that is not saved: a buffer, or something that is derived from state before use.
    pub fn local<T: Any>(&mut self, value: T) -> &mut Self {
        self.locals.push(Box::new(value));
        self
    }

    /// Declares a group of settings, made by [`settings!`](crate::settings!).
    pub fn settings<T: SettingsGroup>(&mut self) -> &mut Self {
        self.groups.push(Group::of::<T>());
        self
    }

    /// Declares an event.
    pub fn event<E: Event>(&mut self) -> &mut Self {
        let call = |payload: &_| decode::<E>(payload).map(Envelope::typed);
        // Subscribers receive every field, even those that a sender may omit.
        let input = || SchemaSettings::default().for_serialize().into_generator().into_root_schema_for::<E>();
        insert(
            &mut self.registry.events,
            Signature { input, ..Signature::of::<E, ()>(E::NAME, E::HELP) },
            call,
        );
        self
    }

    /// Declares a command.
    pub fn command<C: Command>(&mut self) -> &mut Self {
        let apply = |world: &_, arguments: &_| decode::<C>(arguments)?.apply(world).map(encode);
        let call = CommandCall { owner: self.owner, setup: C::SETUP, apply };
        self.add_command(Signature::of::<C, C::Output>(C::NAME, C::HELP), call)
    }

    pub(crate) fn add_command(&mut self, signature: Signature, call: CommandCall) -> &mut Self {
        insert(&mut self.registry.commands, signature, call);
        self
    }

    /// Declares a query.
    pub fn query<Q: Query>(&mut self) -> &mut Self {
        let call = QueryCall::Reads(|snapshot, arguments| {
            let query = decode::<Q>(arguments)?;
            query.check(snapshot).map(|()| encode(query.answer(snapshot)))
        });
        self.add_query(Signature::of::<Q, Q::Answer>(Q::NAME, Q::HELP), call)
    }

    pub(crate) fn add_query(&mut self, signature: Signature, call: QueryCall) -> &mut Self {
        insert(&mut self.registry.queries, signature, call);
        self
    }

    /// Declares a rule.
    pub fn rule<R: Rule>(&mut self) -> &mut Self {
        insert(&mut self.registry.rules, Signature::of::<R::Input, R::Output>(R::NAME, R::HELP), ());
        self
    }

    /// Replaces or wraps any plugin's rule, as a mod can. Wrappers chain in plugin order, and mods come after them.
    pub fn wrap_rule<R: Rule>(&mut self, wrapper: RuleWrapper<R>) -> &mut Self {
        self.provide(Wrapped::<R>(wrapper))
    }

    /// Runs `run` once a step. It may keep buffers between steps, but no state.
    pub fn system(&mut self, stage: Stage, run: impl FnMut(&World) + 'static) -> &mut Self {
        self.systems.push(System { owner: self.owner, stage, run: Box::new(run) });
        self
    }

    /// Subscribes to one kind of event.
    pub fn on<E: Event>(&mut self, mut handler: impl FnMut(&World, &E) + 'static) -> &mut Self {
        self.on_any(move |world, envelope| {
            if let Some(event) = envelope.get() {
                handler(world, event);
            }
        })
    }

    /// Subscribes to every event, including those that mods define.
    pub fn on_any(&mut self, handler: impl FnMut(&World, &Envelope) + 'static) -> &mut Self {
        self.subscribers.push(Subscriber { owner: self.owner, handler: Box::new(handler) });
        self
    }

    /// Runs `rebuild` after a load or rewind, to update [local](Self::local) values from the state.
    pub fn on_restore(&mut self, rebuild: fn(&World)) -> &mut Self {
        self.restore_hooks.push(rebuild);
        self
    }

    /// Runs `sync` after each step or command, once its events are delivered, to update the state from
    /// [local](Self::local) values. If `sync` emits events, it runs again after they are delivered.
    pub fn on_boundary(&mut self, sync: fn(&World)) -> &mut Self {
        self.boundary_hooks.push(sync);
        self
    }

    /// Sets the watchdog for every step and command. A universe has at most one watchdog.
    pub fn watchdog(&mut self, watchdog: impl Watchdog + 'static) -> &mut Self {
        assert!(self.watchdog.replace(Rc::new(watchdog)).is_none(), "two plugins bring a watchdog");
        self
    }

    /// Adds to the run's [`Report`].
    pub fn report(&mut self, reporter: fn(&Snapshot, &mut Report)) -> &mut Self {
        self.registry.reporters.push(reporter);
        self
    }

    /// Offers a value to whichever host knows its type, such as a painter to the scene.
    pub fn provide(&mut self, value: impl Any + Send + Sync) -> &mut Self {
        self.registry.provided.push(Box::new(value));
        self
    }
}

fn insert<F>(table: &mut std::collections::BTreeMap<&'static str, Entry<F>>, signature: Signature, call: F) {
    let earlier = table.insert(signature.name, Entry { signature, call });
    assert!(earlier.is_none(), "`{}` is registered twice", signature.name);
}

use crate::{Message, Value};
use std::any::Any;
use std::borrow::Cow;

/// Something that has happened. Every subscriber receives each event once, and all in the same order.
pub trait Event: Message {
    /// The name that mods and `--events` know it by.
    const NAME: &'static str;
    /// One line on when it happens.
    const HELP: &'static str;
    /// Whether the event is passed out of the simulation, to `--events` and the window.
    const PUBLISHED: bool = true;
}

trait Payload: Any + erased_serde::Serialize {}
impl<T: Any + serde::Serialize> Payload for T {}

/// An event of any type, on its way along the bus.
pub struct Envelope {
    name: Cow<'static, str>,
    pub(crate) published: bool,
    payload: Box<dyn Payload>,
}

impl Envelope {
    pub(crate) fn typed<E: Event>(event: E) -> Self {
        Self { name: E::NAME.into(), published: E::PUBLISHED, payload: Box::new(event) }
    }

    pub(crate) fn untyped(name: &str, payload: Value) -> Self {
        Self { name: name.to_owned().into(), published: true, payload: Box::new(payload) }
    }

    /// The event's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The event, if it is an `E`.
    pub fn get<E: Event>(&self) -> Option<&E> {
        (&*self.payload as &dyn Any).downcast_ref()
    }

    /// The event's fields, for a host that does not know its type.
    pub fn payload(&self) -> &dyn erased_serde::Serialize {
        &*self.payload
    }
}

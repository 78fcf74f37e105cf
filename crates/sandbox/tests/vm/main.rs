//! The sandbox on its own, with no host.

mod language;
mod limits;
mod support;
mod values;

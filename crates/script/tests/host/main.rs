//! The host against a small plugin that it has never heard of.

mod acting;
mod authoring;
mod comets;
mod exactness;
#[expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "these tests write and watch files")]
mod files;
mod rules;
mod sandbox;
mod settings;
mod watchdog;

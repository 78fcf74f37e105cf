//! The host against a small plugin that it has never heard of.

mod acting;
mod authoring;
mod comets;
mod exactness;
mod files;
mod rules;
mod sandbox;
mod settings;
mod watchdog;

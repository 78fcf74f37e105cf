//! Nullwell: a universe on a torus whose rules you change while it runs.
//!
//! [`app()`] is the stock set of plugins, physics and renderers. Change it, then hand it the command
//! line with [`App::main`], or take a [`Simulation`](core::Simulation) from it and step that yourself:
//!
//! ```
//! let mut life = nullwell::app().simulation(1, 4)?;
//! while life.snapshot().read::<nullwell::model::Life>().epoch < nullwell::model::Epoch::Physical {
//!     life.step();
//! }
//! assert_eq!(life.snapshot().step(), 127);
//! # Ok::<(), nullwell::core::Error>(())
//! ```

mod app;
mod bundled;
mod cli;
mod compare;
mod exits;
mod gallery;
mod headless;
mod input;
mod list_settings;
mod modding;
mod output;
mod picture_renderer;
mod pictures;
mod play;
mod probe;
mod replay;
mod run;
mod scenario;
mod start;
mod sweep;
mod tuning;

pub use app::{App, app};
pub use nullwell_files as files;
pub use nullwell_gravity_direct as gravity_direct;
pub use nullwell_gravity_mesh as gravity_mesh;
pub use nullwell_halos as halos;
pub use nullwell_session as session;
pub use nullwell_timeline as timeline;
pub use nullwell_ui as ui;
pub use {
    nullwell_chronicle as chronicle, nullwell_core as core, nullwell_field as field, nullwell_grid as grid,
    nullwell_matter as matter, nullwell_mergers as mergers, nullwell_model as model,
    nullwell_protos as protos, nullwell_ripples as ripples, nullwell_scene as scene,
    nullwell_script as script, nullwell_strings as strings, nullwell_wells as wells,
};

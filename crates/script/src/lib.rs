//! Lua mods: their API, and their reloading while a universe runs. Each runs in a [`nullwell_sandbox::Vm`].
//!
//! [`Script`] is a plugin, and comes last. It serves every other plugin's settings, events,
//! commands, queries and rules to Lua by name. It reads no files: a mod arrives as a [`ModSource`] in
//! a logged command, so a run replays with its reloads, and a snapshot holds all of a mod.
//!
//! | To | Use |
//! |---|---|
//! | find and read mods | [`ModFiles`], then [`Reading::apply`] |
//! | reload them when they are saved | [`Watcher`] |
//! | hear how they fare | [`ModLoaded`], [`ModFailed`], [`ModPrinted`] |
//! | list and switch them | [`Mods`], [`SwitchMod`] |
//! | run a line of Lua | [`Console`], with [`completions`] |
//! | "Save as mod" | [`edits_as_mod`] |
//! | describe the API | [`type_definitions`], [`reference_pages`] |
//! | apply `look.` rules while drawing | [`LookRules`] |
//!
//! ```
//! use nullwell_core::{Plugin, Simulation};
//! use nullwell_model::Model;
//! use nullwell_script::{ModFailed, ModFiles, Script, Watcher};
//!
//! let bundle = [("bright.lua", "settings.wells.quasar_ratio = 0.02")];
//! let files = ModFiles::find(["bright"], bundle)?;
//! let mut simulation = Simulation::new([&Model as &dyn Plugin, &Script], 1, 3)?;
//!
//! // Load after the scenario's settings and before `--set`, which may name a mod's own setting.
//! // The first poll reads every mod. To load once and stop at a fault, use `files.read()` and `?`.
//! let mut watcher = Watcher::new(files);
//! for _ in 0..3 {
//!     for reading in watcher.poll() {
//!         // A refusal leaves the last good version in force, and is also sent as `mod_failed`.
//!         let _ = reading.apply(&mut simulation);
//!     }
//!     simulation.step();
//!     for (_, event) in simulation.take_events() {
//!         if let Some(failed) = event.get::<ModFailed>() {
//!             eprintln!("{}", failed.message);
//!         }
//!     }
//! }
//! assert_eq!(simulation.snapshot().all_settings().get("wells.quasar_ratio")?.value, 0.02);
//! # Ok::<(), nullwell_core::Error>(())
//! ```

mod api;
mod arrange;
mod authoring;
mod commands;
mod console;
mod declarations;
mod events;
#[expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "mods are read outside the simulation"
)]
mod files;
mod forces;
mod frame;
mod hooks;
mod instance;
mod lifecycle;
pub mod limits;
mod load_record;
mod loading;
mod looks;
mod manifest;
mod metrics;
mod mods;
mod order;
mod rules;
mod running;
mod testing;
#[expect(clippy::disallowed_types, reason = "the watchdog's clock only leads to a logged command")]
mod watchdog;

pub use authoring::{completions, edits_as_mod, reference_pages, type_definitions};
pub use commands::{LoadMod, SwitchMod};
pub use console::{Console, ConsoleReply};
pub use events::{ModFailed, ModLoaded, ModPrinted, ModStarted};
pub use files::{Listing, ModFiles, Reading, Shelf, Watcher, files_on_disk};
pub use looks::LookRules;
pub use manifest::Manifest;
pub use mods::{ModEntry, ModStatus, Mods, Stores};
pub use nullwell_sandbox::ModSource;
pub use running::idle_hooks;
pub use testing::{TestBench, TestOutcome};

use nullwell_core::{Builder, Plugin, Stage};

/// The Lua host, as a plugin.
pub struct Script;

impl Plugin for Script {
    fn name(&self) -> &'static str {
        "script"
    }

    fn build(&self, builder: &mut Builder) {
        builder
            .state::<Mods>()
            .state::<Stores>()
            .state::<mods::WellsAdded>()
            .local(running::Running::default());
        builder.event::<ModLoaded>().event::<ModFailed>().event::<ModPrinted>().event::<ModStarted>();
        builder.command::<LoadMod>().command::<SwitchMod>().command::<commands::ReportRefusal>();
        builder.command::<Console>().command::<commands::SetAside>();
        builder.on_any(running::dispatch).system(Stage::Push, forces::push);
        builder.on_boundary(lifecycle::settle).on_restore(lifecycle::restore);
        declarations::register(builder);
        builder.provide(metrics::SOURCE).watchdog(watchdog::ModWatchdog::default());
    }
}

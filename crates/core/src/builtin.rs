//! The events and commands that every simulation has.

use crate::settings::{Assignment, UniverseSettings};
use crate::{Builder, Command, Plugin, Result, Value, World};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) struct CorePlugin;

impl Plugin for CorePlugin {
    fn name(&self) -> &'static str {
        "core"
    }

    fn build(&self, builder: &mut Builder) {
        builder.settings::<UniverseSettings>();
        builder.event::<Begun>().event::<Step>().event::<SettingChanged>();
        builder.command::<Begin>().command::<Configure>().command::<ResetSetting>();
    }
}

/// Declares a struct as an [`Event`](crate::Event). Its doc comment is its help;
/// `private` keeps it unpublished.
///
/// The using crate needs `serde` and `schemars` among its dependencies.
#[macro_export]
macro_rules! event {
    ($(#[doc = $help:literal])+ $(#[derive($derive:path)])? $visibility:vis struct $type:ident as $name:literal $($private:ident)? { $($fields:tt)* }) => {
        $(#[doc = $help])+
        #[derive(Clone, Debug, PartialEq, ::serde::Serialize, ::serde::Deserialize, ::schemars::JsonSchema)]
        $(#[derive($derive)])?
        $visibility struct $type { $($fields)* }

        impl $crate::Event for $type {
            const NAME: &'static str = $name;
            const HELP: &'static str = concat!($($help),+).trim_ascii();
            const PUBLISHED: bool = stringify!($($private)?).is_empty();
        }
    };
}

event! {
    /// The setup is over, and the universe is about to take its first step.
    pub struct Begun as "begun" private {}
}

event! {
    /// A step has finished.
    pub struct Step as "step" private {
        /// Its number: the Tempo.
        pub step: u64,
    }
}

event! {
    /// A setting has a new value.
    pub struct SettingChanged as "setting_changed" {
        /// The setting's name.
        pub name: String,
        /// Its new value.
        pub value: Value,
        /// Where the value came from.
        pub source: String,
    }
}

/// Ends the setup.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Begin {}

impl Command for Begin {
    const NAME: &'static str = "begin";
    const HELP: &'static str = "Ends the setup: lays the field out and fixes the per-life settings.";
    const SETUP: bool = true;
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let settings = world.all_settings();
        if !settings.layers().begun() {
            world.configure(|layers| layers.fixed = Some(settings.per_life_values()))?;
            world.emit(Begun {});
        }
        Ok(())
    }
}

/// Which layer of settings an assignment joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// The scenario's, below the mods.
    Scenario,
    /// The command line's, above the mods.
    Arguments,
    /// Live edits, above all else.
    Live,
}

/// Gives settings new values, all or none.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Configure {
    /// The layer that they join. Except in the live layer, an undeclared name is kept until a mod declares it.
    pub layer: Layer,
    /// The new values.
    pub assignments: Vec<Assignment>,
}

impl Configure {
    /// One live edit.
    pub fn live(name: &str, value: impl Into<Value>) -> Self {
        Self { layer: Layer::Live, assignments: vec![Assignment::set(name, value, "live edit")] }
    }

    /// As `--set` gives them: arguments before the life has begun, and live edits after.
    pub fn as_arguments(snapshot: &crate::Snapshot, assignments: Vec<Assignment>) -> Self {
        let layer = if snapshot.all_settings().layers().begun() { Layer::Live } else { Layer::Arguments };
        Self { layer, assignments }
    }
}

impl Command for Configure {
    const NAME: &'static str = "configure";
    const HELP: &'static str = "Gives settings new values, all or none.";
    const SETUP: bool = true;
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let settings = world.all_settings();
        for assignment in self.assignments.iter().filter(|_| self.layer == Layer::Live) {
            settings.get(&assignment.name).map_err(|error| error.at(&assignment.source))?;
        }
        world.configure(|layers| match self.layer {
            Layer::Scenario => layers.scenario.extend(self.assignments),
            Layer::Arguments => layers.arguments.extend(self.assignments),
            Layer::Live => {
                self.assignments.into_iter().for_each(|assignment| layers.edit_live(assignment, None))
            }
        })
    }
}

/// Takes back the live edit of a setting.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ResetSetting {
    /// The setting's name.
    pub name: String,
}

impl Command for ResetSetting {
    const NAME: &'static str = "reset_setting";
    const HELP: &'static str = "Takes back the live edit of a setting.";
    const SETUP: bool = true;
    type Output = ();

    fn apply(self, world: &World) -> Result {
        world.all_settings().get(&self.name)?;
        world.configure(|layers| layers.live.retain(|edit| edit.assignment.name != self.name))
    }
}

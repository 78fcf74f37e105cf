//! Tunables: each is declared once, and its value is resolved from layers.

mod baseline;
mod declaration;
mod group;
mod layers;
mod resolved;
mod setting;

pub use baseline::{MODEL_LEVEL, Ranges, Recorded};
pub use declaration::{Declaration, Kind, Occasion, SettingType};
pub(crate) use group::Group;
pub use group::SettingsGroup;
pub use layers::{Assignment, Change, Layers, LiveEdit, ModLayer};
pub use resolved::Settings;
pub use setting::Setting;

crate::settings! {
    /// What the defaults of all other settings depend on.
    pub struct UniverseSettings in "universe" {
        /// A deeper universe runs on this level's field, and each well stands for many.
        model_level: u32 = 8 => range(3.0, 11.0).per_life();
    }
}

/// Whether a setting or a rule affects only the picture.
pub fn is_look(name: &str) -> bool {
    name.starts_with("look.")
}

use nullwell_core::event;

event! {
    /// A mod has been loaded, reloaded or switched on.
    pub struct ModLoaded as "mod_loaded" {
        /// The mod's name.
        pub name: String,
        /// Its main file.
        pub path: String,
    }
}

event! {
    /// A mod has been refused, or has failed and been set aside.
    pub struct ModFailed as "mod_failed" {
        /// The mod's name.
        pub name: String,
        /// The file, line and cause, then the traceback on further lines.
        pub message: String,
    }
}

event! {
    /// A mod has called `print`. Mods do not hear this.
    pub struct ModPrinted as "mod_printed" {
        /// The mod's name.
        pub name: String,
        /// What it printed, free of control characters.
        pub text: String,
    }
}

event! {
    /// This mod runs, and there is a world: the life has begun, or the mod has been loaded, reloaded or switched on
    /// since. No other mod hears it.
    pub struct ModStarted as "start" private {
        /// The mod's name.
        pub name: String,
    }
}

//! The player's keys, clicks, tools and buttons, for games.
//!
//! Each input arrives as a logged command that emits an event, so games can rewind and replay. A plugin
//! [declares](Builder::declare) the input that it wants: [`KeyClaim`]s, [`Tool`]s and [`Listening`].

use crate::WellId;
use nullwell_core::{
    Builder, Color, Command, Error, Query, Result, Snapshot, State, World, ensure, event, message, unknown,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The keys that have words for names. Any other is named by its letter, in lower case.
const NAMED_KEYS: [&str; 21] = [
    "left",
    "right",
    "up",
    "down",
    "enter",
    "escape",
    "tab",
    "backspace",
    "home",
    "f1",
    "f2",
    "f3",
    "f4",
    "f5",
    "f6",
    "f7",
    "f8",
    "f9",
    "f10",
    "f11",
    "f12",
];

/// The keys that the window itself uses, which a game gets only if it claims them.
const BUILT_IN_KEYS: &str =
    "1 2 3 4 5 6 c d f g h l m n o p r t u v w x z . , + = - ? ` left right up down home tab escape f1";

/// Whether a key goes to the games, and not to the window.
pub fn is_for_games(key: &str, snapshot: &Snapshot) -> bool {
    let is_free = || {
        !BUILT_IN_KEYS.split(' ').any(|used| used == key) && snapshot.declared().contains(&Listening::Keys)
    };
    check_key(key).is_ok()
        && (snapshot.declared::<KeyClaim>().iter().any(|claim| claim.key == key) || is_free())
}

/// Refuses a key name that is unknown, or that games may not use.
pub fn check_key(key: &str) -> Result {
    match key {
        " " | "space" | "s" | "q" => {
            Err(Error::new("the keys that pause, save and quit (space, s and q) stay the player's"))
        }
        _ if key.chars().count() == 1 && key == key.to_lowercase() && !key.contains(char::is_control) => {
            Ok(())
        }
        _ if NAMED_KEYS.contains(&key) => Ok(()),
        _ => Err(Error(format!(
            "a key is one lower-case letter, digit or sign, or one of {}; not {key:?}",
            NAMED_KEYS.join(", ")
        ))),
    }
}

/// A key that a game has taken, even if it is a built-in one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeyClaim {
    /// The key's name.
    pub key: String,
    /// What it does, for the help.
    pub help: String,
}

/// Input that is sent to games only if one of them declares that it listens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Listening {
    /// The keys that have no built-in use.
    Keys,
    /// Clicks on the field.
    Clicks,
}

/// A tool in the toolbar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tool {
    /// The word on its button, and its name in events.
    #[schemars(skip)]
    pub name: String,
    /// What it does.
    pub help: String,
    /// The colour of its ring under the pointer.
    pub color: Color,
    /// The radius of that ring, in cells.
    pub radius: f64,
}

impl Default for Tool {
    fn default() -> Self {
        Self { name: String::new(), help: String::new(), color: Color::hex(0xffffff), radius: 2.0 }
    }
}

/// The phase of a tool's use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "schemas list undocumented variants as plain words")]
pub enum Phase {
    Press,
    Drag,
    Release,
}

event! {
    /// A key has gone down or come up. It is one that a mod has claimed, or one with no built-in use.
    pub struct KeyEvent as "key" {
        /// A lower-case letter, digit or sign, or a word such as "left", "enter" or "f2".
        pub key: String,
        /// Whether it went down.
        pub down: bool,
    }
}

event! {
    /// The player has clicked on the field with the Look tool.
    pub struct Click as "click" {
        /// The row.
        pub row: f64,
        /// The column.
        pub col: f64,
        /// The site or well that is there, if any.
        #[serde(default)]
        pub id: Option<WellId>,
    }
}

event! {
    /// A mod's tool has been pressed on the field, dragged or released.
    pub struct ToolUse as "tool" {
        /// The tool's name.
        pub tool: String,
        /// What was done with it.
        pub phase: Phase,
        /// The row that it is at.
        pub row: f64,
        /// The column that it is at.
        pub col: f64,
        /// How far it has been dragged along rows since it was pressed.
        #[serde(default)]
        pub drag_row: f64,
        /// How far it has been dragged along columns since it was pressed.
        #[serde(default)]
        pub drag_col: f64,
    }
}

event! {
    /// A button in a mod's panel has been clicked.
    pub struct ButtonPress as "button" {
        /// The button's name.
        pub name: String,
    }
}

event! {
    /// A mod has asked the window to pause, or to resume.
    pub struct Pause as "pause" {
        /// Whether to pause.
        pub paused: bool,
    }
}

/// Makes each event a command too, which validates and emits it.
macro_rules! sent_by_command {
    ($($event:ident as $name:literal, $help:literal, $check:expr;)+) => {$(
        impl Command for $event {
            const NAME: &'static str = $name;
            const HELP: &'static str = $help;
            type Output = ();

            fn apply(self, world: &World) -> Result {
                let check: fn(&Self, &World) -> Result = $check;
                check(&self, world).map(|()| world.emit(self))
            }
        }
    )+};
}

sent_by_command! {
    KeyEvent as "press_key", "Presses or releases a key, as the player does.", record_key;
    Click as "click", "Clicks on the field, as the player does.", |_, _| Ok(());
    ToolUse as "use_tool", "Uses a mod's tool, as the player does.", require_tool;
    ButtonPress as "press_button", "Clicks a button of a mod's panel, as the player does.", |_, _| Ok(());
    Pause as "pause", "Pauses or resumes the window. A run with no window ignores it.", |_, _| Ok(());
}

fn record_key(KeyEvent { key, down }: &KeyEvent, world: &World) -> Result {
    /// More than any keyboard has.
    const MAX_HELD: usize = 256;
    check_key(key)?;
    let held = &mut world.write::<HeldKeys>().0;
    ensure(!down || held.len() < MAX_HELD, "too many keys are down")?;
    _ = if *down { held.insert(key.clone()) } else { held.remove(key) };
    Ok(())
}

fn require_tool(used: &ToolUse, world: &World) -> Result {
    let tools = world.declared::<Tool>();
    let names = || tools.iter().map(|tool| tool.name.as_str());
    if names().any(|name| name == used.tool) { Ok(()) } else { Err(unknown("tool", &used.tool, names())) }
}

/// The keys that are down.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HeldKeys(pub BTreeSet<String>);

impl State for HeldKeys {
    const NAME: &'static str = "held_keys";
    const HASHED: bool = false;
}

message! {
    /// Asks about a key.
    pub struct AskKey {
        /// Its name.
        pub key: String,
    }
}

impl Query for AskKey {
    const NAME: &'static str = "is_down";
    const HELP: &'static str = "Whether a key is held. It must be a key that the `key` event reports.";
    type Answer = bool;

    fn check(&self, _snapshot: &Snapshot) -> Result {
        check_key(&self.key)
    }

    fn answer(self, snapshot: &Snapshot) -> bool {
        snapshot.read::<HeldKeys>().0.contains(&self.key)
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.state::<HeldKeys>().query::<AskKey>();
    builder.event::<KeyEvent>().event::<Click>().event::<ToolUse>().event::<ButtonPress>().event::<Pause>();
    builder.command::<KeyEvent>().command::<Click>().command::<ToolUse>();
    builder.command::<ButtonPress>().command::<Pause>();
}

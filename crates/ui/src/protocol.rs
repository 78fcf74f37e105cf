//! What passes between the player and the thread that runs the universe.

use nullwell_core::{Order, Snapshot, Value};
use nullwell_model::WellId;
use nullwell_script::ConsoleReply;
use nullwell_timeline::Mark;
use serde::de::DeserializeOwned;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The paces that a life may be watched at, in steps a second.
pub const PACES: std::ops::RangeInclusive<f64> = 0.1..=100_000.0;

/// What the player asks of the session.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Applies a command.
    Order(Order),
    /// Runs a line of Lua, and answers with [`Message::Reply`].
    Console(String),
    /// Pauses, or goes on.
    Pause(bool),
    /// Pauses, and takes one step.
    Step,
    /// Sets the steps a second.
    Pace(f64),
    /// Pauses, and goes to a step of this branch.
    Seek(u64),
    /// Goes over to a kept future.
    Switch(usize),
    /// Shows another future beside this one.
    Compare(Option<Future>),
    /// Starts afresh, with the same mods and tuning.
    NewUniverse {
        /// Its seed; by default, a random one.
        seed: Option<u64>,
        /// Its level.
        level: u32,
    },
    /// Opens a well's child universe.
    Dive(WellId),
    /// Goes back up to the ancestor at this depth, counted from 0.
    Ascend(usize),
    /// Writes a save.
    Save,
    /// Opens a save.
    Open(PathBuf),
    /// Loads the bundled mod with this name.
    LoadBundled(String),
    /// Writes the live edits as a mod with this name.
    SaveMod(String),
}

/// A future to compare with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Future {
    /// The one that follows from now with no further edit.
    Unchanged,
    /// A kept one.
    Kept(usize),
}

/// What the session tells the player.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// Something has been done.
    News(String),
    /// Something could not be done.
    Problem(String),
    /// A mod has printed.
    Printed(String),
    /// A console line has run.
    Reply(ConsoleReply),
}

/// The history of the universe on screen.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// The furthest step of this branch.
    pub end: u64,
    /// Its novas, mergers and Ascendants.
    pub marks: Vec<Mark>,
    /// The steps at which it was edited.
    pub edits: Vec<u64>,
    /// For each kept future, the step at which it was left and its furthest.
    pub kept: Vec<(u64, u64)>,
}

/// An autosave from an earlier run.
#[derive(Clone, Debug)]
pub struct Resumable {
    /// Its file.
    pub path: PathBuf,
    /// What it holds, in a few words.
    pub label: String,
}

/// How the session stands.
#[derive(Clone)]
pub struct Status {
    /// The universe.
    pub snapshot: Snapshot,
    /// The future that it is being compared with, at the same step.
    pub other: Option<Snapshot>,
    /// Changes when another universe comes on screen.
    pub universe: u64,
    /// Whether steps are held.
    pub paused: bool,
    /// Whether a new universe is waiting to be drawn on.
    pub inviting: bool,
    /// The step that a seek is on its way to.
    pub seeking: Option<u64>,
    /// The steps a second that were asked for.
    pub pace: f64,
    /// Whether the pace is quickened through the wait for the Data Nova.
    pub hurrying: bool,
    /// When the snapshot's step was taken, and how long until the next.
    pub beat: (Instant, Duration),
    /// The history.
    pub history: History,
    /// How many ancestors wait above this universe.
    pub depth: usize,
    /// The files that reload when they are saved.
    pub watching: Vec<String>,
    /// The name of each bundled mod, with a sentence on it.
    pub bundled: Vec<(String, String)>,
    /// Earlier autosaves, newest first.
    pub resumable: Vec<Resumable>,
}

impl Status {
    /// How far it is from the snapshot's step to the next, from 0 to 1.
    pub fn fraction(&self, now: Instant) -> f64 {
        let (stepped, interval) = self.beat;
        if self.paused {
            0.0
        } else {
            now.saturating_duration_since(stepped).div_duration_f64(interval).min(1.0)
        }
    }
}

impl Request {
    /// A command of a plugin, by name.
    pub(crate) fn order(command: &str, arguments: Value) -> Self {
        Self::Order(Order { command: command.to_owned(), arguments })
    }
}

/// The answer to a plugin's query or, if that plugin is absent, the answer's default.
pub(crate) fn ask<T: DeserializeOwned + Default>(snapshot: &Snapshot, query: &str, arguments: Value) -> T {
    snapshot
        .ask(query, &arguments)
        .ok()
        .and_then(|answer| serde_json::from_value(answer).ok())
        .unwrap_or_default()
}

//! The requests, notifications and status that pass between a player and a session.

use nullwell_core::{AnyCommand, Snapshot};
use nullwell_model::{Epoch, WellId};
use nullwell_scene::Camera;
use nullwell_script::ConsoleReply;
use nullwell_timeline::EventMark;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// What to open, as the command line would name it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Opening {
    /// A scenario or a save.
    pub start: PathBuf,
    /// The mods to load with it.
    pub mods: Vec<PathBuf>,
}

/// What a scenario invites the player to try.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The scenario's title.
    pub title: String,
    /// A line that describes the scenario.
    pub hint: String,
    /// Changes for [`Request::WhatIf`], each with its label.
    pub offers: Vec<(String, Request)>,
}

/// What the player asks of the session.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Applies a command.
    Command(AnyCommand),
    /// Runs a line of Lua, and answers with [`Notification::Reply`].
    Console(String),
    /// Pauses or resumes.
    Pause(bool),
    /// Pauses, and takes one step.
    Step,
    /// Sets the steps a second.
    Pace(f64),
    /// Pauses, and goes to a step of this branch.
    Seek(u64),
    /// Records the player's camera, for saves and for returning to this universe.
    Look {
        /// The [arrival](Status::arrival) that it is meant for.
        arrival: u64,
        /// The camera.
        camera: Camera,
    },
    /// Pauses, and switches to the end of a kept future.
    Switch(usize),
    /// Reruns the commands of this branch, or of a kept one, from the seed, as a new future.
    Rerun(Option<usize>),
    /// Deletes a kept future.
    Forget(usize),
    /// Shows another future beside this one, or stops comparing. A future that is no longer shown is kept.
    Compare(Option<Future>),
    /// Stops comparing, and goes on with the other future.
    TakeOther,
    /// Forks the present, makes a change in this future alone, and runs both side by side. If it is too late in the
    /// life to change a setting, this future is first rerun with the change.
    WhatIf(Box<Request>),
    /// Opens a scenario, with mods.
    Start(Opening),
    /// Starts a new family, with the same mods and tuning.
    NewUniverse {
        /// Its seed; by default, a random one.
        seed: Option<u64>,
        /// Its level.
        level: u32,
    },
    /// Goes to a well's child universe, as it was left.
    Dive(WellId),
    /// Goes to the universe at this [place](Relative::place) in the family, as it was left.
    Visit(usize),
    /// Writes a save.
    Save,
    /// Opens a save.
    Open(PathBuf),
    /// Loads the mod that `--mod` would by this path or name, with those that it needs, and watches it.
    LoadMod(PathBuf),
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
pub enum Notification {
    /// Something has been done.
    News(String),
    /// A warning, such as that a save could not be restored exactly.
    Caveat(String),
    /// Something could not be done.
    Problem(String),
    /// A mod has printed.
    Printed(String),
    /// A console line has run.
    Reply(ConsoleReply),
}

impl Notification {
    /// The text to show.
    pub fn text(&self) -> &str {
        match self {
            Self::News(text) | Self::Caveat(text) | Self::Problem(text) | Self::Printed(text) => text,
            Self::Reply(reply) => &reply.text,
        }
    }

    /// The news that a file has been written.
    pub fn wrote(path: &Path) -> Self {
        Self::News(format!("Wrote {}", std::path::absolute(path).as_deref().unwrap_or(path).display()))
    }
}

/// A future that the player has left, and can return to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeptFuture {
    /// The step at which it was left.
    pub left_at: u64,
    /// The earliest reachable step. With `None`, the future can only be [rerun](Request::Rerun).
    pub first: Option<u64>,
    /// Its furthest step.
    pub end: u64,
}

/// The history of the universe on screen.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// The earliest reachable step. Earlier steps were simulated under other rules.
    pub first: u64,
    /// The furthest step of this branch.
    pub end: u64,
    /// Its novas, mergers and Ascendants.
    pub marks: Vec<EventMark>,
    /// The steps at which it was edited.
    pub edits: Vec<u64>,
    /// The step at which it diverges from the future that it is compared with, if it does.
    pub parting: Option<u64>,
    /// The futures that were left, oldest first.
    pub kept: Vec<KeptFuture>,
}

/// An autosave from an earlier run.
#[derive(Clone, Debug)]
pub struct Resumable {
    /// Its file.
    pub path: PathBuf,
    /// What it holds, in a few words.
    pub label: String,
}

/// The state of the session, for display.
#[derive(Clone)]
pub struct Status {
    /// The universe.
    pub snapshot: Snapshot,
    /// The future that it is being compared with, at the same step.
    pub other: Option<Snapshot>,
    /// A title for each of the two futures that says how it differs.
    pub titles: Option<[String; 2]>,
    /// What the scenario invites the player to try.
    pub question: Option<Question>,
    /// A counter that changes when another universe comes on screen.
    pub arrival: u64,
    /// A counter that changes when another family comes on screen.
    pub family: u64,
    /// The universe's place in its family.
    pub place: usize,
    /// Every universe of the family, each followed by those within it.
    pub relatives: Vec<Relative>,
    /// The universe's last recorded camera.
    pub camera: Camera,
    /// Whether the session is paused.
    pub paused: bool,
    /// Whether a new universe is waiting to be drawn on.
    pub awaiting_paint: bool,
    /// The target step of the seek or rerun in progress.
    pub seeking: Option<u64>,
    /// Whether a rerun is in progress.
    pub rerunning: bool,
    /// The requested pace, in steps a second.
    pub pace: f64,
    /// Whether the pace is raised during the wait for the Data Nova.
    pub hurrying: bool,
    /// When the snapshot's step was taken, and how long until the next.
    pub beat: Option<(Instant, Duration)>,
    /// The history.
    pub history: History,
    /// The files that reload when they are saved.
    pub watching: Vec<Watched>,
    /// Earlier autosaves, newest first.
    pub resumable: Vec<Resumable>,
}

impl Status {
    /// How far it is from the snapshot's step to the next, from 0 to 1.
    pub fn fraction(&self, now: Instant) -> f64 {
        let beat = self.beat.filter(|_| !self.paused);
        beat.map_or(0.0, |(stepped, interval)| {
            now.saturating_duration_since(stepped).div_duration_f64(interval).min(1.0)
        })
    }

    /// This universe, among its relatives.
    pub fn relative(&self) -> &Relative {
        self.relatives.iter().find(|relative| relative.place == self.place).expect("every universe is listed")
    }
}

/// A mod's file that is reloaded when it is saved.
#[derive(Clone, Debug)]
pub struct Watched {
    /// Its name.
    pub file: String,
    /// False after a rewind to before it was last saved.
    pub is_in_force: bool,
}

impl std::fmt::Display for Watched {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.is_in_force {
            true => write!(out, "Watching {}", self.file),
            false => write!(out, "{} was saved after this step. Save it again to use it here.", self.file),
        }
    }
}

/// One universe of a family, as a list shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Relative {
    /// The universe's index in the family, by which it is [visited](Request::Visit).
    pub place: usize,
    /// The index of its parent.
    pub parent: Option<usize>,
    /// How many ancestors it has.
    pub depth: usize,
    /// The well that it lies within, and that well's rank at the first dive.
    pub well: Option<(WellId, u32)>,
    /// Its seed.
    pub seed: u64,
    /// Its level.
    pub level: u32,
    /// Its step.
    pub step: u64,
    /// Its epoch.
    pub epoch: Epoch,
}

//! `--events`: the bus as JSON Lines.

use super::aside::copy_aside;
use super::prefix::Prefix;
use super::text::say;
use anyhow::Result;
use nullwell_core::{Envelope, Event, Report, Value};
use nullwell_files::Claim;
use nullwell_model::events::Merger;
use nullwell_session::MARKED;
use nullwell_timeline::Timeline;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

pub(crate) struct EventLog {
    to: BufWriter<Box<dyn Write>>,
    claim: Claim,
    /// A backup of the file's old contents, if the file has been truncated.
    aside: Option<PathBuf>,
}

/// A run that resumes from a save.
pub(crate) struct Resumed<'a> {
    pub timeline: &'a Timeline,
    /// The events that had been written at the time of the save, if known.
    pub written: Option<Prefix>,
}

impl EventLog {
    /// Starts a new file or, for a resumed run, continues after the events that led to its save.
    pub fn open(claim: Claim, resumed: Option<Resumed>) -> Result<Self> {
        let (kept, aside) = match resumed.zip(claim.file().filter(|path| path.exists())) {
            Some((resumed, path)) => resumed.make_room_in(path).map_err(|error| claim.named(error))?,
            None => (0, None),
        };
        Ok(Self { to: BufWriter::new(claim.open_growing(kept)?), claim, aside })
    }

    /// Writes a step's events, and flushes them.
    pub fn write(&mut self, events: &[(u64, Envelope)]) -> Result<()> {
        let written = events
            .iter()
            .try_for_each(|(step, event)| writeln!(self.to, "{}", Value::from(describe(*step, event))));
        Ok(written.and_then(|()| self.to.flush()).map_err(|error| self.claim.named(error))?)
    }

    /// A fingerprint of the events written so far, if the output is a file.
    pub fn so_far(&self) -> Option<Prefix> {
        File::open(self.claim.file()?).and_then(Prefix::of).ok()
    }
}

impl Drop for EventLog {
    /// Deletes the backup, unless it holds events that have not been written again.
    fn drop(&mut self) {
        let Some((aside, file)) = self.aside.as_ref().zip(self.claim.file()) else { return };
        if File::open(aside).and_then(Prefix::of).is_ok_and(|held| held.starts(file)) {
            _ = std::fs::remove_file(aside);
        } else {
            let name = self.claim.name().display();
            say(format_args!("{name} held other events, which are now in {}", aside.display()));
        }
    }
}

impl Resumed<'_> {
    /// Returns how many bytes of the file are this run's earlier events. If it holds more, also backs it up and returns
    /// the backup's path.
    fn make_room_in(&self, path: &Path) -> io::Result<(u64, Option<PathBuf>)> {
        let kept = self.own_bytes(path)?.unwrap_or(0);
        Ok((kept, (kept < path.metadata()?.len()).then(|| copy_aside(path)).transpose()?))
    }

    fn own_bytes(&self, path: &Path) -> io::Result<Option<u64>> {
        #[derive(Deserialize)]
        struct Line {
            step: u64,
            event: String,
        }
        if let Some(written) = self.written.filter(|written| written.starts(path)) {
            return Ok(Some(written.bytes));
        }
        let now = self.timeline.snapshot().step();
        let mut file = BufReader::new(File::open(path)?);
        let mut text = Vec::new();
        let mut bytes = 0;
        let mut span = None;
        let mut marked = BTreeSet::new();
        while file.read_until(b'\n', &mut text)? > 0 && (text.ends_with(b"\n") || bytes == 0) {
            let Ok(Line { step, event }) = serde_json::from_slice(&text) else { return Ok(None) };
            // A file that starts at the save's step is from an earlier attempt at this same part of the run.
            if step > now || step == now && now > 0 && bytes == 0 {
                break;
            }
            bytes += text.len() as u64;
            span = Some((span.map_or(step, |(first, _)| first), step));
            marked.extend(MARKED.contains(&event.as_str()).then_some((step, event)));
            text.clear();
        }
        let Some((first, last)) = span else { return Ok(Some(0)) };
        // If the save has no record of the file, the file is this run's when its novas and mergers match. Novas alone
        // would not do, since they fall on the same steps in every life.
        let marks = self.timeline.branch().marks.iter().filter(|mark| (first..=last).contains(&mark.step));
        let agrees = marked.iter().any(|(_, event)| event == Merger::NAME)
            && marked == marks.map(|mark| (mark.step, mark.event.clone())).collect();
        Ok((self.written.is_none() && agrees).then_some(bytes))
    }
}

/// An event as one object: `step`, `event`, and then its fields.
pub(crate) fn describe(step: u64, event: &Envelope) -> Report {
    let mut line = Report::from_iter([("step".into(), step.into()), ("event".into(), event.name().into())]);
    match serde_json::to_value(event.payload()).unwrap_or_default() {
        Value::Object(fields) => {
            fields.into_iter().for_each(|(name, value)| _ = line.entry(name).or_insert(value))
        }
        Value::Null => {}
        other => _ = line.insert("value".into(), other),
    }
    line
}

//! `--events`: the bus as JSON Lines.

use anyhow::{Context, Result};
use nullwell_core::{Envelope, Report, Value};
use std::io::{BufWriter, Write};
use std::path::Path;

pub(crate) struct EventLog {
    to: BufWriter<Box<dyn Write>>,
    name: String,
}

impl EventLog {
    pub fn create(path: &Path) -> Result<Self> {
        let name = format!("cannot write {}", path.display());
        let to: Box<dyn Write> = match super::is_stdout(path) {
            true => Box::new(std::io::stdout()),
            false => Box::new(std::fs::File::create(path).context(name.clone())?),
        };
        Ok(Self { to: BufWriter::new(to), name })
    }

    /// Writes a step's events, and flushes them.
    pub fn write(&mut self, events: &[(u64, Envelope)]) -> Result<()> {
        let written = events
            .iter()
            .try_for_each(|(step, event)| writeln!(self.to, "{}", Value::from(describe(*step, event))));
        written.and_then(|()| self.to.flush()).with_context(|| self.name.clone())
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

//! `print`.

use crate::fault::printable;
use crate::{Datum, Meter, limits};
use mlua::{Function, LuaString, MultiValue};
use std::cell::RefCell;

/// The lines that a mod has printed.
#[derive(Default)]
pub(crate) struct Printer(pub RefCell<Vec<String>>);

impl Printer {
    /// Prints tables with their contents, and other values as `text_of` formats them.
    pub fn print(&self, meter: &Meter, text_of: &Function, values: MultiValue) -> mlua::Result<()> {
        let mut words = Vec::new();
        for value in values {
            let word = match value.is_table().then(|| Datum::read(&value)) {
                Some(Ok((table, _))) => table.to_string(),
                _ => text_of.call::<LuaString>(value)?.to_string_lossy(),
            };
            meter.charge(limits::WORK_PER_VALUE + word.len() as u64)?;
            words.push(word);
        }
        self.add(&words.join("\t"));
        Ok(())
    }

    pub fn add(&self, line: &str) {
        let mut lines = self.0.borrow_mut();
        match lines.len() {
            ..limits::PRINTED_LINES => lines.push(printable(line)),
            limits::PRINTED_LINES => lines.push("(further lines of this step are dropped)".into()),
            _ => {}
        }
    }
}

//! Words a Lua error for the mod's author.

use crate::{ModSource, limits};
use mlua::Function;

const TRACEBACK: &str = "stack traceback:";
const TRACEBACK_LINES: usize = 12;
pub(super) const KEEP_IN_STORE: &str = "keep what changes in `store`, which saves and rewinds bring back";

/// Text that is safe to show in a terminal, and not too long.
pub(super) fn printable(text: &str) -> String {
    let is_safe = |letter: char| !letter.is_control() || matches!(letter, '\n' | '\t');
    text.chars()
        .take(limits::LINE_LENGTH)
        .map(|letter| if is_safe(letter) { letter } else { '\u{fffd}' })
        .collect()
}

/// An error's own words, without its kind or traceback.
pub(crate) fn cause_of(error: &mlua::Error) -> String {
    let text = match error {
        mlua::Error::CallbackError { cause, .. } => return cause_of(cause),
        mlua::Error::MemoryError(_) => "the mod was stopped: it ran out of memory",
        mlua::Error::RuntimeError(text) | mlua::Error::DeserializeError(text) => text,
        mlua::Error::SyntaxError { message, .. } => message,
        other => &other.to_string(),
    };
    let words = text.split(TRACEBACK).next().unwrap_or_default();
    words.trim_start_matches(super::sandbox::HOST_PLACE).trim().to_owned()
}

/// `file:line: cause`, then that line's text, then the mod's part of the traceback.
///
/// An error that names no line, such as a refused answer, is laid on the function to `blame`.
pub(super) fn describe(source: &ModSource, error: &mlua::Error, blame: Option<&Function>) -> String {
    let (cause, whole) = (cause_of(error), error.to_string());
    let traceback = whole.split_once(TRACEBACK).map_or("", |(_, frames)| frames);
    let frames: Vec<&str> = (traceback.lines().map(|frame| frame.trim().trim_start_matches('>')))
        .filter(|frame| line_at(source, frame).is_some())
        .take(TRACEBACK_LINES)
        .collect();

    let mut message = printable(&if line_at(source, &cause).is_some() {
        cause
    } else {
        let innermost = frames.first().and_then(|frame| line_at(source, frame));
        let place = innermost.map(|(place, _)| place).or_else(|| blame.and_then(definition));
        format!("{}: {cause}", place.unwrap_or_else(|| source.path()))
    });
    if message.contains("readonly table") {
        message += &format!(
            "; {KEEP_IN_STORE}, reach it as `store.NAME` inside the function, and `copy` any other table to change it"
        );
    }
    if let Some((_, text)) = line_at(source, &message).filter(|(_, text)| !text.is_empty()) {
        message += &format!("\n    {}", printable(text));
    }
    if !frames.is_empty() {
        message += &format!("\n{TRACEBACK}\n    {}", printable(&frames.join("\n    ")));
    }
    message
}

fn definition(function: &Function) -> Option<String> {
    let info = function.info();
    Some(format!("{}:{}", info.source?.strip_prefix('@')?, info.line_defined?))
}

/// If `text` starts with a place in the mod, that `file:line` and the source there.
fn line_at<'a>(source: &'a ModSource, text: &str) -> Option<(String, &'a str)> {
    source.files.iter().find_map(|(file, content)| {
        let path = source.path_of(file);
        let number: usize = text.strip_prefix(&path)?.strip_prefix(':')?.split(':').next()?.parse().ok()?;
        let line = content.lines().nth(number.saturating_sub(1)).unwrap_or_default();
        Some((format!("{path}:{number}"), line.trim()))
    })
}

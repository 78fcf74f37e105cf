//! Formats a Lua error for the mod's author.

use crate::{ModSource, limits};
use mlua::{Function, Lua};

/// The prefix of an error raised in the host's own Lua.
const HOST_PLACE: &str = "nullwell:0: ";
const TRACEBACK: &str = "stack traceback:";
const TRACEBACK_LINES: usize = 12;
pub(crate) const KEEP_IN_STORE: &str = "keep what changes in `store`, which saves and rewinds bring back";

/// Fails with a Lua error that has this message.
pub fn refuse<T>(message: impl std::fmt::Display) -> mlua::Result<T> {
    Err(mlua::Error::runtime(message))
}

/// The innermost line of a mod on the stack, as its path and number.
pub fn calling_line(lua: &Lua) -> Option<(String, usize)> {
    let at_level = |level| {
        lua.inspect_stack(level, |debug| {
            Some((debug.source().source?.strip_prefix('@')?.to_owned(), debug.current_line()?))
        })
    };
    (0..).map_while(at_level).flatten().next()
}

/// Text that is safe to show in a terminal, and not too long.
pub fn printable(text: &str) -> String {
    let is_safe = |letter: char| !letter.is_control() || matches!(letter, '\n' | '\t');
    text.chars()
        .take(limits::LINE_LENGTH)
        .map(|letter| if is_safe(letter) { letter } else { '\u{fffd}' })
        .collect()
}

/// An error's message, without its kind or traceback.
pub fn cause_of(error: &mlua::Error) -> String {
    let text = match error {
        mlua::Error::CallbackError { cause, .. } => return cause_of(cause),
        mlua::Error::RuntimeError(text) | mlua::Error::DeserializeError(text) => text,
        mlua::Error::SyntaxError { message, .. } => message,
        other => &other.to_string(),
    };
    let text = without_addresses(text);
    text.split(TRACEBACK).next().unwrap_or_default().trim_start_matches(HOST_PLACE).trim().to_owned()
}

/// Lua describes an error that is a table or a function by its address. Mods can read the message, and the address
/// differs in each run, so it is removed.
fn without_addresses(text: &str) -> String {
    const MIN_DIGITS: usize = 6;
    let mut parts = text.split(": 0x");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |so_far, part| {
        let rest = part.trim_start_matches(|letter: char| letter.is_ascii_hexdigit());
        match part.len() - rest.len() {
            MIN_DIGITS.. => so_far + ", raised with no message" + rest,
            _ => so_far + ": 0x" + part,
        }
    })
}

/// The error's innermost traceback with its heading, or an empty string.
pub(crate) fn traceback_of(error: &mlua::Error) -> String {
    without_addresses(&error.to_string())
        .split(TRACEBACK)
        .nth(1)
        .map(|frames| format!("\n{TRACEBACK}{frames}"))
        .unwrap_or_default()
}

pub(crate) fn is_out_of_memory(error: &mlua::Error) -> bool {
    match error {
        mlua::Error::CallbackError { cause, .. } | mlua::Error::BadArgument { cause, .. } => {
            is_out_of_memory(cause)
        }
        other => matches!(other, mlua::Error::MemoryError(_)),
    }
}

/// `file:line: cause`, then that line's text, then the mod's part of the traceback. If `words` is given it replaces the
/// cause, and the error gives only the location.
///
/// An error that names no line, such as a refused return value, is attributed to the function `blame`.
pub(crate) fn describe(
    source: &ModSource,
    error: &mlua::Error,
    words: Option<&str>,
    blame: Option<&Function>,
) -> String {
    let cause = cause_of(error);
    let traceback = traceback_of(error);
    let frames: Vec<&str> = (traceback.lines().map(|frame| frame.trim().trim_start_matches('>')))
        .filter(|frame| line_at(source, frame).is_some())
        .take(TRACEBACK_LINES)
        .collect();

    let own_place = line_at(source, &cause);
    let mut message = printable(&if own_place.is_some() && words.is_none() {
        cause
    } else {
        let innermost = own_place.or_else(|| frames.first().and_then(|frame| line_at(source, frame)));
        let place = innermost.map(|(place, _)| place).or_else(|| blame.and_then(definition));
        format!("{}: {}", place.unwrap_or_else(|| source.path()), words.unwrap_or(&cause))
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

/// Where a mod's function starts, as `file:line`.
pub fn definition(function: &Function) -> Option<String> {
    let info = function.info();
    Some(format!("{}:{}", info.source?.strip_prefix('@')?, info.line_defined?))
}

/// If `text` starts with a location in the mod, returns that `file:line` and the source line there.
fn line_at<'a>(source: &'a ModSource, text: &str) -> Option<(String, &'a str)> {
    source.files.iter().find_map(|(file, content)| {
        let path = source.path_of(file);
        let number: usize = text.strip_prefix(&path)?.strip_prefix(':')?.split(':').next()?.parse().ok()?;
        let line = content.lines().nth(number.saturating_sub(1)).unwrap_or_default();
        Some((format!("{path}:{number}"), line.trim()))
    })
}

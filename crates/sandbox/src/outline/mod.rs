//! Analyses and rewrites a Lua file before it runs, for the things that Luau cannot report or do afterwards.
//!
//! The text that runs has [probes] and portable [operators]. No addition starts a new line, so line numbers stay the
//! same.

mod edits;
mod mentions;
mod operators;
mod probes;

pub(crate) use mentions::StoreWrite;
pub(crate) use operators::OPERATIONS;
pub(crate) use probes::{PROBING, Use};

use crate::limits;
use edits::Edits;
use full_moon::visitors::Visitor;
use mentions::Mentions;
use mlua::chunk::Compiler;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// The parser recurses, with large frames, as deep as Luau's own limit on nesting.
const PARSER_STACK: usize = 256 << 20;
/// Luau obeys a comment such as `--!optimize 2` only before the first statement, so this empty statement keeps a mod
/// from turning the optimiser on.
const OPENING: &str = "do end;";

/// The bytes of text and code that [`RECENT`] may hold.
const RECENT_BYTES: usize = 32 << 20;

/// A cache of recent texts and their outlines, newest last. A mod is outlined when it is read, ordered, loaded and
/// copied for drawing, and parsing a large one takes a second.
static RECENT: Mutex<VecDeque<(String, Reading)>> = Mutex::new(VecDeque::new());

type Reading = Result<Arc<Outline>, String>;

/// What parsing a Lua file reveals, and its compiled code.
#[derive(Default)]
pub struct Outline {
    /// The names that it passes to `require`.
    pub requires: Vec<String>,
    /// The names that it passes to `after`.
    pub after: Vec<String>,
    pub(crate) store_writes: Vec<StoreWrite>,
    /// The code to run.
    pub(crate) bytecode: Vec<u8>,
}

impl Outline {
    /// Outlines a file's text. An error message starts with the line number.
    pub fn of(text: &str) -> Result<Arc<Self>, String> {
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, outline)) = recent().iter().find(|(known, _)| known == text) {
            return outline.clone();
        }
        let outline = Self::read(text).map(Arc::new);
        let mut recent = recent();
        recent.push_back((text.to_owned(), outline.clone()));
        let bytes = |(text, outline): &(String, Reading)| {
            text.len() + outline.as_ref().map_or(0, |outline| outline.bytecode.len())
        };
        while recent.len() > 2 * limits::FILES || recent.iter().map(bytes).sum::<usize>() > RECENT_BYTES {
            recent.pop_front();
        }
        outline
    }

    fn read(text: &str) -> Result<Self, String> {
        if text.len() > limits::FILE_SIZE {
            return Err(format!("1: a file may have at most {} MB", limits::FILE_SIZE >> 20));
        }
        // The two parsers would not agree on where a comment ends at a lone `\r`.
        let text = OPENING.to_owned() + &text.replace("\r\n", "\n").replace('\r', "\n");
        let parse = || stacker::grow(PARSER_STACK, || Self::parse(&text));
        std::panic::catch_unwind(parse).unwrap_or_else(|_| Err("1: the file cannot be parsed".into()))
    }

    fn parse(text: &str) -> Result<Self, String> {
        // Luau goes first: it has the best error messages, and refuses nesting that would overflow the stack.
        compile(text)?;
        let tree = full_moon::parse(text)
            .map_err(|errors| format!("{}: {}", errors[0].range().0.line(), errors[0].error_message()))?;
        let mut mentions = Mentions::default();
        mentions.visit_ast(&tree);
        let Mentions { requires, after, store_writes, reserved } = mentions;
        if let Some((line, name)) = reserved {
            return Err(format!("{line}: the name `{name}` is reserved"));
        }
        let mut edits = Edits::default();
        probes::add(&tree, &mut edits)?;
        operators::replace(&tree, &mut edits);
        // The additions use registers and nesting of their own, so they can take a file past Luau's limits.
        let bytecode = compile(&edits.apply(text))
            .map_err(|fault| format!("{fault}, with what the sandbox adds; split this code up"))?;
        Ok(Self { requires, after, store_writes, bytecode })
    }
}

/// Nothing can interrupt the compiler, so its optimiser stays off: on some small files it takes hours, or gigabytes. It
/// would also fold constants with the machine's own maths.
fn compile(text: &str) -> Result<Vec<u8>, String> {
    Compiler::new().set_optimization_level(0).compile(text).map_err(|error| match error {
        mlua::Error::SyntaxError { message, .. } => message.trim_start_matches(':').to_owned(),
        other => format!("1: {other}"),
    })
}

#[cfg(test)]
mod tests {
    use super::{Outline, compile};

    #[test]
    fn a_variable_that_only_a_type_names_is_not_probed() {
        let text = "repeat if a then continue end local x = f() until (function(y: typeof(x)) end)()";
        assert_eq!(Outline::of(text).err(), None);
    }

    #[test]
    fn a_file_that_only_the_additions_take_past_a_limit_is_told_so() {
        for text in
            ["local a = f() ".repeat(200) + "a.x ^= 2", format!("local a = f() return {}a", "a^".repeat(140))]
        {
            assert_eq!(compile(&text).err(), None);
            assert!(Outline::of(&text).err().unwrap().contains("what the sandbox adds"));
        }
    }
}

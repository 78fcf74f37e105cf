//! Changes to a text, by the bytes of the original.

use full_moon::tokenizer::TokenReference;
use std::cmp::Reverse;
use std::ops::Range;

/// Of the edits at one place, those that close what came before are made first, and then the openings, outermost first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Closes,
    Opens(Reverse<usize>),
    Replaces,
}

#[derive(Default)]
pub(super) struct Edits(Vec<(Range<usize>, Turn, String)>);

pub(super) fn bytes_of(token: &TokenReference) -> Range<usize> {
    token.token().start_position().bytes()..token.token().end_position().bytes()
}

impl Edits {
    /// Spans that end together must be wrapped from the inside out.
    pub fn wrap(&mut self, Range { start, end }: Range<usize>, opening: impl Into<String>, closing: &str) {
        self.0.push((start..start, Turn::Opens(Reverse(end)), opening.into()));
        self.0.push((end..end, Turn::Closes, closing.into()));
    }

    /// Puts a statement of its own before the one that starts there.
    pub fn precede(&mut self, at: usize, statement: impl Into<String>) {
        self.0.push((at..at, Turn::Opens(Reverse(usize::MAX)), statement.into()));
    }

    pub fn replace(&mut self, token: &TokenReference, text: impl Into<String>) {
        self.0.push((bytes_of(token), Turn::Replaces, text.into()));
    }

    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by(|a, b| (a.0.start, &a.1).cmp(&(b.0.start, &b.1)));
        let (mut edited, mut copied) = (String::new(), 0);
        for (range, _, addition) in &self.0 {
            edited.extend([&text[copied..range.start], addition]);
            copied = range.end;
        }
        edited + &text[copied..]
    }
}

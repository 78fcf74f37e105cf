//! Edits to a text, addressed by byte offsets in the original.

use full_moon::tokenizer::TokenReference;
use std::cmp::Reverse;
use std::ops::Range;

/// The order of edits at one offset: closings of earlier spans come first, and then openings, outermost first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum EditOrder {
    Closes,
    Opens(Reverse<usize>),
    Replaces,
}

#[derive(Default)]
pub(super) struct Edits(Vec<(Range<usize>, EditOrder, String)>);

pub(super) fn bytes_of(token: &TokenReference) -> Range<usize> {
    token.token().start_position().bytes()..token.token().end_position().bytes()
}

impl Edits {
    /// Spans that end together must be wrapped from the inside out.
    pub fn wrap(&mut self, Range { start, end }: Range<usize>, opening: impl Into<String>, closing: &str) {
        self.0.push((start..start, EditOrder::Opens(Reverse(end)), opening.into()));
        self.0.push((end..end, EditOrder::Closes, closing.into()));
    }

    /// Inserts a statement before the one that starts at `at`.
    pub fn precede(&mut self, at: usize, statement: impl Into<String>) {
        self.0.push((at..at, EditOrder::Opens(Reverse(usize::MAX)), statement.into()));
    }

    pub fn replace(&mut self, token: &TokenReference, text: impl Into<String>) {
        self.0.push((bytes_of(token), EditOrder::Replaces, text.into()));
    }

    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by(|a, b| (a.0.start, &a.1).cmp(&(b.0.start, &b.1)));
        let mut edited = String::new();
        let mut copied = 0;
        for (range, _, addition) in &self.0 {
            edited.extend([&text[copied..range.start], addition]);
            copied = range.end;
        }
        edited + &text[copied..]
    }
}

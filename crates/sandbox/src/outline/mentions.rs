//! Finds what a file refers to: other files, other mods, and paths in its store.

use full_moon::ast::{self, Call, Expression, FunctionArgs, Index, Prefix, Suffix, Var};
use full_moon::tokenizer::{Token, TokenReference, TokenType};
use full_moon::visitors::Visitor;

/// The prefix of the names that the sandbox adds to the text.
const RESERVED: &str = "__nullwell";

/// An assignment to `store.…`.
#[derive(Clone)]
pub(crate) struct StoreWrite {
    /// Its keys, or `None` for one in brackets.
    pub keys: Vec<Option<String>>,
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Mentions {
    pub requires: Vec<String>,
    pub after: Vec<String>,
    pub store_writes: Vec<StoreWrite>,
    /// The first reserved name, and its line.
    pub reserved: Option<(usize, String)>,
}

impl Mentions {
    fn note_call(&mut self, callee: &Prefix, first: Option<&Suffix>) {
        let (Prefix::Name(name), Some(Suffix::Call(Call::AnonymousCall(arguments)))) = (callee, first) else {
            return;
        };
        match name.token().to_string().as_str() {
            "require" => self.requires.extend(literals(arguments)),
            "after" => self.after.extend(literals(arguments)),
            _ => {}
        }
    }

    fn note_target(&mut self, target: &Var) {
        if let Var::Expression(field) = target
            && let Prefix::Name(name) = field.prefix()
            && name.token().to_string() == "store"
        {
            let key = |suffix: &Suffix| match suffix {
                Suffix::Index(Index::Dot { name, .. }) => Some(name.token().to_string()),
                _ => None,
            };
            let line = name.token().start_position().line();
            self.store_writes.push(StoreWrite { keys: field.suffixes().map(key).collect(), line });
        }
    }
}

impl Visitor for Mentions {
    fn visit_identifier(&mut self, token: &Token) {
        if let TokenType::Identifier { identifier } = token.token_type()
            && identifier.starts_with(RESERVED)
        {
            self.reserved.get_or_insert((token.start_position().line(), identifier.to_string()));
        }
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        self.note_call(call.prefix(), call.suffixes().next());
    }

    fn visit_var_expression(&mut self, field: &ast::VarExpression) {
        self.note_call(field.prefix(), field.suffixes().next());
    }

    fn visit_assignment(&mut self, assignment: &ast::Assignment) {
        assignment.variables().iter().for_each(|target| self.note_target(target));
    }

    fn visit_compound_assignment(&mut self, assignment: &ast::CompoundAssignment) {
        self.note_target(assignment.lhs());
    }
}

/// The arguments that are written as strings.
fn literals(arguments: &FunctionArgs) -> Vec<String> {
    let text = |token: &TokenReference| match token.token_type() {
        TokenType::StringLiteral { literal, .. } => Some(literal.to_string()),
        _ => None,
    };
    match arguments {
        FunctionArgs::String(token) => text(token).into_iter().collect(),
        FunctionArgs::Parentheses { arguments, .. } => (arguments.iter())
            .filter_map(|argument| if let Expression::String(token) = argument { text(token) } else { None })
            .collect(),
        _ => Vec::new(),
    }
}

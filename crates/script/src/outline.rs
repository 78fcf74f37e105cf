//! Reads a Lua file before it runs, for what Luau cannot tell afterwards.
//!
//! The text that runs has two additions, each on the line where it belongs, so line numbers stand:
//! - A function starts with a probe. While `__probing` is set, it only returns the outer variables
//!   that it uses, so that they can be [sealed](crate::vm), and its [needs](crate::needs).
//! - What a `for … in` visits goes through `__each`, which gives tables one order.

use crate::needs::paths_used;
use full_moon::ast::luau::{ConstAssignment, ConstFunction};
use full_moon::ast::{self, Block, Call, Expression, FunctionArgs, Parameter, Prefix, Suffix, Var};
use full_moon::node::Node;
use full_moon::tokenizer::{Lexer, TokenReference, TokenType};
use full_moon::visitors::Visitor;
use std::collections::BTreeMap;

/// The parser recurses, with large frames, as deep as Luau's own limit on nesting.
const PARSER_STACK: usize = 256 << 20;

/// What a file says of itself.
#[derive(Default)]
pub(crate) struct Outline {
    /// The names that it passes to `require`.
    pub requires: Vec<String>,
    /// The names that it passes to `after`.
    pub after: Vec<String>,
    /// The text to run.
    pub text: String,
}

/// The most that a function does to an outer variable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Use {
    Reads,
    /// It assigns to a field.
    Edits,
    Assigns,
}

impl Outline {
    /// A refusal starts with the line's number.
    pub fn of(text: &str) -> Result<Self, String> {
        let parse = || {
            // Luau goes first: it words faults best, and refuses nesting that would overflow the stack.
            mlua::chunk::Compiler::new().compile(text).map_err(|error| match error {
                mlua::Error::SyntaxError { message, .. } => message.trim_start_matches(':').to_owned(),
                other => format!("1: {other}"),
            })?;
            let tree = full_moon::parse(text)
                .map_err(|errors| format!("{}: {}", errors[0].range().0.line(), errors[0].error_message()))?;
            let tokens = Lexer::new(text, full_moon::LuaVersion::new()).collect().unwrap();
            let words = (tokens.iter().filter(|token| !token.token_type().is_trivia()))
                .map(|token| (token.start_position().bytes(), token.end_position().bytes()))
                .map(|(start, end)| (start, &text[start..end]));
            let mut walk = Walk::default();
            (walk.word_starts, walk.words) = words.unzip();
            walk.visit_ast(&tree);
            Ok(walk.finish(text))
        };
        std::thread::scope(|scope| {
            let parser = std::thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(scope, parse);
            let parser = parser.map_err(|error| format!("1: {error}"))?;
            parser.join().unwrap_or_else(|_| Err("1: the file cannot be parsed".into()))
        })
    }
}

struct OpenFunction {
    /// How many scopes lie outside it.
    depth: usize,
    parameters: Vec<String>,
    /// Each outer variable, with the line of its strongest use.
    outer: BTreeMap<String, (Use, usize)>,
}

#[derive(Default)]
struct Walk<'a> {
    /// The file's tokens, and the byte at which each starts.
    words: Vec<&'a str>,
    word_starts: Vec<usize>,
    outline: Outline,
    scopes: Vec<Vec<String>>,
    functions: Vec<OpenFunction>,
    /// The parameters and loop variables of blocks that have not opened yet.
    heads: BTreeMap<*const Block, Vec<String>>,
    insertions: Vec<(usize, String)>,
}

fn word(token: &TokenReference) -> String {
    token.token().to_string()
}

impl Walk<'_> {
    fn declare<'a>(&mut self, names: impl IntoIterator<Item = &'a TokenReference>) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.extend(names.into_iter().map(word));
        }
    }

    fn declare_in(&mut self, block: &Block, names: impl IntoIterator<Item = String>) {
        self.heads.entry(block).or_default().extend(names);
    }

    fn note(&mut self, token: &TokenReference, how: Use) {
        let (name, line) = (word(token), token.token().start_position().line());
        let home = self.scopes.iter().rposition(|scope| scope.contains(&name));
        for function in self.functions.iter_mut().filter(|function| home < Some(function.depth)) {
            let noted = function.outer.entry(name.clone()).or_insert((how, line));
            if how > noted.0 {
                *noted = (how, line);
            }
        }
    }

    fn note_target(&mut self, target: &Var) {
        match target {
            Var::Name(name) => self.note(name, Use::Assigns),
            Var::Expression(field) => {
                if let Prefix::Name(name) = field.prefix() {
                    self.note(name, Use::Edits);
                }
            }
            _ => {}
        }
    }

    fn finish(mut self, text: &str) -> Outline {
        self.insertions.sort_by_key(|(at, _)| *at);
        let mut copied = 0;
        for (at, addition) in &self.insertions {
            self.outline.text.extend([&text[copied..*at], addition]);
            copied = *at;
        }
        self.outline.text.push_str(&text[copied..]);
        self.outline
    }
}

impl Visitor for Walk<'_> {
    fn visit_block(&mut self, block: &Block) {
        self.scopes.push(self.heads.remove(&std::ptr::from_ref(block)).unwrap_or_default());
    }

    fn visit_block_end(&mut self, _: &Block) {
        self.scopes.pop();
    }

    fn visit_local_assignment_end(&mut self, local: &ast::LocalAssignment) {
        self.declare(local.names());
    }

    fn visit_const_assignment_end(&mut self, constant: &ConstAssignment) {
        self.declare(constant.names());
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.declare([function.name()]);
    }

    fn visit_const_function(&mut self, function: &ConstFunction) {
        self.declare([function.name()]);
    }

    fn visit_numeric_for(&mut self, head: &ast::NumericFor) {
        self.declare_in(head.block(), [word(head.index_variable())]);
    }

    fn visit_generic_for(&mut self, head: &ast::GenericFor) {
        self.declare_in(head.block(), head.names().iter().map(word));
        self.insertions.push((head.in_token().token().end_position().bytes(), " __each(".into()));
        self.insertions.push((head.do_token().token().start_position().bytes(), ") ".into()));
    }

    fn visit_function_declaration(&mut self, function: &ast::FunctionDeclaration) {
        let (names, is_method) = (function.name().names(), function.name().method_name().is_some());
        if let Some(first) = names.iter().next() {
            self.note(first, if is_method || names.len() > 1 { Use::Edits } else { Use::Assigns });
        }
        self.declare_in(function.body().block(), is_method.then(|| "self".to_owned()));
    }

    fn visit_function_body(&mut self, body: &ast::FunctionBody) {
        let names = body.parameters().iter().filter_map(|parameter| match parameter {
            Parameter::Name(name) => Some(word(name)),
            _ => None,
        });
        self.declare_in(body.block(), names);
        let parameters = self.heads[&std::ptr::from_ref(body.block())].clone();
        self.functions.push(OpenFunction { depth: self.scopes.len(), parameters, outer: BTreeMap::new() });
    }

    fn visit_function_body_end(&mut self, body: &ast::FunctionBody) {
        let Some(OpenFunction { parameters, outer, .. }) = self.functions.pop() else { return };
        let record = |(name, (how, line))| format!("{{'{name}', {}, {line}, {name}}},", how as u8);
        let records: String = outer.into_iter().map(record).collect();

        let end = body.end_token().token().start_position();
        let start = body.block().start_position().unwrap_or(end).bytes();
        let [first, last] =
            [start, end.bytes()].map(|at| self.word_starts.partition_point(|&word| word < at));
        let words = &self.words[first..last];
        let [input, default] = [0, 1].map(|index| parameters.get(index).map_or("", String::as_str));
        let paths = paths_used(words, input, default).filter(|_| !words.contains(&"..."));
        let paths = paths.map_or("nil".into(), |paths| format!("'{}'", paths.join(" ")));
        self.insertions.push((start, format!(" if __probing then return {{{records}}}, {paths} end ")));
    }

    fn visit_assignment(&mut self, assignment: &ast::Assignment) {
        assignment.variables().iter().for_each(|target| self.note_target(target));
    }

    fn visit_compound_assignment(&mut self, assignment: &ast::CompoundAssignment) {
        self.note_target(assignment.lhs());
    }

    fn visit_var(&mut self, var: &Var) {
        if let Var::Name(name) = var {
            self.note(name, Use::Reads);
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.note(name, Use::Reads);
        }
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        self.note_call(call.prefix(), call.suffixes().next());
    }

    fn visit_var_expression(&mut self, field: &ast::VarExpression) {
        self.note_call(field.prefix(), field.suffixes().next());
    }
}

impl Walk<'_> {
    fn note_call(&mut self, callee: &Prefix, first: Option<&Suffix>) {
        let (Prefix::Name(name), Some(Suffix::Call(Call::AnonymousCall(arguments)))) = (callee, first) else {
            return;
        };
        match word(name).as_str() {
            "require" => self.outline.requires.extend(literals(arguments)),
            "after" => self.outline.after.extend(literals(arguments)),
            _ => {}
        }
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

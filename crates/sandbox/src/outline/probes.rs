//! Starts each function with a probe. While [`PROBING`] is set, the function only returns the outer variables that it
//! uses, so that they can be [sealed](crate::seal).

use super::edits::Edits;
use full_moon::ast::luau::{ConstAssignment, ConstFunction, TypeInfo};
use full_moon::ast::{self, Ast, Block, Parameter, Prefix, Var};
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;
use std::collections::{BTreeMap, HashMap};

pub(crate) const PROBING: &str = "__nullwell_probing";
/// A variable is listed by every function that encloses its use, so deep nesting could make a small file huge.
const MAX_BYTES_ADDED: usize = 8 << 20;
/// The most bytes that a probe adds for a variable, apart from its name.
const BYTES_PER_RECORD: usize = 20;

/// How a function uses an outer variable, from weakest to strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Use {
    Reads,
    /// Assigns to one of the variable's fields.
    Edits,
    Assigns,
}

pub(super) fn add(tree: &Ast, edits: &mut Edits) -> Result<(), String> {
    let mut walk = Walk::default();
    walk.visit_ast(tree);
    if let Some(line) = walk.overflow {
        return Err(format!("{line}: too many variables are used from within nested functions"));
    }
    walk.probes.into_iter().for_each(|(at, probe)| edits.precede(at, probe));
    Ok(())
}

struct OpenFunction {
    /// How many scopes lie outside it.
    depth: usize,
    /// Each outer variable, with the line of its strongest use.
    outer: BTreeMap<String, (Use, usize)>,
}

#[derive(Default)]
struct Walk {
    /// The locals of each open scope.
    scopes: Vec<Vec<String>>,
    /// The scopes in which each name is a local.
    homes: HashMap<String, Vec<usize>>,
    functions: Vec<OpenFunction>,
    /// The parameters and loop variables of blocks that have not opened yet.
    heads: BTreeMap<*const Block, Vec<String>>,
    /// How many types are open. A variable in a `typeof` is never read, and may not be readable.
    types: usize,
    probes: Vec<(usize, String)>,
    bytes_added: usize,
    /// The line at which `bytes_added` exceeded its limit.
    overflow: Option<usize>,
}

fn word(token: &TokenReference) -> String {
    token.token().to_string()
}

impl Walk {
    fn declare(&mut self, names: impl IntoIterator<Item = String>) {
        let scope = self.scopes.len() - 1;
        for name in names {
            self.homes.entry(name.clone()).or_default().push(scope);
            self.scopes[scope].push(name);
        }
    }

    fn declare_in(&mut self, block: &Block, names: impl IntoIterator<Item = String>) {
        self.heads.entry(block).or_default().extend(names);
    }

    fn note(&mut self, token: &TokenReference, how: Use) {
        if self.types > 0 {
            return;
        }
        let name = word(token);
        let line = token.token().start_position().line();
        let home = self.homes.get(&name).and_then(|homes| homes.last().copied());
        for function in self.functions.iter_mut().rev().take_while(|function| home < Some(function.depth)) {
            if self.overflow.is_some() || function.outer.get(&name).is_some_and(|(known, _)| *known >= how) {
                return;
            }
            function.outer.insert(name.clone(), (how, line));
            self.bytes_added += 2 * name.len() + BYTES_PER_RECORD;
            self.overflow = (self.bytes_added > MAX_BYTES_ADDED).then_some(line);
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
}

impl Visitor for Walk {
    fn visit_block(&mut self, block: &Block) {
        self.scopes.push(Vec::new());
        let head = self.heads.remove(&std::ptr::from_ref(block));
        self.declare(head.unwrap_or_default());
    }

    fn visit_block_end(&mut self, _: &Block) {
        for name in self.scopes.pop().unwrap_or_default() {
            self.homes.entry(name).or_default().pop();
        }
    }

    fn visit_local_assignment_end(&mut self, local: &ast::LocalAssignment) {
        self.declare(local.names().iter().map(word));
    }

    fn visit_const_assignment_end(&mut self, constant: &ConstAssignment) {
        self.declare(constant.names().iter().map(word));
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.declare([word(function.name())]);
    }

    fn visit_const_function(&mut self, function: &ConstFunction) {
        self.declare([word(function.name())]);
    }

    fn visit_numeric_for(&mut self, head: &ast::NumericFor) {
        self.declare_in(head.block(), [word(head.index_variable())]);
    }

    fn visit_generic_for(&mut self, head: &ast::GenericFor) {
        self.declare_in(head.block(), head.names().iter().map(word));
    }

    fn visit_function_declaration(&mut self, function: &ast::FunctionDeclaration) {
        let names = function.name().names();
        let is_method = function.name().method_name().is_some();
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
        self.functions.push(OpenFunction { depth: self.scopes.len(), outer: BTreeMap::new() });
    }

    fn visit_function_body_end(&mut self, body: &ast::FunctionBody) {
        let Some(OpenFunction { outer, .. }) = self.functions.pop() else { return };
        let record = |(name, (how, line))| format!("{{'{name}', {}, {line}, {name}}},", how as u8);
        let records: String = outer.into_iter().map(record).collect();
        let start = body.block().start_position().unwrap_or(body.end_token().token().start_position());
        self.probes.push((start.bytes(), format!(" if {PROBING} then return {{{records}}} end ")));
    }

    fn visit_type_info(&mut self, _: &TypeInfo) {
        self.types += 1;
    }

    fn visit_type_info_end(&mut self, _: &TypeInfo) {
        self.types -= 1;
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
}

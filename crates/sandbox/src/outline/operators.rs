//! Sends `^`, `#` and `for … in` through the library. Luau's own depend on the machine, or on a table's history.

use super::edits::{Edits, bytes_of};
use full_moon::ast::{self, Ast, BinOp, CompoundOp, Expression, Index, Stmt, Suffix, UnOp, Var};
use full_moon::node::Node;
use full_moon::tokenizer::Token;
use full_moon::visitors::Visitor;
use std::ops::Range;

const EACH: &str = "__nullwell_each";
const LENGTH: &str = "__nullwell_length";
const POWER: &str = "__nullwell_power";
/// The library's tools, and the globals by which the edited text calls them.
pub(crate) const OPERATIONS: [(&str, &str); 3] = [("each", EACH), ("length", LENGTH), ("power", POWER)];

pub(super) fn replace(tree: &Ast, edits: &mut Edits) {
    Operators { edits, open: Vec::new() }.visit_ast(tree);
}

struct Operators<'a> {
    edits: &'a mut Edits,
    /// The byte range so far of each open node. The parser's own ranges leave out some closing brackets.
    open: Vec<Option<Range<usize>>>,
}

impl Operators<'_> {
    fn cover(&mut self, bytes: Range<usize>) {
        if let Some(node) = self.open.last_mut() {
            let known = node.get_or_insert(bytes.clone());
            *known = known.start.min(bytes.start)..known.end.max(bytes.end);
        }
    }

    fn close(&mut self) -> Range<usize> {
        let bytes = self.open.pop().flatten().expect("a node has tokens");
        self.cover(bytes.clone());
        bytes
    }
}

impl Visitor for Operators<'_> {
    fn visit_token(&mut self, token: &Token) {
        if !token.token_type().is_trivia() {
            self.cover(token.start_position().bytes()..token.end_position().bytes());
        }
    }

    fn visit_expression(&mut self, _: &Expression) {
        self.open.push(None);
    }

    fn visit_expression_end(&mut self, expression: &Expression) {
        let bytes = self.close();
        match expression {
            Expression::BinaryOperator { binop: BinOp::Caret(caret), .. } => {
                self.edits.wrap(bytes, format!(" {POWER}("), ")");
                self.edits.replace(caret, ",");
            }
            Expression::UnaryOperator { unop: UnOp::Hash(hash), .. } => {
                self.edits.wrap(bytes, format!(" {LENGTH}("), ")");
                self.edits.replace(hash, "");
            }
            _ => {}
        }
    }

    fn visit_compound_assignment(&mut self, _: &ast::CompoundAssignment) {
        self.open.push(None);
    }

    fn visit_compound_assignment_end(&mut self, assignment: &ast::CompoundAssignment) {
        let bytes = self.close();
        let CompoundOp::CaretEqual(operator) = assignment.compound_operator() else { return };
        let Var::Expression(field) = assignment.lhs() else {
            let name = assignment.lhs().tokens().map(|name| name.token().to_string()).collect::<String>();
            self.edits.wrap(bytes, "", ")");
            return self.edits.replace(operator, format!("= {POWER}({name},"));
        };
        // The table and the key must be evaluated only once.
        match field.suffixes().last() {
            Some(Suffix::Index(Index::Dot { dot, name })) => {
                self.edits.replace(dot, ",");
                self.edits.replace(name, format!("'{}'", name.token()));
            }
            Some(Suffix::Index(Index::Brackets { brackets, .. })) => {
                self.edits.replace(brackets.tokens().0, ",(");
                self.edits.replace(brackets.tokens().1, ")");
            }
            _ => unreachable!("Luau has checked that it can be assigned to"),
        }
        let target = "__nullwell_table[__nullwell_key]";
        self.edits.wrap(bytes, " do local __nullwell_table, __nullwell_key = ", ") end ");
        self.edits.replace(operator, format!("; {target} = {POWER}({target},"));
    }

    fn visit_generic_for_end(&mut self, head: &ast::GenericFor) {
        self.edits.wrap(
            bytes_of(head.in_token()).end..bytes_of(head.do_token()).start,
            format!(" {EACH}("),
            ") ",
        );
    }

    /// Adds semicolons, so that a bracket that starts a statement is not parsed as a call on the rewritten one before.
    fn visit_block(&mut self, block: &ast::Block) {
        let statements = || block.stmts_with_semicolon();
        for ((_, semicolon), (statement, _)) in statements().zip(statements().skip(1)) {
            let may_start_with_bracket = matches!(
                statement,
                Stmt::FunctionCall(_) | Stmt::Assignment(_) | Stmt::CompoundAssignment(_)
            );
            if let Some(start) =
                statement.start_position().filter(|_| may_start_with_bracket && semicolon.is_none())
            {
                self.edits.precede(start.bytes(), ";");
            }
        }
    }
}

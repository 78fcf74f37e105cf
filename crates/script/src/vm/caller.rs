//! Calls a rule quickly.
//!
//! To build a table from Rust, and to read it back when the rule calls `default`, costs several
//! times what the rule does. So for each shape of input a small adapter is compiled: it takes the
//! values that the rule [needs](crate::needs) as arguments, builds the table in Lua, and sends it
//! back only if the rule changed it.

use super::flatten::{Flat, Name, Piece};
use super::sandbox::run_host_code;
use super::{RuleHook, Vm, to_lua};
use crate::datum::Datum;
use mlua::{Function, Lua, MultiValue, Value};
use std::cell::{Cell, RefCell};

/// A Luau function has at most 200 locals.
const MOST_LEAVES: usize = 150;

/// One rule, with its adapters.
pub(crate) struct Caller {
    pub rule: RuleHook,
    adapters: RefCell<Vec<(Vec<Piece>, Function)>>,
    /// A buffer for the shape of an input.
    shape: Cell<Vec<Piece>>,
}

impl Caller {
    pub fn new(rule: RuleHook) -> Self {
        Self { rule, adapters: RefCell::default(), shape: Cell::default() }
    }

    pub fn call(&self, lua: &Lua, vm: &Vm, input: &dyn erased_serde::Serialize) -> mlua::Result<Value> {
        let RuleHook { function, needs, .. } = &self.rule;
        let mut flat = Flat { lua, needs, shape: self.shape.take(), leaves: MultiValue::new() };
        flat.shape.clear();
        if erased_serde::serialize(input, &mut flat).is_err() || flat.leaves.len() > MOST_LEAVES {
            return function.call((to_lua(lua, input)?, &vm.helpers.default));
        }
        let known = self.adapters.borrow().iter().position(|(shape, _)| *shape == flat.shape);
        if known.is_none() {
            let arguments = (function, &vm.helpers.default, &vm.helpers.whole_input);
            // A rebuilt mod compiles its adapters again, so that must not count as its work.
            let adapter = vm.meter.uncounted(|| run_host_code(lua, &adapter_code(&flat.shape), arguments))?;
            self.adapters.borrow_mut().push((flat.shape.clone(), adapter));
        }
        self.shape.set(flat.shape);
        let adapters = self.adapters.borrow();
        adapters[known.unwrap_or(adapters.len() - 1)].1.call(flat.leaves)
    }
}

fn adapter_code(shape: &[Piece]) -> String {
    let (mut parameters, mut build, mut is_same) = (Vec::new(), String::new(), Vec::new());
    let mut complete = String::new();
    // The tables that are open, each as its path from the input and its count of items.
    let mut open: Vec<(String, usize)> = Vec::new();
    let mut path = String::new();
    for piece in shape {
        match (piece, open.last_mut()) {
            (Piece::Open, _) => {
                build += "{";
                is_same.push(format!("type(input{path}) == 'table'"));
                open.push((path.clone(), 0));
            }
            (Piece::Field(Name(name)), Some((table, _))) => {
                let key = format!("[{}]", Datum::text(name));
                // Luau builds a table faster from names than from keys in brackets.
                build += &format!("{} = ", if crate::datum::is_name(name) { *name } else { &key });
                path = format!("{table}{key}");
            }
            (Piece::Skipped(Name(name)), Some((table, _))) => {
                complete += &format!("input{table}[{0}] = whole{table}[{0}] ", Datum::text(name));
            }
            (Piece::Item, Some((table, items))) => {
                *items += 1;
                path = format!("{table}[{items}]");
            }
            (Piece::Leaf, _) => {
                let parameter = format!("value{}", parameters.len());
                build += &format!("{parameter},");
                is_same.push(format!("input{path} == {parameter}"));
                parameters.push(parameter);
            }
            _ => {
                build += "},";
                open.pop();
            }
        }
    }
    format!(
        "local rule, default, whole_input = ...
        return function({})
            local input = {}
            return rule(input, function(given)
                if given == input and {} then
                    given = nil
                elseif given == input then
                    local whole = whole_input()
                    {complete}
                end
                return default(given)
            end)
        end",
        parameters.join(", "),
        build.trim_end_matches(','),
        is_same.join(" and ")
    )
}

//! Calls a rule quickly.
//!
//! To build a table from Rust, and to read it back when the rule calls `default`, costs several
//! times what the rule does. So for each shape of input a small adapter is compiled: it takes the
//! values as arguments, builds the table in Lua, and sends it back only if the rule changed it.

use super::flatten::{Flat, Piece};
use super::sandbox::run_host_code;
use super::{Vm, to_lua};
use crate::datum::Datum;
use mlua::{Function, Lua, MultiValue, Value};
use std::cell::RefCell;

/// A Luau function has at most 200 locals.
const MOST_LEAVES: usize = 150;

/// The adapters of one rule.
#[derive(Default)]
pub(crate) struct Caller {
    adapters: RefCell<Vec<(Vec<Piece>, Function)>>,
}

impl Caller {
    pub fn call(
        &self,
        lua: &Lua,
        vm: &Vm,
        rule: &Function,
        input: &dyn erased_serde::Serialize,
    ) -> mlua::Result<Value> {
        let size = self.adapters.borrow().first().map_or(0, |(shape, _)| shape.len());
        let mut flat =
            Flat { lua, shape: Vec::with_capacity(size), leaves: MultiValue::with_capacity(size / 2) };
        if erased_serde::serialize(input, &mut flat).is_err() || flat.leaves.len() > MOST_LEAVES {
            return rule.call((to_lua(lua, input)?, &vm.helpers.default));
        }
        if self.adapters.borrow().iter().all(|(shape, _)| *shape != flat.shape) {
            let adapter = run_host_code(lua, &adapter_code(&flat.shape), (rule, &vm.helpers.default))?;
            self.adapters.borrow_mut().push((flat.shape.clone(), adapter));
        }
        let adapters = self.adapters.borrow();
        let (_, adapter) = match &adapters[..] {
            [only] => only,
            all => all.iter().find(|(shape, _)| *shape == flat.shape).expect("it was just added"),
        };
        adapter.call(flat.leaves)
    }
}

fn adapter_code(shape: &[Piece]) -> String {
    let (mut parameters, mut build, mut is_same) = (Vec::new(), String::new(), Vec::new());
    // The tables that are open, each as the expression that names it and its count of items.
    let mut open: Vec<(String, usize)> = Vec::new();
    let mut path = "given".to_owned();
    for piece in shape {
        match (piece, open.last_mut()) {
            (Piece::Open, _) => {
                build += "{";
                is_same.push(format!("type({path}) == 'table'"));
                open.push((path.clone(), 0));
            }
            (Piece::Field(name), Some((table, _))) => {
                let key = Datum::text(name);
                build +=
                    &if crate::datum::is_name(name) { format!("{name} = ") } else { format!("[{key}] = ") };
                path = format!("{table}[{key}]");
            }
            (Piece::Item, Some((table, items))) => {
                *items += 1;
                path = format!("{table}[{items}]");
            }
            (Piece::Leaf, _) => {
                let parameter = format!("value{}", parameters.len());
                build += &format!("{parameter},");
                is_same.push(format!("{path} == {parameter}"));
                parameters.push(parameter);
            }
            _ => {
                build += "},";
                open.pop();
            }
        }
    }
    format!(
        "local rule, default = ...
        return function({})
            return rule({build} function(given) return default(if {} then nil else given) end)
        end",
        parameters.join(", "),
        is_same.join(" and ")
    )
}

use crate::support::vm;
use mlua::{Function, Value};
use nullwell_sandbox::{Datum, Tape};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Serialize)]
enum Shape {
    Dot,
    Ring(f32),
    Line { ends: (u8, i64) },
}

#[derive(Serialize)]
struct Drawing {
    shapes: Vec<Shape>,
    names: BTreeMap<&'static str, bool>,
    absent: Option<u8>,
}

fn drawing() -> Tape {
    let shapes = vec![Shape::Dot, Shape::Ring(0.5), Shape::Line { ends: (1, -2) }];
    Tape::of(&Drawing { shapes, names: [("a", true)].into(), absent: None }).unwrap()
}

#[test]
fn a_value_reaches_lua_in_the_shape_that_it_has_in_json() {
    let vm = vm("", &Rc::default());
    let json = Datum::json_of(&drawing().build(vm.lua()).unwrap(), "it").unwrap();
    assert_eq!(
        json,
        json!({ "names": { "a": true }, "shapes": ["Dot", { "Ring": 0.5 }, { "Line": { "ends": [1, -2] } }] })
    );
}

#[test]
fn any_change_to_a_copy_is_seen() {
    for (change, is_same) in [
        ("", true),
        ("it = copy(it)", true),
        ("it.shapes[3].Line.ends[2] = 2", false),
        ("it.shapes[1] = nil", false),
        ("it.names = true", false),
        ("it.absent = 1", false),
        ("it.names.b = false", false),
    ] {
        let vm = vm(&format!("return function(it) {change} return it end"), &Rc::default());
        let edit: Function = vm.compile("a.lua").unwrap().call(()).unwrap();
        let edited: Value = edit.call(drawing().build(vm.lua()).unwrap()).unwrap();
        assert_eq!(drawing().matches(vm.lua(), &edited).unwrap(), is_same, "{change}");
    }
}

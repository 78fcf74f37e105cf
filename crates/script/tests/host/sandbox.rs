use crate::comets::{Universe, assert_fails};
use nullwell_script::limits;

#[test]
fn nothing_reaches_outside() {
    let names = "io, os, debug, loadstring, getfenv, setfenv, collectgarbage, gcinfo, coroutine, buffer, _G";
    assert_eq!(Universe::with(&format!("print(next({{ {names} }}))")).printed(), ["nil\tnil"]);
    assert_fails("require('../other')", 1, "own folder");
    assert_fails("string.rep = nil", 1, "readonly");
}

#[test]
fn runaways_are_stopped_with_their_line() {
    for (runaway, words) in [
        ("while true do end", "too much work"),
        ("while true do pcall(function() while true do end end) end", "too much work"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("local t = {} while true do t[#t + 1] = { 1 } end", "memory"),
        ("local t = {} for i = 1, math.huge do t[i] = i end", "memory"),
        ("local s = '' while true do s ..= 'x' end", "stopped"),
        ("local t = {} while true do table.insert(t, 1, 0) end", "too much work"),
        ("local s = string.rep('x', 1e9)", "memory"),
        ("string.find(string.rep('a', 40), string.rep('a*', 40) .. 'b')", "too much work"),
        ("while true do world.throw(1) end", "commands and events"),
    ] {
        assert_fails(&format!("on('step', function()\n{runaway}\nend)"), 2, words);
    }
    assert_fails("\nwhile true do end", 2, "too much work");
    assert_fails("on('a.x', function() emit('a.x') end) on('step', function() emit('a.x') end)", 1, "events");
}

#[test]
fn deep_nesting_loads_or_is_refused() {
    let nested = |depth| format!("local x = {}{}", "{".repeat(depth), "}".repeat(depth));
    Universe::with(&nested(100));
    assert_fails(&nested(100_000), 1, "recursion");
}

#[test]
fn printing_is_bounded_and_stays_text() {
    let printed =
        Universe::with("for i = 1, 1000 do print('\\27[2J' .. string.rep('x', 5000)) end").printed();
    assert_eq!(printed.len(), limits::PRINTED_LINES + 1);
    assert_eq!(printed[0].chars().count(), limits::LINE_LENGTH);
    assert!(!printed[0].contains('\u{1b}'));
}

#[test]
fn math_is_libms() {
    let store = Universe::with("store.sin, store.log = math.sin(1e22), math.log(8, 2)").store("a");
    assert_eq!(store, serde_json::json!({ "log": 3, "sin": libm::sin(1e22) }));
}

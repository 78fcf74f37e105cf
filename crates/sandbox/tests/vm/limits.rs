//! However time or memory is spent, the mod is stopped.

use crate::support::*;
use nullwell_sandbox::{Allowance, Outline, Watchdog};
use std::rc::Rc;

#[track_caller]
fn assert_overruns(text: &str, words: &str) {
    let overrun = run(text).unwrap_err();
    assert!(overrun.starts_with("overrun: a.lua:2: ") && overrun.contains(words), "{overrun}");
}

#[test]
fn a_line_with_no_call_or_loop_is_stopped() {
    let comparisons = "x = a < b ".repeat(50_000);
    assert_overruns(
        &format!("local a = string.rep('a', 2e7) local b, x = a .. 'b'\n{comparisons}"),
        "too long",
    );
}

#[test]
fn work_that_is_not_counted_is_stopped_though_the_error_is_caught() {
    let text = "local t = {} for i = 1, 2e5 do t[i + 0.5] = 1 end table.clear(t)
        while true do pcall(function() for _ = 1, 1e5 do next(t) end end) end";
    assert_overruns(text, "too long");
}

#[test]
fn memory_that_is_held_is_limited_and_garbage_is_not() {
    assert_overruns("local t = {}\nwhile true do t[#t + 1] = string.rep('x', 1e6) .. #t end", "memory");
    assert_overruns("\npcall(table.create, 6e7, 1) print('caught')", "memory");
    assert_overruns(
        "\nxpcall(table.create, function() return 'hidden' end, 6e7, 1) print('caught')",
        "memory",
    );
    assert_prints(&[("for i = 1, 300 do local _ = table.create(1e5, i) end print('done')", "done")]);
}

#[test]
fn a_search_that_could_take_long_is_refused() {
    assert_refused(&[
        (
            "local s = string.rep('a', 8e6) s:find(s:sub(4e6) .. 'b', 1, true)",
            "string.find would take too long",
        ),
        ("local s = string.rep('a', 1e6) s:split(s:sub(5e5) .. 'b')", "string.split would take too long"),
        ("math.max(unpack(table.create(7000, string.rep('1', 1e6))))", "math.max needs a number"),
        ("string.format('%f', string.rep('0', 1e6))", "%f needs a number"),
        ("table.move({}, 1, 2e9, 2)", "too much work"),
    ]);
}

#[test]
fn the_slowest_mod_is_blamed_and_all_run_again_in_the_next_round() {
    let watchdog = Rc::<Watchdog>::default();
    let slow = vm("", &watchdog);
    let quick = vm("", &watchdog);
    let spin = |until: &dyn Fn() -> bool| {
        while !until() && slow.attempt(None, || Ok(slow.compile("a.lua"))).is_some() {}
    };
    watchdog.start(Allowance::FIRST);
    spin(&|| quick.attempt(None, || Ok(())).is_none());
    assert!(std::sync::Arc::ptr_eq(&watchdog.finish().unwrap().source, slow.source()));
    assert!([&slow, &quick].iter().all(|vm| vm.attempt(None, || Ok(())).is_some()));
}

#[test]
fn a_small_file_cannot_grow_huge() {
    let names: String = (0..5000).map(|name| format!("g{name},")).collect();
    let text = format!("{} return {{ {names} }} {}", "return function() ".repeat(90), "end ".repeat(90));
    assert!(Outline::of(&text).err().unwrap().contains("too many variables"));
}

#[test]
fn a_wide_frame_survives_being_checked_in_the_middle_of_a_line() {
    let text = format!(
        "local big, upper, function_of = string.rep('a', 3e6), string.upper, function(...) return select('#', ...) end
        for _ = 1, 60 do function_of(upper(big)) end print(function_of({}1))",
        "1, ".repeat(239)
    );
    assert_prints(&[(&text, "240")]);
}

#[test]
fn garbage_is_collected_at_the_greatest_depth_and_an_overflow_cannot_be_caught() {
    let text = "local big = string.rep('a', 3e6) local function join(depth) \
        if depth > 19980 then local _ = big .. depth end return 1 + join(depth + 1) end pcall(join, 1) print('caught')";
    assert_refused(&[(text, "stack overflow")]);
}

#[test]
fn a_comparison_within_a_sort_is_counted() {
    let text = "local slow = { __lt = function() while true do end end } table.sort({ setmetatable({}, slow), setmetatable({}, slow) })";
    assert_refused(&[(text, "too much work")]);
}

#[test]
fn what_would_keep_the_optimiser_busy_for_hours_compiles() {
    let chain: String =
        (2..90).map(|n| format!("local function f{n}() return f{}() + f{}() end ", n - 1, n - 2)).collect();
    assert_prints(&[(&format!("local function _() {chain} end print('loaded')"), "loaded")]);
}

//! Lua means what it should, and the same on every machine.

use crate::support::*;
use std::rc::Rc;

#[test]
fn powers_are_libms_however_they_are_written() {
    let power = libm::pow(1.7, 41.3);
    for text in [
        "local x = 1.7 ^ 41.3",
        "--!optimize 2\nlocal x = math.pow(1.7, 41.3)",
        "local x = '1.7' ^ ({ 41.3 })[1]",
        "local x = 1.7 x ^= 41 + 0.3",
        "local t = { a = { 1.7 } } t.a[1] ^= 41.3 local x = t.a[1]",
        "local t = { { a = 1.7 } } t[1].a ^= 41.3; local x = t[1].a",
    ] {
        assert_eq!(run(&format!("{text} print(x)")).unwrap().parse(), Ok(power), "{text}");
    }
}

#[test]
fn rewritten_operators_keep_their_meaning() {
    assert_prints(&[
        ("print(-2 ^ 2, 2 ^ -1, 2 ^ 3 ^ 2, 2 * 3 ^ 2 + 1, (1 + 1) ^ 2, #'abc' + 1)", "-4 0.5 512 19 4 4"),
        ("print(2 ^ if true then 1 + 2 else 0, (2 :: number) ^ 2, `{2 ^ 3}{#{ 1 }}`)", "8 4 81"),
        ("local t = { 5, 6 } print(t[#t] ^ #t, #t < 3, # --[[ ^ ]] t, not#t)", "36 true 2 false"),
        ("local n, t = 0, { 3 } local function f() n += 1 return t end f()[n] ^= 2 print(n, t)", "1 { 9 }"),
        ("local x = 2 ^ 2\n(print)(x)", "4"),
        ("local function f(t)t.x^=2;end local t={x=3}f(t)for _ in{#t}do print(t.x)end", "9"),
        (
            "local v = setmetatable({}, { __pow = function(_, n) return n end, __len = function() return 7 end }) print(v ^ 3, #v, rawlen(v))",
            "3 7 0",
        ),
        ("-- a comment\rprint(#{ 1, nil, 3 })", "1"),
    ]);
    assert_refused(&[
        ("local x = {} ^ 2", "pow"),
        ("local x = #5", "length of a number"),
        ("local __nullwell_probing = true", "`__nullwell_probing` is reserved"),
    ]);
}

#[test]
fn a_list_with_holes_has_one_length_however_it_grew() {
    let grown = ["{ 1, 2, nil, 4, nil, 6 }", "{ [6] = 6, [4] = 4, [2] = 2, [1] = 1 }", "table.create(64)"].map(|table| {
        run(&format!(
            "local t = {table} t[1], t[2], t[4], t[6] = 1, 2, 4, 6
            print(#t, rawlen(t), table.getn(t), select('#', unpack(t)))
            table.insert(t, 1, 0) print(t) print(table.remove(t), pcall(table.concat, t)) pcall(table.sort, t) print(t)"
        ))
    });
    assert!(grown[0].is_ok() && grown.iter().all(|other| *other == grown[0]), "{grown:#?}");
}

#[test]
fn the_table_library_does_what_luaus_does() {
    assert_prints(&[
        (
            "local t = {} table.insert(t, 'b') table.insert(t, 1, 'a') table.insert(t, 3, 'c') print(t)",
            r#"{ "a", "b", "c" }"#,
        ),
        (
            "local t = { 1, 2, 3 } print(table.remove(t, 1), table.remove(t), t, table.remove({}))",
            "1 3 { 2 }",
        ),
        (
            "local t = { 3, 1, 2 } table.sort(t) print(t) table.sort(t, function(a, b) return a > b end) print(t)",
            "{ 1, 2, 3 }\n{ 3, 2, 1 }",
        ),
        (
            "print(table.concat({ 1, 2, 3 }, '-'), table.concat({ 1, 2, 3 }, '', 2), unpack({ 1, nil, 3 }))",
            "1-2-3 23 1 nil 3",
        ),
        (
            "print(table.move({ 1, 2 }, 1, 2, 2), table.find({ 5, 6 }, 6), table.maxn({ [9] = 1 }))",
            "{ 1, 1, 2 } 2 9",
        ),
        ("print(math.sin(0, 'unused'), unpack({ 1, 2, [200] = 3 }))", "0 1 2"),
        (
            "print(('a,,b,'):split(), ('a--b'):split('--'), ('ab'):split(''), (''):split())",
            r#"{ "a", "", "b", "" } { "a", "b" } { "a", "b" } { "" }"#,
        ),
        ("for i, v in ipairs({ 'a', 'b', nil, 'd' }) do print(i, v) end", "1 a\n2 b"),
    ]);
}

#[test]
fn next_walks_in_order_without_quadratic_work_and_allows_clearing() {
    assert_prints(&[
        ("local t, n = table.create(50000, 1), 0 for _, v in next, t do n += v end print(n)", "50000"),
        (
            "local t, n = table.create(50000, 1), 0 local k = next(t) while k do n += 1 t[k] = nil k = next(t, k) end print(n, next(t))",
            "50000 nil nil",
        ),
        (
            "local t = { a = 1, b = 2, [false] = 3 } print(next(t, 'a')) print(next(t, 'b')) print(next(t, 'a'))",
            "b 2\nfalse 3\nb 2",
        ),
        (
            "local t = { [{}] = 1 } print(next(t) ~= nil, next(t, next(t))) for _, v in t do print(v) end",
            "true nil nil\n1",
        ),
        ("local t = { a = 1, c = 1, [true] = 1 } local k = next(t) t.b = 2 print(k, next(t, k))", "a b 2"),
        (
            "local t = {} for i = 1, 2000 do t[`k{i}`] = i end while next(t) do t[next(t)] = nil end print(next(t))",
            "nil nil",
        ),
        ("local t = { [-0] = 1 } print(next(t))", "0 1"),
    ]);
}

#[test]
fn the_work_of_a_walk_depends_only_on_what_the_table_holds() {
    let work_left = |room: u32| {
        let text = format!(
            "local t = table.create({room}) return function()
                for i = 9, 1, -1 do t[i], t[`k{{i}}`] = i, i end
                for _ in t do end pcall(unpack, t) pcall(next, t, 4) t[{{}}] = 1 pcall(pairs, t)
            end"
        );
        let vm = vm(&text, &Rc::default());
        vm.attempt(None, || vm.compile("a.lua")?.call::<mlua::Function>(())?.call::<()>(())).unwrap();
        vm.meter().work_left()
    };
    assert_eq!(work_left(0), work_left(100));
}

#[test]
fn no_address_can_be_seen() {
    assert_prints(&[
        (
            "local t = {} print(`{t} {print} {1.5}`, ('%* %d%%'):format(t, 3), tostring(t))",
            "table function 1.5 table 3% table",
        ),
        ("print(tostring(setmetatable({}, { __metatable = { __tostring = 1 } })))", "table"),
        ("print(`{setmetatable({}, { __tostring = function() return 'mine' end })}`)", "mine"),
        (
            "for k in setmetatable({ b = 1, a = 1, c = 1 }, { __metatable = { __iter = 1 } }) do print(k) end",
            "a\nb\nc",
        ),
    ]);
    assert!(!run("error({})").unwrap_err().contains("0x"));
    for kind in ["Oops", "stack traceback:"] {
        let text = format!(
            "local fault = setmetatable({{}}, {{ __type = '{kind}' }})
            print(pcall(print, setmetatable({{}}, {{ __tostring = function() error(fault) end }})))"
        );
        assert!(!run(&text).unwrap().contains("0x"), "{kind}");
    }
}

#[test]
fn nan_has_no_sign() {
    assert_prints(&[(
        "print(string.format('%f %g', 0 / 0, -(0 / 0)), string.pack('d', 0 / 0) == string.pack('d', -(0 / 0)))",
        "nan nan true",
    )]);
}

#[test]
fn a_number_that_fits_no_integer_is_refused_by_name() {
    assert_refused(&[
        ("string.sub('abc', 1, math.huge)", "string.sub needs"),
        ("('abc'):byte(0 / 0)", "string.byte needs"),
        ("string.format('%s %d', 'a', '1e30')", "%d needs"),
        ("string.pack('i8', 1e30)", "string.pack needs"),
        ("bit32.band(1, 2 ^ 63)", "bit32.band needs"),
        ("bit32.lshift(1, 2 ^ 31)", "bit32.lshift needs"),
        ("select(2 ^ 40)", "select needs"),
        ("table.insert({}, 1e10, 1)", "table.insert needs"),
        ("utf8.char(1e10)", "utf8.char needs"),
        ("math.ldexp(1, 1e10)", "math.ldexp needs"),
        ("math.noise(1e10)", "math.noise needs"),
    ]);
    assert_prints(&[(
        "print(string.format('%d %x', 2 ^ 53, 255), bit32.band(2 ^ 40 + 3, 1))",
        "9007199254740992 ff 1",
    )]);
}

#[test]
fn a_table_that_is_made_weak_too_late_loses_nothing() {
    assert_prints(&[(
        "local mode = {} local t = setmetatable({}, mode) mode.__mode = 'v'
        for i = 1, 200000 do t[i] = {} end print(#t, mode.__mode)",
        "200000 v",
    )]);
    assert_refused(&[("setmetatable({}, { __mode = 'k' })", "weak tables")]);
}

#[test]
fn errors_are_caught_as_they_were_raised() {
    assert_prints(&[
        (
            "print(pcall(error, 'plain', 0)) print(pcall(function() error('here') end))",
            "false plain\nfalse a.lua:1: here",
        ),
        (
            "print(select(2, pcall(error, { code = 4 })).code, pcall(pairs, 5))",
            "4 false pairs needs a table, not number",
        ),
        ("print(xpcall(error, function(fault) return fault .. '!' end, 'no', 0))", "false no!"),
        ("print(xpcall(math.max, print, 1, 2))", "true 2"),
        ("print(type(select(2, pcall(math.sin, {}))))", "string"),
    ]);
}

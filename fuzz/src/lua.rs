//! Lua text, through its outline and a load.

use crate::folder;
use nullwell::script::{LoadMod, ModSource};
use nullwell_sandbox::{Outline, Vm};

/// Short texts with each thing that is rewritten, in the places where that is delicate.
const TEXTS: [&str; 8] = [
    "local a, t = 2, {1} a ^= #t ^ -a t[1] ^= 2 t.x = 1; (t).x ^= a :: number",
    "for k, v in next, {1}, nil do if v then continue end end for _ in{}do break end",
    "local s = `a{#'b'}c{2^2}{ #{1} }` print(s, #s, #[[x]], 1 .. #s)",
    "type T<A> = { f: (A) -> typeof(#x), [number]: A? } local function f<A>(a: T<A>, ...: any): () return ... end",
    "local o = {} function o:m(x) return function() o.n = self ^ x end end o:m 'a' o:m {} --[[c]] f = if o then #o else 2^3",
    "repeat local x = 1 until (function() return x ^ x end)() do return end",
    "@native function g() end const c = 1 export type U = 'a' | 'b' type function h(t) return #t end",
    "local a = 0x1p1 + 1_0 // 0b1 f<<number>>(a) a ..= '\\z \\u{41}' -- end",
];

pub fn seeds() -> Vec<Vec<u8>> {
    folder::samples("scripts", "lua").into_iter().chain(TEXTS.map(Vec::from)).collect()
}

pub fn run(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    if let Err(refusal) = Outline::of(text) {
        // Only Luau's limits excuse a rewriting that does not compile.
        let is_excused = ["exceeded limit", "Exceeded"].iter().any(|limit| refusal.contains(limit));
        assert!(is_excused || !refusal.ends_with("split this code up"), "{refusal}");
        return;
    }
    let source = ModSource::single("a", text);
    let (_vm, compiled) =
        Vm::new(source.clone().into(), Default::default(), |vm| Ok(vm.compile("a.lua").err()));
    assert!(compiled.is_none(), "its rewriting does not compile: {compiled:?}");

    let mut simulation = nullwell::app().simulation(1, 3).unwrap();
    _ = simulation.apply(LoadMod { source });
}

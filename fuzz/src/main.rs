//! Hands libFuzzer's inputs to the target that `fuzz/run` names.

#![no_main]

mod command;
mod folder;
mod lua;
mod packs;
mod panics;
mod pictures;
mod saves;
mod scenarios;
mod tables;

use std::sync::LazyLock;

/// One kind of input.
struct Target {
    /// The inputs to start from.
    seeds: fn() -> Vec<Vec<u8>>,
    /// It may refuse an input, and must not panic.
    run: fn(&[u8]),
}

static TARGET: LazyLock<Target> = LazyLock::new(|| match std::env::var("FUZZ_TARGET").as_deref() {
    Ok("saves") => Target { seeds: saves::seeds, run: saves::run },
    Ok("tables") => Target { seeds: tables::seeds, run: tables::run },
    Ok("scenarios") => Target { seeds: scenarios::seeds, run: scenarios::run },
    Ok("pictures") => Target { seeds: pictures::seeds, run: pictures::run },
    Ok("lua") => Target { seeds: lua::seeds, run: lua::run },
    Ok("packs") => Target { seeds: packs::seeds, run: packs::run },
    _ => panic!("the targets are saves, tables, scenarios, pictures, lua and packs"),
});

fn start() {
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        folder::keep(&format!("corpus/seed-{number}"), seed);
    }
    panics::listen();
}

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| panics::survive(TARGET.run, input));

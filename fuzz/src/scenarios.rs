//! Scenarios, as text.

use crate::{command, folder};

const SCENARIOS: [&str; 4] = [
    r#"(seed: 7, mods: ["wind"], strokes: [(points: [(row: 2, col: 3e9), (row: 6, col: 9)], radius: 1)], pace: 60)"#,
    "(wells: [(row: 1e30, col: 2, mass: 1e15, v_row: 1e9, spin_x: 0.5), (row: 1, col: 3, mass: 1e-12)])",
    "(galaxies: [(row: 9, col: 9, mass: 400, v_col: 1e9, radius: 3, gas: 0.5, retrograde: true)],
      view: Torus, camera: (zoom: 1e30, yaw: inf, pitch: NaN, follow: (row: 1e300, col: -inf)))",
    "(binary: (mass_ratio: 1e-3, orbits: 1e2, mass: 3e4, spins: ((0, 0, 0.9), (0.1, 0, 0))))",
];

pub fn seeds() -> Vec<Vec<u8>> {
    folder::samples("assets", "ron").into_iter().chain(SCENARIOS.map(Vec::from)).collect()
}

pub fn run(input: &[u8]) {
    // A scenario names files, and none outside the target's folder is to be read. UTF-16 could hide such a name.
    let text = String::from_utf8_lossy(input);
    if !["\"/", "..", "\\", "\0"].iter().any(|way_out| text.contains(way_out)) {
        command::run("", &folder::keep("input.ron", input));
    }
}

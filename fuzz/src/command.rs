//! The command line, on a universe so small that a run takes a moment.

use std::path::Path;

/// Two steps and a frame, from the file that follows these words.
pub fn run(words: &str, file: &Path) {
    let frame = file.with_file_name("frame.png");
    let small = "nullwell run --seed 1 --level 3 --set matter.parcels=200 --steps 2 --json --size 32x16";
    let words = small.split(' ').chain(words.split_whitespace()).map(Path::new);
    _ = nullwell::app().main_with(words.chain([file, Path::new("--png"), &frame]));
}

/// Puts a file through the probe that these words name.
pub fn probe(words: &str, file: &Path) {
    let words = ["nullwell", "probe"].into_iter().chain(words.split(' ')).map(Path::new);
    _ = nullwell::app().main_with(words.chain([file]));
}

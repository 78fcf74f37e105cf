//! Packs and manifests, as far as reading and listing their mods.

use crate::folder;
use nullwell::script::{ModFiles, Shelf};
use std::path::Path;

pub fn seeds() -> Vec<Vec<u8>> {
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts");
    let pack = |name| ModFiles::find([scripts.join(name)], Shelf::default()).unwrap().pack().unwrap().1;
    let manifest = b"name = \"a\"\nversion = '1'\ndescription = \"\\u00e9\"\nneeds = [\"a\", \"b\"]".to_vec();
    vec![pack("wind.lua"), pack("cold-dark-matter"), manifest]
}

pub fn run(input: &[u8]) {
    let path = if input.starts_with(b"PK") {
        folder::keep("input.zip", input)
    } else {
        folder::keep("mod.toml", input);
        folder::keep("init.lua", b"").with_file_name("")
    };
    let Ok(files) = ModFiles::find([path], Shelf::default()) else { return };
    files.read();
    _ = files.tests();
    _ = files.pack();
}

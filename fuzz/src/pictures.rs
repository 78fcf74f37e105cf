//! PNGs. An input is the header's fields, a palette and the rows, and gets its packing and checksums here.

use crate::{command, folder};

/// Width, height, depth, colour type, compression, filter and interlacing.
const HEADER: usize = 13;

pub fn seeds() -> Vec<Vec<u8>> {
    let kinds = [(1, 0, 1), (8, 0, 8), (8, 2, 24), (4, 3, 4), (8, 4, 16), (16, 6, 64)];
    let seed = |(depth, color, row_bytes): (u8, u8, usize)| {
        let header = [0, 0, 0, 8, 0, 0, 0, 8, depth, color, 0, 0, 0];
        let rows = (0..8).flat_map(|row| [vec![0], vec![if row == 3 { 255 } else { 0 }; row_bytes]].concat());
        header.into_iter().chain([0, 0, 0, 255, 255, 255, 255, 0]).chain(rows).collect()
    };
    kinds.map(seed).into()
}

fn chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let body = [kind, data].concat();
    [&(data.len() as u32).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat()
}

pub fn run(input: &[u8]) {
    let Some((header, rest)) = input.split_first_chunk::<HEADER>() else { return };
    let Some((colors, rows)) = rest.split_first_chunk::<8>() else { return };
    let png = [
        b"\x89PNG\r\n\x1a\n".to_vec(),
        chunk(b"IHDR", header),
        chunk(b"PLTE", &colors[..6]),
        chunk(b"tRNS", &colors[6..]),
        chunk(b"IDAT", &miniz_oxide::deflate::compress_to_vec_zlib(rows, 0)),
        chunk(b"IEND", &[]),
    ];
    let file = folder::keep("input.png", &png.concat());
    command::run("--paint", &file);
    command::probe("strings", &file);
}

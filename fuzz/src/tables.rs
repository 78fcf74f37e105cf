//! Tables. The first byte picks the reader, and the rest is the file.

use crate::{command, folder};

const WELLS: &str =
    "id,row,col,mass,v_row,v_col,spin_x,spin_y,spin_z,kind,eddington,suns,heart,ascendant,born
1,3,4,500,0.1,-1e9,0,0.5,0,primordial,0.1,1e8,true,false,3
18446744073709551,3.5,4,1e15,0,0,0.9,0,0,stellar,1e300,1e300,false,true,18446744073709551615
";
const TABLES: [&str; 5] = [
    WELLS,
    "row,col,mass,v_row,v_col,species,age\n1,2,3,0,1e9,gas,4294967295\n-1e300,5,1e-12,0,0,stars,7\n",
    "A title\n# a note\nRow; Col; Mass\n\"1,5\";2;1.500,25\n\n3;4;1e15\n",
    "row\tcol\tmass\n1\t2\t3\n1\t2\t4\n",
    "q,chi1x,chi1y,chi1z,chi2x,chi2y,chi2z\n0.5,0,0,0.9,0.1,0,-0.5\n",
];

pub fn seeds() -> Vec<Vec<u8>> {
    let utf16 = "\u{feff}row|col|mass\r\n1|2|3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = TABLES.map(Vec::from).into_iter().chain([utf16]);
    files.flat_map(|file| (0..5).map(move |reader| [&[reader], &file[..]].concat())).collect()
}

pub fn run(input: &[u8]) {
    let Some((reader, table)) = input.split_first() else { return };
    let file = folder::keep("input.csv", table);
    match reader % 5 {
        0 => command::run("--wells", &file),
        1 => command::run("--parcels", &file),
        2 => command::probe("pairs --rows 32", &file),
        3 => command::probe("forces --rows 32", &file),
        _ => command::probe("remnants", &file),
    }
}

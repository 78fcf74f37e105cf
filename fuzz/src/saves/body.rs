//! A save out of its frame, and back in it with a true checksum.

use nullwell::timeline::MAGIC;
use serde_json::Value;

#[derive(Clone)]
pub struct Body {
    format: [u8; 4],
    pub index: Value,
    pub states: Vec<Vec<u8>>,
}

impl Body {
    pub fn of(file: &[u8]) -> Self {
        let size = u64::from_le_bytes(file[28..36].try_into().unwrap());
        let body = lz4_flex::block::decompress(&file[36..], size as usize).unwrap();
        let (index, states): (&str, _) = postcard::from_bytes(&body).unwrap();
        Self { format: file[8..12].try_into().unwrap(), index: serde_json::from_str(index).unwrap(), states }
    }

    pub fn file(&self) -> Vec<u8> {
        // Postcard's bytes are a length and then themselves. Serde would go through them one by one.
        let mut body = postcard::to_vec(&(self.index.to_string(), self.states.len())).unwrap();
        for state in &self.states {
            postcard::to_extend(&state.len(), &mut body).unwrap();
            body.extend(state);
        }
        let packed = [&(body.len() as u64).to_le_bytes()[..], &lz4_flex::block::compress(&body)].concat();
        [&MAGIC[..], &self.format, &xxhash_rust::xxh3::xxh3_128(&packed).to_le_bytes(), &packed].concat()
    }
}

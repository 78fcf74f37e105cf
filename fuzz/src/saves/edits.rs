//! Edits that mostly leave a save readable, so that they reach its checks and the systems behind them.

use super::body::Body;
use serde_json::{Value, json};

/// An edit's bytes: its kind, the choice of a value, and six that say where.
pub const SIZE: usize = 8;

const WHOLES: [u64; 14] = [
    0,
    1,
    2,
    3,
    31,
    255,
    1000,
    65_536,
    1 << 31,
    (1 << 32) - 2,
    (1 << 32) - 1,
    1 << 53,
    u64::MAX - 1,
    u64::MAX,
];
const REALS: [f64; 14] =
    [0.0, -1.0, 0.5, 1.0, 1e-300, 1e-30, 1e6, 1e15, 3e38, -3e38, 1e300, f64::MAX, f64::INFINITY, f64::NAN];

fn pick<T: Clone>(choices: &[T], choice: u8) -> T {
    choices[usize::from(choice) % choices.len()].clone()
}

pub fn apply([kind, choice, place @ ..]: [u8; SIZE], body: &mut Body) {
    // Hashed, so that a small change to an edit can send it anywhere.
    let mut dice = xxhash_rust::xxh3::xxh3_64(&place);
    let mut roll = |sides: usize| {
        dice = xxhash_rust::xxh3::xxh3_64(&dice.to_le_bytes());
        dice as usize % sides.max(1)
    };
    if kind % 3 == 0 {
        edit_index(&mut body.index, kind / 3, choice, &mut roll);
    } else {
        let state = roll(body.states.len());
        let bytes = &mut body.states[state];
        // Lengths and counters stand at the two ends of a long state.
        let length = bytes.len();
        let near = roll(bytes.len().min(128));
        let at = [near, length.saturating_sub(near + 1), roll(length)][roll(3)];
        edit_state(bytes, at, kind / 3, choice);
    }
}

/// Walks down at random, so that a short list is edited as often as a long one.
fn edit_index(value: &mut Value, kind: u8, choice: u8, roll: &mut impl FnMut(usize) -> usize) {
    let is_passed = roll(10) > 0;
    match value {
        Value::Array(items) if !items.is_empty() => {
            let at = roll(items.len());
            let other = roll(items.len());
            match kind % 3 {
                _ if is_passed => edit_index(&mut items[at], kind, choice, roll),
                0 => drop(items.remove(at)),
                1 => items.insert(at, items[other].clone()),
                _ => items.swap(at, other),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let key = fields.keys().nth(roll(fields.len())).unwrap().clone();
            if is_passed {
                edit_index(&mut fields[&key], kind, choice, roll)
            } else {
                drop(fields.remove(&key))
            }
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) if kind.is_multiple_of(2) => drop(text.pop()),
        Value::Number(number) if kind.is_multiple_of(4) => {
            *value = number.as_u64().unwrap_or(0).wrapping_add_signed(pick(&[-1, 1, -64, 64], choice)).into()
        }
        Value::Number(number) if number.is_f64() => *value = pick(&REALS, choice).into(),
        Value::Number(_) => *value = pick(&WHOLES, choice).into(),
        _ => *value = pick(&[json!(null), json!(0), json!(1e300), json!(""), json!([]), json!({})], choice),
    }
}

fn edit_state(bytes: &mut Vec<u8>, at: usize, kind: u8, choice: u8) {
    // Bytes that read as a modest number most likely are one.
    let is_real = |bytes: &[u8]| (1e-9..1e9).contains(&f64::from_le_bytes(bytes.try_into().unwrap()).abs());
    let at = if kind % 8 == 3 || kind % 8 == 4 {
        at + bytes[at..].windows(8).position(is_real).unwrap_or(0)
    } else {
        at
    };
    let varint = bytes[at..].iter().take_while(|byte| **byte >= 128).count() + 1;
    let (old, new) = match kind % 8 {
        0..=2 => (varint, postcard::to_vec(&pick(&WHOLES, choice)).unwrap()),
        3 | 4 => (8, pick(&REALS, choice).to_le_bytes().into()),
        5 => (4, (pick(&REALS, choice) as f32).to_le_bytes().into()),
        6 => (1, vec![choice]),
        _ => (usize::from(choice % 16), vec![0; usize::from(choice / 16)]),
    };
    bytes.splice(at..bytes.len().min(at + old), new);
}

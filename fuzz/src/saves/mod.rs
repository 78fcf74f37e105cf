//! Saves. The first byte picks a sound one, and the rest is a list of edits to what lies inside its frame.

mod body;
mod edits;
mod sound;
mod trial;

use body::Body;
use std::sync::LazyLock;

static SOUND: LazyLock<Vec<Body>> =
    LazyLock::new(|| sound::saves().iter().map(|file| Body::of(file)).collect());

pub fn seeds() -> Vec<Vec<u8>> {
    let seed = |save| [vec![save], [&[save][..], &[1; edits::SIZE]].concat()];
    (0..SOUND.len() as u8).flat_map(seed).collect()
}

pub fn run(input: &[u8]) {
    let Some((save, edits)) = input.split_first() else { return };
    let mut body = SOUND[usize::from(*save) % SOUND.len()].clone();
    edits.as_chunks().0.iter().for_each(|edit| edits::apply(*edit, &mut body));
    // A frame costs more than all the rest, so only some inputs get one.
    trial::run(&body.file(), *save >= 160);
}

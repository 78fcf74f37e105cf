//! Round fronts that spread a cell a pulse, and leave a lit fold where they meet.
//!
//! Each cell of a front remembers its step from the painted cell that it set out from, so distance
//! is exact and fronts stay round. A cell rests for a few pulses after a front has entered it: that
//! stops two fronts from crossing, yet lets a later one sweep the same ground.

use nullwell_core::{Result, Snapshot, State, World, ensure};
use nullwell_model::{Life, Lit, Torus};
use serde::{Deserialize, Serialize};

/// A cell passes its front on for this many pulses, since a diagonal step takes more than one.
const SPREADS_FOR: u32 = 2;
/// No front can enter a cell for this many pulses after another has.
const RESTS_FOR: u32 = 5;
/// Parts of one stroke's front meet only if they set out at least this many cells apart.
const SELF_MEETING_GAP: i64 = 6;

/// A cell that a front has lately entered.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Crest {
    /// The cell.
    pub cell: [u32; 2],
    /// The step to it from the painted cell that the front set out from, unwrapped.
    pub offset: [i32; 2],
    /// The number of the stroke.
    pub source: u32,
    /// The pulse at which the stroke was painted.
    pub started: u32,
    /// The pulse at which the front entered.
    pub entered: u32,
}

impl Crest {
    /// The pulse, with its fraction, at which the front reached the cell's middle.
    pub fn arrival(&self) -> f64 {
        f64::from(self.started) + (square(self.offset) as f64).sqrt()
    }

    /// Whether this and the crest one `step` on from it are two fronts meeting.
    fn meets(&self, next: &Self, step: [i32; 2], torus: Torus) -> bool {
        if self.entered.abs_diff(next.entered) > SPREADS_FOR {
            return false;
        }
        let origins_apart = square([0, 1].map(|axis| self.offset[axis] + step[axis] - next.offset[axis]));
        let head_on = dot(self.offset, next.offset) < 0 && origins_apart >= SELF_MEETING_GAP.pow(2);
        let round_the_torus = origins_apart >= i64::from(torus.rows / 2).pow(2);
        self.source != next.source || head_on || round_the_torus
    }
}

fn dot(a: [i32; 2], b: [i32; 2]) -> i64 {
    i64::from(a[0]) * i64::from(b[0]) + i64::from(a[1]) * i64::from(b[1])
}

fn square(offset: [i32; 2]) -> i64 {
    dot(offset, offset)
}

/// The fronts that are running.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fronts {
    /// The cells entered in the last few pulses, oldest first.
    pub crests: Vec<Crest>,
    /// How many strokes have been painted.
    pub sources: u32,
}

impl State for Fronts {
    const NAME: &'static str = "fronts";

    fn check(&self, snapshot: &Snapshot) -> Result {
        let Torus { rows, cols } = snapshot.read::<Life>().torus;
        let fits = |crest: &Crest| {
            let within =
                |axis: usize, size| crest.cell[axis] < size && crest.offset[axis].unsigned_abs() < size;
            within(0, rows)
                && within(1, cols)
                && crest.started <= crest.entered
                && u64::from(crest.entered) <= snapshot.step()
        };
        ensure(self.sources <= u32::MAX / 2, "it counts more than any life could")?;
        ensure(self.crests.iter().all(fits), "a front is off the field or in the future")
    }
}

impl Fronts {
    /// Starts a front from these cells.
    pub(crate) fn start(&mut self, cells: impl IntoIterator<Item = [u32; 2]>, pulse: u64) {
        self.sources += 1;
        let (source, pulse) = (self.sources, pulse as u32);
        self.crests.extend(cells.into_iter().map(|cell| Crest {
            cell,
            offset: [0, 0],
            source,
            started: pulse,
            entered: pulse,
        }));
    }
}

/// Where each cell's crest stands in the list. A stale entry points at another cell's crest, or past
/// the end, so the index never needs clearing.
#[derive(Default)]
pub(crate) struct CrestIndex {
    cols: usize,
    places: Vec<u32>,
}

impl CrestIndex {
    fn rebuild(&mut self, torus: Torus, crests: &[Crest]) {
        if self.places.len() as u64 != torus.cells() {
            *self = Self { cols: torus.cols as usize, places: vec![0; torus.cells() as usize] };
        }
        crests.iter().enumerate().for_each(|(place, crest)| self.note(crest.cell, place));
    }

    /// Cells are stored in square tiles, so that a front touches few pages of a large field.
    fn slot(&self, [row, col]: [u32; 2]) -> usize {
        const TILE: usize = 32;
        let (row, col) = (row as usize, col as usize);
        (row / TILE * self.cols + col / TILE * TILE + row % TILE) * TILE + col % TILE
    }

    fn note(&mut self, cell: [u32; 2], place: usize) {
        let slot = self.slot(cell);
        self.places[slot] = place as u32;
    }

    fn find(&self, cell: [u32; 2], crests: &[Crest]) -> Option<usize> {
        let place = self.places[self.slot(cell)] as usize;
        crests.get(place).is_some_and(|crest| crest.cell == cell).then_some(place)
    }
}

pub(crate) fn spread(world: &World) {
    let mut index = world.local::<CrestIndex>();
    if world.read::<Fronts>().crests.is_empty() {
        *index = CrestIndex::default();
        return;
    }
    let (crests, lit) = (&mut world.write::<Fronts>().crests, &mut world.write::<Lit>().0);
    let (pulse, torus) = (world.step() as u32, lit.torus());
    crests.retain(|crest| pulse - crest.entered <= RESTS_FOR);
    index.rebuild(torus, crests);

    let first_new = crests.len();
    for parent in crests.partition_point(|crest| pulse - crest.entered > SPREADS_FOR)..first_new {
        enter_neighbours(crests[parent], pulse, torus, crests, &mut index);
    }
    // Of two cells where fronts meet, the lower or righter is lit, so a fold is one cell wide.
    for crest in crests.iter().filter(|crest| crest.entered == pulse || crest.started + 1 == pulse) {
        for step in [[-1, 0], [0, -1], [1, 0], [0, 1]] {
            let cell = beside(torus, crest.cell, step);
            if index.find(cell, crests).is_some_and(|next| crest.meets(&crests[next], step, torus)) {
                lit.set(if step[0] + step[1] < 0 { crest.cell } else { cell }, true);
            }
        }
    }
}

fn enter_neighbours(
    parent: Crest,
    pulse: u32,
    torus: Torus,
    crests: &mut Vec<Crest>,
    index: &mut CrestIndex,
) {
    let within_reach = square(parent.offset) + 1..=i64::from(pulse - parent.started).pow(2);
    for step in [[-1, 0], [0, -1], [1, 0], [0, 1], [-1, -1], [-1, 1], [1, -1], [1, 1]] {
        let offset = [parent.offset[0] + step[0], parent.offset[1] + step[1]];
        // Half way round, a front has met itself, even where erasing has broken it.
        let short_of_itself =
            2 * offset[0].unsigned_abs() <= torus.rows && 2 * offset[1].unsigned_abs() <= torus.cols;
        if !(within_reach.contains(&square(offset)) && short_of_itself) {
            continue;
        }
        let crest = Crest { cell: beside(torus, parent.cell, step), offset, entered: pulse, ..parent };
        match index.find(crest.cell, crests) {
            Some(rival) if crests[rival].entered == pulse && crest.arrival() < crests[rival].arrival() => {
                crests[rival] = crest
            }
            Some(_) => {}
            None => {
                index.note(crest.cell, crests.len());
                crests.push(crest);
            }
        }
    }
}

fn beside(torus: Torus, [row, col]: [u32; 2], [down, right]: [i32; 2]) -> [u32; 2] {
    torus.cell(i64::from(row) + i64::from(down), i64::from(col) + i64::from(right))
}

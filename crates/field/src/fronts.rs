//! Round fronts that spread a cell a pulse, and leave a lit fold where they meet.
//!
//! Each cell of a front stores its offset from the painted cell where the front started, so distance is exact and
//! fronts stay round. A cell is blocked for a few pulses after a front enters it. That stops two fronts from crossing,
//! yet lets a later one sweep the same area.

use nullwell_core::{Result, Snapshot, State, World, ensure};
use nullwell_model::{Life, Lit, Torus};
use serde::{Deserialize, Serialize};

/// A cell passes its front on for this many pulses, since a diagonal step takes more than one.
const SPREAD_PULSES: u32 = 2;
/// No front can enter a cell for this many pulses after another has.
const REST_PULSES: u32 = 5;
/// Parts of one stroke's front meet only if they started at least this many cells apart.
const SELF_MEETING_GAP: i64 = 6;

/// A cell that a front has recently entered.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Crest {
    /// The cell.
    pub cell: [u32; 2],
    /// The cell's offset from the painted cell where the front started, unwrapped.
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
        f64::from(self.started) + (length_squared(self.offset) as f64).sqrt()
    }

    /// Whether this crest and `next`, which is one `step` away, are two fronts meeting.
    fn meets(&self, next: &Self, step: [i32; 2], torus: Torus) -> bool {
        if self.entered.abs_diff(next.entered) > SPREAD_PULSES {
            return false;
        }
        let origins_apart =
            length_squared([0, 1].map(|axis| self.offset[axis] + step[axis] - next.offset[axis]));
        let head_on = dot(self.offset, next.offset) < 0 && origins_apart >= SELF_MEETING_GAP.pow(2);
        let has_wrapped = origins_apart >= i64::from(torus.rows / 2).pow(2);
        self.source != next.source || head_on || has_wrapped
    }
}

fn dot(a: [i32; 2], b: [i32; 2]) -> i64 {
    i64::from(a[0]) * i64::from(b[0]) + i64::from(a[1]) * i64::from(b[1])
}

fn length_squared(offset: [i32; 2]) -> i64 {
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
        ensure(self.sources <= u32::MAX / 2, "one of its counts is impossibly large")?;
        ensure(self.crests.iter().all(fits), "a front is off the field or in the future")
    }
}

impl Fronts {
    /// Starts a front from these cells.
    pub(crate) fn start(&mut self, cells: impl IntoIterator<Item = [u32; 2]>, pulse: u64) {
        self.sources += 1;
        let source = self.sources;
        let pulse = pulse as u32;
        self.crests.extend(cells.into_iter().map(|cell| Crest {
            cell,
            offset: [0, 0],
            source,
            started: pulse,
            entered: pulse,
        }));
    }
}

/// Maps each cell to the index of its crest. A stale entry points at another cell's crest, or past the end, so the map
/// never needs clearing.
#[derive(Default)]
pub(crate) struct CrestIndex {
    cols: usize,
    indices: Vec<u32>,
}

impl CrestIndex {
    fn rebuild(&mut self, torus: Torus, crests: &[Crest]) {
        if self.indices.len() as u64 != torus.cells() {
            *self = Self { cols: torus.cols as usize, indices: vec![0; torus.cells() as usize] };
        }
        crests.iter().enumerate().for_each(|(position, crest)| self.insert(crest.cell, position));
    }

    /// Cells are stored in square tiles, so that a front touches few pages of a large field.
    fn slot(&self, [row, col]: [u32; 2]) -> usize {
        const TILE: usize = 32;
        let (row, col) = (row as usize, col as usize);
        (row / TILE * self.cols + col / TILE * TILE + row % TILE) * TILE + col % TILE
    }

    fn insert(&mut self, cell: [u32; 2], position: usize) {
        let slot = self.slot(cell);
        self.indices[slot] = position as u32;
    }

    fn find(&self, cell: [u32; 2], crests: &[Crest]) -> Option<usize> {
        let position = self.indices[self.slot(cell)] as usize;
        crests.get(position).is_some_and(|crest| crest.cell == cell).then_some(position)
    }
}

pub(crate) fn spread(world: &World) {
    let mut index = world.local::<CrestIndex>();
    if world.read::<Fronts>().crests.is_empty() {
        *index = CrestIndex::default();
        return;
    }
    let crests = &mut world.write::<Fronts>().crests;
    let lit = &mut world.write::<Lit>().0;
    let pulse = world.step() as u32;
    let torus = lit.torus();
    crests.retain(|crest| pulse - crest.entered <= REST_PULSES);
    index.rebuild(torus, crests);

    let first_new = crests.len();
    for parent in crests.partition_point(|crest| pulse - crest.entered > SPREAD_PULSES)..first_new {
        enter_neighbours(crests[parent], pulse, torus, crests, &mut index);
    }
    // Of the two cells where fronts meet, only the lower or right-hand one is lit, so a fold is one cell wide.
    for crest in crests.iter().filter(|crest| crest.entered == pulse || crest.started + 1 == pulse) {
        for step in [[-1, 0], [0, -1], [1, 0], [0, 1]] {
            let cell = neighbour(torus, crest.cell, step);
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
    let within_reach = length_squared(parent.offset) + 1..=i64::from(pulse - parent.started).pow(2);
    for step in [[-1, 0], [0, -1], [1, 0], [0, 1], [-1, -1], [-1, 1], [1, -1], [1, 1]] {
        let offset = [parent.offset[0] + step[0], parent.offset[1] + step[1]];
        // A front stops half way round the torus, where it would meet itself, even if erasing has broken it.
        let within_half_turn =
            2 * offset[0].unsigned_abs() <= torus.rows && 2 * offset[1].unsigned_abs() <= torus.cols;
        if !(within_reach.contains(&length_squared(offset)) && within_half_turn) {
            continue;
        }
        let crest = Crest { cell: neighbour(torus, parent.cell, step), offset, entered: pulse, ..parent };
        match index.find(crest.cell, crests) {
            Some(rival) if crests[rival].entered == pulse && crest.arrival() < crests[rival].arrival() => {
                crests[rival] = crest
            }
            Some(_) => {}
            None => {
                index.insert(crest.cell, crests.len());
                crests.push(crest);
            }
        }
    }
}

fn neighbour(torus: Torus, [row, col]: [u32; 2], [down, right]: [i32; 2]) -> [u32; 2] {
    torus.cell(i64::from(row) + i64::from(down), i64::from(col) + i64::from(right))
}

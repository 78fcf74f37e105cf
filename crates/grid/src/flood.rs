//! Breadth-first flood fill over the 8-connected cells of a [`BitGrid`].
//!
//! Along a filament each cell waits for the one before it. So many pieces are flooded in one queue, and the processor
//! works on them side by side.

use crate::{BitGrid, Torus, Vector};
use std::f32::consts::SQRT_2;

/// A cell that a flood reached.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Visit {
    /// Its row and column counted on from its start, as if nothing wrapped.
    pub unwrapped: [i32; 2],
    /// The index of the visit that it was reached from. A start names itself.
    pub from: u32,
    /// The index of its start.
    pub start: u32,
    /// The steps from there.
    pub steps: u32,
    /// Their length.
    pub distance: f32,
}

impl Visit {
    /// The cell.
    #[inline]
    pub fn cell(&self, torus: Torus) -> [u32; 2] {
        torus.cell(self.unwrapped[0].into(), self.unwrapped[1].into())
    }

    /// The unwrapped row and column.
    #[inline]
    pub fn place(&self) -> Vector {
        Vector::new(self.unwrapped[0].into(), self.unwrapped[1].into())
    }
}

/// The steps to a cell's neighbours. Sides come before corners, which keeps shortest paths straight.
const STEPS: [[i32; 2]; 8] = [[-1, 0], [0, -1], [0, 1], [1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]];

/// The bit of a 3 × 3 window that a step leads to.
const fn bit_of([down, right]: [i32; 2]) -> i32 {
    3 * (down + 1) + right + 1
}

/// Each window, as a bit for each of the [`STEPS`].
static IN_ORDER: [u8; 512] = {
    let (mut table, mut entry) = ([0; 512], 0);
    while entry < 512 * 8 {
        let (window, step) = (entry / 8, entry % 8);
        table[window] |= (window >> bit_of(STEPS[step]) & 1) as u8 * (1 << step);
        entry += 1;
    }
    table
};

/// Floods, and keeps the visits of the last.
#[derive(Debug, Default)]
pub struct Flood {
    /// With room to spare at the end.
    visits: Vec<Visit>,
}

impl Flood {
    /// Clears all that is joined to some cells, each in a piece of its own, and lists it: the starts, and then each
    /// piece's nearest cells first.
    pub fn fill(
        &mut self,
        grid: &mut BitGrid,
        starts: impl Iterator<Item = [i32; 2]>,
        wrap: bool,
    ) -> &[Visit] {
        let (torus, visits, mut end) = (grid.torus(), &mut self.visits, 0);
        for (start, unwrapped) in (0..).zip(starts) {
            let visit = Visit { unwrapped, from: start, start, steps: 0, distance: 0.0 };
            grid.set(visit.cell(torus), false);
            visits.resize(visits.len().max(end + 1), visit);
            visits[end] = visit;
            end += 1;
        }
        let end = spread(grid, visits, end, wrap);
        &visits[..end]
    }
}

/// Goes on from the visits before `end`, and gives the count of all.
#[inline(always)]
fn spread(grid: &mut BitGrid, visits: &mut Vec<Visit>, mut end: usize, wrap: bool) -> usize {
    let mut from = 0;
    while from < end {
        if visits.len() < end + STEPS.len() {
            visits.resize(2 * (end + STEPS.len()), Visit::default());
        }
        let visit = visits[from];
        let mut bits = u32::from(IN_ORDER[grid.take_window(visit.unwrapped, wrap) as usize % IN_ORDER.len()]);
        // Most cells lead to one other or none, so one is written either way, which spares a branch.
        loop {
            let step = bits.trailing_zeros() as usize % STEPS.len();
            visits[end] = Visit {
                unwrapped: [visit.unwrapped[0] + STEPS[step][0], visit.unwrapped[1] + STEPS[step][1]],
                from: from as u32,
                start: visit.start,
                steps: visit.steps + 1,
                distance: visit.distance + [1.0, SQRT_2][step / 4],
            };
            end += usize::from(bits != 0);
            bits &= bits.wrapping_sub(1);
            if bits == 0 {
                break;
            }
        }
        from += 1;
    }
    end
}

impl BitGrid {
    /// Clears the cells round an unwrapped one, and gives those that were set.
    #[inline(always)]
    fn take_window(&mut self, [row, col]: [i32; 2], wrap: bool) -> u32 {
        let Torus { rows, cols } = self.torus();
        // Few pieces reach further than one turn.
        let lap = |x: i32, size: u32| {
            (x + ((x >> 31) & size as i32)) as u32 - if x >= size as i32 { size } else { 0 }
        };
        let (above, left) = (lap(row, rows).wrapping_sub(1), lap(col, cols).wrapping_sub(1));
        if above >= rows.saturating_sub(2) || left >= cols.saturating_sub(9) {
            return self.take_window_on_seam([row, col], wrap);
        }
        let (stride, shift) = (8 * self.stride(), left % 8);
        let bytes = &mut bytemuck::cast_slice_mut::<_, u8>(&mut self.words)
            [above as usize * stride + left as usize / 8..][..2 * stride + 2];
        let mut window = 0;
        for line in 0..3 {
            let pair = bytes[line * stride..].first_chunk_mut().expect("the slice has three lines");
            let bits = u16::from_le_bytes(*pair);
            window |= u32::from(bits >> shift & 0b111) << (3 * line);
            *pair = (bits & !(0b111 << shift)).to_le_bytes();
        }
        window
    }

    #[cold]
    fn take_window_on_seam(&mut self, [row, col]: [i32; 2], wrap: bool) -> u32 {
        let mut window = 0;
        for [down, right] in STEPS {
            let [row, col] = [row + down, col + right];
            let cell = self.torus().cell(row.into(), col.into());
            if wrap || cell == [row as u32, col as u32] {
                window |= u32::from(self.set(cell, false)) << bit_of([down, right]);
            }
        }
        window
    }
}

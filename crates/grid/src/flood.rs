//! Breadth-first flood fill over the 8-connected cells of a [`BitGrid`].
//!
//! Along a filament, each cell depends on the one before it. Several pieces are therefore flooded in one queue, so that
//! the processor can overlap their work.

use crate::{BitGrid, Torus, Vector};
use std::f32::consts::SQRT_2;

/// A cell that a flood reached.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Visit {
    /// The row and column, continued from the start without wrapping.
    pub unwrapped: [i32; 2],
    /// The index of the visit that it was reached from. A start holds its own index.
    pub from: u32,
    /// The index of its start.
    pub start: u32,
    /// The number of steps from the start.
    pub steps: u32,
    /// The total length of those steps.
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

/// For each 3 × 3 window, a mask with a bit for each of the [`STEPS`] that leads to a set cell.
static STEPS_BY_WINDOW: [u8; 512] = {
    let mut table = [0; 512];
    let mut entry = 0;
    while entry < 512 * 8 {
        let window = entry / 8;
        let step = entry % 8;
        table[window] |= (window >> bit_of(STEPS[step]) & 1) as u8 * (1 << step);
        entry += 1;
    }
    table
};

/// A flood fill, which keeps the visits of its last run.
#[derive(Debug, Default)]
pub struct Flood {
    /// Has unused entries at the end.
    visits: Vec<Visit>,
}

impl Flood {
    /// Clears every cell connected to the `starts`, which must lie in different pieces. Returns the visits: first the
    /// starts, and then each piece's cells, nearest first.
    pub fn fill(
        &mut self,
        grid: &mut BitGrid,
        starts: impl Iterator<Item = [i32; 2]>,
        wrap: bool,
    ) -> &[Visit] {
        let torus = grid.torus();
        let visits = &mut self.visits;
        let mut end = 0;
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

/// Continues the flood from the visits before `end`, and returns the total number of visits.
#[inline(always)]
fn spread(grid: &mut BitGrid, visits: &mut Vec<Visit>, mut end: usize, wrap: bool) -> usize {
    let mut from = 0;
    while from < end {
        if visits.len() < end + STEPS.len() {
            visits.resize(2 * (end + STEPS.len()), Visit::default());
        }
        let visit = visits[from];
        let mut bits = u32::from(
            STEPS_BY_WINDOW[grid.take_window(visit.unwrapped, wrap) as usize % STEPS_BY_WINDOW.len()],
        );
        // Most cells lead to one new cell or none, so one visit is always written, which saves a branch.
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
    /// Clears the 3 × 3 window round an unwrapped cell, and returns the bits that were set.
    #[inline(always)]
    fn take_window(&mut self, [row, col]: [i32; 2], wrap: bool) -> u32 {
        let Torus { rows, cols } = self.torus();
        // Few pieces reach further than one turn.
        let wrap_once = |x: i32, size: u32| {
            (x + ((x >> 31) & size as i32)) as u32 - if x >= size as i32 { size } else { 0 }
        };
        let (above, left) = (wrap_once(row, rows).wrapping_sub(1), wrap_once(col, cols).wrapping_sub(1));
        if above >= rows.saturating_sub(2) || left >= cols.saturating_sub(9) {
            return self.take_window_on_seam([row, col], wrap);
        }
        let stride = 8 * self.stride();
        let shift = left % 8;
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

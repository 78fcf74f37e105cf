//! Breadth-first flood fill over the 8-connected cells of a [`BitGrid`].

use crate::{BitGrid, Vector};

/// A cell that a flood reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// The cell.
    pub cell: [u32; 2],
    /// Its row and column counted on from the flood's start, as if nothing wrapped.
    pub unwrapped: [i32; 2],
    /// The index of the visit that it was reached from. The first visit names itself.
    pub from: u32,
}

impl Visit {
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

impl BitGrid {
    /// Clears all that is joined to `start`, and lists it in `visits`, nearest first.
    pub fn flood(&mut self, start: [u32; 2], wrap: bool, visits: &mut Vec<Visit>) {
        visits.clear();
        self.set(start, false);
        visits.push(Visit { cell: start, unwrapped: start.map(|x| x as i32), from: 0 });
        let (torus, mut from) = (self.torus(), 0);
        while let Some(&Visit { cell: [row, col], unwrapped, .. }) = visits.get(from) {
            let mut bits = u32::from(IN_ORDER[self.take_window([row, col], wrap) as usize % IN_ORDER.len()]);
            while bits != 0 {
                let [down, right] = STEPS[bits.trailing_zeros() as usize % STEPS.len()];
                bits &= bits - 1;
                let mut cell = [row.wrapping_add_signed(down), col.wrapping_add_signed(right)];
                if cell[0] >= torus.rows || cell[1] >= torus.cols {
                    cell = torus.cell((cell[0] as i32).into(), (cell[1] as i32).into());
                }
                visits.push(Visit {
                    cell,
                    unwrapped: [unwrapped[0] + down, unwrapped[1] + right],
                    from: from as u32,
                });
            }
            from += 1;
        }
    }

    /// Clears the cells round `cell`, and gives those that were set.
    #[inline(always)]
    fn take_window(&mut self, [row, col]: [u32; 2], wrap: bool) -> u32 {
        let torus = self.torus();
        let mut window = 0;
        if (1..63).contains(&(col % 64)) && col + 1 < torus.cols && (1..torus.rows - 1).contains(&row) {
            let (first, stride, shift) = (self.word_of([row - 1, col]), self.stride(), col % 64 - 1);
            for line in 0..3 {
                let word = &mut self.words[first + line * stride];
                window |= (*word >> shift & 0b111) << (3 * line);
                *word &= !(0b111 << shift);
            }
            return window as u32;
        }
        for [down, right] in STEPS {
            let [row, col] = [row as i32 + down, col as i32 + right];
            let cell = torus.cell(row.into(), col.into());
            if wrap || cell == [row as u32, col as u32] {
                window |= u64::from(self.set(cell, false)) << bit_of([down, right]);
            }
        }
        window as u32
    }
}

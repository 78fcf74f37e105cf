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

/// Bit `3·row + col` of a 3 × 3 window stands for a neighbour. Sides come before corners, which
/// keeps shortest paths straight.
const SIDES_THEN_CORNERS: [u32; 2] = [0b010_101_010, 0b101_000_101];

impl BitGrid {
    /// Clears all that is joined to `start`, and lists it in `visits`, nearest first.
    pub fn flood(&mut self, start: [u32; 2], wrap: bool, visits: &mut Vec<Visit>) {
        visits.clear();
        self.set(start, false);
        visits.push(Visit { cell: start, unwrapped: start.map(|x| x as i32), from: 0 });
        let mut from = 0;
        while let Some(&Visit { cell, unwrapped, .. }) = visits.get(from) {
            let window = self.take_window(cell, wrap);
            for mut bits in SIDES_THEN_CORNERS.map(|which| window & which) {
                while bits != 0 {
                    let [down, right] = step_of(bits.trailing_zeros());
                    bits &= bits - 1;
                    visits.push(Visit {
                        cell: self
                            .torus()
                            .cell(i64::from(cell[0] as i32 + down), i64::from(cell[1] as i32 + right)),
                        unwrapped: [unwrapped[0] + down, unwrapped[1] + right],
                        from: from as u32,
                    });
                }
            }
            from += 1;
        }
    }

    /// Clears the cells round `cell`, and gives those that were set.
    #[inline]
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
        for bit in 0..9 {
            let [down, right] = step_of(bit);
            let [row, col] = [row as i32 + down, col as i32 + right];
            let cell = torus.cell(row.into(), col.into());
            if wrap || cell == [row as u32, col as u32] {
                window |= u64::from(self.set(cell, false)) << bit;
            }
        }
        window as u32
    }
}

#[inline]
fn step_of(bit: u32) -> [i32; 2] {
    [(bit / 3) as i32 - 1, (bit % 3) as i32 - 1]
}

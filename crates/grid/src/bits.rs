use crate::{Run, Torus};
use serde::{Deserialize, Serialize};

/// One bit for each cell of a torus.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BitGrid {
    torus: Torus,
    /// Row by row; each row starts a new word.
    pub(crate) words: Vec<u64>,
}

impl BitGrid {
    /// With no cell set.
    pub fn new(torus: Torus) -> Self {
        Self { torus, words: vec![0; torus.rows as usize * torus.cols.div_ceil(64) as usize] }
    }

    /// With the cells set that `is_set` picks.
    pub fn from_fn(torus: Torus, mut is_set: impl FnMut([u32; 2]) -> bool) -> Self {
        let mut grid = Self::new(torus);
        for cell in (0..torus.rows).flat_map(|row| (0..torus.cols).map(move |col| [row, col])) {
            grid.set(cell, is_set(cell));
        }
        grid
    }

    /// The field that it covers.
    #[inline]
    pub fn torus(&self) -> Torus {
        self.torus
    }

    /// Whether the grid has exactly one bit for each cell of this torus. A loaded grid may not.
    pub fn covers(&self, torus: Torus) -> bool {
        self.torus == torus
            && self.words.len() == torus.rows as usize * self.stride()
            && self.cells().all(|[_, col]| col < torus.cols)
    }

    /// Whether a cell is set.
    #[inline]
    pub fn get(&self, cell: [u32; 2]) -> bool {
        self.words[self.word_of(cell)] >> (cell[1] % 64) & 1 == 1
    }

    /// Sets or clears a cell, and says whether that changed it.
    #[inline]
    pub fn set(&mut self, cell: [u32; 2], on: bool) -> bool {
        let changed = self.get(cell) != on;
        let word = self.word_of(cell);
        self.words[word] ^= u64::from(changed) << (cell[1] % 64);
        changed
    }

    /// How many cells are set.
    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The cells that are set, row by row.
    pub fn cells(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.words.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(move |(index, &word)| {
            let rests =
                std::iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|rest| *rest != 0));
            rests.map(move |rest| self.first_cell(index, rest))
        })
    }

    /// Sets the cells of a run.
    #[inline]
    pub fn fill(&mut self, run: Run) {
        let first = self.word_of([run.row, 0]);
        for word in run.start / 64..run.end.div_ceil(64) {
            let (from, to) = (run.start.saturating_sub(64 * word), (run.end - 64 * word).min(64));
            self.words[first + word as usize] |= u64::MAX >> (64 - (to - from)) << from;
        }
    }

    /// Clears the cells of a run, and any others that share its words.
    #[inline]
    pub fn clear_words(&mut self, run: Run) {
        for word in self.word_of([run.row, run.start])..=self.word_of([run.row, run.end - 1]) {
            self.words[word] = 0;
        }
    }

    /// Adds the runs of a row to a list, from left to right.
    #[inline(always)]
    pub fn runs_of(&self, row: u32, runs: &mut Vec<Run>) {
        let mut start = 0;
        let mut carry = 0;
        for (first, &word) in (0..).step_by(64).zip(self.words_of(row)) {
            if word | carry == 0 {
                continue;
            }
            let shifted = word << 1 | carry;
            let (mut starts, mut ends) = (word & !shifted, !word & shifted);
            if carry == 1 && ends != 0 {
                runs.push(Run { row, start, end: first + ends.trailing_zeros() });
                ends &= ends - 1;
            }
            while ends != 0 {
                runs.push(Run {
                    row,
                    start: first + starts.trailing_zeros(),
                    end: first + ends.trailing_zeros(),
                });
                (starts, ends) = (starts & (starts - 1), ends & (ends - 1));
            }
            if starts != 0 {
                start = first + starts.trailing_zeros();
            }
            carry = word >> 63;
        }
        runs.extend((carry == 1).then_some(Run { row, start, end: self.torus.cols }));
    }

    #[inline]
    pub(crate) fn words_of(&self, row: u32) -> &[u64] {
        &self.words[self.word_of([row, 0])..][..self.stride()]
    }

    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.torus.cols.div_ceil(64) as usize
    }

    #[inline]
    pub(crate) fn word_of(&self, [row, col]: [u32; 2]) -> usize {
        row as usize * self.stride() + col as usize / 64
    }

    /// The cell of the lowest set bit of `bits`, which come from the word at `index`.
    #[inline]
    fn first_cell(&self, index: usize, bits: u64) -> [u32; 2] {
        [(index / self.stride()) as u32, (index % self.stride()) as u32 * 64 + bits.trailing_zeros()]
    }
}

//! The 8-connected pieces of a [`BitGrid`], found by joining the runs of cells in its rows.

use crate::{BitGrid, Torus, widest};
use rayon::prelude::*;
use std::ops::{Range, RangeInclusive};

/// Cells side by side in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The row.
    pub row: u32,
    /// The first column.
    pub start: u32,
    /// The column after the last.
    pub end: u32,
}

impl Run {
    /// Its cells.
    pub fn cells(&self) -> impl Iterator<Item = [u32; 2]> + use<> {
        let row = self.row;
        (self.start..self.end).map(move |col| [row, col])
    }
}

/// How large a piece is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// The number of runs.
    pub runs: u32,
    /// The number of cells.
    pub cells: u32,
    /// The perimeter: the number of cell sides that touch no other cell of the piece, or that lie on a seam.
    pub outline: u32,
}

/// The search for pieces, and its buffers.
#[derive(Debug, Default)]
pub struct PieceSearch {
    strips: Vec<UnionFind>,
    whole: UnionFind,
}

impl PieceSearch {
    /// The runs of each piece that has at least `min_cells` cells and that `keep` accepts, ordered by first cell.
    pub fn find(
        &mut self,
        grid: &BitGrid,
        wrap: bool,
        min_cells: u32,
        keep: impl Fn(Extent) -> bool,
    ) -> Vec<Vec<Run>> {
        // Strips of rows are processed in parallel. Small pieces that end within their strip are dropped early.
        const STRIP_ROWS: u32 = 128;
        let torus = grid.torus();
        self.strips.resize_with(torus.rows.div_ceil(STRIP_ROWS) as usize, UnionFind::default);
        self.strips.par_iter_mut().enumerate().for_each(|(index, strip)| {
            let first = index as u32 * STRIP_ROWS;
            let last = (first + STRIP_ROWS).min(torus.rows) - 1;
            widest!(strip.join_rows(grid, first..=last, wrap));
            strip.flatten_to_roots();
            strip.drop_small_pieces(min_cells, [first, last]);
        });

        let whole = &mut self.whole;
        whole.clear();
        for (index, strip) in self.strips.iter().enumerate() {
            let offset = whole.runs.len() as u32;
            whole.runs.extend_from_slice(&strip.runs);
            whole.links.extend(strip.links.iter().map(|root| root + offset));
            whole.extents.extend_from_slice(&strip.extents);
            if let Some(above) = (index as u32 * STRIP_ROWS).checked_sub(1) {
                whole.join(grid, whole.row(above), whole.row(above + 1), wrap, true);
            }
        }
        if wrap && torus.rows > 0 {
            whole.join(grid, whole.row(torus.rows - 1), whole.row(0), wrap, false);
        }
        whole.flatten_to_roots();

        let mut pieces: Vec<Vec<Run>> = Vec::new();
        for (index, run) in whole.runs.iter().enumerate() {
            // A root comes before its other runs, so its link can be turned into its piece's index.
            let root = whole.links[index] as usize;
            let extent = whole.extents[index];
            if root == index {
                let is_kept = extent.cells >= min_cells && keep(extent);
                whole.links[index] = if is_kept { pieces.len() as u32 } else { u32::MAX };
                pieces.extend(is_kept.then(|| Vec::with_capacity(extent.runs as usize)));
            }
            if let Some(piece) = pieces.get_mut(whole.links[root] as usize) {
                piece.push(*run);
            }
        }
        pieces
    }
}

/// Union-find over runs, in which the first run of a piece is its root.
#[derive(Debug, Default)]
struct UnionFind {
    /// Row by row.
    runs: Vec<Run>,
    links: Vec<u32>,
    /// A run's outline may wrap below 0 until the extents of its piece are summed.
    extents: Vec<Extent>,
    /// The index of each run once small pieces are dropped.
    new_indices: Vec<u32>,
}

impl UnionFind {
    fn clear(&mut self) {
        self.runs.clear();
        self.links.clear();
        self.extents.clear();
    }

    /// The indices of a row's runs.
    fn row(&self, row: u32) -> Range<usize> {
        self.runs.partition_point(|run| run.row < row)..self.runs.partition_point(|run| run.row <= row)
    }

    #[inline(always)]
    fn join_rows(&mut self, grid: &BitGrid, rows: RangeInclusive<u32>, wrap: bool) {
        self.clear();
        let mut above = 0..0;
        for row in rows {
            grid.runs_of(row, &mut self.runs);
            let below = above.end..self.runs.len();
            self.links.extend(below.start as u32..below.end as u32);
            let extent = |run: &Run| Extent {
                runs: 1,
                cells: run.end - run.start,
                outline: 2 * (run.end - run.start + 1),
            };
            self.extents.extend(self.runs[below.clone()].iter().map(extent));
            self.join(grid, above, below.clone(), wrap, true);
            self.join_across_seam(&below, &below, grid.torus(), wrap);
            above = below;
        }
    }

    /// Joins the touching runs of two rows, given their index ranges. With `share_sides`, the sides that they share are
    /// taken off the outline.
    #[inline(always)]
    fn join(
        &mut self,
        grid: &BitGrid,
        above: Range<usize>,
        below: Range<usize>,
        wrap: bool,
        share_sides: bool,
    ) {
        if above.is_empty() || below.is_empty() {
            return;
        }
        let Self { runs, links, extents, .. } = &mut *self;
        let torus = grid.torus();
        let [upper, lower] = [&above, &below].map(|row| grid.words_of(runs[row.start].row));
        // For each row: the index of the first run that starts in this word or later, and the previous word's top bit.
        let mut before = [above.start, below.start];
        let mut carry = [0; 2];
        for (&upper, &lower) in upper.iter().zip(lower) {
            if upper | lower == 0 {
                carry = [0; 2];
                continue;
            }
            let shifted = [upper << 1 | carry[0], lower << 1 | carry[1]];
            let starts = [upper & !shifted[0], lower & !shifted[1]];
            // Two runs touch where the later one starts, if the other is there or has just ended.
            let mut touches = starts[0] & (lower | shifted[1]) | starts[1] & (upper | shifted[0]);
            while touches != 0 {
                let up_to_touch = touches ^ (touches - 1);
                let run = |row: usize| before[row] + (starts[row] & up_to_touch).count_ones() as usize - 1;
                let (a, b) = (run(0), run(1));
                let shared = runs[a].end.min(runs[b].end) - runs[a].start.max(runs[b].start);
                extents[b].outline = extents[b].outline.wrapping_sub(2 * shared * u32::from(share_sides));
                unite(links, a, b);
                touches &= touches - 1;
            }
            before =
                [before[0] + starts[0].count_ones() as usize, before[1] + starts[1].count_ones() as usize];
            carry = [upper >> 63, lower >> 63];
        }
        self.join_across_seam(&above, &below, torus, wrap);
        self.join_across_seam(&below, &above, torus, wrap);
    }

    #[inline(always)]
    fn join_across_seam(&mut self, left: &Range<usize>, right: &Range<usize>, torus: Torus, wrap: bool) {
        if wrap
            && !left.is_empty()
            && !right.is_empty()
            && self.runs[left.start].start == 0
            && self.runs[right.end - 1].end == torus.cols
        {
            unite(&mut self.links, left.start, right.end - 1);
        }
    }

    /// Links each run straight to its root, and gives each root its piece's extent.
    fn flatten_to_roots(&mut self) {
        let Self { links, extents, .. } = self;
        for index in 0..links.len() {
            let root = links[links[index] as usize];
            let own = std::mem::take(&mut extents[index]);
            links[index] = root;
            let sum = &mut extents[root as usize];
            *sum = Extent {
                runs: sum.runs + own.runs,
                cells: sum.cells + own.cells,
                outline: sum.outline.wrapping_add(own.outline),
            };
        }
    }

    /// Drops the pieces of fewer than `min_cells` cells that touch neither of the `edges` rows.
    fn drop_small_pieces(&mut self, min_cells: u32, edges: [u32; 2]) {
        const DROPPED: u32 = u32::MAX;
        let edges = edges.map(|row| self.row(row));
        let Self { runs, links, extents, new_indices } = self;
        new_indices.clear();
        new_indices.extend(extents.iter().map(|extent| if extent.cells >= min_cells { 0 } else { DROPPED }));
        edges.into_iter().flatten().for_each(|index| new_indices[links[index] as usize] = 0);
        let mut kept = 0;
        for index in 0..runs.len() {
            let root = links[index] as usize;
            let is_kept = new_indices[root] != DROPPED;
            new_indices[index] = std::hint::select_unpredictable(is_kept, kept as u32, DROPPED);
            (runs[kept], links[kept], extents[kept]) = (runs[index], new_indices[root], extents[index]);
            kept += usize::from(is_kept);
        }
        runs.truncate(kept);
        links.truncate(kept);
        extents.truncate(kept);
    }
}

/// Rem's algorithm: it splices the two paths together as it climbs them.
#[inline(always)]
fn unite(links: &mut [u32], mut a: usize, mut b: usize) {
    while links[a] != links[b] {
        if links[a] > links[b] {
            std::mem::swap(&mut a, &mut b);
        }
        let lower = links[a];
        let next = std::mem::replace(&mut links[b], lower) as usize;
        if next == b {
            break;
        }
        b = next;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use nullwell_core::Random;
    use std::collections::BTreeSet;

    /// Grows each piece by looking at every neighbour of every cell.
    fn brute_force(grid: &BitGrid, wrap: bool) -> Vec<BTreeSet<[u32; 2]>> {
        let mut left = BTreeSet::from_iter(grid.cells());
        let mut pieces = Vec::new();
        while let Some(first) = left.pop_first() {
            let mut piece = BTreeSet::new();
            let mut open = vec![first];
            while let Some([row, col]) = open.pop() {
                piece.insert([row, col]);
                for (row, col) in
                    (0..9).map(|place| (i64::from(row) + place / 3 - 1, i64::from(col) + place % 3 - 1))
                {
                    let cell = grid.torus().cell(row, col);
                    open.extend(
                        ((wrap || cell.map(i64::from) == [row, col]) && left.remove(&cell)).then_some(cell),
                    );
                }
            }
            pieces.push(piece);
        }
        pieces
    }

    #[test]
    fn pieces_and_floods_match_brute_force_at_any_size() {
        let mut random = Random::keyed("pieces", &[]);
        let mut search = PieceSearch::default();
        let mut flood = crate::Flood::default();
        for case in 0..240 {
            let [rows, cols] =
                if case % 6 < 2 { [700, 12] } else { [12, 200] }.map(|max| 1 + random.index(max) as u32);
            let density = 0.7 * random.unit();
            let wrap = case % 2 == 0;
            let min_cells = 1 + random.index(12);
            let mut grid = BitGrid::from_fn(Torus { rows, cols }, |_| random.chance(density));
            let expected: Vec<_> =
                brute_force(&grid, wrap).into_iter().filter(|piece| piece.len() >= min_cells).collect();
            let found = search.find(&grid, wrap, min_cells as u32, |_| true);
            assert_eq!(
                found
                    .iter()
                    .map(|runs| runs.iter().flat_map(Run::cells).collect())
                    .collect::<Vec<BTreeSet<_>>>(),
                expected,
                "case {case}"
            );
            let torus = grid.torus();
            let mut flooded = vec![Vec::new(); expected.len()];
            let starts = expected.iter().map(|piece| piece.first().unwrap().map(|x| x as i32));
            flood
                .fill(&mut grid, starts, wrap)
                .iter()
                .for_each(|visit| flooded[visit.start as usize].push(visit.cell(torus)));
            for (mut cells, piece) in flooded.into_iter().zip(expected) {
                cells.sort();
                assert!(cells.iter().eq(&piece), "case {case}");
            }
        }
    }

    #[test]
    fn a_blocks_outline_is_its_perimeter() {
        let grid = BitGrid::from_fn(Torus::with_rows(300), |[row, col]| {
            (250..260).contains(&row) && (60..67).contains(&col)
        });
        assert_eq!(
            PieceSearch::default()
                .find(&grid, true, 1, |extent| extent == Extent { runs: 10, cells: 70, outline: 34 })
                .len(),
            1
        );
    }
}

//! The 8-connected pieces of a [`BitGrid`], found by joining the runs of cells in its rows.

use crate::{BitGrid, Torus};
use rayon::prelude::*;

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
    /// Its cells.
    pub cells: u32,
    /// The sides of its cells that touch no other, or that lie on a seam.
    pub outline: u32,
}

/// The search for pieces, and its buffers.
#[derive(Debug, Default)]
pub struct PieceSearch {
    strips: Vec<Joiner>,
    whole: Joiner,
}

impl PieceSearch {
    /// The runs of each piece of at least `least` cells that `keep` takes, in the order of their first cells.
    pub fn find(
        &mut self,
        grid: &BitGrid,
        wrap: bool,
        least: u32,
        keep: impl Fn(Extent) -> bool,
    ) -> Vec<Vec<Run>> {
        // Strips of rows are sifted side by side: what is small and ends within its strip is dropped.
        const STRIP_ROWS: u32 = 256;
        let torus = grid.torus();
        self.strips.resize_with(torus.rows.div_ceil(STRIP_ROWS) as usize, Joiner::default);
        self.strips.par_iter_mut().enumerate().for_each(|(index, strip)| {
            let first = index as u32 * STRIP_ROWS;
            let last = (first + STRIP_ROWS).min(torus.rows) - 1;
            strip.runs.clear();
            (first..=last).for_each(|row| grid.runs_of(row, &mut strip.runs));
            if torus.rows > STRIP_ROWS {
                strip.join(torus, wrap);
                strip.sift(least, [first, last]);
            }
        });
        let whole = &mut self.whole;
        whole.runs.clear();
        self.strips.iter().for_each(|strip| whole.runs.extend_from_slice(&strip.runs));
        whole.join(torus, wrap);

        let mut pieces: Vec<Vec<Run>> = Vec::new();
        for (index, run) in whole.runs.iter().enumerate() {
            // A root comes before its other runs, so its link can be turned into its piece's place.
            let (root, extent) = (whole.links[index] as usize, whole.extents[index]);
            if root == index {
                let is_kept = extent.cells >= least && keep(extent);
                whole.links[index] = if is_kept { pieces.len() as u32 } else { u32::MAX };
                pieces.extend(is_kept.then(Vec::new));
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
struct Joiner {
    /// Row by row.
    runs: Vec<Run>,
    links: Vec<u32>,
    extents: Vec<Extent>,
}

impl Joiner {
    /// Links each run straight to its root, and gives each root its piece's extent.
    fn join(&mut self, torus: Torus, wrap: bool) {
        let Self { runs, links, extents } = self;
        links.clear();
        links.extend(0..runs.len() as u32);
        extents.clear();
        extents.extend(
            runs.iter()
                .map(|run| Extent { cells: run.end - run.start, outline: 2 * (run.end - run.start + 1) }),
        );

        let mut rows = runs
            .chunk_by(|a, b| a.row == b.row)
            .scan(0, |next, row| Some((std::mem::replace(next, *next + row.len()), row)));
        let Some(first) = rows.next() else { return };
        let mut above = first;
        for below in [first].into_iter().chain(rows) {
            if above.1[0].row + 1 == below.1[0].row {
                touching(above, below, |a, b, shared| {
                    unite(links, a, b);
                    extents[b].outline -= 2 * shared;
                });
                across_seam(above, below, torus, wrap, links);
            }
            across_seam(below, below, torus, wrap, links);
            above = below;
        }
        if wrap && first.1[0].row == 0 && above.1[0].row + 1 == torus.rows {
            touching(above, first, |a, b, _| unite(links, a, b));
            across_seam(above, first, torus, wrap, links);
        }

        for index in 0..links.len() {
            let (root, own) = (links[links[index] as usize], std::mem::take(&mut extents[index]));
            links[index] = root;
            extents[root as usize].cells += own.cells;
            extents[root as usize].outline += own.outline;
        }
    }

    /// Drops the pieces of fewer than `least` cells that reach neither of these rows.
    fn sift(&mut self, least: u32, [first, last]: [u32; 2]) {
        let (top, bottom) = (
            self.runs.partition_point(|run| run.row == first),
            self.runs.partition_point(|run| run.row < last),
        );
        for root in self.links[..top].iter().chain(&self.links[bottom..]) {
            self.extents[*root as usize].cells = least;
        }
        let mut kept = 0;
        for (index, root) in self.links.iter().enumerate() {
            self.runs[kept] = self.runs[index];
            kept += usize::from(self.extents[*root as usize].cells >= least);
        }
        self.runs.truncate(kept);
    }
}

/// A row's runs, with the index of the first.
type Row<'a> = (usize, &'a [Run]);

/// Visits each pair of runs that touch, with how many columns they share.
#[inline(always)]
fn touching((first_above, above): Row, (first_below, below): Row, mut visit: impl FnMut(usize, usize, u32)) {
    let (mut upper, mut lower) = (0, 0);
    while let (Some(a), Some(b)) = (above.get(upper), below.get(lower)) {
        if let Some(shared) = a.end.min(b.end).checked_sub(a.start.max(b.start)) {
            visit(first_above + upper, first_below + lower, shared);
        }
        (upper, lower) = (upper + usize::from(a.end <= b.end), lower + usize::from(b.end <= a.end));
    }
}

fn across_seam(one: Row, other: Row, torus: Torus, wrap: bool, links: &mut [u32]) {
    for ((first_left, left), (first_right, right)) in [(one, other), (other, one)] {
        if wrap && left[0].start == 0 && right[right.len() - 1].end == torus.cols {
            unite(links, first_left, first_right + right.len() - 1);
        }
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
        let (mut left, mut pieces) = (BTreeSet::from_iter(grid.cells()), Vec::new());
        while let Some(first) = left.pop_first() {
            let (mut piece, mut open) = (BTreeSet::new(), vec![first]);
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
        let (mut random, mut search, mut visits) =
            (Random::keyed("pieces", &[]), PieceSearch::default(), Vec::new());
        for case in 0..240 {
            let [rows, cols] =
                if case % 6 < 2 { [700, 12] } else { [12, 200] }.map(|most| 1 + random.index(most) as u32);
            let (density, wrap, least) = (0.7 * random.unit(), case % 2 == 0, 1 + random.index(12));
            let mut grid = BitGrid::from_fn(Torus { rows, cols }, |_| random.chance(density));
            let expected: Vec<_> =
                brute_force(&grid, wrap).into_iter().filter(|piece| piece.len() >= least).collect();
            let found = search.find(&grid, wrap, least as u32, |_| true);
            assert_eq!(
                found
                    .iter()
                    .map(|runs| runs.iter().flat_map(Run::cells).collect())
                    .collect::<Vec<BTreeSet<_>>>(),
                expected,
                "case {case}"
            );
            for piece in expected {
                grid.flood(*piece.first().unwrap(), wrap, &mut visits);
                assert_eq!(
                    (visits.len(), visits.iter().map(|visit| visit.cell).collect()),
                    (piece.len(), piece),
                    "case {case}"
                );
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
                .find(&grid, true, 1, |extent| extent == Extent { cells: 70, outline: 34 })
                .len(),
            1
        );
    }
}

//! Finds the loop formed by a path through a piece and a second route between the path's ends.

use crate::measure::{Unwrapped, route};
use nullwell_grid::{BitGrid, Flood, Run, Visit};

#[derive(Debug, Default)]
pub(crate) struct LoopFinder {
    cut: Flood,
    around: Flood,
}

impl LoopFinder {
    /// The cells once round the loop, if the path's ends are still joined when the piece is cut across the path's
    /// middle. `layer` is all the cells as far from the path's start as that middle is. `grid` must be blank, and is
    /// left blank.
    pub fn find(
        &mut self,
        grid: &mut BitGrid,
        runs: &[Run],
        path: &[Unwrapped],
        layer: &[Visit],
        wrap: bool,
    ) -> Option<Vec<Unwrapped>> {
        set_all(grid, layer, true);
        let cut = self.cut.fill(grid, [path[path.len() / 2]].into_iter(), wrap);
        set_all(grid, layer, false);
        if cut.len() == layer.len() {
            return None;
        }

        runs.iter().for_each(|run| grid.fill(*run));
        set_all(grid, cut, false);
        let visits = self.around.fill(grid, [path[0]].into_iter(), wrap);
        let torus = grid.torus();
        runs.iter().for_each(|run| grid.clear_words(*run));
        let [row, col] = path[path.len() - 1];
        let mut back = Vec::new();
        let goal = torus.cell(row.into(), col.into());
        let end = visits.iter().rposition(|visit| visit.cell(torus) == goal)?;
        route(visits, end as u32, &mut back);
        Some(close(path, &back))
    }
}

fn set_all(grid: &mut BitGrid, visits: &[Visit], on: bool) {
    visits.iter().for_each(|visit| _ = grid.set(visit.cell(grid.torus()), on));
}

/// The loop formed by two routes between the same ends, without the tails that they share.
fn close(out: &[Unwrapped], back: &[Unwrapped]) -> Vec<Unwrapped> {
    // If the loop goes round the torus, the two routes reach the same cell a whole turn apart.
    let turn = [0, 1].map(|axis| out[out.len() - 1][axis] - back[back.len() - 1][axis]);
    let turned = |cell: &Unwrapped| [cell[0] + turn[0], cell[1] + turn[1]];
    let touch = |a: &Unwrapped, b: &Unwrapped| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) <= 1;
    let head = out.iter().zip(back).take_while(|(a, b)| touch(a, b)).count() - 1;
    let (out, back) = (&out[head..], &back[head..]);
    let tail = out.iter().rev().zip(back.iter().rev()).take_while(|(a, b)| touch(a, &turned(b))).count() - 1;
    let (out, back) = (&out[..out.len() - tail], &back[..back.len() - tail]);
    let mut ring: Vec<_> =
        out.iter().copied().chain(back.iter().rev().map(turned)).chain([turned(&out[0])]).collect();
    ring.dedup();
    ring
}

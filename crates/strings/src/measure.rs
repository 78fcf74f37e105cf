//! The length, ends and line of one piece of the lit grid.

use nullwell_grid::{BitGrid, Vector, Visit};
use std::f64::consts::SQRT_2;

/// A piece's length, and the line that it was measured along, in unwrapped rows and columns.
pub(crate) struct Measured {
    pub length: f64,
    pub line: Vec<Vector>,
}

/// From corner to corner of the bounding box.
pub(crate) fn across_box(piece: &[Visit]) -> Measured {
    let corner = |pick: fn(f64, f64) -> f64| {
        let places = piece.iter().map(Visit::place);
        places.reduce(|a, b| Vector::new(pick(a.row, b.row), pick(a.col, b.col))).unwrap_or_default()
    };
    let line = vec![corner(f64::min), corner(f64::max)];
    Measured { length: length_of(&line) + 1.0, line }
}

/// Measures along paths, and keeps its buffers.
#[derive(Debug, Default)]
pub(crate) struct PathMeter {
    visits: Vec<Visit>,
    distances: Vec<f64>,
}

impl PathMeter {
    /// Along the longest shortest path, or once round a loop where that is longer.
    ///
    /// `piece` is a flood that has cleared its cells from `grid`, and they are left clear.
    pub fn along_path(&mut self, grid: &mut BitGrid, piece: &[Visit], wrap: bool, chord: usize) -> Measured {
        // The cell furthest from any other is an end, and the cell furthest from that is the other.
        let start = piece[furthest(piece, &mut self.distances)];
        let shift = start.place() - Vector::new(start.cell[0].into(), start.cell[1].into());
        let in_chords = |path: &[Visit], last: Visit| -> Vec<_> {
            path.iter().step_by(chord).chain([&last]).map(|visit| visit.place() + shift).collect()
        };
        fill(grid, piece, true);
        grid.flood(start.cell, wrap, &mut self.visits);
        let path = route(&self.visits, furthest(&self.visits, &mut self.distances));
        let line = in_chords(&path[..path.len() - 1], path[path.len() - 1]);
        let open = Measured { length: length_of(&line) + 1.0, line };

        // A loop that is longer than the path needs cells for at least half as much again.
        let Some(back) =
            (2 * piece.len() >= 3 * path.len()).then(|| self.other_route(grid, piece, &path, wrap)).flatten()
        else {
            return open;
        };
        let ring = close(&path, &back);
        let Some((last, ring)) = ring.split_last() else { return open };
        let line = in_chords(ring, *last);
        if length_of(&line) > open.length { Measured { length: length_of(&line), line } } else { open }
    }

    /// The shortest route between the path's ends once the piece is cut across the path's middle.
    fn other_route(
        &mut self,
        grid: &mut BitGrid,
        piece: &[Visit],
        path: &[Visit],
        wrap: bool,
    ) -> Option<Vec<Visit>> {
        let middle = Some(path.len() / 2).filter(|_| path.len() > 2)?;
        // A flood lists its cells layer by layer, and no route can skip a layer.
        let mut layer = 0..1;
        for _ in 0..middle {
            layer = layer.end
                ..layer.end
                    + self.visits[layer.end..]
                        .iter()
                        .take_while(|visit| (visit.from as usize) < layer.end)
                        .count();
        }
        let mut cut = Vec::new();
        fill(grid, &self.visits[layer.clone()], true);
        grid.flood(path[middle].cell, wrap, &mut cut);
        fill(grid, &self.visits[layer.clone()], false);
        if cut.len() == layer.len() {
            return None;
        }

        fill(grid, piece, true);
        fill(grid, &cut, false);
        grid.flood(path[0].cell, wrap, &mut self.visits);
        fill(grid, piece, false);
        let end = self.visits.iter().position(|visit| visit.cell == path[path.len() - 1].cell)?;
        Some(route(&self.visits, end))
    }
}

fn fill(grid: &mut BitGrid, visits: &[Visit], on: bool) {
    visits.iter().for_each(|visit| _ = grid.set(visit.cell, on));
}

/// The index of the visit whose route from the flood's start is longest.
fn furthest(visits: &[Visit], distances: &mut Vec<f64>) -> usize {
    distances.clear();
    distances.push(0.0);
    let mut furthest = 0;
    for (index, visit) in visits.iter().enumerate().skip(1) {
        let from = visits[visit.from as usize].unwrapped;
        let diagonal = from[0] != visit.unwrapped[0] && from[1] != visit.unwrapped[1];
        distances.push(distances[visit.from as usize] + if diagonal { SQRT_2 } else { 1.0 });
        if distances[index] > distances[furthest] {
            furthest = index;
        }
    }
    furthest
}

/// The visits from a flood's start to the one at `end`.
fn route(visits: &[Visit], end: usize) -> Vec<Visit> {
    let indices = std::iter::successors(Some(end), |&index| (index > 0).then(|| visits[index].from as usize));
    let mut route: Vec<_> = indices.map(|index| visits[index]).collect();
    route.reverse();
    route
}

/// Once round the loop that two routes between the same ends make, without the tails that they share.
fn close(out: &[Visit], back: &[Visit]) -> Vec<Visit> {
    // Round the torus, the two routes reach the same cell a whole turn apart.
    let turn = [0, 1].map(|axis| out[out.len() - 1].unwrapped[axis] - back[back.len() - 1].unwrapped[axis]);
    let turned =
        |visit: &Visit| Visit { unwrapped: [0, 1].map(|axis| visit.unwrapped[axis] + turn[axis]), ..*visit };
    let touch = |a: &Visit, b: &Visit| (a.place() - b.place()).length_squared() <= 2.0;
    let head = out.iter().zip(back).take_while(|(a, b)| touch(a, b)).count() - 1;
    let (out, back) = (&out[head..], &back[head..]);
    let tail = out.iter().rev().zip(back.iter().rev()).take_while(|(a, b)| touch(a, &turned(b))).count() - 1;
    let (out, back) = (&out[..out.len() - tail], &back[..back.len() - tail]);
    let mut ring: Vec<_> =
        out.iter().copied().chain(back.iter().rev().map(turned)).chain([turned(&out[0])]).collect();
    ring.dedup_by_key(|visit| visit.unwrapped);
    ring
}

fn length_of(line: &[Vector]) -> f64 {
    line.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum()
}

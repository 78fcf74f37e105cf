//! The length, ends and line of one piece of the lit grid.

use crate::{FilamentInfo, Measure, StringSettings};
use nullwell_grid::{BitGrid, Run, Torus, Vector, Visit};
use std::f32::consts::SQRT_2;

/// A piece's length, and the line that it was measured along, in unwrapped rows and columns.
struct Measured {
    length: f64,
    line: Vec<Vector>,
}

/// From corner to corner of the bounding box.
fn across_box(piece: &[Visit]) -> Measured {
    let corner = |pick: fn(f64, f64) -> f64| {
        let places = piece.iter().map(Visit::place);
        places.reduce(|a, b| Vector::new(pick(a.row, b.row), pick(a.col, b.col))).unwrap_or_default()
    };
    let line = vec![corner(f64::min), corner(f64::max)];
    Measured { length: length_of(&line) + 1.0, line }
}

/// Measures pieces, and keeps its buffers.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    /// The piece is laid on this to be flooded, which leaves it blank again.
    grid: BitGrid,
    visits: Vec<Visit>,
    distances: Vec<f32>,
}

impl Meter {
    /// A piece's measures, and the line that its length was taken along.
    pub fn measure(
        &mut self,
        torus: Torus,
        runs: &[Run],
        settings: &StringSettings,
    ) -> (FilamentInfo, Vec<Vector>) {
        if self.grid.torus() != torus {
            self.grid = BitGrid::new(torus);
        }
        self.lay(runs);
        self.grid.flood([runs[0].row, runs[0].start], settings.wrap, &mut self.visits);
        let cells = self.visits.len() as f64;
        let [row, col] = [0, 1]
            .map(|axis| self.visits.iter().map(|visit| i64::from(visit.unwrapped[axis])).sum::<i64>() as f64);
        let Vector { row, col } = torus.wrap(Vector::new(row, col) / cells);

        let Measured { length, line } = match settings.measure {
            Measure::Path => self.along_path(runs, settings.wrap, settings.chord as usize),
            Measure::Box => across_box(&self.visits),
        };
        let [a, b] = [line[0], line[line.len() - 1]].map(|end| torus.wrap(end));
        let (a, b) = if (a.row, a.col) <= (b.row, b.col) { (a, b) } else { (b, a) };
        let width = cells / length;
        (
            FilamentInfo {
                cells: cells as u64,
                length,
                width,
                row,
                col,
                row_a: a.row,
                col_a: a.col,
                row_b: b.row,
                col_b: b.col,
            },
            line,
        )
    }

    fn lay(&mut self, runs: &[Run]) {
        runs.iter().for_each(|run| self.grid.fill(*run));
    }

    /// Along the longest shortest path of the piece that was just flooded, or once round a loop where
    /// that is longer.
    fn along_path(&mut self, runs: &[Run], wrap: bool, chord: usize) -> Measured {
        // The cell furthest from any other is an end, and the cell furthest from that is the other.
        let start = self.visits[furthest(&self.visits, &mut self.distances)];
        let shift = start.place() - Vector::new(start.cell[0].into(), start.cell[1].into());
        let in_chords = |path: &[Visit]| -> Vec<_> {
            let (rest, last) = path.split_at(path.len() - 1);
            rest.iter().step_by(chord).chain(last).map(|visit| visit.place() + shift).collect()
        };
        self.lay(runs);
        self.grid.flood(start.cell, wrap, &mut self.visits);
        let path = route(&self.visits, furthest(&self.visits, &mut self.distances));
        // Chords are counted from the upper end, whichever the flood set out from.
        let is_upwards = path[0].unwrapped > path[path.len() - 1].unwrapped;
        let line = if is_upwards {
            in_chords(&path.iter().rev().copied().collect::<Vec<_>>())
        } else {
            in_chords(&path)
        };
        let open = Measured { length: length_of(&line) + 1.0, line };

        // A loop that is longer than the path needs cells for at least half as much again.
        let back =
            (2 * self.visits.len() >= 3 * path.len()).then(|| self.other_route(runs, &path, wrap)).flatten();
        let round = back
            .map(|back| in_chords(&close(&path, &back)))
            .map(|line| Measured { length: length_of(&line), line });
        round.filter(|round| round.length > open.length).unwrap_or(open)
    }

    /// The shortest route between the path's ends once the piece is cut across the path's middle.
    fn other_route(&mut self, runs: &[Run], path: &[Visit], wrap: bool) -> Option<Vec<Visit>> {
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
        let (grid, mut cut) = (&mut self.grid, Vec::new());
        fill(grid, &self.visits[layer.clone()], true);
        grid.flood(path[middle].cell, wrap, &mut cut);
        fill(grid, &self.visits[layer.clone()], false);
        if cut.len() == layer.len() {
            return None;
        }

        self.lay(runs);
        fill(&mut self.grid, &cut, false);
        self.grid.flood(path[0].cell, wrap, &mut self.visits);
        runs.iter().flat_map(Run::cells).for_each(|cell| _ = self.grid.set(cell, false));
        let end = self.visits.iter().position(|visit| visit.cell == path[path.len() - 1].cell)?;
        Some(route(&self.visits, end))
    }
}

fn fill(grid: &mut BitGrid, visits: &[Visit], on: bool) {
    visits.iter().for_each(|visit| _ = grid.set(visit.cell, on));
}

/// The index of the visit whose route from the flood's start is longest.
fn furthest(visits: &[Visit], distances: &mut Vec<f32>) -> usize {
    distances.clear();
    distances.resize(visits.len(), 0.0);
    let mut furthest = (0.0, 0);
    for (index, visit) in visits.iter().enumerate().skip(1) {
        let from = visits[visit.from as usize].unwrapped;
        let is_diagonal = (from[0] != visit.unwrapped[0]) & (from[1] != visit.unwrapped[1]);
        distances[index] = distances[visit.from as usize] + [1.0, SQRT_2][usize::from(is_diagonal)];
        furthest = std::hint::select_unpredictable(
            distances[index] > furthest.0,
            (distances[index], index),
            furthest,
        );
    }
    furthest.1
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

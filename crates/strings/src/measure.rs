//! The lengths, ends and lines of pieces of the lit grid. Pieces are flood-filled in batches, for speed.

use crate::loops::LoopFinder;
use crate::{FilamentInfo, Measure, StringSettings};
use nullwell_grid::{BitGrid, Flood, Run, Torus, Vector, Visit};

/// A row and column, not wrapped at the seams.
pub(crate) type Unwrapped = [i32; 2];

/// A piece's length, and the line that it was measured along.
struct Measured {
    length: f64,
    line: Vec<Vector>,
}

/// What a flood fill found for one piece.
#[derive(Clone, Copy, Default)]
struct FloodStats {
    cells: u32,
    /// The sums of the cells' rows and of their columns.
    sums: [i64; 2],
    /// The index of the first visit whose route is longest, and that length.
    furthest: (u32, f32),
}

/// Measures pieces, and keeps its buffers.
#[derive(Debug, Default)]
pub(crate) struct Measurer {
    /// Scratch space: pieces are drawn here, and the flood fill clears them again.
    grid: BitGrid,
    flood: Flood,
    loops: LoopFinder,
}

impl Measurer {
    /// Each piece's measurements, and the line that its length was taken along.
    pub fn measure(
        &mut self,
        torus: Torus,
        pieces: &[Vec<Run>],
        settings: &StringSettings,
    ) -> Vec<(FilamentInfo, Vec<Vector>)> {
        if self.grid.torus() != torus {
            self.grid = BitGrid::new(torus);
        }
        pieces.iter().flatten().for_each(|run| self.grid.fill(*run));
        let firsts = pieces.iter().map(|runs| [runs[0].row as i32, runs[0].start as i32]);
        let visits = self.flood.fill(&mut self.grid, firsts, settings.wrap);
        let reached = tally(visits, pieces.len());
        let measured = match settings.measure {
            Measure::Box => across_boxes(visits, pieces.len()),
            Measure::Path => {
                // The cell furthest from any other is an end, and the cell furthest from that is the other.
                let ends: Vec<_> =
                    reached.iter().map(|piece| visits[piece.furthest.0 as usize].unwrapped).collect();
                self.along_paths(pieces, ends, settings)
            }
        };
        reached
            .into_iter()
            .zip(measured)
            .map(|(reached, measured)| (describe(torus, reached, &measured), measured.line))
            .collect()
    }

    /// Measures along each piece's longest shortest path from an end, or once round a loop if that is longer.
    fn along_paths(
        &mut self,
        pieces: &[Vec<Run>],
        ends: Vec<Unwrapped>,
        settings: &StringSettings,
    ) -> Vec<Measured> {
        let Self { grid, flood, loops } = self;
        pieces.iter().flatten().for_each(|run| grid.fill(*run));
        let visits = flood.fill(grid, ends.into_iter(), settings.wrap);
        let reached = tally(visits, pieces.len());

        // No route can skip a layer of the flood, so any second route must cross the layer at the path's middle.
        let middles: Vec<_> =
            reached.iter().map(|piece| visits[piece.furthest.0 as usize].steps.div_ceil(2)).collect();
        let mut layers: Vec<_> =
            visits.iter().filter(|visit| visit.steps == middles[visit.start as usize]).copied().collect();
        layers.sort_by_key(|visit| visit.start);

        let mut path = Vec::new();
        let chord = settings.chord as usize;
        let measure = |((runs, reached), layer): ((&Vec<Run>, FloodStats), &[Visit])| {
            route(visits, reached.furthest.0, &mut path);
            // Chords are counted from the upper end, whichever end the flood started from.
            let is_upwards = path[0] > path[path.len() - 1];
            let line = if is_upwards { chords(path.iter().rev(), chord) } else { chords(path.iter(), chord) };
            let open = Measured { length: length_of(&line) + 1.0, line };

            // A loop can be longer than the path only if the piece has at least 1.5 times the path's cells.
            let may_loop = layer.len() > 1 && path.len() > 2 && 2 * reached.cells as usize >= 3 * path.len();
            let ring = may_loop.then(|| loops.find(grid, runs, &path, layer, settings.wrap)).flatten();
            let round = ring
                .map(|ring| chords(ring.iter(), chord))
                .map(|line| Measured { length: length_of(&line), line });
            round.filter(|round| round.length > open.length).unwrap_or(open)
        };
        pieces.iter().zip(reached).zip(layers.chunk_by(|a, b| a.start == b.start)).map(measure).collect()
    }
}

fn tally(visits: &[Visit], pieces: usize) -> Vec<FloodStats> {
    let mut all: Vec<_> = (0..pieces as u32)
        .map(|start| FloodStats { furthest: (start, 0.0), ..FloodStats::default() })
        .collect();
    for (index, visit) in (0..).zip(visits) {
        let FloodStats { cells, sums, furthest } = &mut all[visit.start as usize];
        *cells += 1;
        *sums = [sums[0] + i64::from(visit.unwrapped[0]), sums[1] + i64::from(visit.unwrapped[1])];
        *furthest =
            std::hint::select_unpredictable(visit.distance > furthest.1, (index, visit.distance), *furthest);
    }
    all
}

/// Measures the diagonal of each piece's bounding box.
fn across_boxes(visits: &[Visit], pieces: usize) -> Vec<Measured> {
    let mut boxes: Vec<_> = visits[..pieces].iter().map(|start| [start.unwrapped; 2]).collect();
    for Visit { start, unwrapped: [row, col], .. } in visits {
        let [min, max] = &mut boxes[*start as usize];
        (*min, *max) = ([min[0].min(*row), min[1].min(*col)], [max[0].max(*row), max[1].max(*col)]);
    }
    let lines = boxes.iter().map(|corners| chords(corners.iter(), 1));
    lines.map(|line| Measured { length: length_of(&line) + 1.0, line }).collect()
}

fn describe(
    torus: Torus,
    FloodStats { cells, sums, .. }: FloodStats,
    Measured { length, line }: &Measured,
) -> FilamentInfo {
    let Vector { row, col } = torus.wrap(Vector::new(sums[0] as f64, sums[1] as f64) / f64::from(cells));
    let [a, b] = [line[0], line[line.len() - 1]].map(|end| torus.wrap(end));
    let (a, b) = if (a.row, a.col) <= (b.row, b.col) { (a, b) } else { (b, a) };
    let (length, width) = (*length, f64::from(cells) / length);
    FilamentInfo {
        cells: cells.into(),
        length,
        width,
        row,
        col,
        row_a: a.row,
        col_a: a.col,
        row_b: b.row,
        col_b: b.col,
    }
}

/// Writes the cells from a flood's start to the visit at `end`.
pub(crate) fn route(visits: &[Visit], mut end: u32, cells: &mut Vec<Unwrapped>) {
    cells.resize(visits[end as usize].steps as usize + 1, [0; 2]);
    for cell in cells.iter_mut().rev() {
        (*cell, end) = (visits[end as usize].unwrapped, visits[end as usize].from);
    }
}

/// Every `chord`th cell of a path, and its last cell.
fn chords<'a>(mut path: impl DoubleEndedIterator<Item = &'a Unwrapped>, chord: usize) -> Vec<Vector> {
    let last = path.next_back();
    path.step_by(chord).chain(last).map(|&[row, col]| Vector::new(row.into(), col.into())).collect()
}

fn length_of(line: &[Vector]) -> f64 {
    line.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum()
}

//! Finds the pieces of a lit grid that are long and thin.

use crate::measure::{Measured, PathMeter, across_box};
use crate::{Measure, StringSettings};
use nullwell_core::{Rule, World};
use nullwell_grid::{BitGrid, Vector, Visit};
use serde::{Deserialize, Serialize};

nullwell_core::message! {
    /// A piece of the lit grid, measured. Rows and columns are those of cells.
    pub struct FilamentInfo {
        /// How many cells it has.
        pub cells: u64,
        /// Its length.
        pub length: f64,
        /// Its cells over its length.
        pub width: f64,
        /// The mean row of its cells.
        pub row: f64,
        /// The mean column of its cells.
        pub col: f64,
        /// The row of one end.
        pub row_a: f64,
        /// The column of that end.
        pub col_a: f64,
        /// The row of the other end.
        pub row_b: f64,
        /// The column of the other end.
        pub col_b: f64,
    }
}

impl FilamentInfo {
    /// The mean of its cells.
    pub fn centre(&self) -> Vector {
        Vector::new(self.row, self.col)
    }
}

/// A piece of the lit grid that has the shape of a string.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filament {
    /// Its measures.
    pub info: FilamentInfo,
    /// The rows and columns of cells along it from end to end, counted on past the seams.
    pub line: Vec<Vector>,
    /// All its cells.
    pub cells: Vec<[u32; 2]>,
}

/// What counts as a string.
pub struct IsString;

impl Rule for IsString {
    const NAME: &'static str = "strings.is_string";
    const HELP: &'static str =
        "Whether a piece of the lit grid, of at least the least length in cells, has the shape of a string.";
    type Input = FilamentInfo;
    type Output = bool;
}

/// The search for filaments, and its buffers.
#[derive(Debug, Default)]
pub struct Finder {
    unvisited: BitGrid,
    meter: PathMeter,
}

impl Finder {
    /// The filaments of a grid, by the settings and rule in force, in the order of their first cells.
    pub fn find(&mut self, world: &World, lit: &BitGrid) -> Vec<Filament> {
        let (settings, rule, torus) =
            (world.settings::<StringSettings>(), world.rule::<IsString>(), lit.torus());
        let least = settings.least_length(torus);
        let mut found = Vec::new();
        self.unvisited.clone_from(lit);
        self.unvisited.drain_pieces(settings.wrap, |grid, piece| {
            let cells = piece.len() as f64;
            if cells < least {
                return;
            }
            let Measured { length, line } = match settings.measure {
                Measure::Path => self.meter.along_path(grid, piece, settings.wrap, settings.chord as usize),
                Measure::Box => across_box(piece),
            };
            let centre = torus.wrap(piece.iter().map(Visit::place).sum::<Vector>() / cells);
            let [a, b] = [line[0], line[line.len() - 1]].map(|end| torus.wrap(end));
            let (a, b) = if (a.row, a.col) <= (b.row, b.col) { (a, b) } else { (b, a) };
            let info = FilamentInfo {
                cells: piece.len() as u64,
                length,
                width: cells / length,
                row: centre.row,
                col: centre.col,
                row_a: a.row,
                col_a: a.col,
                row_b: b.row,
                col_b: b.col,
            };
            if rule.apply(&info, |info| info.length >= least && info.width <= settings.max_width) {
                found.push(Filament { info, line, cells: piece.iter().map(|visit| visit.cell).collect() });
            }
        });
        found
    }
}

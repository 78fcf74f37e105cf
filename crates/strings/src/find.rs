//! Finds the pieces of a lit grid that are long and thin.

use crate::measure::Measurer;
use crate::{StringSettings, Strings};
use nullwell_core::{Rule, Snapshot, World};
use nullwell_grid::{BitGrid, Extent, PieceSearch, Run, Vector};
use nullwell_model::Lit;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::f64::consts::SQRT_2;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

nullwell_core::message! {
    /// A piece of the lit grid, measured. Rows and columns are those of cells.
    pub struct FilamentInfo {
        /// How many cells it has.
        pub cells: u64,
        /// Its length.
        pub length: f64,
        /// Its cell count divided by its length.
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
    /// Its measurements.
    pub info: FilamentInfo,
    /// The rows and columns of cells along it from end to end, unwrapped at the seams.
    pub line: Vec<Vector>,
    /// All its cells.
    pub cells: Vec<[u32; 2]>,
}

/// What counts as a string.
pub struct IsString;

impl Rule for IsString {
    const NAME: &'static str = "strings.is_string";
    const HELP: &'static str =
        "Whether a piece of the lit grid, with enough cells, has the shape of a string.";
    type Input = FilamentInfo;
    type Output = bool;
}

/// The search for filaments, and its buffers.
#[derive(Debug, Default)]
pub struct Finder {
    pieces: PieceSearch,
    /// One for each thread.
    measurers: Vec<Measurer>,
    /// The last search of [`find_cached`](Self::find_cached): its grid, settings and outcome.
    last: Option<(BitGrid, Arc<StringSettings>, Vec<Filament>)>,
}

impl Finder {
    /// Like [`find`](Self::find), but reuses the last result if nothing has changed, as is usual late in a life.
    pub(crate) fn find_cached(&mut self, world: &World, lit: &BitGrid) -> Vec<Filament> {
        if world.rule::<IsString>().is_overridden() {
            return self.find(world, lit);
        }
        let settings = world.settings::<StringSettings>();
        let last = self
            .last
            .take()
            .filter(|(grid, last_settings, _)| Arc::ptr_eq(last_settings, &settings) && grid == lit);
        let last = last.unwrap_or_else(|| (lit.clone(), settings, self.find(world, lit)));
        self.last.insert(last).2.clone()
    }

    /// The filaments of a grid, by the settings and rule in force, in the order of their first cells.
    pub fn find(&mut self, world: &World, lit: &BitGrid) -> Vec<Filament> {
        let settings = &*world.settings::<StringSettings>();
        let rule = world.rule::<IsString>();
        let mut filaments = self.measure(settings, lit, rule.is_overridden());
        filaments.retain(|filament| rule.apply(&filament.info, |info| settings.admits(info, lit.torus())));
        filaments
    }

    /// The pieces that are long and thin or, if a mod overrides the rule, all that have enough cells.
    fn measure(&mut self, settings: &StringSettings, lit: &BitGrid, is_overridden: bool) -> Vec<Filament> {
        let torus = lit.torus();
        let min_length = settings.length_threshold(lit.torus());
        // No path is longer than half the outline, or √2 times that if it zigzags, so blobs need no measuring.
        let may_be_thin = |Extent { cells, outline, .. }| {
            f64::from(cells) <= settings.max_width * (f64::from(outline) / SQRT_2 + 1.0)
        };
        let pieces = self.pieces.find(lit, settings.wrap, min_length.ceil() as u32, |extent| {
            is_overridden || may_be_thin(extent)
        });

        let mut runs = 0;
        let batches: Vec<_> = (pieces.chunk_by(|piece, _| {
            runs = if runs >= RUNS_PER_BATCH { 0 } else { runs } + piece.len();
            runs < RUNS_PER_BATCH
        }))
        .collect();
        #[expect(clippy::disallowed_methods, reason = "each piece is measured on its own")]
        let threads = rayon::current_num_threads();
        self.measurers.resize_with(threads.min(MAX_MEASURERS), Measurer::default);
        let next = AtomicUsize::new(0);
        let threads = batches.len().div_ceil(2);
        let measure = |measurer: &mut Measurer| {
            let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let measured =
                claimed.map_while(|index| Some((index, *batches.get(index)?))).map(|(index, pieces)| {
                    let all = measurer.measure(torus, pieces, settings).into_iter().zip(pieces);
                    let wanted = all.filter(|((info, _), _)| is_overridden || settings.admits(info, torus));
                    (
                        index,
                        wanted
                            .map(|((info, line), runs)| Filament { info, line, cells: cells_of(runs) })
                            .collect::<Vec<_>>(),
                    )
                });
            measured.collect::<Vec<_>>()
        };
        let mut found: Vec<_> = self.measurers.par_iter_mut().take(threads).flat_map_iter(measure).collect();
        found.sort_unstable_by_key(|(index, _)| *index);
        found.into_iter().flat_map(|(_, filaments)| filaments).collect()
    }
}

/// The count shown beside the shape settings' sliders. It updates even while the universe is paused.
pub(crate) fn tally(snapshot: &Snapshot) -> String {
    let search = || Finder::default().measure(&snapshot.settings(), &snapshot.read::<Lit>().0, false).len();
    let fitting = snapshot.derived("thin filaments", search);
    let live = snapshot.read::<Strings>().live().count();
    format!("Filaments that fit: {fitting} · strings: {live}")
}

/// Limited because each measurer holds a grid the size of the field.
const MAX_MEASURERS: usize = 8;
/// Enough for several pieces, and few enough to stay in the cache. A thread is worth waking for two batches.
const RUNS_PER_BATCH: usize = 1500;

fn cells_of(runs: &[Run]) -> Vec<[u32; 2]> {
    let mut cells = Vec::with_capacity(runs.iter().map(|run| (run.end - run.start) as usize).sum());
    for run in runs {
        // Most runs of a filament are one cell long.
        cells.push([run.row, run.start]);
        (run.start + 1..run.end).for_each(|col| cells.push([run.row, col]));
    }
    cells
}

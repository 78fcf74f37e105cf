//! Paint: each stroke is a source.

use crate::{FieldSettings, Fronts};
use nullwell_core::{Begun, Command, Error, Result, Snapshot, State, World, ensure, message};
use nullwell_grid::{PieceSearch, Run};
use nullwell_model::commands::{Erase, Paint};
use nullwell_model::{BitGrid, Epoch, Life, Lit, Vector};
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;

/// The cells that have been painted.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Painted(pub BitGrid);

impl State for Painted {
    const NAME: &'static str = "paint";

    fn check(&self, snapshot: &Snapshot) -> Result {
        ensure(self.0.covers(snapshot.read::<Life>().torus), "it does not cover the field")
    }
}

pub(crate) fn init_grid(world: &World, _: &Begun) {
    world.write::<Painted>().0 = BitGrid::new(world.read::<Life>().torus);
}

/// Scatters random sources if nothing has been painted by the first pulse.
pub(crate) fn scatter_if_blank(world: &World) {
    let Life { torus, epoch, .. } = *world.read::<Life>();
    if world.step() > 1 || epoch != Epoch::Data || world.read::<Painted>().0.count() > 0 {
        return;
    }
    let settings = world.settings::<FieldSettings>();
    let mut random = world.random();
    let size = torus.size();
    let clumps: Vec<_> = (0..settings.clumps)
        .map(|_| Vector::new(random.unit() * size.row, random.unit() * size.col))
        .collect();
    for _ in 0..settings.sources {
        let clump = clumps[random.index(clumps.len())];
        let at = torus.wrap(clump + Vector::new(random.normal(), random.normal()) * settings.clump_spread);
        add_source(world, [[at.row as u32, at.col as u32]].into_iter(), 0);
    }
}

fn add_source(world: &World, cells: impl Iterator<Item = [u32; 2]>, pulse: u64) {
    let mut painted = world.write::<Painted>();
    world.write::<Fronts>().start(cells.inspect(|cell| _ = painted.0.set(*cell, true)), pulse);
}

message! {
    /// Paint from a picture.
    pub struct PaintCells {
        /// Runs of cells along rows, each a row, a first column and a length.
        pub runs: Vec<[u32; 3]>,
    }
}

const MAX_STROKE_POINTS: usize = 10_000;
/// The maximum number of cells that a stroke may cover, counting repeats.
const MAX_STROKE_CELLS: f64 = 5e8;

fn stroke_cells(world: &World, points: &[Vector], radius: f64) -> Result<BitGrid> {
    let torus = world.read::<Life>().torus;
    let max_radius = f64::from(torus.rows) / 4.0;
    if !(0.0..=max_radius).contains(&radius) {
        return Err(Error(format!("radius must be from 0 to {max_radius} cells, not {radius}")));
    }
    if points.len() > MAX_STROKE_POINTS {
        return Err(Error(format!(
            "a stroke may have at most {MAX_STROKE_POINTS} points, not {}",
            points.len()
        )));
    }
    let vertices = || points.iter().map(|point| torus.wrap(*point));
    let segments = || {
        vertices().take(1).chain(vertices()).zip(vertices()).map(|(from, to)| (from, torus.offset(from, to)))
    };
    // The brush is stamped four times per radius of travel.
    let work: f64 =
        segments().map(|(_, step)| (4.0 * step.length() + 2.0 * radius) * (1.0 + PI * radius)).sum();
    ensure(work <= MAX_STROKE_CELLS, "the stroke is too long for so wide a brush; make it in parts")?;
    world.afford(work as u64 + torus.cells() / 64 + world.read::<Fronts>().crests.len() as u64)?;

    let mut cells = BitGrid::new(torus);
    segments().for_each(|(from, step)| torus.stroke(from, step, radius, |cell| _ = cells.set(cell, true)));
    Ok(cells)
}

pub(crate) fn paint(stroke: Paint, world: &World) -> Result {
    let cells = stroke_cells(world, &stroke.points, stroke.radius)?;
    add_source(world, cells.cells(), world.step());
    Ok(())
}

pub(crate) fn erase(stroke: Erase, world: &World) -> Result {
    let cells = stroke_cells(world, &stroke.points, stroke.radius)?;
    let mut painted = world.write::<Painted>();
    let mut lit = world.write::<Lit>();
    for cell in cells.cells() {
        painted.0.set(cell, false);
        lit.0.set(cell, false);
    }
    world.write::<Fronts>().crests.retain(|crest| !cells.get(crest.cell));
    Ok(())
}

impl From<&BitGrid> for PaintCells {
    fn from(picture: &BitGrid) -> Self {
        let mut runs = Vec::new();
        (0..picture.torus().rows).for_each(|row| picture.runs_of(row, &mut runs));
        let runs = runs.iter().map(|run| [run.row, run.start, run.end - run.start]).collect();
        Self { runs }
    }
}

impl Command for PaintCells {
    const NAME: &'static str = "paint_cells";
    const HELP: &'static str = "Paints runs of cells. Each joined patch is a stroke.";
    type Output = ();

    fn apply(self, world: &World) -> Result {
        let torus = world.read::<Life>().torus;
        let mut cells = BitGrid::new(torus);
        let covered: u64 = self.runs.iter().map(|[.., length]| u64::from(torus.cols.min(*length))).sum();
        ensure(covered <= torus.cells(), "the runs cover more than the whole field")?;
        world.afford(covered + torus.cells() / 64)?;
        for [row, first, length] in self.runs {
            for along in 0..length.min(torus.cols) {
                cells.set(torus.cell(row.into(), i64::from(first) + i64::from(along)), true);
            }
        }
        for patch in PieceSearch::default().find(&cells, true, 1, |_| true) {
            add_source(world, patch.iter().flat_map(Run::cells), world.step());
        }
        Ok(())
    }
}

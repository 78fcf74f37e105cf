//! Transforms run four lines at a time. The mass is real, so two sets of rows share a complex
//! transform and only half the spectrum is kept; both components of the pull share the inverse transform.

use crate::influence::{Wave, influence};
use crate::lanes::{Lanes, times_i, transpose};
use glam::Vec2;
use nullwell_grid::{Mesh, Shape, Torus};
use rayon::prelude::*;
use rustfft::num_complex::Complex;
use rustfft::{Fft, FftPlannerScalar};
use std::sync::Arc;

type Z = Complex<Lanes>;
/// A transform and its inverse.
type Plans = [Arc<dyn Fft<Lanes>>; 2];

/// Without padding, lines would be a power of two apart and would all map to the same few cache sets.
const PADDING: usize = 4;

/// Solves for the pulls of one law on one mesh.
pub struct Solver {
    shape: Shape,
    along_cols: Plans,
    along_rows: Plans,
    /// For each group of four column waves and each row wave, the two components of the pull from a unit of mass.
    kernel: Vec<[Lanes; 2]>,
    /// For each group of four rows, the mass at each column wave.
    by_rows: Vec<Z>,
    /// For each group of four column waves, the pull along rows at each row, then the pull along columns.
    by_waves: Vec<Z>,
    unit_pull: Option<Mesh<Vec2>>,
}

impl Solver {
    /// `depth` gives the depth of a unit mass's potential at a wave number, like [`Green::depth`](crate::Green::depth).
    /// `width` is the width of the [stencil](nullwell_grid::Stencil) that spreads masses and reads pulls, or 1 for
    /// masses that lie on nodes. The mesh's rows must be a multiple of 8.
    pub fn new(torus: Torus, shape: Shape, width: usize, depth: impl Fn(f64) -> f64 + Sync) -> Self {
        let mut planner = FftPlannerScalar::new();
        let mut plans = |length: u32| {
            [planner.plan_fft_forward(length as usize), planner.plan_fft_inverse(length as usize)]
        };
        let rows = shape.rows as usize;
        let waves = shape.cols as usize / 2 + 4;
        let row_axis: Vec<_> =
            (0..rows).map(|index| Wave::new(index, shape.rows, torus.rows, width)).collect();
        let col_axis: Vec<_> =
            (0..waves).map(|index| Wave::new(index, shape.cols, torus.cols, width)).collect();
        let entry = |row: &Wave, group: &[Wave; 4]| {
            let pulls = group.each_ref().map(|col| influence(row, col, &depth) / torus.cells() as f64);
            // Flushing tiny values to zero keeps slow subnormal floats out of the transforms.
            let flushed = |part: f64| if part.abs() > 1e-25 { part as f32 } else { 0.0 };
            [pulls.map(|pull| flushed(pull.row)), pulls.map(|pull| flushed(pull.col))]
                .map(|lanes| Lanes(lanes.into()))
        };
        let groups = col_axis.as_chunks::<4>().0.par_iter();
        Self {
            shape,
            along_cols: plans(shape.cols),
            along_rows: plans(shape.rows),
            kernel: groups.flat_map_iter(|group| row_axis.iter().map(|row| entry(row, group))).collect(),
            by_rows: vec![Z::default(); rows / 4 * waves],
            by_waves: vec![Z::default(); waves / 4 * (2 * rows + PADDING)],
            unit_pull: None,
        }
    }

    /// The pull at every node of a unit mass at the first node, with G = 1.
    pub fn unit_pull(&mut self) -> &Mesh<Vec2> {
        let unit_pull = self.unit_pull.take().unwrap_or_else(|| {
            let mut mass = Mesh::new(self.shape);
            let mut pull = Mesh::default();
            mass[[0, 0]] = 1.0;
            self.solve(&mass, 1.0, &mut pull);
            pull
        });
        self.unit_pull.insert(unit_pull)
    }

    /// Fills `pull` with the acceleration at each node.
    pub fn solve(&mut self, mass: &Mesh<f32>, g: f32, pull: &mut Mesh<Vec2>) {
        pull.reshape(mass.shape());
        self.transform_rows(mass);
        self.apply_green(g);
        self.inverse_transform_rows(pull);
    }

    /// Rows, columns, and column waves with their padding.
    fn sizes(&self) -> (usize, usize, usize) {
        let Shape { rows, cols } = self.shape;
        (rows as usize, cols as usize, cols as usize / 2 + 4)
    }

    /// Transforms the rows, eight at a time: four as real parts and four as imaginary. The result is the spectrum
    /// multiplied by 2.
    fn transform_rows(&mut self, mass: &Mesh<f32>) {
        let (_, cols, waves) = self.sizes();
        let fft = &self.along_cols[0];
        let strips = self.by_rows.par_chunks_mut(2 * waves).zip(mass.nodes().par_chunks(8 * cols));
        strips.with_min_len(grain(8 * cols)).for_each_init(
            || Line::new(fft),
            |line, (spectra, strip)| {
                let strip = strip.as_chunks::<4>().0;
                for (group, out) in line.values.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                    let load = |row: usize| Lanes(strip[row * cols / 4 + group].into());
                    let pair = |row: usize| Complex::new(load(row), load(row + 4));
                    *out = transpose([pair(0), pair(1), pair(2), pair(3)]);
                }
                let values = line.transform(fft);
                let (upper, lower) = spectra.split_at_mut(waves);
                for wave in 0..=cols / 2 {
                    let z = values[wave];
                    let mirrored = values[if wave == 0 { 0 } else { cols - wave }].conj();
                    (upper[wave], lower[wave]) = (z + mirrored, times_i(mirrored - z));
                }
            },
        );
    }

    /// For each column wave: transforms to row waves, multiplies by the Green's function and the gradient, and
    /// transforms back.
    fn apply_green(&mut self, g: f32) {
        let (rows, _, waves) = self.sizes();
        let [forward, inverse] = &self.along_rows;
        let scale = Lanes::splat(g / 2.0);
        let columns =
            self.by_waves.par_chunks_mut(2 * rows + PADDING).zip(self.kernel.par_chunks(rows)).enumerate();
        columns.with_min_len(grain(8 * rows)).for_each_init(
            || Line::new(forward),
            |line, (group, (pulls, kernel))| {
                for (out, spectrum) in
                    line.values.as_chunks_mut::<4>().0.iter_mut().zip(self.by_rows.chunks(waves))
                {
                    *out = transpose(spectrum.as_chunks::<4>().0[group]);
                }
                forward.process_outofplace_with_scratch(
                    &mut line.values,
                    &mut line.output,
                    &mut line.scratch,
                );
                for (part, pulls) in pulls.chunks_exact_mut(rows).enumerate() {
                    for ((value, mass), kernel) in line.values.iter_mut().zip(&line.output).zip(kernel) {
                        *value = times_i(*mass) * (kernel[part] * scale);
                    }
                    inverse.process_outofplace_with_scratch(&mut line.values, pulls, &mut line.scratch);
                }
            },
        );
    }

    /// Transforms each row back, with the pull along rows as the real part and along columns as the imaginary part.
    fn inverse_transform_rows(&self, pull: &mut Mesh<Vec2>) {
        let (rows, cols, _) = self.sizes();
        let fft = &self.along_cols[1];
        pull.nodes_mut().par_chunks_mut(4 * cols).enumerate().with_min_len(grain(4 * cols)).for_each_init(
            || Line::new(fft),
            |line, (row_group, strip)| {
                for (group, pulls) in self.by_waves.chunks(2 * rows + PADDING).enumerate() {
                    let pulls = pulls.as_chunks::<4>().0;
                    let (down, right) = (transpose(pulls[row_group]), transpose(pulls[rows / 4 + row_group]));
                    for (wave, (down, right)) in (4 * group..=cols / 2).zip(down.into_iter().zip(right)) {
                        line.values[if wave == 0 { 0 } else { cols - wave }] =
                            down.conj() + times_i(right.conj());
                        line.values[wave] = down + times_i(right);
                    }
                }
                let values = line.transform(fft);
                let strip = strip.as_chunks_mut::<4>().0;
                for (group, values) in values.as_chunks::<4>().0.iter().enumerate() {
                    for (row, z) in transpose(*values).into_iter().enumerate() {
                        let (down, right) = (z.re.0.to_array(), z.im.0.to_array());
                        let node = |col: usize| Vec2::new(down[col], right[col]);
                        strip[row * cols / 4 + group] = [node(0), node(1), node(2), node(3)];
                    }
                }
            },
        );
    }
}

/// The minimum number of tasks, of `nodes` nodes each, that is worth handing to a thread.
fn grain(nodes: usize) -> usize {
    (nullwell_grid::PARALLEL_GRAIN / 4 / nodes).max(1)
}

/// One thread's buffers for a transform.
struct Line {
    values: Vec<Z>,
    output: Vec<Z>,
    scratch: Vec<Z>,
}

impl Line {
    fn new(fft: &Arc<dyn Fft<Lanes>>) -> Self {
        let zeros = |length| vec![Z::default(); length];
        Self {
            values: zeros(fft.len()),
            output: zeros(fft.len()),
            scratch: zeros(fft.get_outofplace_scratch_len()),
        }
    }

    /// Transforms `values`, which are overwritten in the process.
    fn transform(&mut self, fft: &Arc<dyn Fft<Lanes>>) -> &[Z] {
        fft.process_outofplace_with_scratch(&mut self.values, &mut self.output, &mut self.scratch);
        &self.output
    }
}

//! The light of every parcel, summed.
//!
//! It is kept as sharp as the parcels can bear: each place is taken from the finest of a pyramid of meshes
//! on which it has enough of them. So arms are crisp, and thin gas is a smooth haze with no speckle.

use super::shine::Shine;
use glam::{Vec2, Vec4};
use nullwell_grid::{Mesh, smoothed};
use nullwell_model::{Parcels, Torus};
use nullwell_scene::{Projection, Shot, Skin};

/// The meshes below the finest, each half as fine as the last.
const DEPTH: usize = 5;
/// A mesh counts for half where a node has this many parcels.
const ENOUGH: f32 = 1.9;
/// The weight of each mesh in the wide spread, from the second finest down.
const SPREAD: [f32; DEPTH] = [0.0, 0.36, 0.3, 0.2, 0.14];

/// Each node has a red, green and blue light and a cloud, where 1 is old stars or gas at the mean density.
pub(super) struct Light {
    /// The parcels as they fell, on the finest mesh.
    fallen: Mesh<Vec4>,
    /// The estimate on a mesh half as fine.
    pub soft: Mesh<Vec4>,
    /// On that mesh, the same spread wide.
    pub spread: Mesh<Vec4>,
    /// How many parcels the mean density takes, over the whole field.
    usual_count: f32,
}

impl Light {
    pub fn measure(shot: &Shot, parcels: &Parcels, shines: &[Shine], mass: f64, torus: Torus) -> Self {
        let (unit, per_cell) = (
            (Skin::FINE.cells() as f64 / mass) as f32,
            (torus.spots_per_cell() * shot.time.fraction).narrow(),
        );
        let (mut fallen, mut held) = (Mesh::new(Skin::FINE), 0.0);
        for shine in shines {
            let each = parcels.each(shine.run.clone()).zip(&parcels.since[shine.run.clone()]);
            fallen.deposit_all(each.map(|((spot, velocity, mass), since): ((_, Vec2, _), _)| {
                let step = (velocity * per_cell).as_ivec2();
                held += f64::from(mass);
                (
                    [spot[0].wrapping_add_signed(step.x), spot[1].wrapping_add_signed(step.y)],
                    shine.of(*since) * (mass * unit),
                )
            }));
        }
        let usual_count = (parcels.len() as f64 * mass / held.max(f64::MIN_POSITIVE)).min(1e12) as f32;

        let mut pyramid: [Mesh<Vec4>; DEPTH] = Default::default();
        for level in 0..DEPTH {
            let (finer, rest) = pyramid.split_at_mut(level);
            finer.last().unwrap_or(&fallen).halve(&mut rest[0]);
        }
        let (mut soft, mut spread) = (Mesh::default(), Mesh::default());
        pyramid[DEPTH - 1].filter(&mut soft, |node, around| *node = smoothed(around));
        pyramid[DEPTH - 1].filter(&mut spread, |node, around| *node = smoothed(around) * SPREAD[DEPTH - 1]);
        for (level, mesh) in pyramid.iter().enumerate().rev().skip(1) {
            let (mut softer, mut wider) = (Mesh::default(), Mesh::default());
            softer.fill_rows(mesh.shape(), |row, nodes| {
                nodes
                    .iter_mut()
                    .zip(sharpened(&soft, mesh, row, usual_count))
                    .for_each(|(node, value)| *node = value);
            });
            wider.fill_rows(mesh.shape(), |row, nodes| {
                let values = spread.doubled_row(row).zip(softer.row(row));
                nodes
                    .iter_mut()
                    .zip(values)
                    .for_each(|(node, (wide, own))| *node = wide + *own * SPREAD[level]);
            });
            (soft, spread) = (softer, wider);
        }
        Self { fallen, soft, spread, usual_count }
    }

    /// How far apart parcels are on the screen, against the whole of a default universe in a usual window.
    pub fn spacing(&self, projection: &Projection) -> f32 {
        let span = projection.pixels_per_unit() * projection.surface.span() / projection.viewport.scale;
        span / 390.0 * (400_000.0 / self.usual_count).sqrt()
    }

    /// How far the glow has resolved into single parcels, from 0 to 1.
    pub fn resolved(&self, projection: &Projection) -> f32 {
        let room = self.spacing(projection).powi(2);
        (room / (room + 7.0)).powi(2)
    }

    /// One row of the estimate on the finest mesh.
    pub fn sharp_row(&self, row: usize) -> impl Iterator<Item = Vec4> {
        sharpened(&self.soft, &self.fallen, row, self.usual_count)
    }
}

/// One row of a `coarse` estimate, drawn towards a mesh twice as `fine` where that has enough parcels.
fn sharpened(
    coarse: &Mesh<Vec4>,
    fine: &Mesh<Vec4>,
    row: usize,
    usual_count: f32,
) -> impl Iterator<Item = Vec4> {
    let scale = usual_count / fine.shape().cells() as f32 / ENOUGH;
    coarse.doubled_row(row).zip(fine.smoothed_row(row)).map(move |(coarse, fine)| {
        // A young star is bright, but is still one parcel; red light is the best count of stars.
        let count = (coarse.w + 0.5 * coarse.x) * scale;
        fine + (coarse - fine) / (1.0 + count * count)
    })
}

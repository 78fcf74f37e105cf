//! The light of every parcel, summed on the skin's mesh.
//!
//! The light is as sharp as the parcel count allows: each place is read from the finest mesh of a pyramid that has
//! enough parcels there. So thin matter is a smooth haze with no speckle.

use super::emission::Emission;
use glam::{Vec2, Vec4};
use nullwell_grid::{Mesh, Strips, round_to_u32, smoothed, sum, widest};
use nullwell_model::{Parcels, Spot, Torus};
use nullwell_scene::{Projection, Shot, Skin};

/// The number of meshes in the pyramid, each half as fine as the last.
const DEPTH: usize = 5;
/// The weight of each mesh in [`Light::spread`].
const SPREAD_WEIGHTS: [f32; DEPTH] = [0.0, 0.36, 0.3, 0.2, 0.14];
/// The parcel count that the drawing constants assume.
const REFERENCE_PARCELS: f32 = 400_000.0;

/// Each node holds red, green and blue light and a cloud density, where 1 is old stars or gas at the mean density.
pub(super) struct Light {
    /// The sharpest estimate.
    pub near: Mesh<Vec4>,
    /// The estimate over about two nodes.
    pub wide: Mesh<Vec4>,
    /// The light blurred widely, like a lens's bloom.
    pub spread: Mesh<Vec4>,
    /// The density of a node that holds a unit mass.
    pub unit: f32,
    /// The parcels per unit of mass, relative to the default. Below 1 it is the square root of that ratio, since coarse
    /// gas looks better with some grain than as a fog.
    pub fineness: f32,
}

/// Extrapolates the places of parcels between steps.
#[derive(Clone, Copy)]
pub(super) struct Advance(Vec2);

impl Advance {
    pub fn new(shot: &Shot, torus: Torus) -> Self {
        Self((torus.spots_per_cell() * shot.time.fraction).narrow())
    }

    #[inline(always)]
    pub fn spot(self, spot: Spot, [down, across]: [f32; 2]) -> Spot {
        moved(spot, down * self.0.x, across * self.0.y)
    }
}

/// Offsets a spot by `down` and `across`, both in spots.
#[inline(always)]
pub(super) fn moved([row, col]: Spot, down: f32, across: f32) -> Spot {
    [row.wrapping_add(round_to_u32(down.into())), col.wrapping_add(round_to_u32(across.into()))]
}

impl Light {
    pub fn measure(parcels: &Parcels, emissions: &[Emission], mass: f64, advance: Advance) -> Self {
        let unit = (Skin::SHAPE.cells() as f64 / mass) as f32;
        let mut strips = Strips::default();
        let mut pyramid: [Mesh<Vec4>; DEPTH] = Default::default();
        strips.deposit(
            Skin::SHAPE,
            0..parcels.len(),
            #[inline(always)]
            |batch, places, values| {
                let moving = parcels.spots[batch.clone()].iter().zip(&parcels.velocities[batch.clone()]);
                for ((row, col), (spot, velocity)) in places.rows.iter_mut().zip(&mut places.cols).zip(moving)
                {
                    [*row, *col] = advance.spot(*spot, *velocity);
                }
                for emission in emissions {
                    let run = emission.run.start.max(batch.start)..emission.run.end.min(batch.end);
                    for index in run {
                        values[index - batch.start] =
                            emission.of_parcel(parcels, index) * (parcels.masses[index] * unit);
                    }
                }
            },
        );
        strips.sum(&mut pyramid[0]);
        let total_mass = widest!(sum(&parcels.masses)).max(f64::MIN_POSITIVE);
        let fineness = (parcels.len() as f64 * mass / total_mass).min(1e12) as f32 / REFERENCE_PARCELS;
        let fineness = fineness.max(fineness.sqrt());

        for level in 1..DEPTH {
            let (finer, rest) = pyramid.split_at_mut(level);
            finer[level - 1].halve(&mut rest[0]);
        }
        let mut near = Mesh::default();
        let mut wide = Mesh::default();
        let mut spread = Mesh::default();
        pyramid[DEPTH - 1].filter(&mut near, |node, around| *node = smoothed(around));
        pyramid[DEPTH - 1]
            .filter(&mut spread, |node, around| *node = smoothed(around) * SPREAD_WEIGHTS[DEPTH - 1]);
        for (level, mesh) in pyramid.iter().enumerate().rev().skip(1) {
            (wide, spread) = (near.doubled(), spread.doubled());
            near = sharpened(&wide, mesh, fineness);
            if SPREAD_WEIGHTS[level] > 0.0 {
                spread
                    .nodes_mut()
                    .iter_mut()
                    .zip(near.nodes())
                    .for_each(|(sum, own)| *sum += *own * SPREAD_WEIGHTS[level]);
            }
        }
        Self { near, wide, spread, unit, fineness }
    }

    /// How far apart parcels are on screen, relative to the whole view of a default universe in a typical window.
    pub fn spacing(&self, projection: &Projection) -> f32 {
        let span = projection.pixels_per_unit() * projection.surface.span() / projection.viewport.scale;
        span / 390.0 / self.fineness.sqrt()
    }
}

/// A `coarse` estimate, blended towards a `fine` one where that has enough parcels.
fn sharpened(coarse: &Mesh<Vec4>, fine: &Mesh<Vec4>, fineness: f32) -> Mesh<Vec4> {
    /// The parcels per node at which the fine mesh gets half the weight.
    const HALF_WEIGHT_PARCELS: f32 = 3.0;
    let shape = fine.shape();
    let scale = REFERENCE_PARCELS * fineness / shape.cells() as f32 / HALF_WEIGHT_PARCELS;
    let mut sharp = Mesh::default();
    fine.filter(
        &mut sharp,
        #[inline(always)]
        |node, around| *node = smoothed(around),
    );
    sharp.fill_rows(shape, |row, nodes| {
        for (fine, coarse) in nodes.iter_mut().zip(coarse.row(row)) {
            // A young star is bright, but is still one parcel; red light is the best count of stars.
            let count = (coarse.w + 0.5 * coarse.x) * scale;
            *fine += (*coarse - *fine) / (1.0 + count * count);
        }
    });
    sharp
}

/// An S-curve from 0 to 1 that reaches 0.5 when `value` is `half`.
#[inline(always)]
pub(super) fn sigmoid(value: f32, half: f32) -> f32 {
    value * value / (value * value + half * half)
}

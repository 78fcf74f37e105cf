//! The smooth light of all gas and stars.

use super::{MatterLook, lot};
use glam::{Vec2, Vec3A};
use nullwell_grid::{Mesh, Shape};
use nullwell_model::{Parcels, Spot, Torus};
use nullwell_scene::{Ink, Scene, Shot, Skin};
use std::sync::LazyLock;

const MIDDLE: Shape = Shape::with_rows(Skin::SHAPE.rows / 2);

/// Fixed clouds that break up the haze, which would otherwise be as smooth as fog. Their mean is near 1.
static WISPS: LazyLock<Mesh<f32>> = LazyLock::new(|| {
    let octaves = [8, 16, 32, 64].map(|rows| {
        let mut noise = Mesh::<f32>::new(Shape::with_rows(rows));
        (rows << 16..).zip(noise.nodes_mut()).for_each(|(key, node)| *node = lot(key) - 0.5);
        noise
    });
    let clouds = |spot: Spot| -> f32 {
        let octave = |noise: &Mesh<f32>| noise.sample(spot) / (noise.shape().rows as f32 / 8.0).powf(0.6);
        octaves.iter().map(octave).sum()
    };
    let mut wisps = Mesh::new(MIDDLE);
    for node in (0..MIDDLE.rows).flat_map(|row| (0..MIDDLE.cols).map(move |col| [row, col])) {
        // Clouds that are looked up by other clouds are drawn out into strands.
        let [row, col] = Skin::spot(MIDDLE, node);
        let bent = |x: u32, by: f32| x.wrapping_add_signed((by * 2e8) as i32);
        let spot = [bent(row, clouds([row ^ 1 << 31, col])), bent(col, clouds([row, col ^ 1 << 31]) / 2.0)];
        wisps[node] = 0.7 * (3.2 * clouds(spot)).exp();
    }
    wisps.blur(0.6);
    wisps
});

/// Gas, young stars and old stars, where 1 is the universe's mean density, at three sharpnesses.
pub(super) struct Density {
    pub sharp: Mesh<Vec3A>,
    pub soft: Mesh<Vec3A>,
    pub wide: Mesh<Vec3A>,
}

impl Density {
    pub fn measure(shot: &Shot, parcels: &Parcels, look: &MatterLook, mass: f64, torus: Torus) -> Self {
        let (unit, now) = ((Skin::SHAPE.cells() as f64 / mass) as f32, shot.snapshot.step() as u32);
        let per_cell = torus.spots_per_cell() * shot.time.fraction;
        let per_cell = Vec2::new(per_cell.row as f32, per_cell.col as f32);
        let advance = |spot: Spot, velocity: Vec2| {
            let step = (velocity * per_cell).as_ivec2();
            [spot[0].wrapping_add_signed(step.x), spot[1].wrapping_add_signed(step.y)]
        };
        let mut sharp = Mesh::new(Skin::SHAPE);
        let gas = parcels.each(parcels.gas());
        sharp.deposit_all(
            gas.map(|(spot, velocity, mass)| (advance(spot, velocity), Vec3A::X * (mass * unit))),
        );
        let stars = parcels.each(parcels.stars()).zip(&parcels.since[parcels.stars()]);
        sharp.deposit_all(stars.map(|((spot, velocity, mass), since)| {
            let old = look.redness(now.saturating_sub(*since) as f32);
            (advance(spot, velocity), Vec3A::new(0.0, 1.0 - old, old) * (mass * unit))
        }));
        let mut soft = halved(&sharp);
        let mut wide = halved(&halved(&soft));
        soft.blur(1.3);
        wide.blur(1.0);
        Self { sharp, soft, wide }
    }

    pub fn paint(&self, look: &MatterLook, scene: &mut Scene) {
        let [thin, dense] =
            [look.gas_color, look.dense_gas_color].map(|color| Ink::new(color, look.gas_glow).light());
        let [young, old] =
            [look.young_color, look.old_color].map(|color| Ink::new(color, look.starlight).light());
        // Each light is half of its most at a density of `half`.
        let rise = |density: f32, half: f32| density / (density + half);
        let starlight = |at: Vec3A, half: f32| (young * at.y + old * at.z) / (at.y + at.z + half);
        // From close by the haze would be a fog, and the points take over.
        let haze = scene.mark_scale * (3.0 * scene.mark_scale).min(1.0);
        let mut vast = self.wide.clone();
        vast.blur(2.6);
        let (wisps, nebula) = (&*WISPS, look.nebula as f32);
        let mut halos = vast.clone();
        for ((halo, wide), vast) in halos.nodes_mut().iter_mut().zip(self.wide.nodes()).zip(vast.nodes()) {
            let (wide, vast) = (wide.element_sum(), vast.element_sum());
            let tint =
                (thin * Vec3A::new(1.0, 1.8, 1.0)).lerp(dense, 0.6 * rise(vast + 0.3 * wide, 2.5).powi(2));
            *halo = tint * (0.2 * rise(vast, 2.6) + 0.13 * rise(wide, 8.0)) * nebula;
        }
        scene.skin.add_coarse(MIDDLE, |node| {
            let (soft, halo) = (self.soft[node], halos.sample(Skin::spot(MIDDLE, node)) * wisps[node]);
            let (cloud, knot) = (rise(soft.x, 2.5).powi(3), rise(soft.x, 11.0).powi(2));
            let gas = thin * (1.1 * cloud * (1.0 - knot)) + dense * (0.7 * knot);
            (halo + gas * (1.0 - rise(soft.y + soft.z, 3.0))) * haze + starlight(soft, 40.0) * (0.6 * haze)
        });
        let burning = (old + old.max_element()) * (0.35 * haze);
        scene.skin.add(|node| {
            let [gas, young, old] = self.sharp[node].to_array();
            (dense + 0.3 * dense.max_element()) * (0.4 * haze * rise(gas, 120.0).powi(2))
                + burning * rise(young + old, 260.0).powi(2)
        });
    }
}

/// The same densities on half as many rows and columns.
fn halved(mesh: &Mesh<Vec3A>) -> Mesh<Vec3A> {
    let (shape, cols) = (mesh.shape(), mesh.shape().cols as usize);
    let mut half = Mesh::new(Shape::with_rows(shape.rows / 2));
    let line = |row: usize| &mesh.nodes()[row % shape.rows as usize * cols..][..cols];
    let mut sums = vec![Vec3A::ZERO; cols];
    for (row, nodes) in half.nodes_mut().chunks_mut(cols / 2).enumerate() {
        let [above, middle, below] = [2 * row + shape.rows as usize - 1, 2 * row, 2 * row + 1].map(line);
        (0..cols).for_each(|col| sums[col] = above[col] + 2.0 * middle[col] + below[col]);
        for (col, node) in (0..cols).step_by(2).zip(nodes) {
            *node = (sums[col.checked_sub(1).unwrap_or(cols - 1)] + 2.0 * sums[col] + sums[col + 1]) / 16.0;
        }
    }
    half
}

//! The smooth light of all gas and stars.

use super::MatterLook;
use glam::{Vec2, Vec3A};
use nullwell_grid::{Mesh, Shape};
use nullwell_model::{Parcels, Spot, Torus};
use nullwell_scene::{Ink, Scene, Shot, Skin};

/// The mesh of the wide haze, which has one node for four by four of the skin's.
const COARSE: Shape = Shape::with_rows(Skin::SHAPE.rows / 4);

/// Gas, young stars and old stars at each node of the skin, where 1 is the universe's mean density.
pub(super) fn measure(
    shot: &Shot,
    parcels: &Parcels,
    look: &MatterLook,
    mass: f64,
    torus: Torus,
) -> Mesh<Vec3A> {
    let (unit, now) = ((Skin::SHAPE.cells() as f64 / mass) as f32, shot.snapshot.step() as u32);
    let per_cell = torus.spots_per_cell() * shot.time.fraction;
    let per_cell = Vec2::new(per_cell.row as f32, per_cell.col as f32);
    let advance = |spot: Spot, velocity: Vec2| {
        let step = (velocity * per_cell).as_ivec2();
        [spot[0].wrapping_add_signed(step.x), spot[1].wrapping_add_signed(step.y)]
    };
    let mut mesh = Mesh::new(Skin::SHAPE);
    let gas = parcels.each(parcels.gas());
    mesh.deposit_all(gas.map(|(spot, velocity, mass)| (advance(spot, velocity), Vec3A::X * (mass * unit))));
    let stars = parcels.each(parcels.stars()).zip(&parcels.since[parcels.stars()]);
    mesh.deposit_all(stars.map(|((spot, velocity, mass), since)| {
        let old = look.redness(now.saturating_sub(*since) as f32);
        (advance(spot, velocity), Vec3A::new(0.0, 1.0 - old, old) * (mass * unit))
    }));
    mesh.blur(1.0);
    mesh
}

pub(super) fn paint(density: &Mesh<Vec3A>, look: &MatterLook, scene: &mut Scene) {
    let mut haze = Mesh::<Vec3A>::new(COARSE);
    for (row, nodes) in (0..).zip(density.nodes().chunks(Skin::SHAPE.cols as usize)) {
        for (col, four) in (0..).zip(nodes.chunks(4)) {
            haze[[row / 4, col]] += four.iter().sum::<Vec3A>() / 16.0;
        }
    }
    haze.blur(1.3);

    let [thin, dense] =
        [look.gas_color, look.dense_gas_color].map(|color| Ink::new(color, look.gas_glow).light());
    let [young, old] =
        [look.young_color, look.old_color].map(|color| Ink::new(color, look.starlight).light());
    // The middle of a coarse node's square is a node and a half past its corner.
    let shift = Skin::spot([3, 3]).map(|x| x / 2);
    scene.skin.add(|node| {
        let (near, spot) = (density[node], Skin::spot(node));
        let far = haze.sample([spot[0].wrapping_sub(shift[0]), spot[1].wrapping_sub(shift[1])]);
        let gas = 0.55 * near.x + 0.45 * far.x;
        let thickness = gas / (gas + 22.0);
        let gas = thin * (0.42 * gas / (gas + 9.0)) * (1.0 - 0.8 * thickness)
            + dense * (0.4 * thickness * thickness);
        let stars = 0.7 * near + 0.3 * far;
        let total = stars.y + stars.z;
        let burn = total / (total + 150.0);
        gas + (young * stars.y + old * stars.z) / (total + 70.0) * 0.8 + old.max_element() * 0.4 * burn * burn
    });
}

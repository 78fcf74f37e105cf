//! The maps of gas, its flow, gravity and the ages of stars.

use super::light::{Advance, sigmoid};
use glam::{Vec2, Vec4};
use nullwell_grid::{Mesh, Shape, Strips, smoothed};
use nullwell_model::{Parcels, PullField};
use nullwell_scene::{Legend, Map, MapKind, Ramp, Scene, Shot, Skin};
use std::ops::Range;

/// The finest mesh, and the coarsest to which thin matter is smoothed.
const SHAPES: [Shape; 2] = [Shape::with_rows(512), Shape::with_rows(32)];
/// The parcels per node at which the finer mesh gets half the weight.
const HALF_WEIGHT_PARCELS: f32 = 2.0;

pub(super) fn paint(shot: &Shot, scene: &mut Scene) {
    let parcels = &*shot.snapshot.read::<Parcels>();
    let scale = shot.snapshot.level().scale() as f32;
    let area = scale * scale;
    let now = shot.snapshot.step() as u32;
    let mean = |sum: f32, node: Vec4| sum / node.z.max(f32::MIN_POSITIVE);
    scene.map = match MapKind::of(shot) {
        MapKind::Gas if !parcels.is_empty() => {
            let legend = Legend { unit: "mass a cell", min: 0.01 / area, decades: 4, ramp: Ramp::Warm };
            Some(Map::new(legend, &densities(shot, scene, parcels.gas(), |_| Vec2::ZERO), |node| {
                [node.z, 1.0]
            }))
        }
        MapKind::Flow if !parcels.is_empty() => {
            let flow = densities(shot, scene, parcels.gas(), |index| parcels.velocities[index].into());
            let velocity = |node: Vec4| Vec2::new(mean(node.x, node), mean(node.y, node));
            let presence = |node: Vec4| node.z * area / (node.z * area + 0.015);
            let legend = Legend { unit: "cells a step", min: 0.01 * scale, decades: 2, ramp: Ramp::Cool };
            scene
                .add_arrows(|spot| arrow(velocity(flow.sample(spot)), &legend) * presence(flow.sample(spot)));
            Some(Map::new(legend, &flow, |node| [velocity(node).length(), presence(node)]))
        }
        MapKind::Ages if !parcels.is_empty() => {
            let age = |index: usize| Vec2::X * now.wrapping_sub(parcels.since[index]) as f32;
            let legend = Legend { unit: "steps", min: 30.0, decades: 2, ramp: Ramp::Rainbow };
            let read = |node: Vec4| [mean(node.x, node), node.z * area / (node.z * area + 0.15)];
            Some(Map::new(legend, &densities(shot, scene, parcels.stars(), age), read))
        }
        MapKind::Gravity => gravity(shot, scene, scale),
        _ => return,
    };
}

fn gravity(shot: &Shot, scene: &mut Scene, scale: f32) -> Option<Map> {
    let fields = PullField::all(shot.snapshot);
    let mut pulls = Mesh::<Vec2>::default();
    fields.first()?;
    pulls.fill_rows(Skin::SHAPE, |row, nodes| {
        for (col, node) in (0..).zip(nodes) {
            *node = fields.iter().map(|field| field.sample(Skin::spot(Skin::SHAPE, [row as u32, col]))).sum();
        }
    });
    let legend = Legend { unit: "cells a step²", min: 1e-4 * scale, decades: 3, ramp: Ramp::Cool };
    scene.add_arrows(|spot| arrow(pulls.sample(spot), &legend));
    Some(Map::new(legend, &pulls, |pull| [pull.length(), 1.0]))
}

/// An arrow along `vector`, whose length shows where its magnitude falls on the legend.
fn arrow(vector: Vec2, legend: &Legend) -> Vec2 {
    vector.normalize_or_zero() * legend.share(vector.length()).sqrt()
}

/// At each node: the mass-weighted `quantity` per cell in `x` and `y`, the mass per cell in `z`, and the parcel count
/// in `w`. The mesh is as sharp as that count allows.
fn densities(
    shot: &Shot,
    scene: &Scene,
    run: Range<usize>,
    quantity: impl Fn(usize) -> Vec2 + Sync,
) -> Mesh<Vec4> {
    let parcels = &*shot.snapshot.read::<Parcels>();
    let torus = scene.projection.surface.torus;
    let advance = Advance::new(shot, torus);
    let nodes_per_cell = SHAPES[0].cells() as f32 / torus.cells() as f32;
    let spots: Vec<_> =
        run.clone().map(|index| advance.spot(parcels.spots[index], parcels.velocities[index])).collect();
    let mut finest = Mesh::default();
    Strips::default().fill::<2>(&mut finest, SHAPES[0], &spots, |index| {
        let mass = parcels.masses[run.start + index] * nodes_per_cell;
        (quantity(run.start + index) * mass).extend(mass).extend(1.0)
    });
    sharpened(&finest)
}

/// Smooths a mesh and, wherever it has too few parcels, blends it towards the same estimate at half the resolution.
fn sharpened(mesh: &Mesh<Vec4>) -> Mesh<Vec4> {
    let mut sharp = Mesh::default();
    let mut half = Mesh::default();
    mesh.filter(&mut sharp, |node, around| *node = smoothed(around));
    if mesh.shape() != SHAPES[1] {
        mesh.halve(&mut half);
        let coarse = sharpened(&half).doubled();
        let merged = (SHAPES[0].cells() / mesh.shape().cells()) as f32;
        sharp.fill_rows(mesh.shape(), |row, nodes| {
            for (fine, coarse) in nodes.iter_mut().zip(coarse.row(row)) {
                *fine = coarse.lerp(*fine, sigmoid(coarse.w * merged, HALF_WEIGHT_PARCELS));
            }
        });
    }
    sharp
}

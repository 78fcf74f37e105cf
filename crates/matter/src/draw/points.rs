//! Parcels as points.
//!
//! Parcels have no identity and are sorted now and then, so a choice by index would flicker. Stars
//! are chosen by the step of their birth, which they keep. Gas has nothing of the kind: it is drawn
//! whole or not at all, and fades out before it would pass the limit.

use super::glow::Density;
use super::{MatterLook, lot};
use glam::Vec2;
use nullwell_model::{Parcel, Parcels, Vector};
use nullwell_scene::{Ink, Point, Scene, Shot};
use std::ops::Range;

/// Brightnesses are stated for parcels with this share of the universe.
const USUAL_SHARE: f64 = 1.0 / 30_000.0;

/// The most points that a parcel of gas is drawn out each way.
const LONGEST_STREAK: f32 = 7.0;

pub(super) fn paint(
    shot: &Shot,
    parcels: &Parcels,
    density: &Density,
    look: &MatterLook,
    mass: f64,
    scene: &mut Scene,
) {
    let (projection, visibility) = (scene.projection, scene.projection.visibility());
    let count = |range: Range<usize>| {
        parcels.spots[range].iter().filter(|spot| visibility.may_show(**spot)).count() as f32
    };
    let (most, gas_in_view, stars_in_view) =
        (look.points as f32, count(parcels.gas()), count(parcels.stars()));
    let in_view = |range: Range<usize>| range.filter(|index| visibility.may_show(parcels.spots[*index]));
    let place = |parcel: &Parcel| {
        let velocity = Vector::new(parcel.velocity[0].into(), parcel.velocity[1].into());
        shot.advance(projection.surface.torus.place(parcel.spot), velocity)
    };
    // How far apart parcels are on the screen, against the whole view in a usual window.
    let spread = projection.pixels_per_unit() * projection.surface.span() / shot.viewport.scale / 390.0;
    let weight = |parcel: &Parcel| parcel.mass * (1.0 / (mass * USUAL_SHARE)) as f32;
    // Where points overlap they would add up to a white blot, so each gives way to the glow.
    let room = |crowd: f32, weight: f32| 1.0 / (1.0 + crowd / (weight * spread * spread));
    let size = look.star_size as f32 * spread.powf(0.3).clamp(0.7, 2.2);

    let gas_shows = (4.0 * (1.0 - (gas_in_view + stars_in_view) / most)).min(1.0);
    if gas_shows > 0.0 {
        let [thin, dense] =
            [look.gas_color, look.dense_gas_color].map(|color| Ink::new(color, look.gas_glow).light());
        scene.points.extend(in_view(parcels.gas()).map(|index| parcels.get(index)).map(|parcel| {
            let (near, weight) = (density.sharp.sample(parcel.spot).x, weight(&parcel).min(1.0));
            let light = (thin + 0.12 * thin.max_element()).lerp(dense, near / (near + 40.0));
            let streak = (Vec2::from(parcel.velocity) * (look.streak as f32 / 2.0))
                .clamp_length_max(LONGEST_STREAK / projection.points_per_cell());
            Point {
                at: place(&parcel),
                streak,
                radius: size,
                light: light * (0.9 * gas_shows * weight.sqrt() * room(near / 5.0, weight)),
            }
        }));
    }

    let [young, old] = [look.young_color, look.old_color].map(|color| Ink::new(color, 1.0).light());
    let (kept, now) = ((most / stars_in_view).min(1.0), shot.snapshot.step() as u32);
    let chosen = in_view(parcels.stars()).filter(|index| lot(parcels.since[*index]) < kept);
    scene.points.extend(chosen.take(2 * look.points as usize).map(|index| parcels.get(index)).map(
        |parcel| {
            let (near, weight) = (density.sharp.sample(parcel.spot), (weight(&parcel) / kept).min(1.0));
            let redness = look.redness(now.saturating_sub(parcel.since) as f32);
            // A few stars are much brighter than the rest, and those are the last to be left out.
            let faintness = lot(parcel.since) / kept;
            let brilliance = (1.0 - faintness).powi(12);
            let strength = (1.0 + 3.5 * brilliance) * (8.0 * (1.0 / kept - faintness)).min(1.0);
            let light = young.lerp(old, redness)
                * (strength * weight.sqrt() * room((near.y + near.z) / 12.0, weight));
            Point { at: place(&parcel), streak: Vec2::ZERO, radius: size * (1.0 + 0.5 * brilliance), light }
        },
    ));
}

//! Single parcels, as points over the glow: a few young stars from afar, and more as the camera comes close.
//!
//! Parcels have no identity, so a choice among them would flicker. All have their light lowered by that of
//! the brightest that is left out, so each fades before it goes.

use super::MatterLook;
use super::light::Light;
use super::shine::Shine;
use glam::{Vec2, Vec3A};
use nullwell_model::Parcels;
use nullwell_scene::{Ink, Point, Scene, Shot};
use rayon::prelude::*;

/// The most points that a parcel of gas is drawn out each way.
const LONGEST_STREAK: f32 = 7.0;
/// No fainter point is drawn.
const FAINTEST: f32 = 0.015;

/// Most stars are faint, and a few brilliant. The step of a star's birth decides, since it keeps that.
#[inline]
fn brilliance(since: u32) -> f32 {
    // Multiples of the golden ratio spread evenly, so stars of every age have their share of brilliant ones.
    let lot = (since.wrapping_mul(0x9e37_79b9) >> 8) as f32 / (1 << 24) as f32;
    0.4 + 3.5 * lot.powi(14)
}

pub(super) fn paint(
    shot: &Shot,
    parcels: &Parcels,
    shines: &[Shine],
    light: &Light,
    look: &MatterLook,
    scene: &mut Scene,
) {
    let (projection, visibility) = (scene.projection, scene.projection.visibility());
    let spread = light.spacing(&projection);
    let (room, near) = (spread * spread, spread * spread / (spread * spread + 1.5));
    // Gas shows only from close by, where it gives the glow a grain.
    let gas = Ink::new(look.young_color, look.gas_glow).light() * (0.6 * light.resolved(&projection));
    let lights = |shine: &Shine| {
        let in_view = shine.run.clone().into_par_iter().with_min_len(nullwell_grid::PARALLEL_GRAIN);
        let lights = in_view.filter_map(|index| {
            let (spot, own) = (parcels.spots[index], shine.of(parcels.since[index]));
            let alone =
                (Vec3A::from_vec4(own) * brilliance(parcels.since[index])).lerp(gas, own.w.min(1.0)) * near;
            (alone.max_element() > FAINTEST && visibility.may_show(spot)).then(|| {
                // Where points overlap they would add up to a white blot, so each gives way to the glow.
                let around = light.soft.sample(spot);
                let crowd = around.truncate().max_element() + around.w * own.w;
                // Thin gas would be a speckle, so only dense gas has a grain.
                let grain = 1.0 - own.w.min(1.0) * 20.0 / (20.0 + around.w * around.w);
                (index, alone * grain / (1.0 + crowd / (0.22 * room + 6.0)), own.w)
            })
        });
        lights.filter(|(_, light, _)| light.max_element() > FAINTEST).collect::<Vec<_>>()
    };
    let lights: Vec<_> = shines.iter().flat_map(lights).collect();
    let mut strengths: Vec<_> = lights.iter().map(|(_, light, _)| light.max_element()).collect();
    let floor = match strengths.len().checked_sub(look.points as usize + 1) {
        Some(left_out) => *strengths.select_nth_unstable_by(left_out, f32::total_cmp).1,
        None => FAINTEST,
    };

    let size = look.star_size as f32 * spread.powf(0.25).clamp(0.9, 2.2);
    let longest = LONGEST_STREAK / projection.points_per_cell();
    let shown = lights.into_iter().filter(|(_, light, _)| light.max_element() > floor);
    scene.points.extend(shown.map(|(index, light, cloud)| {
        let (parcel, strength) = (parcels.get(index), light.max_element());
        let velocity = Vec2::from(parcel.velocity);
        let at = shot.advance(projection.surface.torus.place(parcel.spot), velocity.into());
        // Far off, on the slant, or where cells are narrow, they crowd on the screen.
        let (seen, cell) =
            (projection.project(at), projection.cell_size(at.row) / projection.surface.cell_width());
        let area =
            seen.facing.max(0.0) * cell.x * cell.y * (seen.scale / projection.pixels_per_unit()).powi(2);
        Point {
            at,
            streak: (velocity * (cloud.min(1.0) * look.streak as f32 / 2.0)).clamp_length_max(longest),
            radius: size * (0.9 + 0.9 * strength / (strength + 1.5)),
            light: light * ((1.0 - floor / strength) * (1.6 * area).min(1.0) / (1.0 + 0.4 * strength)),
        }
    }));
}

//! Single stars, as points over the glow: the brightest from afar, and more as the camera comes close. And the knots
//! of gas that a few newborn ones light.
//!
//! A choice among stars would flicker. So all have their light lowered by that of the brightest that is left out, and
//! each fades before it goes.

use super::MatterLook;
use super::light::{Advance, Light};
use super::shine::Shine;
use glam::{Vec2, Vec3A};
use nullwell_grid::PARALLEL_GRAIN;
use nullwell_model::Parcels;
use nullwell_scene::{Chart, Point, Scene, Skin};
use rayon::prelude::*;

/// No fainter point is drawn.
const FAINTEST: f32 = 0.045;
/// The share of parcels that can light a knot.
const KNOTTED: f32 = 0.2;
/// The radius of a knot, in nodes of the skin's mesh.
const KNOT_RADIUS: f32 = 0.2;

/// A number from 0 to 1 that a star keeps for life, since it keeps its mass and the step of its birth.
#[inline]
fn lot(mass: f32, since: u32) -> f32 {
    let mixed = mass.to_bits().wrapping_mul(0x85eb_ca6b).wrapping_add(since.wrapping_mul(0x9e37_79b9));
    (mixed >> 8) as f32 / (1 << 24) as f32
}

pub(super) fn paint(
    parcels: &Parcels,
    shines: &[Shine],
    light: &Light,
    chart: &Chart,
    advance: Advance,
    look: &MatterLook,
    scene: &mut Scene,
) {
    let (projection, spread) = (scene.projection, light.spacing(&scene.projection));
    let (room, size) = (spread * spread, 0.85 * look.star_size as f32 * spread.powf(0.25).clamp(0.9, 2.2));
    let node = projection.points_per_cell() * projection.surface.torus.rows as f32 / Skin::SHAPE.rows as f32;
    // The sharpness of what faces the camera in the middle of the view.
    let sharpest = node * projection.viewport.scale * Skin::SHAPE.rows as f32;
    // Each star and each knot, with its light and its radius.
    let gather = |shine: &Shine, mut lights: Vec<_>, index: usize| {
        let (spot, since) = (parcels.spots[index], parcels.since[index]);
        // Far off, on the slant, or where cells are narrow, they crowd on the screen.
        let area = (1.6 * (chart.blended_sharpness(spot) / sharpest).powi(2)).min(1.0);
        if area > 0.0 {
            // Where points overlap they would add up to a white blot, so each gives way to the glow.
            let (lot, crowd) =
                (lot(parcels.masses[index], since), light.near.sample(spot).truncate().max_element());
            // Most stars are faint, and a few brilliant.
            let brilliance =
                (0.35 + 9.0 * lot.powi(16)) * room / (room + 0.6) / (1.0 + crowd / (0.22 * room + 2.0));
            let star = Vec3A::from_vec4(shine.of_parcel(parcels, index)) * (area * brilliance);
            let knot = shine.of_knots(since)
                * (0.16 * area * (1.0 - lot / KNOTTED).max(0.0).powi(3) / (1.0 + crowd / 150.0));
            let radius = (KNOT_RADIUS * node).max(size);
            for (light, radius) in [(star, size), (knot, radius), (knot * 0.08, 3.0 * radius)] {
                lights.extend((light.max_element() > FAINTEST).then_some((index, light, radius)));
            }
        }
        lights
    };
    let lights = |shine: &Shine| {
        let stars = shine.run.clone().into_par_iter().with_min_len(PARALLEL_GRAIN / 4);
        stars.fold(Vec::new, |lights, index| gather(shine, lights, index)).collect::<Vec<_>>().concat()
    };
    let lights: Vec<_> = shines.iter().filter(|shine| shine.shines).flat_map(lights).collect();
    let mut strengths: Vec<_> = lights.iter().map(|(_, light, _)| light.max_element()).collect();
    let floor = match strengths.len().checked_sub(look.points as usize + 1) {
        Some(left_out) => *strengths.select_nth_unstable_by(left_out, f32::total_cmp).1,
        None => FAINTEST,
    };

    let shown = lights.into_iter().filter(|(_, light, _)| light.max_element() > floor);
    scene.points.extend(shown.map(|(index, light, radius)| {
        let (parcel, strength) = (parcels.get(index), light.max_element());
        Point {
            at: projection.surface.torus.place(advance.spot(parcel.spot, parcel.velocity)),
            streak: Vec2::ZERO,
            radius: radius * (0.9 + 0.9 * strength / (strength + 1.5)),
            light: light * ((1.0 - floor / strength) / (1.0 + 0.4 * strength)),
        }
    }));
}

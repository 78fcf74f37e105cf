//! Single stars, as points over the glow: the brightest from afar, and more as the camera comes close. Also the knots
//! of gas lit by a few newborn stars.
//!
//! A hard cut-off would flicker. So the brightness of the brightest omitted star is subtracted from all the others, and
//! each fades out before it is dropped.

use super::MatterLook;
use super::emission::Emission;
use super::light::{Advance, Light};
use glam::{Vec2, Vec3A};
use nullwell_grid::PARALLEL_GRAIN;
use nullwell_model::Parcels;
use nullwell_scene::{Chart, Point, Scene, Skin};
use rayon::prelude::*;

/// No fainter point is drawn.
const MIN_BRIGHTNESS: f32 = 0.045;
/// The share of parcels that can light a knot.
const KNOT_SHARE: f32 = 0.2;
/// The radius of a knot, in nodes of the skin's mesh.
const KNOT_RADIUS: f32 = 0.2;

/// A pseudo-random number from 0 to 1 that is fixed for a star, since its mass and birth step do not change.
#[inline]
fn star_hash(mass: f32, since: u32) -> f32 {
    let mixed = mass.to_bits().wrapping_mul(0x85eb_ca6b).wrapping_add(since.wrapping_mul(0x9e37_79b9));
    (mixed >> 8) as f32 / (1 << 24) as f32
}

pub(super) fn paint(
    parcels: &Parcels,
    emissions: &[Emission],
    light: &Light,
    chart: &Chart,
    advance: Advance,
    look: &MatterLook,
    scene: &mut Scene,
) {
    let projection = scene.projection;
    let spread = light.spacing(&scene.projection);
    let room = spread * spread;
    let size = 0.85 * look.star_size as f32 * spread.powf(0.25).clamp(0.9, 2.2);
    let node = projection.points_per_cell() * projection.surface.torus.rows as f32 / Skin::SHAPE.rows as f32;
    // The sharpness of what faces the camera in the middle of the view.
    let sharpest = node * projection.viewport.scale * Skin::SHAPE.rows as f32;
    // Each star and each knot, with its light and its radius.
    let gather = |emission: &Emission, mut lights: Vec<_>, index: usize| {
        let spot = parcels.spots[index];
        let since = parcels.since[index];
        // Stars crowd on screen where the skin is distant or slanted, or its cells are narrow.
        let area = (1.6 * (chart.blended_sharpness(spot) / sharpest).powi(2)).min(1.0);
        if area > 0.0 {
            // Overlapping points would saturate to white, so in a crowd they are dimmed and the glow takes over.
            let star_hash = star_hash(parcels.masses[index], since);
            let crowding = light.near.sample(spot).truncate().max_element();
            // Most stars are faint, and a few brilliant.
            let brilliance = (0.35 + 9.0 * star_hash.powi(16)) * room
                / (room + 0.6)
                / (1.0 + crowding / (0.22 * room + 2.0));
            let star = Vec3A::from_vec4(emission.of_parcel(parcels, index)) * (area * brilliance);
            let knot = emission.of_knots(since)
                * (0.16 * area * (1.0 - star_hash / KNOT_SHARE).max(0.0).powi(3) / (1.0 + crowding / 150.0));
            let radius = (KNOT_RADIUS * node).max(size);
            for (light, radius) in [(star, size), (knot, radius), (knot * 0.08, 3.0 * radius)] {
                lights.extend((light.max_element() > MIN_BRIGHTNESS).then_some((index, light, radius)));
            }
        }
        lights
    };
    let lights = |emission: &Emission| {
        let stars = emission.run.clone().into_par_iter().with_min_len(PARALLEL_GRAIN / 4);
        stars.fold(Vec::new, |lights, index| gather(emission, lights, index)).collect::<Vec<_>>().concat()
    };
    let lights: Vec<_> = emissions.iter().filter(|emission| emission.is_luminous).flat_map(lights).collect();
    let mut strengths: Vec<_> = lights.iter().map(|(_, light, _)| light.max_element()).collect();
    let cutoff = match strengths.len().checked_sub(look.points as usize + 1) {
        Some(left_out) => *strengths.select_nth_unstable_by(left_out, f32::total_cmp).1,
        None => MIN_BRIGHTNESS,
    };

    let shown = lights.into_iter().filter(|(_, light, _)| light.max_element() > cutoff);
    scene.points.extend(shown.map(|(index, light, radius)| {
        let parcel = parcels.get(index);
        let strength = light.max_element();
        Point {
            at: projection.surface.torus.place(advance.spot(parcel.spot, parcel.velocity)),
            streak: Vec2::ZERO,
            radius: radius * (0.9 + 0.9 * strength / (strength + 1.5)),
            light: light * ((1.0 - cutoff / strength) / (1.0 + 0.4 * strength)),
        }
    }));
}

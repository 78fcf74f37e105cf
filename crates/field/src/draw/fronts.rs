//! Each front as a fine line with a glow trailing it.

use super::FieldLook;
use crate::{Crest, Fronts};
use nullwell_grid::Mesh;
use nullwell_model::Vector;
use nullwell_scene::{Ink, Point, Scene, Shot, Skin, Vec2, Vec3A};

/// Above this many crests, only a subset is drawn, brightened to compensate.
const MAX_CRESTS: usize = 120_000;
/// The length of a wake, as a share of the rows.
const WAKE_LENGTH: f64 = 0.11;
/// The maximum number of points along the wake that each crest lights.
const WAKE_SAMPLES: f64 = 5.0;
/// How many cells deep the crests of a front lie.
const CREST_DEPTH: f64 = 6.0;

pub(super) fn paint(shot: &Shot, look: &FieldLook, scene: &mut Scene) {
    let crests = &shot.snapshot.read::<Fronts>().crests;
    let torus = scene.projection.surface.torus;
    if crests.is_empty() {
        return;
    }
    let [one, other] = [look.front_color, look.front_other_color].map(|color| Ink::new(color, 1.0).light());
    let light = |crest: &Crest| {
        let blend =
            one.lerp(other, (f64::from(crest.source) * std::f64::consts::GOLDEN_RATIO).fract() as f32);
        // Blending two colours desaturates them, so remove the grey.
        let pure = blend - 0.85 * blend.min_element();
        pure * (blend.max_element() / pure.max_element().max(1e-6))
    };
    let stride = crests.len().div_ceil(MAX_CRESTS);

    let leading = crests.partition_point(|crest| u64::from(crest.entered) < shot.snapshot.step());
    scene.points.extend(crests[leading..].iter().step_by(stride).filter_map(|crest| {
        let (distance, direction) = heading(crest)?;
        let radius = shot.tempo() - f64::from(crest.started);
        let along = Vec2::new(-direction.col as f32, direction.row as f32)
            * (2.0 * stride as f64).min(radius / 2.0) as f32;
        let at = Vector::centre_of(crest.cell) + direction * (radius - distance);
        let pixels = scene.projection.points_per_cell() * stride as f32;
        Some(Point {
            at,
            streak: along,
            radius: 1.8,
            light: (light(crest) + 0.25) * (0.5 * pixels / (pixels + 1.5)),
        })
    }));

    let mut wakes = Mesh::<Vec3A>::new(Skin::SHAPE);
    let length = WAKE_LENGTH * torus.size().row;
    let nodes_per_cell = Skin::SHAPE.size().row / torus.size().row;
    let gap = (length / WAKE_SAMPLES).max(CREST_DEPTH);
    let blur = (0.7 * nodes_per_cell).max(1.0);
    let weight = stride as f64 * nodes_per_cell * nodes_per_cell * gap / CREST_DEPTH;
    for crest in crests.iter().step_by(stride) {
        let Some((distance, direction)) = heading(crest) else { continue };
        // The crests of the last few pulses fill the gaps between the samples.
        let depth = (shot.tempo() - crest.arrival()).clamp(0.0, CREST_DEPTH + 1.0);
        let light = light(crest);
        let samples = (0..).map(|sample| (f64::from(sample) + depth / CREST_DEPTH) * gap);
        for behind in samples.take_while(|behind| *behind < length.min(distance + depth)) {
            // Set the wake back by its blur radius, so that it does not show ahead of its front.
            let step = depth - behind - blur / nodes_per_cell;
            let fade = (1.0 - behind / length).powi(4) * (1.0 + step / distance).clamp(0.0, 1.0);
            wakes.deposit(
                torus.spot(Vector::centre_of(crest.cell) + direction * step),
                light * (weight * fade) as f32,
            );
        }
    }
    wakes.blur(blur);
    let strength = (look.wake * look.wake) as f32;
    scene.skin.add(|node| wakes[node] * strength);
}

/// A crest's distance and direction from the origin of its front.
fn heading(crest: &Crest) -> Option<(f64, Vector)> {
    let offset = Vector::new(crest.offset[0].into(), crest.offset[1].into());
    (offset != Vector::ZERO).then(|| (offset.length(), offset / offset.length()))
}

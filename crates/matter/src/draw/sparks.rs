//! The fountain, as sparks that retrace its latest throws. A stronger fountain has more and brighter sparks.

use super::MatterLook;
use crate::MatterSettings;
use crate::fountain::{Throw, Throws};
use nullwell_scene::{Ink, Point, Scene, Shot};

/// The rate a step at which a spark has half its full brightness: about twice the default. A spark's rate is the
/// geometric mean of the fountain's rate and the rate at which gas was lifted where the spark started.
const HALF_BRIGHT_RATE: f32 = 0.0155;
/// A spark's streak extends this share of its path, ahead and behind.
const STREAK: f32 = 0.05;
/// No fainter spark is drawn.
const MIN_BRIGHTNESS: f32 = 0.01;

pub(super) fn paint(shot: &Shot, look: &MatterLook, settings: &MatterSettings, scene: &mut Scene) {
    let torus = scene.projection.surface.torus;
    let turnover = f64::from(settings.turnover);
    // Above the default rate, all sparks grow brighter and longer in proportion.
    let excess = (settings.fountain / crate::settings::DEFAULT_FOUNTAIN).clamp(1.0, 2.0) as f32;
    let light = Ink::new(look.fountain_color, look.fountain).light() * (6.0 * scene.mark_scale);
    let spark = |throw: &Throw| {
        // Stagger the starts of one turnover's throws, or they would fly in shells.
        let wait = turnover.min(f64::from(Throws::KEPT_STEPS) / 2.0) * f64::from(throw.to[0] & 255) / 256.0;
        let age = f64::from((shot.snapshot.step() as u32).wrapping_sub(throw.step)) + shot.time.fraction;
        let progress = ((age - wait) / (f64::from(Throws::KEPT_STEPS) - wait)).clamp(0.0, 1.0) as f32;
        let intensity = (excess * throw.chance * (settings.fountain / turnover) as f32
            / HALF_BRIGHT_RATE.powi(2))
        .min(100.0)
        .powi(3);
        let light =
            light * ((8.0 * progress).min(1.0) * (1.0 - progress).powi(2) * intensity / (intensity + 1.0));
        let (from, to) = (torus.place(throw.from), torus.place(throw.to));
        (light.max_element() > MIN_BRIGHTNESS).then(|| Point {
            at: torus.between(from, to, progress.into()),
            streak: torus.offset(from, to).narrow() * (STREAK * excess),
            radius: 1.2,
            light: light * (1.0 - MIN_BRIGHTNESS / light.max_element()),
        })
    };
    scene.points.extend(shot.snapshot.read::<Throws>().0.iter().filter_map(spark));
}

//! The fountain, as sparks that retrace its latest throws. The harder it runs, the more they are, and the brighter.

use super::MatterLook;
use crate::MatterSettings;
use crate::fountain::{Throw, Throws};
use nullwell_scene::{Ink, Point, Scene, Shot};

/// A spark is half as bright as it can be at this rate a step, about twice the usual. Its rate is between that at which gas
/// was lifted where it set out and the fountain's own.
const FIERCE: f32 = 0.0155;
/// Above this rate, the usual one, all sparks grow brighter and longer with it, up to twice that rate.
const USUAL: f64 = 0.006;
/// It reaches this share of its way, before and behind.
const STREAK: f32 = 0.05;
/// No fainter one is drawn.
const FAINTEST: f32 = 0.01;

pub(super) fn paint(shot: &Shot, look: &MatterLook, settings: &MatterSettings, scene: &mut Scene) {
    let (torus, turnover) = (scene.projection.surface.torus, f64::from(settings.turnover));
    let excess = (settings.fountain / USUAL).clamp(1.0, 2.0) as f32;
    let light = Ink::new(look.fountain_color, look.fountain).light() * (6.0 * scene.mark_scale);
    let spark = |throw: &Throw| {
        // A turnover's throws set out one after another, or they would fly in shells.
        let wait = turnover.min(f64::from(Throws::KEPT) / 2.0) * f64::from(throw.to[0] & 255) / 256.0;
        let age = f64::from((shot.snapshot.step() as u32).wrapping_sub(throw.step)) + shot.time.fraction;
        let gone = ((age - wait) / (f64::from(Throws::KEPT) - wait)).clamp(0.0, 1.0) as f32;
        let fierceness = (excess * throw.chance * (settings.fountain / turnover) as f32 / FIERCE.powi(2))
            .min(100.0)
            .powi(3);
        let light = light * ((8.0 * gone).min(1.0) * (1.0 - gone).powi(2) * fierceness / (fierceness + 1.0));
        let (from, to) = (torus.place(throw.from), torus.place(throw.to));
        (light.max_element() > FAINTEST).then(|| Point {
            at: torus.between(from, to, gone.into()),
            streak: torus.offset(from, to).narrow() * (STREAK * excess),
            radius: 1.2,
            light: light * (1.0 - FAINTEST / light.max_element()),
        })
    };
    scene.points.extend(shot.snapshot.read::<Throws>().0.iter().filter_map(spark));
}

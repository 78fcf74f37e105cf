//! The light of a species, by age.

use glam::{Vec3A, Vec4};
use nullwell_model::{Glow, Parcels, Species};
use nullwell_scene::{Ink, Shot};
use std::ops::Range;

/// Light is tabulated for at most this many ages.
const MAX_ENTRIES: usize = 1024;
/// A glow is over after this many times its `lasts`.
const FADE_LIFETIMES: f64 = 8.0;

/// The minimum brightness of a tinted parcel, where that of an old star is 1.
const MIN_TINTED_BRIGHTNESS: f32 = 3.0;

pub(super) struct Emission {
    /// The indices of the species' parcels.
    pub run: Range<usize>,
    now: u32,
    /// Each entry covers 2 to this power steps.
    age_shift: u32,
    by_age: Vec<Vec4>,
    /// The light of knots, indexed like `by_age`.
    knots_by_age: Vec<Vec3A>,
    /// How much of the species is drawn as cloud.
    pub cloud: f32,
    /// The light of that cloud, unless it has the colours of gas.
    pub hue: Option<Vec3A>,
    /// Whether the species has any light of its own.
    pub is_luminous: bool,
}

impl Emission {
    pub fn new((species, run): (Species, Range<usize>), shot: &Shot) -> Self {
        let settles_after =
            |glow: &Glow| glow.rises + if glow.lasts.is_finite() { FADE_LIFETIMES * glow.lasts } else { 0.0 };
        let span = species.glows.iter().map(settles_after).fold(0.0, f64::max).min(1e9) as usize + 2;
        let age_shift = span.div_ceil(MAX_ENTRIES).next_power_of_two().ilog2();
        let light = |entry: usize, knotted: bool| {
            let age = (entry << age_shift) as f64 + shot.time.fraction;
            let glow = |glow: &Glow| {
                let risen = if age < glow.rises { (age / glow.rises).powi(2) } else { 1.0 };
                Ink::new(glow.color, 1.0).light()
                    * (glow.strength * risen * (-age / glow.lasts.max(1e-9)).exp()) as f32
            };
            species.glows.iter().filter(|glow| glow.knotted == knotted).map(glow).sum::<Vec3A>()
        };
        let cloud = species.cloud as f32;
        let entries = 0..=span >> age_shift;
        Self {
            cloud,
            hue: species.glows.first().map(|glow| Ink::new(glow.color, 1.0).light()),
            is_luminous: species.glows.iter().any(|glow| glow.strength > 0.0),
            run,
            now: shot.snapshot.step() as u32,
            age_shift,
            by_age: entries.clone().map(|entry| light(entry, false).extend(cloud)).collect(),
            knots_by_age: entries.map(|entry| light(entry, true)).collect(),
        }
    }

    #[inline]
    fn entry(&self, since: u32) -> usize {
        ((self.now.wrapping_sub(since) >> self.age_shift) as usize).min(self.by_age.len() - 1)
    }

    /// The light and the cloud of a unit mass that has been of this species since the step `since`.
    #[inline]
    pub fn of(&self, since: u32) -> Vec4 {
        self.by_age[self.entry(since)]
    }

    /// Like [`of`](Self::of), for one parcel. A tinted parcel has a minimum brightness, and is not part of any cloud.
    #[inline(always)]
    pub fn of_parcel(&self, parcels: &Parcels, index: usize) -> Vec4 {
        let light = self.of(parcels.since[index]);
        match parcels.tint(index) {
            [.., 0] => light,
            tint => {
                let shade = Vec4::from(tint.map(f32::from)).with_w(0.0) / 255.0;
                shade * shade * light.truncate().max_element().max(MIN_TINTED_BRIGHTNESS)
            }
        }
    }

    /// The mean light of the knots of parcels of this age.
    #[inline]
    pub fn of_knots(&self, since: u32) -> Vec3A {
        self.knots_by_age[self.entry(since)]
    }
}

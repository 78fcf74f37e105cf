//! From summed light, which spans four decades, to what a screen can show. Densities are in units of the mean.

use super::MatterLook;
use super::light::Light;
use crate::fountain::Rain;
use glam::{Vec3A, Vec4};
use nullwell_core::Color;
use nullwell_scene::{Ink, Scene, Skin};

/// How much red, green and blue dust takes.
const DUST: Vec3A = Vec3A::new(8.0, 16.0, 26.0);
/// What the bloom of old stars is tinted by, since a dim gold would look like mustard.
const AMBER: Vec3A = Vec3A::new(1.15, 0.88, 1.0);
/// How far starlight and gas are pushed from those of their surroundings, as in a photograph that is printed to show arms.
const CONTRAST: Vec4 = Vec4::new(0.3, 0.35, 0.4, 0.85);
/// Fainter starlight and gas than this are not.
const FAINT: Vec4 = Vec4::new(1.5, 1.5, 1.5, 0.3);
/// How far starlight is pushed from grey, to which young and old stars add up.
const SATURATION: f32 = 0.7;

/// Each value rises from 0 to 1, and is a half at its `half`.
#[inline(always)]
fn rise(values: Vec4, halves: [f32; 4]) -> [f32; 4] {
    (values / (values + Vec4::from(halves))).into()
}

/// The lights of one frame.
struct Palette {
    thin: Vec3A,
    thicker: Vec3A,
    dense: Vec3A,
    bulge: Vec3A,
    starlight: f32,
    bloom: f32,
    dust: Vec3A,
}

/// The fountain's gas, as a wide glow where it comes down.
pub(super) fn paint_rain(Rain(rates): &Rain, look: &MatterLook, scene: &mut Scene) {
    /// The rate at which it is a quarter of its brightest, in mean densities a step.
    const HEAVY: f32 = 0.0018;
    if !rates.is_empty() {
        let light = Ink::new(look.rain_color, look.rain).light() * (0.4 * scene.mark_scale);
        let rate = |[row, col]: [u32; 2]| rates[(row * Rain::SHAPE.cols + col) as usize];
        scene.skin.add_coarse(Rain::SHAPE, |node| light * (rate(node) / (rate(node) + HEAVY)).powi(2));
    }
}

pub(super) fn paint(light: &Light, look: &MatterLook, scene: &mut Scene) {
    let [thin, young, knot] = [look.gas_color, look.young_color, look.dense_gas_color]
        .map(|color| Ink::new(color, look.gas_glow).light());
    // From close by the haze would be a fog.
    let haze = look.nebula as f32 * (0.06 + 0.6 * scene.mark_scale);
    let palette = Palette {
        thin: thin * haze,
        thicker: thin.lerp(knot, 0.22) * haze,
        dense: thin.lerp(young, 0.85) * (1.6 - 0.85 * light.resolved(&scene.projection)),
        bulge: Ink::new(look.old_color, look.starlight).light() * AMBER * look.bloom as f32,
        starlight: Ink::new(Color::hex(0xffffff), look.starlight).light().x
            * (1.0 - 0.35 * light.resolved(&scene.projection)),
        bloom: 0.08 * look.bloom as f32,
        dust: DUST * look.dust as f32,
    };
    let skin = &scene.skin.0;
    scene.fine.fill_rows(Skin::FINE, |row, nodes| {
        let lights = light.sharp_row(row).zip(light.spread.doubled_row(row)).zip(skin.doubled_row(row));
        nodes
            .iter_mut()
            .zip(lights)
            .for_each(|(node, ((here, around), behind))| *node += palette.shade(here, around, behind));
    });
}

impl Palette {
    /// What is added to the light `behind`, which is that of earlier painters. Dust takes some of that too.
    #[inline(always)]
    fn shade(&self, here: Vec4, around: Vec4, behind: Vec3A) -> Vec3A {
        let above = ((here + FAINT) / (around + FAINT)).min(Vec4::splat(2.5));
        let raised = here * (1.0 - CONTRAST + CONTRAST * above);
        let stars = self.stars(Vec3A::from_vec4(raised), Vec3A::from_vec4(around));
        let [thin, dense, thicker, backlit] = rise(
            Vec4::new(raised.w, raised.w, around.w, behind.x + 0.004 * around.x),
            [1.5, 12.0, 2.0, 0.13],
        );
        // Gas gives way to the stars, whose red light is the best measure of their mass.
        let [outskirts, bulge, nucleus, _] = rise(Vec4::splat(around.x), [3.0, 12.0, 120.0, 1.0]);
        let haze = self.thin.lerp(self.thicker, thicker) * (thin * (0.42 + 0.58 * thin) * (1.0 - outskirts));
        // Dense gas shines against the dark, and is dust against a light.
        let backlit = backlit * backlit;
        let lit = self.dense * (dense * dense * (0.15 + 0.6 * above.w).min(1.0) * (1.0 - backlit).powi(3));
        let lane = (above.w - 1.0).max(0.0) * dense * backlit * (1.0 - backlit * backlit);
        // Where stars crowd, their bloom is that of the old ones, which are most of them.
        let bloom = self.bulge * (1.6 * bulge.powi(4) * (1.0 - nucleus));
        let light = (stars * (1.0 - 0.5 * backlit) + bloom + behind + haze) / (1.0 + self.dust * lane) + lit;
        // The brightest light burns towards white, and never clips to another hue.
        let peak = light.max_element();
        let burning = 0.25 * (peak * peak).min(2.0);
        (light + burning * peak * 0.8) / (1.0 + burning).max(peak) - behind
    }

    /// Starlight is shown in proportion where it is faint, and by its root where it is bright.
    #[inline(always)]
    fn stars(&self, here: Vec3A, around: Vec3A) -> Vec3A {
        let stars = (here + around * self.bloom) * self.starlight;
        let brightness = stars.max_element() + f32::MIN_POSITIVE;
        let root = ((brightness + around.max_element() * self.starlight) / 2.0 + 6.0).sqrt();
        stars * (1.0 - SATURATION + stars * (SATURATION / brightness)) * (1.7 / (root * (root + 11.0)))
    }
}

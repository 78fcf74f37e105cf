//! A cloud over the skin, at the screen's resolution. It shines, and its dense crests hide the skin's own light.

use crate::Chart;
use glam::{Vec3A, Vec4};
use nullwell_grid::Mesh;

/// A cloud over the skin. All its meshes except `density` have the shape of the [skin's](crate::Skin::SHAPE).
#[derive(Clone, Debug)]
pub struct Nebula {
    /// The chart that `density` is on.
    pub chart: Chart,
    /// The cloud's density at each texel, where 1 is a faint haze.
    pub density: Mesh<f32>,
    /// The haze's light in `xyz`, and the mean density round each node in `w`.
    pub haze: Mesh<Vec4>,
    /// The crests' light, per unit of the haze's brightest channel.
    pub crests: Vec3A,
    /// The optical depth of a crest that is about twice the local mean density.
    pub dust: Mesh<f32>,
}

/// The factors on the dust's optical depth for red, green and blue light.
const REDDENING: [f32; 3] = [0.8, 1.2, 1.55];
/// A thinner cloud than this has no crests.
const FAINT: f32 = 0.6;
/// How far crests are brightened and troughs dimmed, as in a photograph that is printed to show arms.
const CONTRAST: f32 = 0.58;
/// How much the saturation is raised, since lights of many colours add up to grey.
const SATURATION: f32 = 0.38;

/// The skin's light through the cloud, with the cloud's own, at one texel.
#[inline(always)]
pub(crate) fn shade(density: f32, skin: [f32; 3], haze: [f32; 4], dust: f32, crests: [f32; 3]) -> [f32; 3] {
    let above = (density + FAINT) / (haze[3] + FAINT);
    let lane = fast_max(above - 0.9, 0.0);
    let cube = above * above * above;
    let depth = dust * lane / (1.0 + 0.5 * lane);
    let contrast = 1.0 - CONTRAST + 2.0 * CONTRAST * cube / (1.4 + cube);

    // The haze saturates near the mean density, and from there on the crests take over.
    let thin = density * density.sqrt();
    let thin = contrast * thin / (1.0 + 2.1 * thin);
    let strength = fast_max(fast_max(haze[0], haze[1]), haze[2]);
    let dense = contrast * strength * density * density / ((density + 5.0) * (1.0 + 0.012 * density));
    let mut light = [0.0; 3];
    for channel in 0..3 {
        let depth = depth * REDDENING[channel];
        light[channel] = (skin[channel] + haze[channel] * thin + crests[channel] * dense)
            / (1.0 + depth + 0.5 * depth * depth);
    }
    tone_map(light)
}

/// Maps light of any strength to what a screen can show. Bright light tends to white, and never clips to another hue.
#[inline(always)]
fn tone_map([red, green, blue]: [f32; 3]) -> [f32; 3] {
    let peak = fast_max(fast_max(red, green), blue);
    let white = 0.9 * peak * peak / (peak * peak + 4.0);
    let kept = (1.0 - white) / (1.0 + 0.3 * peak + peak * peak).sqrt();
    let saturation_gain = SATURATION / (peak + 1e-9);
    let shown = |light: f32| light * (1.0 - SATURATION + light * saturation_gain) * kept + white;
    [shown(red), shown(green), shown(blue)]
}

/// Unlike `f32::max`, this compiles to one instruction.
#[inline(always)]
pub(crate) fn fast_max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

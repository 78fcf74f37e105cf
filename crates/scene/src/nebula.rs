//! A cloud over the skin, which is as fine as the screen. It shines, and its crests hide the skin's own light.

use crate::Chart;
use glam::{Vec3A, Vec4};
use nullwell_grid::Mesh;

/// A cloud over the skin. Its meshes, but for `density`, have the shape of the [skin's](crate::Skin::SHAPE).
#[derive(Clone, Debug)]
pub struct Nebula {
    /// The map that `density` is on.
    pub chart: Chart,
    /// How thick it is at each texel, where 1 is a faint haze.
    pub density: Mesh<f32>,
    /// The light of the haze, and fourth the mean density round each node.
    pub haze: Mesh<Vec4>,
    /// What the strength of that light is multiplied by to give that of its crests.
    pub crests: Vec3A,
    /// The optical depth of a crest that is about twice as dense as that mean.
    pub dust: Mesh<f32>,
}

/// How much of that depth red, green and blue light meet.
const REDDENING: [f32; 3] = [0.8, 1.2, 1.55];
/// A thinner cloud than this has no crests.
const FAINT: f32 = 0.6;
/// How far crests are brightened and troughs dimmed, as in a photograph that is printed to show arms.
const CONTRAST: f32 = 0.58;
/// How far light is pushed from grey, to which lights of many colours add up.
const SATURATION: f32 = 0.38;

/// The skin's light through the cloud, with the cloud's own, at one texel.
#[inline(always)]
pub(crate) fn shade(density: f32, skin: [f32; 3], haze: [f32; 4], dust: f32, crests: [f32; 3]) -> [f32; 3] {
    let above = (density + FAINT) / (haze[3] + FAINT);
    let (lane, cube) = (greater(above - 0.9, 0.0), above * above * above);
    let depth = dust * lane / (1.0 + 0.5 * lane);
    let contrast = 1.0 - CONTRAST + 2.0 * CONTRAST * cube / (1.4 + cube);

    // The haze saturates near the mean density, and from there on the crests take over.
    let thin = density * density.sqrt();
    let thin = contrast * thin / (1.0 + 2.1 * thin);
    let strength = greater(greater(haze[0], haze[1]), haze[2]);
    let dense = contrast * strength * density * density / ((density + 5.0) * (1.0 + 0.012 * density));
    let mut light = [0.0; 3];
    for channel in 0..3 {
        let depth = depth * REDDENING[channel];
        light[channel] = (skin[channel] + haze[channel] * thin + crests[channel] * dense)
            / (1.0 + depth + 0.5 * depth * depth);
    }
    develop(light)
}

/// From light of any strength to what a screen can show. The brightest burns towards white, and never clips to another hue.
#[inline(always)]
fn develop([red, green, blue]: [f32; 3]) -> [f32; 3] {
    let peak = greater(greater(red, green), blue);
    let burnt = 0.9 * peak * peak / (peak * peak + 4.0);
    let (kept, purer) = ((1.0 - burnt) / (1.0 + 0.3 * peak + peak * peak).sqrt(), SATURATION / (peak + 1e-9));
    let shown = |light: f32| light * (1.0 - SATURATION + light * purer) * kept + burnt;
    [shown(red), shown(green), shown(blue)]
}

/// Unlike `f32::max`, it is one instruction.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

//! The profiles of sprites, side by side in one texture. Lines use a cross-section of one as their profile.

use super::Texture;
use crate::{GAMMA, Profile};
use glam::Vec2;
use std::sync::LazyLock;

const PROFILES: [Profile; 4] = [Profile::Glow, Profile::Dot, Profile::Flare, Profile::Ball];
/// A tile is twice as wide as its profile, so that one triangle can hold a whole dot.
const TILE: u32 = 256;

impl Texture {
    /// The texture that `Triangles::marks` samples. It never changes.
    pub fn atlas() -> &'static Self {
        static ATLAS: LazyLock<Texture> = LazyLock::new(|| {
            let width = TILE * PROFILES.len() as u32;
            let texel = |index: u32| {
                let (col, row) = (index % width, index / width);
                let at = (Vec2::new((col % TILE) as f32, row as f32) + 0.5) * (4.0 / TILE as f32) - 2.0;
                let opacity = PROFILES[(col / TILE) as usize].opacity(at);
                [(opacity.powf(GAMMA / 2.0) * 255.0).round() as u8; 4]
            };
            Texture { width, height: TILE, texels: (0..width * TILE).map(texel).collect() }
        });
        &ATLAS
    }
}

impl Profile {
    /// The profile's opacity at a point of the unit disc.
    pub fn opacity(self, at: Vec2) -> f32 {
        let inside = |d: f32| (1.0 - d).max(0.0);
        match self {
            Self::Glow => inside(at.length()).powi(2),
            Self::Dot => inside(at.length_squared()).powi(2),
            Self::Ball => inside(at.length().powi(6)).powi(2),
            Self::Flare => {
                let spike = inside(at.length()).powi(2) * (-45.0 * at.abs().min_element()).exp();
                (0.8 * spike + inside(at.length()).powi(7)).min(1.0)
            }
        }
    }

    /// Where a point of the unit disc is in the atlas.
    #[inline]
    pub(super) fn uv(self, at: Vec2) -> Vec2 {
        (at / 4.0 + Vec2::new(self as u32 as f32 + 0.5, 0.5)) / Vec2::new(PROFILES.len() as f32, 1.0)
    }
}

/// Where the atlas is fully opaque.
pub(super) fn solid() -> Vec2 {
    Profile::Dot.uv(Vec2::ZERO)
}

//! Gas and stars: a smooth glow on the skin from all of them, and a crisp point for those in view.

mod galaxies;
mod glow;
mod points;

use crate::MatterSettings;
use nullwell_core::{Builder, Color};
use nullwell_model::Parcels;
use nullwell_scene::{Drawing, Scene, Shot};

nullwell_core::settings! {
    /// How gas and stars look.
    pub struct MatterLook in "look.matter" {
        /// The colour of thin gas.
        gas_color: Color = Color::hex(0x2f5cff);
        /// The colour of dense gas.
        dense_gas_color: Color = Color::hex(0xff5fa8);
        /// How brightly gas glows.
        gas_glow: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The strength of the wide haze round all matter.
        nebula: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The colour of new stars.
        young_color: Color = Color::hex(0x7fb0ff);
        /// The colour of old stars.
        old_color: Color = Color::hex(0xffc37e);
        /// The age at which a star is half way from the one colour to the other.
        reddening: f64 = 250.0 => range(1.0, 1e6).slider(10.0, 3000.0).unit("steps");
        /// How brightly stars glow together.
        starlight: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The radius of a star.
        star_size: f64 = 1.0 => range(0.0, 10.0).slider(0.5, 4.0).unit("points");
        /// A parcel of gas is drawn out along the way that it goes in this time.
        streak: f64 = 4.0 => range(0.0, 50.0).slider(0.0, 20.0).unit("steps");
        /// The strength of the arms that are drawn round a galaxy's heart. They are a picture, not matter.
        arms: f64 = 1.0 => range(0.0, 4.0).slider(0.0, 2.0);
        /// How fast the arms turn.
        arm_turn: f64 = 14.0 => range(-360.0, 360.0).slider(0.0, 60.0).unit("degrees a second");
        /// The most parcels that are drawn as points. The rest still glow.
        points: u32 = 40_000 => range(0.0, 1e6).slider(0.0, 200_000.0);
    }
}

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<MatterLook>().draw(paint);
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let (parcels, look) = (shot.snapshot.read::<Parcels>(), shot.snapshot.settings::<MatterLook>());
    let settings = shot.snapshot.settings::<MatterSettings>();
    if parcels.is_empty() {
        return;
    }
    let density =
        glow::Density::measure(shot, &parcels, &look, settings.mass, scene.projection.surface.torus);
    density.paint(&look, scene);
    points::paint(shot, &parcels, &density, &look, settings.mass, scene);
    galaxies::paint(shot, &density, &look, &settings, scene);
}

/// A number from 0 to 1 that is fixed by a key, and looks random.
#[inline]
fn lot(key: u32) -> f32 {
    let mixed = key.wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 24) as f32
}

impl MatterLook {
    /// How old a star looks, from 0 to 1.
    fn redness(&self, steps: f32) -> f32 {
        steps / (steps + self.reddening as f32)
    }
}

//! Gas and stars: a smooth glow on the skin from all of them, and a crisp point for those in view.

mod glow;
mod points;

use crate::MatterSettings;
use nullwell_core::{Builder, Color};
use nullwell_model::{Parcels, Wells};
use nullwell_scene::{Drawing, Scene, Shot, Target};

nullwell_core::settings! {
    /// How gas and stars look.
    pub struct MatterLook in "look.matter" {
        /// The colour of thin gas.
        gas_color: Color = Color::hex(0x2f5cff);
        /// The colour of dense gas.
        dense_gas_color: Color = Color::hex(0xff5fa8);
        /// How brightly gas glows.
        gas_glow: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The colour of new stars.
        young_color: Color = Color::hex(0xa9d0ff);
        /// The colour of old stars.
        old_color: Color = Color::hex(0xffc482);
        /// The age at which a star is half way from the one colour to the other.
        reddening: f64 = 250.0 => range(1.0, 1e6).slider(10.0, 3000.0).unit("steps");
        /// How brightly stars glow together.
        starlight: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The radius of a star.
        star_size: f64 = 1.2 => range(0.0, 10.0).slider(0.5, 4.0).unit("points");
        /// A parcel of gas is drawn out along the way that it goes in this time.
        streak: f64 = 4.0 => range(0.0, 50.0).slider(0.0, 20.0).unit("steps");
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
    let density = glow::measure(shot, &parcels, &look, settings.mass, scene.projection.surface.torus);
    glow::paint(&density, &look, scene);
    points::paint(shot, &parcels, &density, &look, settings.mass, scene);

    // A click anywhere in a galaxy chooses its heart.
    for heart in shot.snapshot.read::<Wells>().born().filter(|well| well.heart) {
        let at = shot.advance(heart.at, heart.velocity);
        let reach = settings.galaxy_radius as f32 * scene.projection.cell_size(at.row).max_element();
        scene.targets.push(Target { id: heart.id.0, at, radius: 0.0, reach });
    }
}

impl MatterLook {
    /// How old a star looks, from 0 to 1.
    fn redness(&self, steps: f32) -> f32 {
        steps / (steps + self.reddening as f32)
    }
}

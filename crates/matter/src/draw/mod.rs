//! All parcels as light: a glow on the skin that sums every one, and a crisp point for the brightest in view.

mod glow;
mod light;
mod points;
mod shine;
mod targets;

use crate::MatterSettings;
use nullwell_core::{Builder, Color, Snapshot};
use nullwell_model::{Glow, Parcels};
use nullwell_scene::{Drawing, Scene, Shot};

nullwell_core::settings! {
    /// How gas and stars look.
    pub struct MatterLook in "look.matter" {
        /// The colour of thin gas.
        gas_color: Color = Color::hex(0x2f5cff);
        /// The colour of dense gas, where new stars light it.
        dense_gas_color: Color = Color::hex(0xff3c78);
        /// How brightly gas glows.
        gas_glow: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The strength of the haze of thin gas.
        nebula: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The colour of the fountain's gas as it rains down.
        rain_color: Color = Color::hex(0x0a9cdc);
        /// How brightly that glows.
        rain: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// How much starlight the lanes of dense gas hide.
        dust: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The colour of new stars.
        young_color: Color = Color::hex(0x64aeff);
        /// The colour of old stars.
        old_color: Color = Color::hex(0xffd484);
        /// The age at which a star is half way from the one colour to the other.
        reddening: f64 = 120.0 => range(1.0, 1e6).slider(10.0, 3000.0).unit("steps");
        /// How brightly stars glow together.
        starlight: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// How much of their light spills round them.
        bloom: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The radius of a star.
        star_size: f64 = 1.0 => range(0.0, 10.0).slider(0.5, 4.0).unit("points");
        /// From close by, a parcel of gas is drawn out along the way that it goes in this time.
        streak: f64 = 0.0 => range(0.0, 50.0).slider(0.0, 20.0).unit("steps");
        /// The strength of the light of young stars, which trace a galaxy's arms.
        arms: f64 = 1.0 => range(0.0, 4.0).slider(0.0, 2.0);
        /// The most parcels that are drawn as points. The rest still glow.
        points: u32 = 70_000 => range(0.0, 1e6).slider(0.0, 200_000.0);
    }
}

/// How many times as bright as an old star a young one is, and the gas that a newborn one lights.
const YOUNG: f64 = 13.0;
const KNOT: f64 = 42.0;
/// The steps for which that gas is lit.
const KNOT_LASTS: f64 = 10.0;

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<MatterLook>().draw(paint);
}

pub(crate) fn starlight(snapshot: &Snapshot) -> Vec<Glow> {
    let look = snapshot.settings::<MatterLook>();
    // Stars are born a turnover's worth at a time, and would flicker if they came up any faster.
    let rises = 2.0 * f64::from(snapshot.settings::<MatterSettings>().turnover);
    vec![
        Glow { rises, ..Glow::steady(look.old_color, 1.0) },
        Glow {
            color: look.young_color,
            strength: YOUNG * look.arms,
            rises: 2.0 * rises,
            lasts: look.reddening / YOUNG.ln(),
        },
        Glow { color: look.dense_gas_color, strength: KNOT * look.gas_glow, rises, lasts: KNOT_LASTS },
    ]
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let (parcels, look) = (shot.snapshot.read::<Parcels>(), shot.snapshot.settings::<MatterLook>());
    if parcels.is_empty() {
        return;
    }
    let settings = shot.snapshot.settings::<MatterSettings>();
    let shines: Vec<_> =
        parcels.by_species(shot.snapshot).into_iter().map(|run| shine::Shine::new(run, shot)).collect();
    let light = light::Light::measure(shot, &parcels, &shines, settings.mass, scene.projection.surface.torus);
    glow::paint_rain(&shot.snapshot.read(), &look, scene);
    glow::paint(&light, &look, scene);
    points::paint(shot, &parcels, &shines, &light, &look, scene);
    targets::paint(shot, &light, &settings, scene);
}

//! All parcels as light: a glow on the skin that sums every one, the gas as a nebula over it, and a point for each of
//! the brightest stars in view.

mod cloud;
mod dots;
mod glow;
mod guide;
mod light;
mod maps;
mod points;
mod shine;
mod sparks;
mod targets;

use crate::MatterSettings;
use cloud::Brush;
use glow::{Clouds, Laws};
use guide::Guide;
use light::{Advance, Light};
use nullwell_core::{Builder, Color, Snapshot};
use nullwell_model::{Constants, Glow, Parcels, Turning};
use nullwell_scene::{Chart, Drawing, MapKind, Scene, Shot, Skin};

nullwell_core::settings! {
    /// How gas and stars look.
    pub struct MatterLook in "look.matter" {
        /// The colour of thin gas. Its hue shifts where it moves at many times the speed of sound.
        gas_color: Color = Color::hex(0x6444ff);
        /// The colour of dense gas, where new stars light it.
        dense_gas_color: Color = Color::hex(0xff3c78);
        /// How brightly gas glows.
        gas_glow: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The strength of the haze of thin gas.
        nebula: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The colour of the sparks that show where the fountain throws gas.
        fountain_color: Color = Color::hex(0xff8460);
        /// How brightly they shine.
        fountain: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// How much starlight the lanes of dense gas hide.
        dust: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The colour of new stars.
        young_color: Color = Color::hex(0x6cb0ff);
        /// The colour of old stars.
        old_color: Color = Color::hex(0xffd494);
        /// The age at which a star is half way from the one colour to the other.
        reddening: f64 = 120.0 => range(1.0, 1e6).slider(10.0, 3000.0).unit("steps");
        /// How brightly stars glow together.
        starlight: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// How much of their light spills round them.
        bloom: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The radius of a star.
        star_size: f64 = 1.0 => range(0.0, 10.0).slider(0.5, 4.0).unit("points");
        /// A parcel of thin gas is drawn out along the way that it goes in this time.
        streak: f64 = 400.0 => range(0.0, 1000.0).slider(0.0, 800.0).unit("steps");
        /// The strength of the light of young stars, which trace a galaxy's arms.
        arms: f64 = 1.0 => range(0.0, 4.0).slider(0.0, 2.0);
        /// The most stars and knots that are drawn as points. The rest still glow.
        points: u32 = 40_000 => range(0.0, 1e6).slider(0.0, 200_000.0);
    }
}

/// How many times as bright as an old star a young one is, and the gas that a newborn one lights.
const YOUNG: f64 = 13.0;
const KNOT: f64 = 42.0;
/// The steps for which that gas is lit.
const KNOT_LASTS: f64 = 30.0;

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<MatterLook>().draw(paint).draw(maps::paint);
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
            knotted: false,
        },
        Glow {
            color: look.dense_gas_color,
            strength: KNOT * look.gas_glow,
            rises,
            lasts: KNOT_LASTS,
            knotted: true,
        },
    ]
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let (parcels, look) = (shot.snapshot.read::<Parcels>(), shot.snapshot.settings::<MatterLook>());
    if parcels.is_empty() || MapKind::of(shot) != MapKind::None {
        return;
    }
    let settings = shot.snapshot.settings::<MatterSettings>();
    let shines: Vec<_> =
        parcels.by_species(shot.snapshot).into_iter().map(|run| shine::Shine::new(run, shot)).collect();
    let (parcels, projection) = (&*parcels, scene.projection);
    let torus = projection.surface.torus;
    let (advance, nodes_a_cell) = (Advance::new(shot, torus), Skin::SHAPE.size().row / torus.size().row);
    let trail = look.streak / 2.0 * nodes_a_cell;
    let turning = shot.snapshot.settings::<Turning>().turning;
    let laws = Laws {
        sound: settings.sound_speed as f32,
        turning: turning as f32,
        fading: shot.snapshot.settings::<Constants>().fading as f32,
        scale: shot.snapshot.level().scale() as f32,
    };
    // Inside the pool, its threads stay awake from one pass to the next.
    let light = rayon::scope(|_| {
        let (light, (chart, clouds)) = rayon::join(
            || Light::measure(parcels, &shines, settings.mass, advance),
            || (Chart::new(&projection), Clouds::measure(parcels, &shines)),
        );
        let brush = Brush {
            parcels,
            light: &light,
            chart: &chart,
            advance,
            guide: Guide::new(&light),
            trail: trail as f32,
        };
        let density = brush.density(&shines);
        points::paint(parcels, &shines, &light, &chart, advance, &look, scene);
        glow::paint(&light, &clouds, laws, chart, density, &look, scene);
        light
    });
    sparks::paint(shot, &look, &settings, scene);
    targets::paint(shot, &light, &settings, scene);
}

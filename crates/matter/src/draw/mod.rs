//! All parcels as light: a glow on the skin that sums every one, the gas as a nebula over it, and a point for each of
//! the brightest stars in view.

mod cloud;
mod dots;
mod emission;
mod glow;
mod guide;
mod light;
mod maps;
mod points;
mod sparks;
mod targets;

use crate::MatterSettings;
use cloud::Brush;
use glow::{CloudColoring, GasLaws};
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
        /// How brightly the fountain's sparks shine.
        fountain: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// How much starlight the lanes of dense gas hide.
        dust: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The colour of new stars.
        young_color: Color = Color::hex(0x6cb0ff);
        /// The colour of old stars.
        old_color: Color = Color::hex(0xffd494);
        /// The age at which a star is half way from `young_color` to `old_color`.
        reddening: f64 = 120.0 => range(1.0, 1e6).slider(10.0, 3000.0).unit("steps");
        /// How brightly stars glow together.
        starlight: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// How much starlight spills round the stars.
        bloom: f64 = 1.0 => range(0.0, 10.0).slider(0.0, 3.0);
        /// The radius of a star.
        star_size: f64 = 1.0 => range(0.0, 10.0).slider(0.5, 4.0).unit("points");
        /// A parcel of thin gas is drawn as a streak along the path that it covers in this time.
        streak: f64 = 400.0 => range(0.0, 1000.0).slider(0.0, 800.0).unit("steps");
        /// The strength of the light of young stars, which trace a galaxy's arms.
        arms: f64 = 1.0 => range(0.0, 4.0).slider(0.0, 2.0);
        /// The most stars and knots that are drawn as points. The rest still glow.
        points: u32 = 40_000 => range(0.0, 1e6).slider(0.0, 200_000.0);
    }
}

/// The brightness of a young star, and of the knot of gas that a newborn star lights, relative to an old star.
const YOUNG_BRIGHTNESS: f64 = 13.0;
const KNOT_BRIGHTNESS: f64 = 42.0;
/// How long a knot stays lit.
const KNOT_STEPS: f64 = 30.0;

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<MatterLook>().draw(paint).draw(maps::paint);
}

pub(crate) fn starlight(snapshot: &Snapshot) -> Vec<Glow> {
    let look = snapshot.settings::<MatterLook>();
    // Stars are born in batches, once a turnover, and would flicker if they brightened any faster.
    let rises = 2.0 * f64::from(snapshot.settings::<MatterSettings>().turnover);
    vec![
        Glow { rises, ..Glow::steady(look.old_color, 1.0) },
        Glow {
            color: look.young_color,
            strength: YOUNG_BRIGHTNESS * look.arms,
            rises: 2.0 * rises,
            lasts: look.reddening / YOUNG_BRIGHTNESS.ln(),
            knotted: false,
        },
        Glow {
            color: look.dense_gas_color,
            strength: KNOT_BRIGHTNESS * look.gas_glow,
            rises,
            lasts: KNOT_STEPS,
            knotted: true,
        },
    ]
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let parcels = shot.snapshot.read::<Parcels>();
    let look = shot.snapshot.settings::<MatterLook>();
    if parcels.is_empty() || MapKind::of(shot) != MapKind::None {
        return;
    }
    let settings = shot.snapshot.settings::<MatterSettings>();
    let emissions: Vec<_> =
        parcels.by_species(shot.snapshot).into_iter().map(|run| emission::Emission::new(run, shot)).collect();
    let parcels = &*parcels;
    let projection = scene.projection;
    let torus = projection.surface.torus;
    let advance = Advance::new(shot, torus);
    let nodes_per_cell = Skin::SHAPE.size().row / torus.size().row;
    let trail = look.streak / 2.0 * nodes_per_cell;
    let turning = shot.snapshot.settings::<Turning>().turning;
    let laws = GasLaws {
        sound: settings.sound_speed as f32,
        turning: turning as f32,
        fading: shot.snapshot.settings::<Constants>().fading as f32,
        scale: shot.snapshot.level().scale() as f32,
    };
    // Running inside the thread pool keeps its threads awake from one pass to the next.
    let light = rayon::scope(|_| {
        let (light, (chart, clouds)) = rayon::join(
            || Light::measure(parcels, &emissions, settings.mass, advance),
            || (Chart::new(&projection), CloudColoring::measure(parcels, &emissions)),
        );
        let brush = Brush {
            parcels,
            light: &light,
            chart: &chart,
            advance,
            guide: Guide::new(&light),
            trail: trail as f32,
        };
        let density = brush.density(&emissions);
        points::paint(parcels, &emissions, &light, &chart, advance, &look, scene);
        glow::paint(&light, &clouds, laws, chart, density, &look, scene);
        light
    });
    sparks::paint(shot, &look, &settings, scene);
    targets::paint(shot, &light, &settings, scene);
}

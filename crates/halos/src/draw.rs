//! Halos: warm cores that follow their density, in a wide glow that dims as their pull fades.

use crate::{HaloSettings, Halos};
use nullwell_core::{Builder, Color};
use nullwell_grid::{Mesh, Shape};
use nullwell_model::queries::Sphere;
use nullwell_model::{Constants, Ledger, Wells};
use nullwell_scene::{Drawing, Ink, Legend, Map, MapKind, Ramp, Scene, Shot, Skin, Vec3A};

nullwell_core::settings! {
    /// How dark halos look.
    pub struct HaloLook in "look.halos" {
        /// The colour of their glow.
        color: Color = Color::hex(0xff8a6c);
        /// The colour of their cores.
        core_color: Color = Color::hex(0xffc478);
        /// The strength of the cores' light.
        cores: f64 = 1.0 => range(0.0, 4.0).slider(0.0, 2.0);
        /// The strength of the wide glow.
        glow: f64 = 1.2 => range(0.0, 4.0).slider(0.0, 2.0);
    }
}

/// The wide glow is that of the outermost sphere, and the cores' that of the other two. Each has a mesh, and is cut
/// off at so many sizes.
const WIDE: (Shape, f64) = (Shape::with_rows(64), 10.0);
const CORES: (Shape, f64) = (Skin::SHAPE, 3.2);
const MAPPED: (Shape, f64) = (Shape::with_rows(128), 14.0);
/// Each rises by half where halos are this many times as dense as matter is on average.
const HALVES: [f32; 2] = [11.0, 78.0];
/// Halos that are heavier than this, as they usually are not, glow by the square of the excess.
const HEAVY: f64 = 3.8;
/// Only so many of the heaviest glow.
const MOST: usize = 500;

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<HaloLook>().draw(paint);
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let (halos, wells) = (shot.snapshot.read::<Halos>(), shot.snapshot.read::<Wells>());
    let (settings, look) = (shot.snapshot.settings::<HaloSettings>(), shot.snapshot.settings::<HaloLook>());
    let mut owners: Vec<_> =
        halos.0.iter().filter_map(|(id, halo)| Some((wells.get(*id)?, halo.matter))).collect();
    let is_lit = MapKind::of(shot) == MapKind::None && !owners.is_empty() && look.glow.max(look.cores) > 0.0;
    let is_mapped = MapKind::of(shot) == MapKind::Halos && !wells.is_empty();
    if !is_lit && !is_mapped {
        return;
    }
    owners.sort_by(|a, b| b.1.total_cmp(&a.1));
    let torus = scene.projection.surface.torus;
    let unit = torus.cells() as f64 / shot.snapshot.read::<Ledger>().whole() / std::f64::consts::TAU;
    // The sum of what `of` gives for each halo's spheres, at the square of each node's distance.
    let field = |(shape, sizes): (Shape, f64), of: &dyn Fn(&[Sphere; 3], f64) -> f64| {
        let (mut sums, reach) = (Mesh::<f32>::new(shape), sizes * settings.size);
        for (well, matter) in owners.iter().take(MOST) {
            let spheres = settings.spheres(settings.mass * matter * unit);
            torus.nodes_within(shape, shot.advance(well.at, well.velocity), reach, |node, step| {
                let far = step.length_squared() / reach.powi(2);
                // A glow fades all the way out, but a map must be true until near its edge.
                let kept = if is_mapped { 1.0 - far.powi(4) } else { (1.0 - far) * (1.0 - far) };
                sums[node] += (of(&spheres, step.length_squared()) * kept) as f32;
            });
        }
        sums
    };
    let density = |sphere: &Sphere, square: f64| {
        let square = square + sphere.radius.powi(2);
        sphere.mass * sphere.radius / (square * square.sqrt())
    };
    if is_mapped {
        let whole =
            field(MAPPED, &|spheres, square| spheres.iter().map(|sphere| density(sphere, square)).sum());
        let mean = (unit * std::f64::consts::TAU).recip() as f32;
        let least = 0.01 / shot.snapshot.level().scale().powi(2) as f32;
        let legend = Legend { unit: "mass a cell", least, decades: 4, ramp: Ramp::Warm };
        scene.map = Some(Map::new(legend, &whole, |density| [density * mean, 1.0]));
        return;
    }
    // They are the dimmer, the more of their pull has faded at their own edges.
    let faded = shot.snapshot.settings::<Constants>().fading * settings.spheres(0.0)[2].radius;
    let kept = (faded.powi(8) + 1.0).sqrt().recip() as f32;
    let wide = field(WIDE, &|[.., outer], square| density(outer, square));
    let excess = (settings.mass / HEAVY).clamp(1.0, 2.5).powi(2) as f32;
    let light = Ink::new(look.color, look.glow).light() * (kept * excess * scene.mark_scale.powi(2));
    scene.skin.add_coarse(WIDE.0, |node| light * (wide[node] / (wide[node] + HALVES[0])).powi(2));

    let cores = field(CORES, &|[inner, middle, _], square| density(inner, square) + density(middle, square));
    let light = Ink::new(look.core_color, look.cores).light() * (0.3 + kept);
    // The exposure is cut for a giant, whose middle would be a white blot; but not for a change of all halos' mass.
    let densest = cores.nodes().iter().copied().fold(0.0, f32::max) / settings.mass.max(1e-6) as f32;
    let half = HALVES[1].hypot(1.3 * densest);
    // A dim amber would look like mud, so a core's skirt is rose.
    let skirt = light * Vec3A::new(0.15, 0.075, 0.8) * scene.mark_scale.sqrt();
    scene.skin.add(|node| {
        if cores[node] == 0.0 {
            return Vec3A::ZERO;
        }
        let strength = cores[node] * cores[node] / ((cores[node] + half) * (cores[node] + 3.0));
        light * (3.7 * strength * strength + 48.0 * strength.powi(4))
            + skirt * (strength / (strength + 0.1) * (1.0 - strength).powi(4))
    });
}

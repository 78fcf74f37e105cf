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

/// The wide glow shows the outermost sphere, and the cores show the other two. Each constant is a mesh shape and a
/// cut-off radius, in halo sizes.
const GLOW_MESH: (Shape, f64) = (Shape::with_rows(64), 10.0);
const CORE_MESH: (Shape, f64) = (Skin::SHAPE, 3.2);
const MAP_MESH: (Shape, f64) = (Shape::with_rows(128), 14.0);
/// The halo densities, over the mean density of matter, at which the glow and the cores reach half strength.
const HALF_BRIGHT_DENSITIES: [f32; 2] = [11.0, 78.0];
/// Only this many of the heaviest halos are drawn.
const MAX_DRAWN: usize = 500;

pub(crate) fn register(builder: &mut Builder) {
    builder.settings::<HaloLook>().draw(paint);
}

fn paint(shot: &Shot, scene: &mut Scene) {
    let halos = shot.snapshot.read::<Halos>();
    let wells = shot.snapshot.read::<Wells>();
    let settings = shot.snapshot.settings::<HaloSettings>();
    let look = shot.snapshot.settings::<HaloLook>();
    let mut owners: Vec<_> =
        halos.0.iter().filter_map(|(id, halo)| Some((wells.get(*id)?, halo.matter))).collect();
    let is_lit = MapKind::of(shot) == MapKind::None && !owners.is_empty() && look.glow.max(look.cores) > 0.0;
    let is_mapped = MapKind::of(shot) == MapKind::Halos && !wells.is_empty();
    if !is_lit && !is_mapped {
        return;
    }
    owners.sort_by(|a, b| b.1.total_cmp(&a.1));
    let torus = scene.projection.surface.torus;
    let unit = torus.cells() as f64 / shot.snapshot.read::<Ledger>().reference_mass() / std::f64::consts::TAU;
    // At each node, sums `value_at` over the halos, given each one's spheres and squared distance from the node.
    let sum_over_halos = |(shape, sizes): (Shape, f64), value_at: &dyn Fn(&[Sphere; 3], f64) -> f64| {
        let mut sums = Mesh::<f32>::new(shape);
        let reach = sizes * settings.size;
        for (well, matter) in owners.iter().take(MAX_DRAWN) {
            let spheres = settings.spheres(settings.mass * matter * unit);
            torus.nodes_within(shape, shot.advance(well.at, well.velocity), reach, |node, step| {
                let far = step.length_squared() / reach.powi(2);
                // A glow fades all the way out, but a map must be accurate until near its edge.
                let taper = if is_mapped { 1.0 - far.powi(4) } else { (1.0 - far) * (1.0 - far) };
                sums[node] += (value_at(&spheres, step.length_squared()) * taper) as f32;
            });
        }
        sums
    };
    let density = |sphere: &Sphere, distance_squared: f64| {
        let distance_squared = distance_squared + sphere.radius.powi(2);
        sphere.mass * sphere.radius / (distance_squared * distance_squared.sqrt())
    };
    if is_mapped {
        let total = sum_over_halos(MAP_MESH, &|spheres, distance_squared| {
            spheres.iter().map(|sphere| density(sphere, distance_squared)).sum()
        });
        let mean = (unit * std::f64::consts::TAU).recip() as f32;
        let least = 0.01 / shot.snapshot.level().scale().powi(2) as f32;
        let legend = Legend { unit: "mass a cell", min: least, decades: 4, ramp: Ramp::Warm };
        scene.map = Some(Map::new(legend, &total, |density| [density * mean, 1.0]));
        return;
    }
    // Halos dim as gravity's fading weakens their pull at their own edges.
    let edge_fading = shot.snapshot.settings::<Constants>().fading * settings.spheres(0.0)[2].radius;
    let pull_left = (edge_fading.powi(8) + 1.0).sqrt().recip() as f32;
    let wide = sum_over_halos(GLOW_MESH, &|[.., outer], distance_squared| density(outer, distance_squared));
    // Above the default mass, the glow grows as the square of the ratio.
    let excess = (settings.mass / crate::DEFAULT_MASS).clamp(1.0, 2.5).powi(2) as f32;
    let light = Ink::new(look.color, look.glow).light() * (pull_left * excess * scene.mark_scale.powi(2));
    scene.skin.add_coarse(GLOW_MESH.0, |node| {
        light * (wide[node] / (wide[node] + HALF_BRIGHT_DENSITIES[0])).powi(2)
    });

    let cores = sum_over_halos(CORE_MESH, &|[inner, middle, _], distance_squared| {
        density(inner, distance_squared) + density(middle, distance_squared)
    });
    let light = Ink::new(look.core_color, look.cores).light() * (0.3 + pull_left);
    // Lower the exposure for a giant, whose centre would saturate to white, but not for a change in `halos.mass`.
    let densest = cores.nodes().iter().copied().fold(0.0, f32::max) / settings.mass.max(1e-6) as f32;
    let half = HALF_BRIGHT_DENSITIES[1].hypot(1.3 * densest);
    // Dim amber looks muddy, so a core's outskirts are tinted rose.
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

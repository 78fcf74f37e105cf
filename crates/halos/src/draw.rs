//! Halos, as a faint glow that follows their density.

use crate::{HaloSettings, Halos};
use nullwell_core::{Builder, Color};
use nullwell_grid::{Mesh, Shape};
use nullwell_model::{Ledger, Wells};
use nullwell_scene::{Drawing, Ink, Scene, Shot};

nullwell_core::settings! {
    /// How dark halos look.
    pub struct HaloLook in "look.halos" {
        /// The colour of their glow.
        color: Color = Color::hex(0x6a48e0);
        /// Its strength.
        glow: f64 = 0.55 => range(0.0, 4.0).slider(0.0, 1.0);
    }
}

const SHAPE: Shape = Shape::with_rows(64);
/// The glow is half of its most where halos are this many times as dense as matter is on average.
const HALF: f32 = 22.0;
/// It is cut off at so many sizes.
const REACH: f64 = 9.0;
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
    if owners.is_empty() || look.glow == 0.0 {
        return;
    }
    owners.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (torus, reach) = (scene.projection.surface.torus, REACH * settings.size);
    let unit = torus.cells() as f64 / shot.snapshot.read::<Ledger>().whole() / std::f64::consts::TAU;
    let mut density = Mesh::<f32>::new(SHAPE);
    for (well, matter) in owners.into_iter().take(MOST) {
        // The two inner spheres are lost under the galaxy's own light.
        let [.., outer] = settings.spheres(settings.mass * matter * unit);
        torus.nodes_within(SHAPE, shot.advance(well.at, well.velocity), reach, |node, step| {
            let (square, left) =
                (step.length_squared() + outer.radius.powi(2), 1.0 - step.length_squared() / reach.powi(2));
            density[node] += (outer.mass * outer.radius / (square * square.sqrt()) * left * left) as f32;
        });
    }
    let light = Ink::new(look.color, look.glow).light() * scene.mark_scale.powi(2);
    scene.skin.add_coarse(SHAPE, |node| light * (density[node] / (density[node] + HALF)));
}
